package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

const (
	// MaxBody is the largest request that the desk reads: an upload, and the form around it.
	MaxBody = format.MaxDocument + 1<<20
	// maxDays is the longest span that one form may change or print.
	maxDays = 400
	// longRequest is the time that an editor has for an upload or a long backfill.
	longRequest = 10 * time.Minute
)

// visit is one request to the desk.
type visit struct {
	*Desk
	// seriesDesk is main's until the editor is known, and then that of the series in the path.
	*seriesDesk
	w   http.ResponseWriter
	r   *http.Request
	ctx context.Context
	// endUpload gives back uploadTurn, if the visit holds it.
	endUpload func()

	// These are set once the editor is known.
	editor   string
	rights   staff.Rights
	guest    bool
	calendar pipeline.Calendar
	today    int
	date     calendar.Date
}

// handler answers a visit. If it returns an error, it has written nothing.
type handler func(*visit) error

// inputError is an error in what was typed or asked for, worded for the editor.
type inputError struct{ error }

func inputErrorf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// notFound is a store.ErrNotFound, worded for the editor.
type notFound struct{ error }

func (notFound) Unwrap() error { return store.ErrNotFound }

func notFoundf(format string, args ...any) error { return notFound{fmt.Errorf(format, args...)} }

// serve runs a handler, and answers for it if it fails.
func (d *Desk) serve(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{Desk: d, seriesDesk: d.seriesDesks[0], w: w, r: r, ctx: r.Context(), endUpload: func() {}}
		defer func() { v.endUpload() }()
		if err := handle(v); err != nil {
			v.fail(err)
		}
	}
}

// begin holds a signed-in editor to their rights, and reads the form and the calendar.
func (v *visit) begin(needed access) error {
	if err := cmp.Or(v.enterSeries(), needed.check(v.rights)); err != nil {
		_ = v.readForm(maxUnsignedBody) // only to give back what was typed
		return err
	}
	// Setting a deadline fails only on a writer that has none.
	control, deadline := http.NewResponseController(v.w), time.Now().Add(longRequest)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)
	if err := v.awaitUploadTurn(); err != nil {
		return err
	}
	if err := v.readForm(MaxBody); err != nil {
		return err
	}
	if err := v.checkCorrection(); err != nil {
		return err
	}
	if v.wantsFrontPage() {
		return nil
	}
	return v.readCalendar()
}

func (v *visit) readCalendar() error {
	cal, err := v.pipeline.Calendar(v.ctx)
	if err != nil {
		return err
	}
	now := v.opts.Now()
	v.calendar, v.today, v.date = cal, cal.Today(now), calendar.DateOf(now.In(cal.Zone))
	return nil
}

func (v *visit) readForm(limit int64) error {
	if v.r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, limit)
	err := v.r.ParseForm()
	if err == nil {
		err = v.r.ParseMultipartForm(limit) // all in memory, so no file is left behind
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return inputErrorf("the form cannot be read: %w", err)
	}
	return nil
}

// typedIn returns what the editor wrote in a form, for a page that is not the one they expected.
func typedIn(form url.Values) string {
	var parts []string
	for _, name := range []string{"note", "reason", "text"} {
		if part := fieldOf(form, name); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "\n\n")
}

// back returns the page that the form was on.
func (v *visit) back() string {
	referrer, err := url.Parse(v.r.Referer())
	if err != nil || v.field("back") != "" || v.r.Method != http.MethodPost {
		return localPath(cmp.Or(v.field("back"), v.root+"/"))
	}
	return localPath(referrer.RequestURI())
}

func (v *visit) field(name string) string { return fieldOf(v.r.Form, name) }

func fieldOf(form url.Values, name string) string {
	return strings.TrimSpace(strings.ReplaceAll(form.Get(name), "\r\n", "\n"))
}

// dateOf reads a date, be it a day off or not, or a day's number. Empty text gives the fallback.
func (v *visit) dateOf(text string, fallback calendar.Date) (calendar.Date, error) {
	if text == "" {
		return fallback, nil
	} else if date, err := calendar.ParseDate(text); err == nil {
		return date, nil
	}
	number, err := v.parseDay(text)
	return v.calendar.Date(number), err
}

// number reads the first day on a date or after it.
func (v *visit) number(text string, fallback int) (int, error) {
	date, err := v.dateOf(text, v.calendar.Date(fallback))
	return v.calendar.Between(date, date).From, err
}

// current is today's date, or that of the launch if it is still to come.
func (v *visit) current() calendar.Date {
	return slices.MaxFunc([]calendar.Date{v.date, v.calendar.Date(v.calendar.FirstNumber)}, calendar.Date.Sub)
}

// requireNumber reads a day that the series can have.
func (v *visit) requireNumber(text string) (int, error) {
	number, err := v.parseDay(text)
	if err != nil {
		return 0, err
	}
	return number, v.checkInSeries(number)
}

// checkInSeries refuses a day before the first, which most often comes of a mistyped year.
func (v *visit) checkInSeries(number int) error {
	if number >= v.calendar.FirstNumber {
		return nil
	}
	const long = "2 January 2006"
	return notFoundf("%s is before the first issue, which is on %s: check the year",
		v.calendar.Date(number).Time().Format(long), v.calendar.Date(v.calendar.FirstNumber).Time().Format(long))
}

func (v *visit) parseDay(text string) (int, error) {
	number, err := v.calendar.ParseDay(text, v.opts.Now())
	if err != nil {
		return 0, inputError{err}
	}
	return number, nil
}

// span reads the fields from and to. A date with no issue moves inward.
func (v *visit) span() (calendar.Span, error) {
	span, err := v.calendar.ParseSpan(v.field("from")+".."+cmp.Or(v.field("to"), v.field("from")), v.opts.Now())
	if err != nil {
		return span, inputError{err}
	}
	return span, cmp.Or(v.checkInSeries(span.From), checkSpan(span))
}

func checkSpan(span calendar.Span) error {
	if span.Len() > maxDays {
		return inputErrorf("that is %d days: take at most %d at a time", span.Len(), maxDays)
	}
	return nil
}

// place reads the fields day and slot.
func (v *visit) place() (store.Place, error) {
	number, err := v.requireNumber(v.field("day"))
	return store.Place{Day: number, Slot: v.field("slot")}, err
}

// edit reads the terms of a change. Seen is never nil, so a form without stamps changes nothing.
func (v *visit) edit() pipeline.Edit {
	edit := pipeline.Edit{
		Editor: v.editor, Seen: append([]string{}, strings.Fields(v.field("seen"))...), Correct: v.field("reason"),
		AnyLevel: v.field("any-level") != "", AllowRepeat: v.field("allow-repeat") != "",
		AsSetter: v.isSetter(),
	}
	if v.r.Form.Has("seen-review") {
		edit.SeenReview = append([]string{}, strings.Fields(v.field("seen-review"))...)
	}
	return edit
}

// redirect sends the browser to a path of the desk, which will confirm each thing that is named as done.
func (v *visit) redirect(path string, done ...string) error {
	if len(done) > 0 {
		v.confirmOnNextPage(done...)
	}
	http.Redirect(v.w, v.r, localPath(path), http.StatusSeeOther)
	return nil
}
