package wire

import (
	"context"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Walkthrough is the hints of one revision of a day's puzzle.
type Walkthrough struct {
	ID       string             `json:"id"`
	Revision int                `json:"revision"`
	Entries  []WalkthroughEntry `json:"walkthrough"`
}

// WalkthroughEntry is a cell's digit, and the steps that lead to it from the entries before.
type WalkthroughEntry struct {
	Candidate
	Steps []Step `json:"steps"`
}

// NewWalkthrough finds a puzzle's hints in order, and words them in a language.
func NewWalkthrough(
	ctx context.Context, givens puzzles.Grid, ladder puzzles.Ladder, language words.Catalogue,
) ([]WalkthroughEntry, error) {
	hints, err := logic.Walkthrough(ctx, givens, ladder)
	if err != nil {
		return nil, err
	}
	shape := givens.Shape()
	return convert(hints, func(hint logic.WalkthroughEntry) WalkthroughEntry {
		return WalkthroughEntry{
			Candidate: Candidate{NewCell(shape, hint.Cell), hint.Digit},
			Steps:     convert(hint.Steps, func(s logic.Step) Step { return newStep(shape, s, language) }),
		}
	}), nil
}
