// Package wire holds the JSON that commands and routes give out. Its names are promises.
package wire

import (
	"context"
	"strconv"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// Puzzle is a puzzle with its grade. Without exactly one solution it has no
// solution, level, techniques or effort.
type Puzzle struct {
	Givens     string                    `json:"givens"`
	Variant    puzzles.Variant           `json:"variant"`
	Rules      puzzles.Rules             `json:"rules,omitzero"`
	Size       int                       `json:"size"`
	BoxRows    int                       `json:"box_rows"`
	BoxCols    int                       `json:"box_cols"`
	Clues      int                       `json:"clues"`
	Solutions  int                       `json:"solutions"`
	Solution   string                    `json:"solution,omitempty"`
	Ladder     puzzles.Ladder            `json:"ladder"`
	Level      puzzles.Level             `json:"level,omitempty"`
	Techniques map[puzzles.Technique]int `json:"techniques,omitzero"`
	Effort     float64                   `json:"effort,omitempty"`
	// Rating is that of a stored standard 9×9. Any over 9.0 is given as 9.1.
	Rating float64 `json:"rating,omitempty"`
	// Seed and Code are set by generate, and never in a day.
	Seed string `json:"seed,omitempty"`
	Code string `json:"code,omitempty"`
}

// NewUngraded returns a puzzle that has 0, or 2 or more, solutions.
func NewUngraded(g puzzles.Grid, ladder puzzles.Ladder, solutions int) Puzzle {
	shape := g.Shape()
	return Puzzle{
		Givens: g.String(), Variant: g.Variant(), Rules: g.Rules(),
		Size: shape.Size(), BoxRows: shape.BoxRows(), BoxCols: shape.BoxCols(),
		Clues: g.Clues(), Solutions: solutions, Ladder: ladder,
	}
}

// NewPuzzle returns a verified puzzle, with its effort. Its only error is the context's.
func NewPuzzle(ctx context.Context, v verify.Puzzle) (Puzzle, error) {
	minutes, err := effort.MinutesContext(ctx, v.Givens(), v.Solution())
	if err != nil {
		return Puzzle{}, err
	}
	p := NewUngraded(v.Givens(), v.Ladder(), 1)
	p.Solution, p.Level, p.Techniques, p.Effort = v.Solution().String(), v.Level(), v.Techniques(), minutes
	return p, nil
}

// NewGenerated is NewPuzzle with the seed and, if it has one, the code. It is not for daily puzzles.
func NewGenerated(ctx context.Context, v verify.Puzzle) (Puzzle, error) {
	p, err := NewPuzzle(ctx, v)
	if err != nil {
		return Puzzle{}, err
	}
	if recipe, ok := v.Recipe(); ok {
		p.Seed = strconv.FormatUint(recipe.Seed, 10)
		p.Code, _ = recipe.Code()
	}
	return p, nil
}
