package desk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/logic/course"
)

// tallestBar caps the open moves that a bar shows. What an editor looks for is the places with few.
const tallestBar = 12

// courseChart is a puzzle's course, with a bar for each digit.
type courseChart struct {
	Bars    []courseBar
	Summary string
}

type courseBar struct {
	Height int
	Stuck  bool
	Title  string
}

// Course returns nil for a row that cannot be read.
func (c slotView) Course() *courseChart {
	givens, _, err := c.Grids()
	if err != nil {
		return nil
	}
	s, routine := &courseChart{}, c.Ladder.TechniquesFor(c.Variant, c.Ladder.Levels()[0])
	var sticks []string
	for i, moment := range course.Of(givens, logic.Solve(givens, c.Ladder).Steps) {
		bar := courseBar{
			Height: min(moment.Open, tallestBar),
			Title:  fmt.Sprintf("Digit %d: %s open", i+1, text.Plural(moment.Open, "move")),
		}
		for _, technique := range slices.Compact(slices.Sorted(slices.Values(moment.Stuck))) {
			bar.Title += ", after " + string(technique)
			bar.Stuck = bar.Stuck || !slices.Contains(routine, technique)
		}
		s.Bars = append(s.Bars, bar)
		if bar.Stuck {
			sticks = append(sticks, fmt.Sprint(i+1))
		}
	}
	s.Summary = fmt.Sprintf("Opens with %s, and %s.", text.Plural(course.Opening(givens), "single"), sticking(sticks))
	return s
}

// sticking says before which digits a solve sticks.
func sticking(digits []string) string {
	switch last := len(digits) - 1; last {
	case -1:
		return "never sticks"
	case 0:
		return "sticks before digit " + digits[0]
	default:
		return "sticks before digits " + strings.Join(digits[:last], ", ") + " and " + digits[last]
	}
}

// Why says why the puzzle was picked, if it was.
func (c slotView) Why() []string { return pipeline.Why(c.slot, c.Puzzle) }
