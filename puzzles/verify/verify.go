// Package verify checks every puzzle before it is stored or shown. It trusts nothing
// but the text that it is given: an independent counter finds the solutions, and
// a logic re-solve, checked step by step against the counter, finds the level.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/verify/internal/count"
)

// Claim is a puzzle's text and what is said of it. A zero field claims nothing.
type Claim struct {
	Givens, Solution string
	// Rules are a variant's, in JSON, as puzzles.Grid.RulesText gives them. Empty rules are the standard ones.
	Rules string
	// Ladder is the one to grade on: by default the recipe's, else Classic.
	Ladder puzzles.Ladder
	Level  puzzles.Level
	// Recipe binds a generated puzzle to its size, level, symmetry, clue range,
	// pattern, required technique and rating, and a variant to what its kind promises.
	Recipe *puzzles.Recipe
}

// Puzzle has exactly one solution and a graded level. Only Verify makes one.
type Puzzle struct {
	givens, solution puzzles.Grid
	ladder           puzzles.Ladder
	level            puzzles.Level
	techniques       map[puzzles.Technique]int
	recipe           puzzles.Recipe
}

// IsZero reports whether p did not come from Verify.
func (p Puzzle) IsZero() bool { return p.level == "" }

// Givens returns the clues, with their rules.
func (p Puzzle) Givens() puzzles.Grid { return p.givens }

// Solution returns the one solution, with the same rules.
func (p Puzzle) Solution() puzzles.Grid { return p.solution }

// Ladder returns the ladder on which the puzzle was graded.
func (p Puzzle) Ladder() puzzles.Ladder { return p.ladder }

// Level returns the graded level, which may be Beyond.
func (p Puzzle) Level() puzzles.Level { return p.level }

// Techniques counts the steps of the re-solve by technique.
func (p Puzzle) Techniques() map[puzzles.Technique]int { return maps.Clone(p.techniques) }

// Recipe returns the recipe that the puzzle was checked against, if there was one.
func (p Puzzle) Recipe() (puzzles.Recipe, bool) { return p.recipe, p.recipe.Version != 0 }

// Effort estimates a typical player's minutes, under the model effort.Latest. Each call computes it anew.
func (p Puzzle) Effort() float64 { return effort.Minutes(p.givens, p.solution) }

// EffortUnder is Effort under a version of the model, such as a stored puzzle names. It is 0 under an unknown one.
func (p Puzzle) EffortUnder(model int) float64 {
	return effort.MinutesUnder(model, p.givens, p.solution)
}

// Solutions is what the counter finds.
type Solutions struct {
	// Count is 0, 1, or 2 for two or more.
	Count         int
	First, Second string
}

// ErrCountLimit means that the counter gave up on a variant. Its limit is one of
// work, so the same puzzle is refused on every machine.
var ErrCountLimit = count.ErrLimit

// CountSolutions runs the counter alone on 81, 36 or 16 cells, under rules such as Claim.Rules holds.
// Clashing givens have no solution. It may give ErrCountLimit, or the context's error.
func CountSolutions(ctx context.Context, text, rules string) (Solutions, error) {
	r, err := count.UpToTwo(ctx, text, rules)
	return Solutions{Count: r.Count, First: r.Solutions[0], Second: r.Solutions[1]}, err
}

// Verify checks a claim. A puzzle without exactly one solution gives a *SolutionsError,
// and a variant that defeats the counter ErrCountLimit.
func Verify(c Claim) (Puzzle, error) { return VerifyContext(context.Background(), c) }

// VerifyContext is Verify, but stops with the context's error. A variant can take seconds to count.
//
//nolint:revive // the usual name for a function's form with a context
func VerifyContext(ctx context.Context, c Claim) (Puzzle, error) {
	p, err := readClaim(c)
	if err != nil {
		return Puzzle{}, err
	}
	found, err := CountSolutions(ctx, c.Givens, c.Rules)
	if err != nil {
		return Puzzle{}, err
	}
	if found.Count != 1 {
		return Puzzle{}, explain(ctx, p.givens, found)
	}
	if c.Solution != "" && c.Solution != found.First {
		return Puzzle{}, wrongSolution(p.givens.Shape(), c.Solution, found.First)
	}
	p.solution = p.givens
	for cell, digit := range []byte(found.First) {
		p.solution.Set(cell, int(digit-'0'))
	}
	if err := p.resolve(ctx); err != nil {
		return Puzzle{}, err
	}
	if c.Level != "" && c.Level != p.level {
		return Puzzle{}, fmt.Errorf("the puzzle is %s on the %s ladder, not %s", p.level, p.ladder, c.Level)
	}
	if c.Recipe != nil {
		if err := p.checkRecipe(ctx); err != nil {
			return Puzzle{}, err
		}
	}
	return p, nil
}

func readClaim(c Claim) (p Puzzle, err error) {
	if c.Recipe != nil {
		p.recipe, err = c.Recipe.Normalize()
		if err != nil {
			return p, fmt.Errorf("recipe: %w", err)
		}
	}
	p.ladder, err = puzzles.ParseLadder(string(cmp.Or(c.Ladder, p.recipe.Ladder, puzzles.Classic)))
	if err != nil {
		return p, err
	}
	p.givens, err = puzzles.ParsePuzzle(c.Givens, c.Rules)
	return p, err
}

func wrongSolution(shape puzzles.Shape, claimed, right string) error {
	if len(claimed) != len(right) {
		return fmt.Errorf("the solution given has %d cells, want %d", len(claimed), len(right))
	}
	cell := 0
	for claimed[cell] == right[cell] {
		cell++
	}
	return fmt.Errorf("the solution given is wrong: it has %q in %s", claimed[cell], shape.CellName(cell))
}
