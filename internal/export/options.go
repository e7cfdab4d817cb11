package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridpress/gridpress/internal/export/files"
	"github.com/gridpress/gridpress/internal/export/print"
)

// Layout is how a PDF has its pages.
type Layout string

// The layouts.
const (
	DayLayout  Layout = "day"
	BookLayout Layout = "book"
)

// DefaultPerPage is the number of puzzles on a book's page.
const DefaultPerPage = 2

const maxTitle = 200

type (
	// Day is a numbered day with its puzzles in order.
	Day = print.Day
	// Puzzle is a puzzle of a day.
	Puzzle = print.Puzzle
	// File is one file of a folder or a zip.
	File = files.File
	// Paper is the page size of a booklet or a book.
	Paper = print.Paper
	// Solutions says where a booklet has its solutions.
	Solutions = print.Solutions
)

// The papers, and the places for solutions.
const (
	A4          = print.A4
	AtBack      = print.AtBack
	AtFoot      = print.AtFoot
	NoSolutions = print.NoSolutions
	// AllSolutions is AtBack for staff: it overrules the slots that hold theirs back.
	AllSolutions Solutions = "all"
)

// The width of a bare grid in mm: by default, at least and at most.
const (
	DefaultWidthMM = 80
	minWidthMM     = 15
	maxWidthMM     = 400
)

// Options shapes an export. Only Format has no default. The text fields take a user's words in any letter case.
type Options struct {
	Format    Format
	Paper     Paper     // default A4
	Solutions Solutions // default AtBack
	// Bare makes PDF a folder of single grids, as SVG and PNG always are.
	Bare bool
	// WidthMM is the outer width of a bare grid.
	WidthMM float64
	Layout  Layout // default DayLayout
	// PerPage and Title are a book's.
	PerPage int
	Title   string
	// Slots, if any are named, are the only ones exported.
	Slots []string

	house print.House
}

// IsBooklet reports whether the export is pages, of days or of a book.
func (o Options) IsBooklet() bool { return o.Format == PDF && !o.Bare }

// Normalize fills in the defaults. Its error is a matter of usage, and lists the choices.
func (o Options) Normalize() (Options, error) {
	var err error
	if o.Format, err = oneOf("format", o.Format, Formats()...); err != nil {
		return o, err
	}
	if o.Paper, err = print.ParsePaper(string(cmp.Or(o.Paper, A4))); err != nil {
		return o, err
	}
	if o.Solutions, err = oneOf(
		"solutions",
		cmp.Or(o.Solutions, AtBack),
		AtBack,
		AtFoot,
		NoSolutions,
		AllSolutions,
	); err != nil {
		return o, err
	}
	if o.Layout, err = oneOf("layout", cmp.Or(o.Layout, DayLayout), DayLayout, BookLayout); err != nil {
		return o, err
	}
	switch o.PerPage = cmp.Or(o.PerPage, DefaultPerPage); {
	case !slices.Contains([]int{1, 2, 4}, o.PerPage):
		return o, fmt.Errorf("per-page %d: want 1, 2 or 4", o.PerPage)
	case utf8.RuneCountInString(o.Title) > maxTitle:
		return o, fmt.Errorf("title: want up to %d characters", maxTitle)
	case o.Layout == BookLayout && !o.IsBooklet():
		return o, errors.New("layout book: a book is one PDF, and not bare grids or another format")
	case o.Layout == BookLayout && o.Solutions == AtFoot:
		return o, errors.New("solutions foot: a book has no last issue, so want back, none or all")
	}
	o.WidthMM = cmp.Or(o.WidthMM, DefaultWidthMM)
	if inRange := o.WidthMM >= minWidthMM && o.WidthMM <= maxWidthMM; !inRange { // so spelt to catch NaN
		return o, fmt.Errorf("width %g: want %d to %d mm", o.WidthMM, minWidthMM, maxWidthMM)
	}
	return o, nil
}

func oneOf[T ~string](option string, value T, choices ...T) (T, error) {
	var names []string
	for _, choice := range choices {
		if strings.EqualFold(string(value), string(choice)) {
			return choice, nil
		}
		names = append(names, string(choice))
	}
	return "", fmt.Errorf("%s %.20q: want one of %s", option, string(value), strings.Join(names, ", "))
}
