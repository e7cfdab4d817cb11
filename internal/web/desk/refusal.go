package desk

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

// refusal says why nothing was changed, and which fields would let the change through.
type refusal struct {
	Problems                             []string
	Advice                               string
	Reason, AnyLevel, AllowRepeat, Dates bool
	status                               int
}

// explain sets an error out in sentences, with the way out that the desk offers.
func explain(err error) refusal {
	r := refusal{status: http.StatusUnprocessableEntity}
	r.Problems = sentences(err.Error())
	_, r.AllowRepeat = errors.AsType[*store.RepeatError](err)
	r.Reason, r.AnyLevel = errors.Is(err, store.ErrSealed), errors.Is(err, store.ErrOffLevel)
	r.Dates = errors.Is(err, pipeline.ErrDates)
	switch {
	case errors.Is(err, pipeline.ErrRenumber):
		r.status = http.StatusServiceUnavailable
		r.Advice = "Ask whoever runs gridpress to put the config back as it was."
	case errors.Is(err, pipeline.ErrCalendarDiffers):
		r.status = http.StatusServiceUnavailable
		r.Advice = "Ask whoever runs gridpress to run “gridpress reconfigure”, which moves the coming days to the " +
			"config’s calendar. If that has been done, the server needs the same config and a restart."
	case r.Dates:
		r.Advice = "Choose another first day, or say how to take the file's dates."
	case errors.Is(err, pipeline.ErrConflict):
		r.status = http.StatusConflict
		r.Advice = "Someone changed, approved, locked or noted something after you opened the page."
	case r.Reason:
		r.Advice = "Readers or the printer may already have it, so only a correction can change it. " +
			"Give the reason, for the history. A day that is not out yet becomes a draft again, and loses its approval."
	case r.AnyLevel || r.AllowRepeat:
		r.Advice = "You can overrule this. The puzzle is then marked as an exception."
	}
	return r
}

// sentences makes one of each line of a message. Indented lines are items, and join the line that introduces them.
func sentences(message string) (all []string) {
	message = strings.ReplaceAll(message, ":\n  ", ": ")
	message = strings.ReplaceAll(message, "\n  ", "; ")
	for line := range strings.SplitSeq(message, "\n") {
		if line != "" {
			all = append(all, capital(strings.TrimRight(line, ".:"))+".")
		}
	}
	return all
}

// CanRetry reports whether the same form, with one more field, may succeed.
func (r refusal) CanRetry() bool { return r.Reason || r.AnyLevel || r.AllowRepeat }

// refusalView holds the refused form, so that nothing typed is lost.
type refusalView struct {
	refusal
	Action, Back, Typed string
	Fields              url.Values
}

// refuse answers a form whose change was not made.
func (v *visit) refuse(err error) error {
	page := refusalView{
		refusal: v.explain(err), Action: v.r.URL.Path, Back: v.back(), Typed: typedIn(v.r.Form), Fields: v.r.PostForm,
	}
	title := "That was not done"
	if page.Reason {
		title = "This needs a correction"
		page.Fields.Del("reason")
	}
	return v.render(page.status, "refusal", title, page)
}

// fail answers with a page that says what went wrong.
func (v *visit) fail(err error) {
	page, title := refusalView{Back: v.back(), Typed: typedIn(v.r.Form)}, "That cannot be done"
	_, isInputError := errors.AsType[inputError](err)
	_, isForbidden := errors.AsType[forbidden](err)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		page.status, page.Problems = http.StatusRequestEntityTooLarge, []string{
			"The upload is over 16 MiB. Split it, or paste the puzzles alone.",
		}
	case isForbidden:
		title, page.status, page.Problems = "That is not yours to do", http.StatusForbidden, explain(err).Problems
		page.Advice = "Whoever runs gridpress can change your rights."
	case isInputError:
		page.status, page.Problems = http.StatusBadRequest, explain(err).Problems
	case errors.Is(err, pipeline.ErrCalendarDiffers):
		page.refusal = explain(err)
	case errors.Is(err, store.ErrNotFound):
		title, page.status, page.Problems = "Not found", http.StatusNotFound, explain(err).Problems
		page.Advice = "The calendar shows which days there are, and makes those that are missing."
	default:
		if v.ctx.Err() == nil {
			v.opts.Logger.ErrorContext(v.ctx, "the desk cannot answer", "path", v.r.URL.Path, "error", err)
		}
		title, page.status = "The desk is not available", http.StatusServiceUnavailable
		if errors.Is(err, context.DeadlineExceeded) && v.editor != "" {
			page.Problems = explain(err).Problems
		}
		page.Advice = "Try again in a moment. If it lasts, tell whoever runs gridpress: the cause is in its log."
	}
	if err := v.render(page.status, "refusal", title, page); err != nil {
		http.Error(v.w, title, page.status)
	}
}
