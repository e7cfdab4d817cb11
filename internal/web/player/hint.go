package player

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// hintAnswer has the steps to the next digit with the position before each, or else the wrong entries.
type hintAnswer struct {
	wire.Steps
	Positions []board.Position `json:"positions"`
}

func (s *site) hint(r request) (compute.Job, error) {
	ladder, known := s.Ladder, ""
	if r.Day != "" {
		puzzle, err := s.daily(r)
		if err != nil {
			return nil, err
		} else if !puzzle.HasHints {
			return nil, compute.ErrWithheld
		}
		r.Givens, r.Rules, known, ladder = puzzle.Givens, puzzle.Rules, puzzle.SolutionForHints(), puzzle.Ladder
	} else if recipe, err := puzzles.ParseCode(r.Code); err == nil {
		ladder = recipe.Ladder
	}
	givens, err := r.grid(r.Givens)
	if err != nil {
		return nil, err
	}
	position, err := r.grid(cmp.Or(r.Position, r.Givens))
	if err != nil {
		return nil, err
	} else if position.Shape() != givens.Shape() {
		return nil, compute.ErrSizes
	}
	// Counting a variant is work for the limiter. What is withheld is an index in memory, which never waits long.
	return func(ctx context.Context) (any, error) {
		solution, err := onlySolution(ctx, givens, known)
		if err != nil {
			return nil, err
		}
		if r.Day == "" { // else the checker would be a way round the rule
			if err := s.checkPasted(ctx, r.Code, givens, solution); err != nil {
				return nil, err
			}
		}
		hint := logic.HintRequest{Givens: givens, Solution: solution, Position: position, Ladder: ladder}
		return nextDigit(ctx, hint, s.catalogues[s.languageOf(r.Language)])
	}, nil
}

// checkPasted refuses hints on a copy of a puzzle that has none. Small grids are so few that a practice puzzle is
// often a disguise of a withheld one by chance. Its code shows that it is no copy.
func (s *site) checkPasted(ctx context.Context, code string, givens, solution puzzles.Grid) error {
	likeness, err := s.Days.Withholds(givens, solution)
	switch {
	case err == nil && likeness == public.Unlike:
		return nil
	case likeness != public.Identical && isPracticePuzzle(ctx, code, givens):
		return nil
	case err != nil:
		return err
	}
	return compute.ErrWithheld
}

func isPracticePuzzle(ctx context.Context, code string, givens puzzles.Grid) bool {
	recipe, err := puzzles.ParseCode(code)
	if err != nil {
		return false
	}
	made, err := generate.Generate(ctx, recipe)
	return err == nil && made.Givens.String() == givens.String() && made.Givens.RulesText() == givens.RulesText()
}

// onlySolution counts, unless the solution is known.
func onlySolution(ctx context.Context, givens puzzles.Grid, known string) (puzzles.Grid, error) {
	if known == "" {
		found, err := verify.CountSolutions(ctx, givens.String(), givens.RulesText())
		if ctx.Err() != nil {
			return puzzles.Grid{}, ctx.Err()
		}
		known = found.First
		if err != nil || found.Count != 1 {
			return puzzles.Grid{}, compute.Impossible("improper", "the puzzle does not have exactly one solution")
		}
	}
	return puzzles.ParsePuzzle(known, givens.RulesText())
}

func nextDigit(ctx context.Context, r logic.HintRequest, language i18n.Catalogue) (hintAnswer, error) {
	steps, err := logic.Hint(ctx, r)
	tried := slices.ContainsFunc(steps, func(s logic.Step) bool { return s.Technique == puzzles.Trial })
	if tried || errors.Is(err, logic.ErrStuck) && r.Ladder != puzzles.Extended {
		r.Ladder = puzzles.Extended // which gets as far as trials do, by patterns that a reader can learn
		steps, err = logic.Hint(ctx, r)
	}
	answer := hintAnswer{Steps: wire.NewSteps(r.Givens, steps, language)}
	if wrong, ok := errors.AsType[*logic.WrongEntriesError](err); ok {
		answer.Wrong = wire.NewCandidates(r.Givens.Shape(), wrong.Entries)
		return answer, nil
	}
	switch {
	case errors.Is(err, logic.ErrStuck):
		return answer, compute.Impossible("stuck", err.Error())
	case errors.Is(err, logic.ErrFinished):
		return answer, compute.Impossible("finished", err.Error())
	case err != nil:
		return answer, err
	}
	for cell := range r.Givens.Shape().Cells() {
		r.Position.Set(cell, cmp.Or(r.Givens.At(cell), r.Position.At(cell)))
	}
	answer.Positions = board.Positions(r.Position, steps)[:len(steps)]
	return answer, nil
}

// notes gives the candidates that the digits on the board leave, within what a variant's sums and order allow from
// the start. It knows no answer, so it is never withheld.
func notes(r request) (compute.Job, error) {
	position, positionErr := r.grid(r.Position)
	givens, err := r.grid(cmp.Or(r.Givens, r.Position))
	err = cmp.Or(positionErr, err)
	if err == nil && givens.Shape() != position.Shape() {
		err = compute.ErrSizes
	}
	return func(context.Context) (any, error) {
		answer := board.Positions(position, nil)[0]
		allowed := logic.Reduce(givens,
			[]puzzles.Technique{puzzles.CageCombination, puzzles.ThermoBounds, puzzles.ArrowSum})
		for cell := range answer.Marks {
			answer.Marks[cell] &= allowed.Candidates(cell)
		}
		return answer, nil
	}, err
}
