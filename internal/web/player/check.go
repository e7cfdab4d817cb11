package player

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/rating"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// checkAnswer never holds the solution, as the puzzle may be one whose answer is withheld.
type checkAnswer struct {
	Puzzle  wire.Puzzle   `json:"puzzle"`
	Picture board.Picture `json:"picture"`
	// Cells, from 0, are where to look if there is not exactly one solution.
	Cells []int `json:"cells"`
	// More is set if the text goes on after its first puzzle.
	More bool `json:"more"`
}

func (s *site) check(r request) (compute.Job, error) {
	return func(ctx context.Context) (any, error) {
		grid, more, err := firstPuzzle(r.Text)
		if err != nil {
			return nil, misread(err)
		}
		verified, err := verify.VerifyContext(ctx,
			verify.Claim{Givens: grid.String(), Rules: grid.RulesText(), Ladder: s.Ladder})
		if flaw, ok := errors.AsType[*verify.SolutionsError](err); ok {
			return checkAnswer{
				wire.NewUngraded(grid, s.Ladder, flaw.Count),
				board.NewPicture(grid),
				append([]int{}, flaw.Cells...),
				more,
			}, nil
		} else if errors.Is(err, verify.ErrCountLimit) {
			return nil, compute.ErrSlow
		} else if err != nil {
			return nil, err
		}
		puzzle, err := wire.NewPuzzle(ctx, verified)
		if err != nil {
			return nil, err
		}
		puzzle.Solution = ""
		puzzle.Techniques, err = namedTechniques(ctx, verified)
		if err != nil {
			return nil, err
		}
		puzzle.Rating, _ = rating.Of(ctx, grid) // 0 where there is none
		return checkAnswer{puzzle, board.NewPicture(grid), []int{}, more}, nil
	}, nil
}

// namedTechniques counts the steps of the extended ladder where the puzzle's own is stuck, or resorts to trials.
func namedTechniques(ctx context.Context, p verify.Puzzle) (map[puzzles.Technique]int, error) {
	used := p.Techniques()
	if p.Ladder() == puzzles.Extended || p.Level() != puzzles.Beyond && used[puzzles.Trial] == 0 {
		return used, nil
	}
	clear(used)
	path, err := logic.SolveContext(ctx, p.Givens(), puzzles.Extended)
	for _, step := range path.Steps {
		used[step.Technique]++
	}
	return used, err
}

func firstPuzzle(text string) (grid puzzles.Grid, more bool, err error) {
	for entry, err := range format.Read(strings.NewReader(text)) {
		if grid != (puzzles.Grid{}) {
			return grid, true, nil
		} else if err != nil {
			return grid, false, err
		}
		grid = entry.Grid
	}
	return grid, false, nil
}

// misread gives the line and the cause of a text that is no puzzle, as values for any language.
func misread(err error) web.Problem {
	problem := compute.Malformed("grid", err)
	if damaged, ok := errors.AsType[*format.PuzzleError](err); ok {
		values := map[string]any{"cause": cmp.Or(string(damaged.Kind), "line"), "line": damaged.Line}
		maps.Copy(values, damaged.Values)
		problem.Values = values
	}
	return problem
}

// beyondExample is a sound puzzle that the ladder cannot finish.
func beyondExample(ladder puzzles.Ladder) string {
	if ladder != puzzles.Classic { // Arto Inkala's, of 2012
		return "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	}
	return "..1......7...421.3...8...291.4.7..9...........7..8.4.159...4...4.362...5......8.." // TV-20
}
