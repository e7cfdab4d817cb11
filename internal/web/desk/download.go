package desk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

// downloadDays answers the forms for the printer and for the page designer. Only the designer's has a format.
func (v *visit) downloadDays() error {
	if v.field("format") != "" {
		return v.download(designerForm)
	}
	return v.download(bookletForm)
}

func (v *visit) downloadBook() error { return v.download(bookForm) }

// download sends a form's file. Nothing is sent unless all of it was made from the puzzles that the editor saw and,
// if that was asked, those are locked.
func (v *visit) download(form string) error {
	span, err := v.span()
	if err != nil {
		return v.refuse(err)
	}
	job, err := v.downloadJob(span, form)
	if err == nil {
		err = v.send(job)
	}
	if err != nil {
		return v.showPrintPage(span, form, explain(err))
	}
	return nil
}

func (v *visit) downloadJob(span calendar.Span, form string) (export.Job, error) {
	opts, err := v.exportOptions(form)
	if err != nil {
		return export.Job{}, err
	}
	days, err := v.readDays(span)
	if err != nil {
		return export.Job{}, err
	}
	job := v.exportJob(span, opts)
	job.Edit = days.withOwnLocksSeen(v.edit())
	// A copy for nobody is the editor's own, so that it cannot end a colleague's warning.
	job.Client = cmp.Or(v.field("for"), fmt.Sprintf("%.150s at the desk", v.editor))
	job.Proof = v.field("proof") != ""
	job.Lock = v.field("lock") != "" && !job.Proof
	job.LockSolved = v.field("lock-solved") != ""
	return job, nil
}

// downloadAgain makes a recorded export again as it was made, from the puzzles as they are now.
func (v *visit) downloadAgain() error {
	number, _ := strconv.ParseInt(v.field("job"), 10, 64) // no job is 0
	made, err := v.store.ExportOf(v.ctx, number)
	if errors.Is(err, store.ErrNotFound) {
		return v.refuse(errors.New("someone has made that file again since you opened the page"))
	}
	if err != nil {
		return err
	}
	job, err := export.Again(v.exportSource(), made)
	if err != nil {
		return err
	}
	if !job.CanBeDownloaded() {
		return v.refuse(
			fmt.Errorf("a download cannot replace the files at %s: run gridpress export again", made.Destination),
		)
	}
	job.Edit.Editor = v.editor
	if err := v.send(job); err != nil {
		return v.refuse(err)
	}
	return nil
}

// send runs a job and answers with its file. If it fails, it has written nothing.
func (v *visit) send(job export.Job) error {
	var file bytes.Buffer
	job.Stream = &file
	report, err := export.Run(v.ctx, job)
	if errors.Is(err, format.ErrCannotHold) {
		return fmt.Errorf("%w, or tick only the others", err)
	}
	if err != nil {
		return err
	}
	if report.NotRecorded != nil {
		v.opts.Logger.Warn("an export could not be recorded, so nobody will be told if it goes stale",
			"error", report.NotRecorded)
	}
	if v.field("then-reload") != "" {
		v.confirmOnNextPage(downloadOutcome(job, report)...)
	}
	v.w.Header().Set("Content-Type", http.DetectContentType(file.Bytes()))
	v.w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", v.downloadName(job)))
	_, _ = file.WriteTo(v.w) // a browser that has left needs no answer
	return nil
}

func downloadOutcome(job export.Job, report export.Report) []string {
	done := []string{"exported"}
	if job.Lock {
		done = append(done, "locked")
	}
	if len(report.Withheld) > 0 {
		done = append(done, "withheld")
	}
	if report.NotRecorded != nil {
		done = append(done, "unrecorded")
	}
	return done
}

func (v *visit) downloadName(job export.Job) string {
	name := "sudoku-" + v.calendar.Date(job.Span.From).String()
	if job.Pack != "" {
		name = job.Pack
	} else if job.Span.Len() > 1 {
		name += "-to-" + v.calendar.Date(job.Span.To).String()
	}
	if job.Proof {
		name += "-proof"
	}
	switch {
	case !job.IsBooklet():
		return fmt.Sprintf("%s-%s.zip", name, job.Format)
	case job.Layout == export.BookLayout:
		return name + "-book.pdf"
	}
	return name + ".pdf"
}

// exportOptions reads any form of the print page.
func (v *visit) exportOptions(form string) (export.Options, error) {
	opts := export.Options{
		Format:       export.PDF,
		Paper:        export.Paper(v.field("paper")),
		Solutions:    export.Solutions(v.field("solutions")),
		Slots:        v.r.Form["slot"],
		Pack:         v.r.PathValue("pack"),
		Walkthroughs: v.field("walkthroughs") != "",
	}
	switch form {
	case designerForm:
		var widthErr, solutionWidthErr error
		opts.Format, opts.Bare, opts.Name = export.Format(v.field("format")), true, v.field("name")
		opts.WidthMM, widthErr = v.millimetres("width")
		opts.SolutionWidthMM, solutionWidthErr = v.millimetres("solution-width")
		if err := cmp.Or(widthErr, solutionWidthErr); err != nil {
			return opts, err
		}
	case bookForm:
		perPage, err := strconv.Atoi(cmp.Or(v.field("per-page"), "0"))
		if err != nil {
			return opts, inputErrorf("%.20q puzzles to a page: want 1, 2 or 4", v.field("per-page"))
		}
		opts.Layout, opts.PerPage = export.BookLayout, perPage
		opts.FrontMatter = export.FrontMatter{
			Title: v.field("book-title"), Subtitle: v.field("subtitle"), Author: v.field("book-author"),
			ISBN: v.field("isbn"), Imprint: v.field("imprint"), Foreword: v.field("foreword"),
		}
	}
	return opts.Normalize()
}

// millimetres reads a width, or 0 if the field is empty.
func (v *visit) millimetres(field string) (float64, error) {
	if v.field(field) == "" {
		return 0, nil
	}
	mm, err := strconv.ParseFloat(v.field(field), 64)
	if err != nil || mm == 0 {
		return 0, inputErrorf("the %s is %.20q: want millimetres", field, v.field(field))
	}
	return mm, nil
}
