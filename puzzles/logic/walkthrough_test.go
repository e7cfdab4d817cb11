package logic_test

import (
	"math/rand/v2"
	"testing"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFirstEmptyEntryOfAWalkthroughIsTrueOfAnyRightPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, recipe := range []puzzles.Recipe{
		{Level: puzzles.Gentle, Shape: puzzles.Shape4},
		{Level: puzzles.Easy, Shape: puzzles.Shape6},
		{Level: puzzles.Expert},
		{Level: puzzles.Master, Ladder: puzzles.Extended},
		{Level: puzzles.Evil, Ladder: puzzles.Tiers},
		{Level: puzzles.Medium, Variant: puzzles.VariantKiller},
		{Level: puzzles.Hard, Variant: puzzles.VariantJigsaw},
	} {
		_, r := made(t, recipe)
		hints, err := logic.Walkthrough(t.Context(), r.Givens, r.Ladder)
		require.NoError(t, err)
		require.Len(t, hints, r.Givens.Shape().Cells()-r.Givens.Clues())

		position := r.Givens
		for _, steps := range hints {
			assert.True(t, follows(position, steps), "%+v", recipe)
			placed := steps[len(steps)-1].Placements[0]
			require.Zero(t, position.At(placed.Cell))
			position.Set(placed.Cell, placed.Digit)
		}
		assert.Equal(t, r.Solution, position)

		for range 20 {
			position, share := r.Givens, random.Float64()
			for cell := range position.Shape().Cells() {
				if random.Float64() < share {
					position.Set(cell, r.Solution.At(cell))
				}
			}
			assertFirstEmptyIsSound(t, hints, position, r.Solution)
		}
	}
}

func assertFirstEmptyIsSound(t *testing.T, hints [][]logic.Step, position, solution puzzles.Grid) {
	for _, steps := range hints {
		placed := steps[len(steps)-1].Placements[0]
		if position.At(placed.Cell) != 0 {
			continue
		}
		assert.Equal(t, solution.At(placed.Cell), placed.Digit)
		for _, step := range steps {
			for _, gone := range step.Eliminations {
				assert.NotEqual(t, position.At(gone.Cell), gone.Digit, "a digit on the board is ruled out")
			}
		}
		return
	}
	assert.Equal(t, solution, position)
}

func TestAWalkthroughBeyondItsLadderIsStuck(t *testing.T) {
	_, r := made(t, puzzles.Recipe{Level: puzzles.Master, Ladder: puzzles.Extended})
	_, err := logic.Walkthrough(t.Context(), r.Givens, puzzles.Classic)
	assert.ErrorIs(t, err, logic.ErrStuck)
}
