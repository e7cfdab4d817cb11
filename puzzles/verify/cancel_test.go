package verify_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// countdown is a context that ends once it has been asked so many times. That stops work half-way with no clock.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// scatteredKiller has cages of up to six cells from all over the grid. Counting it takes the whole limit of work.
func scatteredKiller(t *testing.T) (givens, solution puzzles.Grid) {
	const digits = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
	var cages [len(digits)]puzzles.Cage
	var taken [len(cages)]string
	used := 0
	for _, cell := range puzzletest.Random(3).Perm(len(digits)) {
		digit := digits[cell : cell+1]
		i := 0
		for len(taken[i]) == 6 || strings.Contains(taken[i], digit) {
			i++
		}
		taken[i] += digit
		cages[i].Cells = append(cages[i].Cells, puzzles.Shape9.Cell(cell))
		cages[i].Sum += int(digits[cell] - '0')
		used = max(used, i+1)
	}
	givens, err := puzzles.NewGrid(puzzles.Shape9).WithRules(puzzles.Rules{Cages: cages[:used]})
	require.NoError(t, err)
	solution, err = puzzles.ParsePuzzle(digits, givens.RulesText())
	require.NoError(t, err)
	return givens, solution
}

func TestWorkOnAKillerWithScatteredCagesStopsWithItsContext(t *testing.T) {
	givens, solution := scatteredKiller(t)
	claim := verify.Claim{Givens: givens.String(), Rules: givens.RulesText()}

	_, err := verify.CountSolutions(&countdown{t.Context(), 100}, claim.Givens, claim.Rules)
	assert.ErrorIs(t, err, context.DeadlineExceeded, "count")
	_, err = verify.VerifyContext(&countdown{t.Context(), 100}, claim)
	assert.ErrorIs(t, err, context.DeadlineExceeded, "verify")
	_, err = effort.MinutesContext(&countdown{t.Context(), 10}, givens, solution)
	assert.ErrorIs(t, err, context.DeadlineExceeded, "effort")
	_, err = logic.Grade(&countdown{t.Context(), 1}, givens, puzzles.Extended)
	assert.ErrorIs(t, err, context.DeadlineExceeded, "grade")
}

// An unfinished count, explanation or grade must never pass for a verdict.
func TestVerifyGivesTheContextsErrorWhereverItIsStopped(t *testing.T) {
	const mini = ".2.356356...6...1..1...2...641164.3."
	for name, claim := range map[string]verify.Claim{
		"one solution":  {Givens: mini},
		"two solutions": {Givens: strings.Repeat(".", 81)},
		"a dead end":    {Givens: mini, Rules: `{"thermos":[["r1c1","r1c3"]]}`},
	} {
		const plenty = 1_000_000
		whole := &countdown{t.Context(), plenty}
		_, err := verify.VerifyContext(whole, claim)
		require.NotErrorIs(t, err, context.DeadlineExceeded, name)
		require.Less(t, whole.left, plenty, name)
		for left := range plenty - whole.left {
			_, err := verify.VerifyContext(&countdown{t.Context(), left}, claim)
			require.ErrorIs(t, err, context.DeadlineExceeded, "%s, after %d", name, left)
		}
	}
}
