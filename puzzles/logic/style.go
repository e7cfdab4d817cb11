package logic

import (
	"context"

	"github.com/gridpress/gridpress/puzzles"
)

// BreaksIn reports whether a ladder takes every step above singles before it places a fourth digit.
func BreaksIn(g puzzles.Grid, ladder puzzles.Ladder) bool {
	placed, late := 0, false
	walk(context.Background(), g, ladder, func(s *Step) {
		if len(s.Placements) == 0 && placed > 3 {
			late = true
		}
		placed += len(s.Placements)
	})
	return !late
}
