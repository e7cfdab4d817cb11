package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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

type (
	// Day is a numbered day with its puzzles in order.
	Day = print.Day
	// PagePuzzle is a puzzle as a page or a file shows it.
	PagePuzzle = print.PagePuzzle
	// File is one file of a folder or a zip.
	File = files.File
	// Paper is the page size of a booklet or a book.
	Paper = print.Paper
	// FrontMatter is a book's own words.
	FrontMatter = print.FrontMatter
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
	Format    Format    `json:"format"`
	Paper     Paper     `json:"paper"`     // default A4
	Solutions Solutions `json:"solutions"` // default AtBack
	// Bare makes PDF a folder of single grids, as SVG and PNG always are.
	Bare bool `json:"bare,omitempty"`
	// WidthMM is the outer width of a bare grid, and by default of its solution.
	WidthMM         float64 `json:"width"`
	SolutionWidthMM float64 `json:"solution_width"`
	// Name is the pattern for the names of single files.
	Name   string `json:"name"`
	Layout Layout `json:"layout"` // default DayLayout
	// PerPage and FrontMatter are a book's.
	PerPage int `json:"per_page"`
	FrontMatter
	// Slots, if any are named, are the only ones exported.
	Slots []string `json:"slots,omitempty"`

	// Walkthroughs adds each puzzle's hints to JSON, in HintLanguage or else the player's first.
	Walkthroughs bool   `json:"walkthroughs,omitempty"`
	HintLanguage string `json:"hint_language,omitempty"`
	// BaseURL is where readers reach a site, if not at the series' api.base_url.
	BaseURL string `json:"base_url,omitempty"`
	// Pack names a pack, which is exported in place of days. Slots are then its sections.
	Pack string `json:"-"`

	house print.House
}

// IsBooklet reports whether the export is pages, of days or of a book.
func (o Options) IsBooklet() bool { return o.Format == PDF && !o.Bare }

func (o Options) takesSlot(slot string) bool {
	return len(o.Slots) == 0 || slices.Contains(o.Slots, slot)
}

// Normalize fills in the defaults. Its error is a matter of usage, and lists the choices.
func (o Options) Normalize() (Options, error) {
	var formatErr, paperErr, solutionsErr, layoutErr, nameErr, frontErr error
	o.Format, formatErr = oneOf("format", o.Format, Formats()...)
	o.Paper, paperErr = print.ParsePaper(string(cmp.Or(o.Paper, A4)))
	o.Solutions = cmp.Or(o.Solutions, AtBack)
	o.Solutions, solutionsErr = oneOf("solutions", o.Solutions, AtBack, AtFoot, NoSolutions, AllSolutions)
	if o.Pack != "" && o.IsBooklet() {
		o.Layout = cmp.Or(o.Layout, BookLayout)
	}
	o.Layout, layoutErr = oneOf("layout", cmp.Or(o.Layout, DayLayout), DayLayout, BookLayout)
	o.Name, nameErr = o.normalizeName()
	o.FrontMatter, frontErr = normalizeFrontMatter(o.FrontMatter)
	o.PerPage = cmp.Or(o.PerPage, DefaultPerPage)
	o.WidthMM = cmp.Or(o.WidthMM, DefaultWidthMM)
	o.SolutionWidthMM = cmp.Or(o.SolutionWidthMM, o.WidthMM)
	return o, cmp.Or(formatErr, paperErr, solutionsErr, layoutErr, nameErr, frontErr, o.checkBook(), o.checkForSite(),
		checkWidth("width", o.WidthMM), checkWidth("solution-width", o.SolutionWidthMM))
}

func (o Options) checkBook() error {
	switch {
	case !slices.Contains([]int{1, 2, 4}, o.PerPage):
		return fmt.Errorf("per-page %d: want 1, 2 or 4", o.PerPage)
	case o.Layout == BookLayout && !o.IsBooklet():
		return errors.New("layout book: a book is one PDF, and not bare grids or another format")
	case o.Layout == DayLayout && o.IsBooklet() && o.Pack != "":
		return errors.New("layout day: a pack has no days, so its pdf is a book")
	case o.Layout == BookLayout && o.Solutions == AtFoot:
		return errors.New("solutions foot: a book has no last issue, so want back, none or all")
	}
	return nil
}

func (o Options) checkForSite() error {
	switch {
	case o.Format != Site:
	case o.Pack != "":
		return errors.New("format site: a site has days, and a pack is not public")
	case o.Solutions != AtBack:
		return fmt.Errorf("solutions %s: a site has each solution when readers may, by its slot's rule", o.Solutions)
	}
	return nil
}

func checkWidth(option string, mm float64) error {
	if mm >= minWidthMM && mm <= maxWidthMM { // which NaN is not
		return nil
	}
	return fmt.Errorf("%s %g: want %d to %d mm", option, mm, minWidthMM, maxWidthMM)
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
