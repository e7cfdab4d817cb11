package logic

import (
	"context"
	"errors"

	"github.com/gridpress/gridpress/puzzles"
)

// WalkthroughEntry is a cell's digit, and the hint that ends by placing it.
type WalkthroughEntry struct {
	Candidate
	// Steps is empty where no technique leads on, so that the digit is simply given.
	Steps []Step
}

// Walkthrough returns a puzzle's hints in order, one for each empty cell. Each rests only on the givens and the cells
// before it, so the first whose cell a player has not filled is true of their board. It goes beyond the ladder as
// HintRequest.GoFurther does. Its error is ErrImproper or the context's.
func Walkthrough(ctx context.Context, givens puzzles.Grid, ladder puzzles.Ladder) ([]WalkthroughEntry, error) {
	solution, err := onlySolution(ctx, givens)
	if err != nil {
		return nil, err
	}
	h, err := newHinter(ctx, givens, ladder)
	if err != nil {
		return nil, err
	}
	var entries []WalkthroughEntry
	for position := givens; position.Clues() < position.Shape().Cells(); {
		var placed Candidate
		steps, err := h.nextOrFurther(ctx, givens, position)
		switch {
		case err == nil:
			placed = steps[len(steps)-1].Placements[0]
		case errors.Is(err, ErrStuck):
			cell := newBoard(position).tightestCell()
			placed = Candidate{cell, solution.At(cell)}
		default:
			return nil, err
		}
		position.Set(placed.Cell, placed.Digit)
		entries = append(entries, WalkthroughEntry{placed, steps})
	}
	return entries, nil
}
