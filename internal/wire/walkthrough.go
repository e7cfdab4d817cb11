package wire

import (
	"context"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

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
	return convert(hints, func(hint []logic.Step) WalkthroughEntry {
		steps := convert(hint, func(s logic.Step) Step { return newStep(givens.Shape(), s, language) })
		return WalkthroughEntry{Candidate: steps[len(steps)-1].Placements[0], Steps: steps}
	}), nil
}
