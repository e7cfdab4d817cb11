package logic_test

import (
	"math/rand/v2"
	"strings"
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
		{Level: puzzles.Medium, Variant: puzzles.VariantThermo},
		{Level: puzzles.Medium, Variant: puzzles.VariantArrow},
		{Level: puzzles.Medium, Variant: puzzles.VariantDiagonal},
		{Level: puzzles.Medium, Variant: puzzles.VariantWindoku},
	} {
		_, r := made(t, recipe)
		hints, err := logic.Walkthrough(t.Context(), r.Givens, r.Ladder)
		require.NoError(t, err)
		require.Len(t, hints, r.Givens.Shape().Cells()-r.Givens.Clues())

		position := r.Givens
		for _, entry := range hints {
			assert.True(t, follows(position, entry.Steps), "%+v", recipe)
			placed := entry.Steps[len(entry.Steps)-1].Placements[0]
			require.Equal(t, placed, entry.Candidate)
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
		_, err = logic.Hint(t.Context(), logic.HintRequest{Givens: r.Givens, Position: r.Solution})
		assert.ErrorIs(t, err, logic.ErrFinished, "the solution is found, if none is given")
	}
}

func assertFirstEmptyIsSound(t *testing.T, hints []logic.WalkthroughEntry, position, solution puzzles.Grid) {
	for _, entry := range hints {
		placed, steps := entry.Candidate, entry.Steps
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

func TestAWalkthroughGoesBeyondItsLadder(t *testing.T) {
	_, r := made(t, puzzles.Recipe{Level: puzzles.Master, Ladder: puzzles.Extended})
	entries, err := logic.Walkthrough(t.Context(), r.Givens, puzzles.Classic)
	require.NoError(t, err)
	for _, entry := range entries {
		assert.NotEmpty(t, entry.Steps)
	}
}

func TestAWalkthroughGivesADigitWhereNoTechniqueLeadsOn(t *testing.T) {
	inkala, err := puzzles.ParseGrid(
		"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
	)
	require.NoError(t, err)
	entries, err := logic.Walkthrough(t.Context(), inkala, "")
	require.NoError(t, err)
	assert.Empty(t, entries[0].Steps)
	for _, entry := range entries {
		inkala.Set(entry.Cell, entry.Digit)
	}
	assert.Equal(t, "812753649943682175675491283154237896369845721287169534521974368438526917796318452",
		inkala.String())
}

func TestAHintNeedsNeitherSolutionNorLadder(t *testing.T) {
	_, r := made(t, puzzles.Recipe{Level: puzzles.Hard})
	bare := logic.HintRequest{Givens: r.Givens, Position: r.Givens}
	want, err := logic.Hint(t.Context(), r)
	require.NoError(t, err)
	got, err := logic.Hint(t.Context(), bare)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	mistake := want[len(want)-1].Placements[0]
	mistake.Digit = mistake.Digit%9 + 1
	bare.Position.Set(mistake.Cell, mistake.Digit)
	_, err = logic.Hint(t.Context(), bare)
	var wrong *logic.WrongEntriesError
	require.ErrorAs(t, err, &wrong)
	assert.Equal(t, []logic.Candidate{mistake}, wrong.Entries)

	empty, err := puzzles.ParseGrid(strings.Repeat(".", 81))
	require.NoError(t, err)
	for _, improper := range []puzzles.Grid{empty, bare.Position} {
		_, err = logic.Hint(t.Context(), logic.HintRequest{Givens: improper, Position: improper})
		assert.ErrorIs(t, err, logic.ErrImproper)
	}
}
