package desk

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// The forms of the print page.
const (
	bookletForm  = "booklet"
	designerForm = "designer"
	bookForm     = "book"
)

type printView struct {
	// refusal is set if the page answers a download that was not made.
	refusal
	Days                dayList
	Absent, Drafts, All []int
	// Warnings are the exporter's. A download has no place for them, so they come first.
	Warnings []string
	// Solved are the earlier days that solutions at the foot would print, and FootLacks is what they would leave out.
	Solved    dayList
	FootLacks []string
	// Withheld are the days with a solution that is not yet due. HoldsBack means that some slot's come late.
	Withheld  []int
	HoldsBack bool
	Here      string
	Slots     []store.Slot
	Clients   []string
	Stale     []staleFile

	// sentForm is the form that was sent, if any, and sent what was in it.
	sentForm string
	sent     url.Values
}

// typedForm is what the editor last put in a form for a download.
type typedForm struct {
	url.Values
	// UsualTitle says what a book is called if it is given no title.
	UsualTitle string
}

// printForm is one form of the page.
type printForm struct {
	printView
	typedForm
}

// Form returns the form of that name.
func (p printView) Form(name string) printForm {
	form := printForm{p, typedForm{UsualTitle: "The masthead"}}
	if name == p.sentForm {
		form.Values = p.sent
	}
	return form
}

// Or returns a field's value, or else its default.
func (f typedForm) Or(field, fallback string) string { return cmp.Or(f.Get(field), fallback) }

// Takes reports whether a slot's box is ticked.
func (f typedForm) Takes(slot string) bool { return slices.Contains(f.Values["slot"], slot) }

// Seen covers the earlier days too, as the page shows them.
func (p printView) Seen() seen { return slices.Concat(p.Days, p.Solved).Seen() }

func (v *visit) printPage() error {
	next := max(v.today+1, v.calendar.FirstNumber)
	span := calendar.Span{From: next, To: max(next, v.calendar.Number(v.calendar.Date(next).Add(6)))}
	if v.field("from") != "" {
		var err error
		span, err = v.span()
		if err != nil {
			return err
		}
	}
	return v.showPrintPage(span, "", refusal{status: http.StatusOK})
}

func (v *visit) showPrintPage(span calendar.Span, sentForm string, refused refusal) error {
	page, err := v.printView(span, sentForm)
	if err != nil {
		return err
	}
	page.refusal = refused
	stale, err := v.findStale()
	if err != nil {
		return err
	}
	page.Stale = byFile(stale)
	if len(page.All) > 0 {
		if err := v.proofread(&page, span); err != nil && !slices.Equal(explain(err).Problems, refused.Problems) {
			page.Warnings = explain(err).Problems
		}
	}
	return v.render(page.status, "print", "Send to print", page)
}

func (v *visit) printView(span calendar.Span, sentForm string) (printView, error) {
	days, err := v.readDays(span)
	if err != nil {
		return printView{}, err
	}
	if err := v.flagMisfits(days); err != nil {
		return printView{}, err
	}
	page := printView{
		Days: days, Slots: days.slots(), sentForm: sentForm, sent: v.r.Form,
		Here: fmt.Sprintf("%s/print?from=%v&to=%v", v.root, v.calendar.Date(span.From), v.calendar.Date(span.To)),
	}
	for _, day := range days {
		if !day.Stored {
			page.Absent = append(page.Absent, day.Number)
			continue
		}
		page.All = append(page.All, day.Number)
		page.HoldsBack = page.HoldsBack || slices.ContainsFunc(day.Puzzles, v.holdsBack)
		if !day.Approved && !day.Released {
			page.Drafts = append(page.Drafts, day.Number)
		}
	}
	page.Clients, err = v.store.Clients(v.ctx)
	return page, err
}

// holdsBack reports whether a puzzle's answer comes later than the puzzle.
func (v *visit) holdsBack(p store.Puzzle) bool {
	return p.Stricter(v.config.ConfiguredSpoilers().Of(p.Slot)).Solutions != series.SolutionsAlways
}

// proofread finds what the exporter would leave out or warn of, without drawing a grid.
func (v *visit) proofread(page *printView, span calendar.Span) error {
	if page.HoldsBack {
		job := v.exportJob(span, export.Options{Format: export.PDF, Solutions: export.AtBack})
		report, err := export.Compose(v.ctx, job, func(print.Document) error { return nil })
		if err != nil {
			return err
		}
		page.Withheld = report.Withheld
	}

	var result print.Result
	job := v.exportJob(span, export.Options{Format: export.PDF, Solutions: export.AtFoot})
	report, problem := export.Compose(v.ctx, job, func(doc print.Document) (err error) {
		result, err = print.Proofread(v.ctx, doc)
		return err
	})
	page.FootLacks, page.Warnings = report.FootLacks, slices.Concat(report.Warnings, result.Warnings)
	for _, earlier := range calendar.Spans(report.Solved) {
		days, err := v.readDays(earlier)
		if err != nil {
			return err
		}
		page.Solved = append(page.Solved, days...)
	}
	return problem
}

func (v *visit) exportSource() export.Source {
	return export.Source{Series: v.config, Store: v.store, Pipeline: v.pipeline}
}

func (v *visit) exportJob(span calendar.Span, opts export.Options) export.Job {
	return export.Job{Source: v.exportSource(), Options: opts, Span: span, Unreleased: true}
}
