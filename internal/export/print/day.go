// Package print lays puzzles out for paper.
//
// Whatever is printed is first a drawing, which is only tinted shapes, black bars and lines
// of text; PDF, SVG and PNG each render that.
package print

import (
	"fmt"
	"time"

	"github.com/gridpress/gridpress/puzzles"
)

// Day is a numbered day with its puzzles in order.
// A pack's puzzle comes as a day of its own, with no series or date: its slot is its section, and Number its number there.
type Day struct {
	Pack    string
	Series  string
	Number  int
	Date    time.Time // read in its own zone
	Puzzles []PagePuzzle
	// Foot holds the earlier days whose solutions this issue brings, latest first, each with only those puzzles.
	Foot []Day
}

// PagePuzzle is a puzzle as a page shows it, with its grids parsed. Label, Title, Author and Level may be empty.
type PagePuzzle struct {
	Slot, Label      string
	Title, Author    string
	Level            puzzles.Level
	Givens, Solution puzzles.Grid
	Revision         int
	Effort           float64
	// Shaded are the cells that a reader sends in for a prize, and Instructions say how.
	Shaded       []int
	Instructions string
	// Withheld means that there is no Solution. SolutionOn, if set, is the date when readers get it.
	Withheld   bool
	SolutionOn time.Time
}

// Check reports a day that must not go out.
func (d Day) Check() error {
	if len(d.Puzzles) == 0 {
		return fmt.Errorf("day %d has no puzzles", d.Number)
	}
	for _, p := range d.Puzzles {
		if shape := p.Givens.Shape(); shape == 0 || (!p.Withheld && !p.isSolved()) {
			return fmt.Errorf("%s: the solution does not complete the givens; run gridpress audit", d.Name(p))
		}
	}
	for _, earlier := range d.Foot {
		if err := earlier.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (p PagePuzzle) isSolved() bool {
	for cell := range p.Givens.Shape().Cells() {
		given, answer := p.Givens.At(cell), p.Solution.At(cell)
		if answer == 0 || (given != 0 && given != answer) {
			return false
		}
	}
	return p.Solution.Shape() == p.Givens.Shape()
}

// Name says which puzzle is meant, in a message.
func (d Day) Name(p PagePuzzle) string {
	if d.Pack != "" {
		return fmt.Sprintf("%s %d of the pack %s", p.Slot, d.Number, d.Pack)
	}
	return fmt.Sprintf("day %d, slot %q", d.Number, p.Slot)
}
