package generate

import (
	"context"
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// A search for a style ends after so many puzzles, or removals over all of them. Raising either changes no puzzle.
const maxStyleTries, maxStyleRemovals = 4000, 3_000_000

// searchStyled makes plain puzzles, with seeds drawn from the recipe's own, until one has the style.
func searchStyled(
	ctx context.Context, search algorithm, recipe puzzles.Recipe, recording bool,
) (Result, []Move, error) {
	var work Work
	rng, plain, tries := newRandom(recipe), recipe, 0
	plain.Style = ""
	for ; tries < maxStyleTries && work.Removals < maxStyleRemovals; tries++ {
		plain.Seed = rng.word()
		p, moves, err := search(ctx, plain, recording)
		if err != nil {
			return Result{}, nil, err
		}
		work = Work{work.Grids + p.Work.Grids, work.Removals + p.Work.Removals, work.PutBack + p.Work.PutBack}
		if logic.BreaksIn(p.Givens, recipe.Ladder) {
			p.Recipe, p.Work = recipe, work
			return p, moves, nil
		}
	}
	return Result{}, nil, fmt.Errorf(
		"%w: none of %d %v %s puzzles had the style %s: leave it out, or allow fewer clues",
		ErrExhausted, tries, recipe.Shape, recipe.Level, recipe.Style)
}
