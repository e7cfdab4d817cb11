package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Match is the stored puzzle nearest to a reader's copy.
type Match struct {
	store.Printing
	Differences []CellDifference
}

// Doubtful reports whether the copy has under half of the puzzle's clues, and so is likely of
// some puzzle that is not stored.
func (m Match) Doubtful() bool {
	lost := 0
	for _, d := range m.Differences {
		if d.Stored != 0 {
			lost++
		}
	}
	return 2*lost > len(m.Givens)-strings.Count(m.Givens, ".")
}

// CellDifference is a cell in which a copy differs from the stored givens.
type CellDifference struct {
	// Row and Col count from 1.
	Row, Col int
	// Stored and Copied are the two digits, 0 for an empty cell. Solution is the cell's answer.
	Stored, Copied, Solution int
}

// Find returns the puzzle nearest to a reader's copy, among all that stand or once stood in a slot.
// The copy need not be sound. Its error is a store.ErrNotFound if no puzzle has that size.
func (p *Pipeline) Find(ctx context.Context, copied puzzles.Grid) (Match, error) {
	var best store.Printing
	text, least := copied.String(), -1
	err := p.store.EachPrinting(ctx, copied.Shape(), func(printing store.Printing) {
		d := distance(text, printing)
		// Of equals, take one that still stands, and then the earliest.
		if least < 0 || cmp.Or(d-least, rank(printing.Replaced)-rank(best.Replaced), printing.Day-best.Day) < 0 {
			best, least = printing, d
		}
	})
	if err != nil {
		return Match{}, fmt.Errorf("search the puzzles: %w", err)
	}
	if least < 0 {
		return Match{}, fmt.Errorf("a stored %v puzzle was %w", copied.Shape(), store.ErrNotFound)
	}
	match := Match{Printing: best}
	for cell := range len(text) {
		if text[cell] != best.Givens[cell] {
			row, col, _ := copied.Shape().Locate(cell)
			match.Differences = append(match.Differences, CellDifference{
				Row: row + 1, Col: col + 1,
				Stored: digit(best.Givens[cell]), Copied: copied.At(cell), Solution: digit(best.Solution[cell]),
			})
		}
	}
	return match, nil
}

// distance weighs the cells that differ. A right digit in an empty cell weighs least, as the
// reader may have begun to solve.
func distance(copied string, stored store.Printing) int {
	total := 0
	for cell := range len(copied) {
		switch copied[cell] {
		case stored.Givens[cell]:
		case stored.Solution[cell]:
			total++
		default:
			total += 3
		}
	}
	return total
}

func rank(replaced bool) int {
	if replaced {
		return 1
	}
	return 0
}

func digit(cell byte) int {
	if cell == '.' {
		return 0
	}
	return int(cell - '0')
}
