package hints

import (
	"context"
	"errors"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// solvePasted returns the solution of a puzzle that a reader sent, unless it is a copy of one that has no hints.
// Small grids are so few that a practice puzzle is often a disguise of a withheld one by chance. Its code shows that it
// is no copy.
func (s Service) solvePasted(ctx context.Context, givens puzzles.Grid, code string) (puzzles.Grid, error) {
	found, err := verify.CountSolutions(ctx, givens.String(), givens.RulesText())
	if ctx.Err() != nil {
		return puzzles.Grid{}, ctx.Err()
	}
	if errors.Is(err, verify.ErrCountLimit) {
		return puzzles.Grid{}, compute.ErrSlow
	}
	if err != nil || found.Count != 1 {
		return puzzles.Grid{}, compute.Impossible("improper", logic.ErrImproper.Error())
	}
	solution, err := puzzles.ParsePuzzle(found.First, givens.RulesText())
	if err != nil {
		return puzzles.Grid{}, err
	}
	likeness, err := s.Days.Withholds(givens, solution) // an index in memory, which never waits long
	switch {
	case err == nil && likeness == public.Unlike:
		return solution, nil
	case likeness != public.Identical && isPracticePuzzle(ctx, code, givens):
		return solution, nil
	case err != nil:
		return puzzles.Grid{}, err
	}
	return puzzles.Grid{}, compute.ErrWithheld
}

func isPracticePuzzle(ctx context.Context, code string, givens puzzles.Grid) bool {
	recipe, err := puzzles.ParseCode(code)
	if err != nil {
		return false
	}
	made, err := generate.Generate(ctx, recipe)
	return err == nil && made.Givens.String() == givens.String() && made.Givens.RulesText() == givens.RulesText()
}
