// Package entry chooses the cells of a prize puzzle that readers send in.
package entry

import (
	"cmp"
	"crypto/sha256"
	"math/rand/v2"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Cells returns so many empty cells that fall only after the hardest step of the solving path, so that an entry
// shows a solved puzzle. If too few do, they are the last to fall.
func Cells(givens puzzles.Grid, ladder puzzles.Ladder, count int) []int {
	steps := logic.Solve(givens, ladder).Steps
	first, last := hardestSteps(steps, ladder.TechniquesFor(givens.Variant(), puzzles.Beyond))
	placedAt := map[int]int{}
	empty := shuffledEmptyCells(givens)
	for _, cell := range empty {
		placedAt[cell] = len(steps) // where the path never reaches it
	}
	for i, step := range steps {
		for _, placement := range step.Placements {
			placedAt[placement.Cell] = i
		}
	}

	// The cells that wait for the last such step come first, and then the others, from the latest.
	slices.SortStableFunc(
		empty,
		func(a, b int) int { return cmp.Compare(min(placedAt[b], last), min(placedAt[a], last)) },
	)
	late := slices.IndexFunc(empty, func(cell int) bool { return placedAt[cell] < first })
	if late >= 0 {
		empty = empty[:min(len(empty), max(late, count))]
	}
	return spread(givens.Shape(), empty, count)
}

// CellsByLot returns so many empty cells, whenever they fall. Puzzles that went out before their cells were stored
// have these.
func CellsByLot(givens puzzles.Grid, count int) []int {
	return spread(givens.Shape(), shuffledEmptyCells(givens), count)
}

// hardestSteps returns the indexes of the first and the last step that use the path's costliest technique.
func hardestSteps(steps []logic.Step, cheapestFirst []puzzles.Technique) (first, last int) {
	highest := -1
	for i, step := range steps {
		cost := slices.Index(cheapestFirst, step.Technique)
		if cost > highest {
			highest, first = cost, i
		}
		if cost == highest {
			last = i
		}
	}
	return first, last
}

// shuffledEmptyCells gives a puzzle the same order every time. ChaCha8's stream is specified, so no release of Go
// changes it.
func shuffledEmptyCells(givens puzzles.Grid) (empty []int) {
	random := rand.NewChaCha8(sha256.Sum256([]byte(givens.String() + givens.RulesText())))
	lots := make([]uint64, givens.Shape().Cells())
	for cell := range lots {
		lots[cell] = random.Uint64()
		if givens.At(cell) == 0 {
			empty = append(empty, cell)
		}
	}
	slices.SortFunc(empty, func(a, b int) int { return cmp.Compare(lots[a], lots[b]) })
	return empty
}

// spread takes the first candidates that are in rows and columns of their own, while there are any.
func spread(shape puzzles.Shape, candidates []int, count int) (chosen []int) {
	isApart := func(candidate int) bool {
		at := shape.Cell(candidate)
		return !slices.ContainsFunc(chosen, func(cell int) bool {
			return shape.Cell(cell).Row == at.Row || shape.Cell(cell).Col == at.Col
		})
	}
	for len(chosen) < count && len(candidates) > 0 {
		i := max(0, slices.IndexFunc(candidates, isApart))
		chosen = append(chosen, candidates[i])
		candidates = slices.Delete(candidates, i, i+1)
	}
	slices.Sort(chosen)
	return chosen
}
