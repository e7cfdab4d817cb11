package export

import (
	"context"
	"fmt"
	"io"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	JSON     Format = "json"
	PDF      Format = "pdf"
	SVG      Format = "svg"
	PNG      Format = "png"
	IPUZ     Format = "ipuz"
	SDM      Format = "sdm"
	FPuzzles Format = "fpuzzles"
	Site     Format = "site"
)

// formatSpec says how one format is written. To add a format, add it to formats.
type formatSpec struct {
	name      Format
	extension string
	// drawn means that it needs the house's fonts.
	drawn bool
	// undated means that its files show no date, and unsolved that they have no solutions.
	undated, unsolved bool

	// Exactly one of these three is set. A PDF that is not bare is pages instead.

	// ofPuzzle gives the files of one puzzle, for a folder with a manifest.
	ofPuzzle func(Options, Day, PagePuzzle) ([]File, error)
	// ofAll writes every puzzle into one file.
	ofAll func(io.Writer, Days) error
	// ofDays writes whole days into a folder of its own layout.
	ofDays func(ctx context.Context, r *run) error
}

func formats() []formatSpec {
	return []formatSpec{
		{name: PDF, extension: ".pdf", drawn: true, ofPuzzle: bareFiles(print.Bare.WritePDF)},
		{name: SVG, extension: ".svg", drawn: true, ofPuzzle: bareFiles(print.Bare.WriteSVG)},
		{name: PNG, extension: ".png", drawn: true, ofPuzzle: bareFiles(print.Bare.WritePNG)},
		{name: IPUZ, extension: ".ipuz", ofPuzzle: ipuzFiles},
		{name: SDM, extension: ".sdm", undated: true, unsolved: true, ofAll: writeSDM},
		{name: FPuzzles, extension: ".json", ofPuzzle: fpuzzlesFiles},
		{name: JSON, ofDays: writeJSON},
		{name: Site, ofDays: writeSite},
	}
}

// Formats lists every format.
func Formats() (names []Format) {
	for _, spec := range formats() {
		names = append(names, spec.name)
	}
	return names
}

// spec returns the zero value for a format that Normalize would refuse.
func (f Format) spec() formatSpec {
	for _, spec := range formats() {
		if spec.name == f {
			return spec
		}
	}
	return formatSpec{}
}

// HoldsWholeDays reports whether the format has every slot of a day, and so cannot be limited to some.
func (f Format) HoldsWholeDays() bool { return f.spec().ofDays != nil }

// place is where a puzzle stands, in a day or in a pack.
type place interface {
	fmt.Stringer
	ID() string
}

func placeOf(day Day, p PagePuzzle) place {
	if day.Pack != "" {
		return packPlace(day, p)
	}
	return store.Place{Day: day.Number, Slot: p.Slot}
}

// HasSingleFiles reports whether the export is a file or two for each puzzle.
func (o Options) HasSingleFiles() bool { return o.Format.spec().ofPuzzle != nil && !o.IsBooklet() }

// IsBareGrids reports whether those files are drawn.
func (o Options) IsBareGrids() bool { return o.HasSingleFiles() && o.Format.spec().drawn }

// fileName is that of a puzzle's file. The suffix sets its solution's apart.
func (o Options) fileName(day Day, p PagePuzzle, suffix string) string {
	return o.fileStem(day, p) + suffix + o.Format.spec().extension
}

// bareFiles draws a puzzle's grid, and its solution if it has one.
func bareFiles(write func(print.Bare, io.Writer) error) func(Options, Day, PagePuzzle) ([]File, error) {
	return func(o Options, day Day, p PagePuzzle) ([]File, error) {
		file := func(suffix string, grid print.Bare) File {
			return File{Name: o.fileName(day, p, suffix), Write: func(w io.Writer) error { return write(grid, w) }}
		}
		grid := print.Bare{
			House:   o.house,
			Title:   placeOf(day, p).ID(),
			WidthMM: o.WidthMM,
			Givens:  p.Givens,
			Shown:   p.Givens,
			Shaded:  p.Shaded,
		}
		list := []File{file("", grid)}
		if !p.Withheld {
			grid.Title, grid.WidthMM, grid.Shown = grid.Title+" solution", o.SolutionWidthMM, p.Solution
			list = append(list, file(solutionSuffix, grid))
		}
		return list, nil
	}
}

func ipuzFiles(o Options, day Day, p PagePuzzle) ([]File, error) {
	content := format.IPUZ{
		Grid: p.Givens, Solution: p.Solution, Title: p.Title, Author: p.Author,
		ID: placeOf(day, p).ID(), Difficulty: string(p.Level), Date: day.Date,
	}
	file, err := fileInMemory(o.fileName(day, p, ""), func(w io.Writer) error { return format.WriteIPUZ(w, content) })
	return []File{file}, err
}

func fpuzzlesFiles(o Options, day Day, p PagePuzzle) ([]File, error) {
	content := format.FPuzzles{Grid: p.Givens, Solution: p.Solution, Title: p.Title, Author: p.Author}
	write := func(w io.Writer) error { return format.WriteFPuzzles(w, content) }
	return []File{{Name: o.fileName(day, p, ""), Write: write}}, nil
}

func writeSDM(w io.Writer, days Days) error {
	return eachPuzzle(days, func(_ Day, p PagePuzzle) error { return format.WriteSDM(w, []puzzles.Grid{p.Givens}) })
}
