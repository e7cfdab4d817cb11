package store

import (
	"cmp"
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
)

// The states of a day. A waiting day needs an approval to go out; a draft does not.
const (
	StateReleased = "released"
	StateApproved = "approved"
	StateWaiting  = "waiting"
	StateDraft    = "draft"
)

// State returns a day's state.
func (d Day) State() string {
	switch {
	case d.Released:
		return StateReleased
	case d.Approved:
		return StateApproved
	case d.Held:
		return StateWaiting
	}
	return StateDraft
}

// GoneOut reports whether a day is released, or so near it that a change might land on either side.
func (d Day) GoneOut() bool { return d.Released || d.Imminent }

// Seal says why only a correction may change a day's puzzles, or returns "".
func (d Day) Seal() string {
	switch {
	case d.Released:
		return "is released"
	case d.Imminent:
		return "is released within a minute"
	case d.Locked:
		return "is locked"
	}
	return ""
}

// Incomplete reports whether a slot has lost its puzzle.
func (d Day) Incomplete() bool { return len(d.Puzzles) < len(d.Slots) }

// Grids returns a row's givens and solution, under its rules. Only a row that was altered by hand has none.
func (p Puzzle) Grids() (givens, solution puzzles.Grid, err error) {
	givens, givensErr := puzzles.ParsePuzzle(p.Givens, string(p.Rules))
	solution, solutionErr := puzzles.ParsePuzzle(p.Solution, string(p.Rules))
	err = cmp.Or(givensErr, solutionErr)
	if err != nil {
		err = fmt.Errorf("%v is damaged, as an audit will show: %w", Place{Day: p.Day, Slot: p.Slot}, err)
	}
	return givens, solution, err
}

// BroughtIn reports whether a slot holds a setter's puzzle, or an archive's, which no recipe could make again.
func (d Day) BroughtIn(slot string) bool {
	puzzle, ok := d.Puzzle(slot)
	return ok && puzzle.Recipe == nil
}

// IsPlain reports whether a puzzle is a standard 9×9 or 6×6, which is all that the routes and the view without a series
// give.
func (p Puzzle) IsPlain() bool { return p.Rules == "" && p.Shape != puzzles.Shape4 }

// Estimate is a reader's minutes for a puzzle, or 0 for a variant that no calibration has given any.
func (p Puzzle) Estimate() float64 {
	if p.Rules != "" && p.Minutes() == p.Effort {
		return 0
	}
	return p.Minutes()
}

// EffortText words an effort. That of a variant only orders its kind, so it has no unit.
func (p Puzzle) EffortText() string {
	if p.Rules != "" {
		return fmt.Sprintf("%.1f", p.Effort)
	}
	return fmt.Sprintf("%.1f min", p.Effort)
}

// Numbers returns the numbers of the days that match.
func Numbers(days []Day, match func(Day) bool) (numbers []int) {
	for _, day := range days {
		if match(day) {
			numbers = append(numbers, day.Number)
		}
	}
	return numbers
}
