package desk

import (
	"html/template"
	"net/http"
	"slices"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// previewPages reach past the front matter to the first puzzles.
const previewPages = 7

type bookView struct {
	printView
	First []template.HTML
	Cover *print.Cover
}

// bookPage shows the first pages of a book under its form, or why there can be no such book.
func (v *visit) bookPage() error {
	span, err := v.span()
	if err != nil {
		return v.refuse(err)
	}
	view, err := v.printView(span, bookForm)
	if err != nil {
		return err
	}
	page := bookView{printView: view}
	page.status = http.StatusOK
	if err := v.previewBook(&page, span); err != nil {
		page.refusal = explain(err)
	}
	return v.render(page.status, "book", "The book", page)
}

func (v *visit) previewBook(page *bookView, span calendar.Span) error {
	opts, err := v.exportOptions(bookForm)
	if err != nil {
		return err
	}
	var preview print.Preview
	report, err := export.Compose(v.ctx, v.exportJob(span, opts), func(book print.Document) (err error) {
		preview, err = print.NewPreview(v.ctx, book, previewPages)
		return err
	})
	if err != nil {
		return err
	}
	page.Cover, page.Withheld = preview.Cover, report.Withheld
	page.Warnings = slices.Concat(report.Warnings, preview.Warnings)
	for _, svg := range preview.First {
		page.First = append(page.First, template.HTML(svg)) // outlines and numbers, with nobody's text in it
	}
	return nil
}
