package public

import (
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Day is a day that has passed the gate. Only a Gate can make one that has puzzles.
type Day struct {
	// stored has the same puzzles, without what they withhold.
	stored  store.Day
	puzzles []Puzzle
	closed  bool
}

// Puzzle is a puzzle that has passed the gate. While it is Withheld, it has no Solution and no Recipe.
type Puzzle struct {
	store.Puzzle
	Withheld, HasHints bool
	// Due is when readers get the answer, or got it.
	Due Due
	// Generated means that it was made from a recipe, and not brought in.
	Generated bool

	solution     string
	backupRecipe *puzzles.Recipe
}

// Stored returns the day's row, without what its puzzles withhold.
func (d Day) Stored() store.Day { return d.stored }

// Puzzles returns the day's puzzles in order. The slice is shared, and must not be changed.
func (d Day) Puzzles() []Puzzle { return d.puzzles }

// Puzzle returns the puzzle in the slot of that name.
func (d Day) Puzzle(slot string) (Puzzle, bool) {
	i := slices.IndexFunc(d.puzzles, func(p Puzzle) bool { return p.Slot == slot })
	if i < 0 {
		return Puzzle{}, false
	}
	return d.puzzles[i], true
}

// ChangesAt returns when the gate will next tell something else of the day, or the zero time for never.
func (d Day) ChangesAt() (next time.Time) {
	for _, p := range d.puzzles {
		if p.Withheld && !p.Due.Never() && (next.IsZero() || p.Due.At.Before(next)) {
			next = p.Due.At
		}
	}
	return next
}

// Only returns the day with just the puzzles that keep accepts.
func (d Day) Only(keep func(Puzzle) bool) Day {
	all := d.puzzles
	d.puzzles, d.stored.Puzzles = nil, nil
	for _, p := range all {
		if keep(p) {
			d.puzzles = append(d.puzzles, p)
			d.stored.Puzzles = append(d.stored.Puzzles, p.Puzzle)
		}
	}
	return d
}

// JSON returns the day as the API and the exports give it.
func (d Day) JSON() wire.Day {
	day := fromstore.Day(d.stored)
	day.Closed = d.closed
	for i, p := range d.puzzles {
		shown := &day.Puzzles[i]
		shown.Hints = &p.HasHints
		if p.Withheld && !p.Due.Never() {
			shown.SolutionAt, shown.SolutionDate = p.Due.At, p.Due.Date.Format(time.DateOnly)
		}
	}
	return day
}

// Key names this revision of this puzzle, for a cache of what is made from it.
func (p Puzzle) Key() string {
	return fmt.Sprintf("%s %d %s %d %s%s", p.Series, p.Day, p.Slot, p.Revision, p.Givens, p.Rules)
}

// Grid returns the puzzle's givens under its rules. Only a row that was altered by hand has none.
func (p Puzzle) Grid() (puzzles.Grid, error) {
	givens, _, err := p.grids()
	return givens, err
}

// SolutionGrid returns the answer, or the zero grid while that is withheld.
func (p Puzzle) SolutionGrid() (puzzles.Grid, error) {
	if p.Withheld {
		return puzzles.Grid{}, nil
	}
	_, solution, err := p.grids()
	return solution, err
}

func (p Puzzle) grids() (givens, solution puzzles.Grid, err error) {
	whole := p.Puzzle
	whole.Solution = p.solution
	return whole.Grids()
}

// SolutionForHints returns the answer if readers may have hints, which lead to it a digit at a time, or else "".
func (p Puzzle) SolutionForHints() string {
	if !p.HasHints {
		return ""
	}
	return p.solution
}

// IsSolvedBy reports whether a reader's full grid is the answer.
func (p Puzzle) IsSolvedBy(grid string) bool { return grid != "" && grid == p.solution }

// RecipeForImport returns the recipe that an export may carry, or nil.
func (p Puzzle) RecipeForImport() *puzzles.Recipe { return p.backupRecipe }
