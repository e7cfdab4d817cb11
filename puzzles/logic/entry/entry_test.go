package entry_test

import (
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/logic/entry"
)

func TestNoEntryCellFallsToTheTechniquesOfAnEasierLevel(t *testing.T) {
	for seed := range uint64(30) {
		recipe, err := puzzles.Recipe{Level: puzzles.Expert, Seed: seed + 1}.Normalize()
		require.NoError(t, err)
		p, err := generate.Generate(t.Context(), recipe)
		require.NoError(t, err)
		easier := logic.Reduce(p.Givens, recipe.Ladder.TechniquesFor(p.Givens.Variant(), puzzles.Hard))

		cells := entry.Cells(p.Givens, recipe.Ladder, 3)
		require.Len(t, cells, 3)
		for _, cell := range cells {
			assert.Greater(t, bits.OnesCount16(easier.Candidates(cell)), 1, "seed %d, cell %d", recipe.Seed, cell)
		}
	}
}

func TestASimplePuzzleStillHasEnoughCells(t *testing.T) {
	recipe, err := puzzles.Recipe{Shape: puzzles.Shape4, Level: puzzles.Gentle, Seed: 1}.Normalize()
	require.NoError(t, err)
	p, err := generate.Generate(t.Context(), recipe)
	require.NoError(t, err)
	cells := entry.Cells(p.Givens, recipe.Ladder, 6)
	require.Len(t, cells, 6)
	for _, cell := range cells {
		assert.Zero(t, p.Givens.At(cell))
	}
}
