package desk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

type printView struct {
	Days                sheet
	Absent, Drafts, All []int
	// Warnings are the exporter's. A download has no place for them, so they come first.
	Warnings []string
	// FootSolves are the other days that solutions at the foot would print, and FootLacks is what they would leave out.
	FootSolves []int
	FootLacks  []string
	HoldsBack  bool
	Here       string
	Slots      []store.Slot
	// Book fills the book's form.
	Book  export.Options
	Stale []store.Stale
}

// Takes reports whether a slot's box is ticked.
func (p printView) Takes(slot string) bool {
	return slices.Contains(p.Book.Slots, slot)
}

// fromDesk is where the desk's downloads are recorded as having gone.
const fromDesk = "a download at the desk"

func (v *visit) printPage() error {
	next := max(v.today+1, v.series.FirstNumber)
	span := calendar.Span{From: next, To: max(next, v.series.Number(v.series.Date(next).Add(6)))}
	var err error
	if v.field("from") != "" {
		if span, err = v.span(); err != nil {
			return err
		}
	}
	page, err := v.printView(span)
	if err != nil {
		return err
	}
	if page.Stale, err = v.store.StaleExports(v.ctx); err != nil {
		return err
	}
	if len(page.All) > 0 {
		if err := v.proofread(&page, span); err != nil {
			page.Warnings = explain(err).Problems
		}
	}
	return v.render(http.StatusOK, "print", "Send to print", page)
}

func (v *visit) printView(span calendar.Span) (page printView, err error) {
	page = printView{
		Here: fmt.Sprintf("%s/print?from=%v&to=%v", v.root, v.series.Date(span.From), v.series.Date(span.To)),
		Book: export.Options{Paper: print.A5, PerPage: export.DefaultPerPage},
	}
	page.Days, err = v.sheet(span)
	for _, day := range page.Days {
		for _, slot := range day.Slots {
			if !slices.ContainsFunc(page.Slots, func(s store.Slot) bool { return s.Name == slot.Name }) {
				page.Slots = append(page.Slots, slot)
			}
		}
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
	return page, err
}

// holdsBack reports whether a puzzle's answer comes later than the puzzle.
func (v *visit) holdsBack(p store.Puzzle) bool {
	return p.Stricter(v.config.ConfiguredSpoilers().Of(p.Slot)).Solutions != series.SolutionsAlways
}

// proofread finds what the exporter would warn of, without drawing a grid.
func (v *visit) proofread(page *printView, span calendar.Span) error {
	var warnings []string
	job := v.exportJob(span, export.Options{Format: export.PDF, Solutions: export.AtFoot})
	report, err := export.Compose(v.ctx, job, func(doc print.Document) (err error) {
		warnings, err = print.Proofread(v.ctx, doc)
		return err
	})
	page.FootLacks, page.FootSolves = report.FootLacks, report.Solved
	page.Warnings = slices.Concat(report.Warnings, warnings)
	return err
}

func (v *visit) exportJob(span calendar.Span, opts export.Options) export.Job {
	return export.Job{
		Options:    opts,
		Series:     v.config,
		Store:      v.store,
		Pipeline:   v.pipeline,
		Span:       span,
		Unreleased: true,
	}
}

// download sends a booklet, a book, or a zip of the designer's files. Nothing is sent unless all of it was
// made from the puzzles that the editor saw and, if that was asked, those are locked.
func (v *visit) download(layout export.Layout) error {
	var file bytes.Buffer
	name, err := v.export(&file, layout)
	if err != nil {
		return v.refuse(err)
	}
	v.w.Header().Set("Content-Type", http.DetectContentType(file.Bytes()))
	v.w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name))
	_, _ = file.WriteTo(v.w) // a browser that has left needs no answer
	return nil
}

func (v *visit) export(w io.Writer, layout export.Layout) (name string, err error) {
	span, spanErr := v.span()
	opts, optsErr := v.exportOptions(layout)
	if err := cmp.Or(spanErr, optsErr); err != nil {
		return "", err
	}
	days, err := v.sheet(span)
	if err != nil {
		return "", err
	}
	job := v.exportJob(span, opts)
	job.Edit, job.Stream, job.Destination, job.Lock = days.pastOwnLocks(v.edit()), w, fromDesk, v.field("lock") != ""
	report, err := export.Run(v.ctx, job)
	if errors.Is(err, format.ErrCannotHold) {
		err = fmt.Errorf("%w, or tick only the other slots", err)
	}
	if report.NotRecorded != nil {
		v.opts.Logger.Warn(
			"an export could not be recorded, so nobody will be told if it goes stale",
			"error",
			report.NotRecorded,
		)
	}
	return v.downloadName(span, opts), err
}

func (v *visit) downloadName(span calendar.Span, opts export.Options) string {
	name := "sudoku-" + v.series.Date(span.From).String()
	if span.Len() > 1 {
		name += "-to-" + v.series.Date(span.To).String()
	}
	switch {
	case opts.Bare:
		return fmt.Sprintf("%s-%s.zip", name, opts.Format)
	case opts.Layout == export.BookLayout:
		return name + "-book.pdf"
	}
	return name + ".pdf"
}

// exportOptions reads any form of the page. Only the designer's has a format.
func (v *visit) exportOptions(layout export.Layout) (opts export.Options, err error) {
	opts = export.Options{
		Format: export.Format(cmp.Or(v.field("format"), string(export.PDF))), Bare: v.field("format") != "",
		Paper: export.Paper(v.field("paper")), Solutions: export.Solutions(v.field("solutions")),
		Layout: layout, Title: v.field("book-title"), Slots: v.r.Form["slot"],
	}
	if opts.PerPage, err = strconv.Atoi(cmp.Or(v.field("per-page"), "0")); err != nil {
		return opts, mistakef("%.20q puzzles to a page: want 1, 2 or 4", v.field("per-page"))
	}
	if width := v.field("width"); width != "" {
		if opts.WidthMM, err = strconv.ParseFloat(width, 64); err != nil || opts.WidthMM == 0 {
			return opts, mistakef("the width is %.20q: want millimetres", width)
		}
	}
	return opts.Normalize()
}
