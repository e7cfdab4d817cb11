package player

import (
	"context"
	"errors"

	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

// maxReplays bounds the cache of daily replays: some weeks of them.
const maxReplays = 256

// makingAnswer tells what a puzzle took. It holds neither seed nor recipe.
type makingAnswer struct {
	// Making is nil for a puzzle that was brought in.
	Making *store.Making `json:"making"`
}

// replayAnswer's moves, played on its solution, leave the givens.
type replayAnswer struct {
	Solution string `json:"solution"`
	Moves    []move `json:"moves"`
}

type move struct {
	Kind  generate.MoveKind `json:"kind"`
	Cells []int             `json:"cells"`
}

func (s *site) making(r request) (compute.Job, error) {
	puzzle, err := r.daily()
	var answer makingAnswer
	if puzzle.Generated {
		answer.Making = &puzzle.Making
	}
	return func(context.Context) (any, error) { return answer, nil }, err
}

func (s *site) replay(r request) (compute.Job, error) {
	if r.Day == "" && !s.hasPage("practice") {
		return nil, compute.ErrMissing
	}
	if r.Day == "" {
		recipe, err := parseCode(r.Code)
		return func(ctx context.Context) (any, error) {
			_, answer, err := remake(ctx, recipe)
			return answer, err
		}, err
	}
	puzzle, err := r.daily()
	switch {
	case err != nil:
		return nil, err
	case puzzle.Withheld:
		return nil, compute.ErrWithheld
	case puzzle.Recipe == nil:
		return nil, compute.Impossible("imported", "this puzzle was brought in, so it has no recipe to replay")
	}
	return func(ctx context.Context) (any, error) {
		if answer, known := s.replays.Get(puzzle.Givens + string(puzzle.Rules)); known {
			return answer, nil
		}
		made, answer, err := remake(ctx, *puzzle.Recipe)
		if err == nil && made.String() == puzzle.Givens && made.RulesText() == string(puzzle.Rules) {
			s.replays.Add(puzzle.Givens+string(puzzle.Rules), answer)
		} else if ctx.Err() == nil {
			err = compute.Impossible("differs", "the stored recipe does not make this puzzle")
		}
		return answer, err
	}, nil
}

func remake(ctx context.Context, recipe puzzles.Recipe) (puzzles.Grid, replayAnswer, error) {
	made, moves, err := generate.Replay(ctx, recipe)
	if err != nil {
		return puzzles.Grid{}, replayAnswer{}, searchFailed(err)
	}
	answer := replayAnswer{Solution: made.Solution.String(), Moves: make([]move, len(moves))}
	for i, m := range moves {
		answer.Moves[i] = move(m)
	}
	return made.Givens, answer, nil
}

func searchFailed(err error) error {
	if errors.Is(err, generate.ErrExhausted) {
		return compute.Impossible("fruitless", "the search of that code finds no puzzle")
	}
	return err
}
