// Package find tells which stored puzzle a reader's copy is of, and how the copy differs.
package find

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Match is the stored puzzle nearest to a reader's copy.
type Match struct {
	store.Printing
	Differences []CellDifference
	// Copy is the reader's copy in line with the puzzle. Dropped is how many cells it lacked, or minus how many it had
	// too many, from the cell DroppedAt, counted from 0.
	Copy               puzzles.Grid
	Dropped, DroppedAt int
	// Added and Lacking word the cages, lines and other rules that only the copy has, and only the puzzle.
	// Both are empty if the copy came with no rules.
	Added, Lacking []string
}

// Slips returns the differences that are mistakes, leaving out the right digits that a reader has filled in.
func (m Match) Slips() []CellDifference {
	return slices.DeleteFunc(slices.Clone(m.Differences), func(d CellDifference) bool { return d.Copied == d.Solution })
}

// Doubtful reports whether the copy has under half of the puzzle's clues or rules, and so is likely of
// some puzzle that is not stored.
func (m Match) Doubtful() bool {
	lost := 0
	for _, d := range m.Differences {
		if d.Stored != 0 {
			lost++
		}
	}
	if copied := len(ruleParts(m.Copy)); copied > 0 {
		return 2*(lost+len(m.Added)) > len(m.Givens)-strings.Count(m.Givens, ".")+copied
	}
	// A killer has no clues to go by, but only the digits that the reader has filled in.
	return 2*lost > len(m.Givens)-strings.Count(m.Givens, ".") || m.Rules != "" && 2*len(m.Slips()) >= m.Copy.Clues()
}

// CellDifference is a cell in which a copy differs from the stored givens.
type CellDifference struct {
	// Row and Col count from 1.
	Row, Col int
	// Stored and Copied are the two digits, 0 for an empty cell. Solution is the cell's answer.
	Stored, Copied, Solution int
}

// Nearest returns the puzzle nearest to a reader's copy, among all that stand or once stood in a slot of any series,
// and those of packs. If within is not nil, it says which of them may be found.
// The copy need not be sound, and a few cells in a row may have been dropped or doubled. Its error is a
// store.ErrNotFound if no puzzle has that size.
func Nearest(
	ctx context.Context, db *store.Store, copied pipeline.Submission, within func(store.Printing) bool,
) (Match, error) {
	cells := copied.Givens
	ruled, _ := puzzles.ParsePuzzle(cells, string(copied.Rules)) // only a whole grid has rules
	parts := ruleParts(ruled)
	gap := func(shape puzzles.Shape) int { return max(shape.Cells()-len(cells), len(cells)-shape.Cells()) }
	shapes := []puzzles.Shape{puzzles.Shape9, puzzles.Shape6, puzzles.Shape4}
	shape := slices.MinFunc(shapes, func(a, b puzzles.Shape) int { return gap(a) - gap(b) })

	match, least := Match{Dropped: shape.Cells() - len(cells)}, -1
	err := db.EachPrinting(ctx, shape, func(printing store.Printing) {
		if within != nil && !within(printing) {
			return
		}
		d, at := distance(cells, printing)
		added, lacking := compareRules(parts, printing)
		d += 3 * (len(added) + len(lacking))
		if least < 0 || d < least || (d == least && isPreferred(printing, match.Printing, db.Name())) {
			match.Printing, match.DroppedAt, match.Added, match.Lacking = printing, at, added, lacking
			least = d
		}
	})
	if err != nil {
		return Match{}, fmt.Errorf("search the puzzles: %w", err)
	}
	if least < 0 {
		return Match{}, fmt.Errorf("a stored %v puzzle was %w", shape, store.ErrNotFound)
	}
	lacking, extra := max(0, match.Dropped), max(0, -match.Dropped)
	cells = cells[:match.DroppedAt] + strings.Repeat(".", lacking) + cells[match.DroppedAt+extra:]
	match.Copy, err = puzzles.ParsePuzzle(cells, string(copied.Rules))
	if err != nil {
		return Match{}, err
	}
	for cell := range len(cells) {
		if cells[cell] != match.Givens[cell] {
			row, col, _ := shape.Locate(cell)
			match.Differences = append(match.Differences, CellDifference{
				Row: row + 1, Col: col + 1,
				Stored: digit(match.Givens[cell]), Copied: digit(cells[cell]), Solution: digit(match.Solution[cell]),
			})
		}
	}
	return match, nil
}

// distance weighs the cells that differ. A right digit in an empty cell weighs least, as the reader may have
// begun to solve. The copy is held to the puzzle's start up to some cell and to its end from there, and
// the best such cell is where the lengths part.
func distance(copied string, stored store.Printing) (least, at int) {
	weigh := func(mark byte, cell int) int {
		switch mark {
		case stored.Givens[cell]:
			return 0
		case stored.Solution[cell]:
			return 1
		}
		return 3
	}
	shared := min(len(copied), len(stored.Givens))
	fromEnd := func(i int) int { return weigh(copied[len(copied)-shared+i], len(stored.Givens)-shared+i) }
	total := 0
	for i := range shared {
		total += fromEnd(i)
	}
	least = total
	for i := 0; i < shared && len(copied) != len(stored.Givens); i++ {
		total += weigh(copied[i], i) - fromEnd(i)
		if total < least {
			least, at = total, i+1
		}
	}
	return least, at
}

// isPreferred chooses between two puzzles that are equally near: one that still stands, then one of the series in
// hand, and then the earliest.
func isPreferred(a, b store.Printing, series string) bool {
	switch {
	case a.Replaced != b.Replaced:
		return b.Replaced
	case (a.Series == series) != (b.Series == series):
		return a.Series == series
	}
	return a.Day < b.Day
}

func digit(cell byte) int {
	if cell == '.' {
		return 0
	}
	return int(cell - '0')
}
