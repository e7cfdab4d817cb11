// Package generate makes the puzzle of a recipe.
//
// The result depends only on the recipe's random draws and on verdicts of logic,
// never on threads, processor or time, and every search is bounded by a count of
// verdicts. The generator does not vouch for its own work: that is package verify's.
package generate

import (
	"context"
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
)

// Result is what a recipe makes.
type Result struct {
	// Recipe has its defaults filled in.
	Recipe puzzles.Recipe
	// Givens and Solution carry a variant's rules.
	Givens, Solution puzzles.Grid
	Work             Work
}

// Work counts what the search did.
type Work struct {
	// Grids is the number of fresh starts.
	Grids int `json:"grids"`
	// Removals is the number of times that clues were taken out, on all grids.
	Removals int `json:"removals"`
	// PutBack is how many of those a dig undid at once, as the level could no longer finish the puzzle.
	PutBack int `json:"put_back"`
}

// MoveKind says what a Move does to its cells.
type MoveKind string

// The kinds of move.
const (
	// Removed cells lose their clues.
	Removed MoveKind = "removed"
	// Kept cells were emptied and filled again, since the level could not do without them.
	Kept MoveKind = "kept"
	// Added cells get their digits of the solution.
	Added MoveKind = "added"
)

// Move is one step in the making of a puzzle. Cells count from 0, row by row.
type Move struct {
	Kind  MoveKind
	Cells []int
}

// Generate makes the puzzle of a recipe. Its error is a *puzzles.RecipeError for
// one that cannot work, and wraps ErrExhausted when the search finds nothing.
func Generate(ctx context.Context, recipe puzzles.Recipe) (Result, error) {
	p, _, err := generate(ctx, recipe, false)
	return p, err
}

// Replay is Generate, and also returns the moves on the grid that gave the puzzle.
// Played on the full solution, they leave the givens. A search that does not dig
// begins by removing every cell. The rules of a variant are those of the puzzle
// throughout: the drawing of cages, regions and lines has no moves.
func Replay(ctx context.Context, recipe puzzles.Recipe) (Result, []Move, error) {
	return generate(ctx, recipe, true)
}

type algorithm func(ctx context.Context, recipe puzzles.Recipe, recording bool) (Result, []Move, error)

// generators has the algorithm of each recipe version. Add one, never change one.
var generators = map[int]algorithm{
	1: searchVersion1,
}

func generate(ctx context.Context, recipe puzzles.Recipe, recording bool) (Result, []Move, error) {
	recipe, err := normalize(recipe)
	if err != nil {
		return Result{}, nil, err
	}
	generator, ok := generators[recipe.Version]
	if !ok {
		reason := fmt.Sprintf("there is no generator of version %d", recipe.Version)
		return Result{}, nil, &puzzles.RecipeError{Field: "version", Reason: reason}
	}
	if recipe.Style != "" {
		return searchStyled(ctx, generator, recipe, recording)
	}
	p, moves, err := generator(ctx, recipe, recording)
	if err == nil && recipe.Tidy {
		tidy(&p, moves)
	}
	return p, moves, err
}
