package print

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Document is a Booklet or a Book.
type Document interface {
	title() string
	style() (House, Paper)
	set(*typesetter)
}

// Result is what the user should know of a document.
type Result struct {
	Pages    int
	Warnings []string
	// Cover is a book's.
	Cover *Cover
}

// WritePDF writes each page as it is laid out.
func WritePDF(ctx context.Context, w io.Writer, doc Document) (Result, error) {
	pdf := newPDF(w)
	result, err := layOut(ctx, doc, &typesetter{take: pdf.add})
	if err != nil {
		return Result{}, err
	}
	return result, pdf.finish(doc.title())
}

// Proofread returns the result of WritePDF, and draws no grid.
func Proofread(ctx context.Context, doc Document) (Result, error) {
	return layOut(ctx, doc, &typesetter{take: func(*drawing) error { return nil }, wordsOnly: true})
}

// Preview is the beginning of a document.
type Preview struct {
	Result
	// First has an svg element for each of the first pages.
	First []string
}

// NewPreview draws so many pages, and proofreads the rest.
func NewPreview(ctx context.Context, doc Document, pages int) (Preview, error) {
	var first []string
	t := &typesetter{}
	t.take = func(page *drawing) error {
		if t.wordsOnly {
			return nil
		}
		var svg strings.Builder
		err := writeSVG(&svg, page, fmt.Sprint("Page ", len(first)+1), "class")
		first = append(first, svg.String())
		t.wordsOnly = len(first) >= pages
		return err
	}
	result, err := layOut(ctx, doc, t)
	return Preview{result, first}, err
}

// typesetter makes pages one at a time, and hands each to take. After an error it hands over no more.
type typesetter struct {
	words
	press
	ctx           context.Context
	fonts         *fonts
	width, height float64
	wordsOnly     bool
	take          func(*drawing) error
	// pages counts those that have been begun.
	pages    int
	warnings []string
	cover    *Cover
	err      error
}

func layOut(ctx context.Context, doc Document, t *typesetter) (Result, error) {
	house, paper := doc.style()
	fonts, err := house.fonts()
	if err != nil {
		return Result{}, err
	}
	t.ctx, t.fonts, t.words, t.press = ctx, fonts, house.words(), house.press()
	t.width, t.height = paper.size()
	untranslated := map[string]bool{}
	t.language.OnUntranslated = func(key string) { untranslated[key] = true }
	doc.set(t)
	if len(untranslated) > 0 {
		t.fail(fmt.Errorf("print.language: these pages need %s, which %s.json lacks: `gridpress language --check` "+
			"gives the English to translate", strings.Join(slices.Sorted(maps.Keys(untranslated)), ", "), t.language.Tag))
	}
	return Result{Pages: t.pages, Warnings: t.warnings, Cover: t.cover}, t.err
}

func (t *typesetter) blankPage() *drawing {
	t.pages++
	return &drawing{
		press: t.press, fonts: t.fonts, width: t.width, height: t.height, wordsOnly: t.wordsOnly || t.err != nil,
	}
}

func (t *typesetter) done(page *drawing) {
	for _, text := range page.texts {
		t.checkCharacters(text.face, fmt.Sprint("page ", t.pages), text.line)
	}
	t.fail(t.ctx.Err())
	if t.err == nil {
		t.err = t.take(page)
	}
}

// fail keeps the first error.
func (t *typesetter) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// folio numbers the page in hand, centred on x.
func (t *typesetter) folio(page *drawing, size, x, y float64) {
	page.writeCentred(style{t.fonts.sans, size}, x, y, strconv.Itoa(t.pages))
}

func (t *typesetter) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(t.warnings, warning) {
		t.warnings = append(t.warnings, warning)
	}
}

// checkCharacters stops the document at a character that no font has. what names the text for the user.
func (t *typesetter) checkCharacters(f *face, what, line string) {
	if missing := f.shape(line).missing; len(missing) > 0 {
		t.fail(missingCharacters(what, missing))
	}
}

// fit is style.fit, within the smallest type that the press allows.
func (t *typesetter) fit(s style, line string, width float64) (style, string) {
	return s.fit(line, width, t.minType)
}

// userText sets a line of someone's own words on the baseline at.
func (t *typesetter) userText(page *drawing, s style, at rect, what, words string) {
	line := oneLine(words)
	t.checkCharacters(s.face, what, line)
	s, shown := t.fit(s, line, at.width)
	if shown != line {
		t.warn("%s is too long for its place, and was cut short", what)
	}
	page.write(s, at.x, at.y, shown)
}

// credits sets a puzzle's title and author from the baseline at, on one line if they fit or must.
// It returns the next baseline.
func (t *typesetter) credits(page *drawing, at rect, day int, p PagePuzzle, mustShareLine bool) rect {
	write := func(what, words string) {
		if words != "" {
			t.userText(page, t.creditStyle(), at, fmt.Sprintf("day %d, slot %s: the %s", day, p.Slot, what), words)
			at.y += noteLeading
		}
	}
	title, author, both := t.credit(p)
	if both != "" && (mustShareLine || t.creditStyle().measure(both) <= at.width) {
		write("credit", both)
	} else {
		write("title", title)
		write("author", author)
	}
	return at
}

func (t *typesetter) creditStyle() style { return style{t.fonts.serifItalic, 8.5 * pt} }
