package desk

import (
	"cmp"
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
	Pages int
}

// bookPage shows the first pages of a book, under its form.
func (v *visit) bookPage() error {
	page, err := v.bookView()
	if err != nil {
		return v.refuse(err)
	}
	return v.render(http.StatusOK, "book", "The book", page)
}

func (v *visit) bookView() (page bookView, err error) {
	span, spanErr := v.span()
	opts, optsErr := v.exportOptions(export.BookLayout)
	if err := cmp.Or(spanErr, optsErr); err != nil {
		return page, err
	}
	if page.printView, err = v.printView(span); err != nil {
		return page, err
	}
	var preview print.Preview
	report, err := export.Compose(v.ctx, v.exportJob(span, opts), func(book print.Document) (err error) {
		preview, err = print.NewPreview(v.ctx, book, previewPages)
		return err
	})
	page.Book, page.Pages, page.Warnings = opts, preview.Pages, slices.Concat(report.Warnings, preview.Warnings)
	if len(report.Withheld) > 0 {
		page.Warnings = append(
			page.Warnings,
			"the book lacks solutions of "+calendar.NameDays(report.Withheld)+", which are not yet due to readers",
		)
	}
	for _, svg := range preview.First {
		page.First = append(page.First, template.HTML(svg)) // outlines and numbers, with nobody's text in it
	}
	return page, err
}
