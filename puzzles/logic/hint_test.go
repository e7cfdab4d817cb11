package logic_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func made(t testing.TB, r puzzles.Recipe) (verify.Puzzle, logic.HintRequest) {
	p, err := generate.Generate(t.Context(), r)
	require.NoError(t, err)
	return puzzletest.Verified(t, p.Givens), logic.HintRequest{
		Givens: p.Givens, Solution: p.Solution, Position: p.Givens, Ladder: p.Recipe.Ladder,
	}
}

// follows reports whether each step is on the board that the steps before it leave.
func follows(position puzzles.Grid, steps []logic.Step) bool {
	for i, s := range steps {
		if !slices.ContainsFunc(logic.Instances(position, steps[:i], s.Technique), func(found logic.Step) bool {
			return slices.Equal(found.Cells, s.Cells) && slices.Equal(found.Houses, s.Houses) &&
				slices.Equal(found.Digits, s.Digits) &&
				found.AfterEliminations == s.AfterEliminations &&
				!slices.ContainsFunc(s.Eliminations, func(c logic.Candidate) bool {
					return !slices.Contains(found.Eliminations, c)
				})
		}) {
			return false
		}
	}
	return true
}

// solveByHints checks each hint on the way, and returns the lengths of those with eliminations.
func solveByHints(t *testing.T, recipe puzzles.Recipe) (lengths []int) {
	p, request := made(t, recipe)
	allowed := request.Ladder.TechniquesFor(recipe.Variant, recipe.Level)
	for request.Position != p.Solution() {
		steps, err := logic.Hint(t.Context(), request)
		require.NoError(t, err, request.Position)
		last := len(steps) - 1
		for i, s := range steps {
			requireSound(t, p, s)
			require.Contains(t, allowed, s.Technique)
			require.Equal(t, i == last, len(s.Placements) == 1, "only the last step places a digit")
			require.Equal(t, i < last, len(s.Eliminations) > 0, "all the others eliminate")
		}
		require.True(t, follows(request.Position, steps), request.Position)
		require.Equal(t, last > 0, steps[last].AfterEliminations)
		if last > 0 {
			lengths = append(lengths, len(steps))
			requireNothingToSpare(t, request.Position, steps)
		}
		request.Position.Set(steps[last].Placements[0].Cell, steps[last].Placements[0].Digit)
	}
	_, err := logic.Hint(t.Context(), request)
	require.ErrorIs(t, err, logic.ErrFinished)
	return lengths
}

func requireNothingToSpare(t *testing.T, position puzzles.Grid, steps []logic.Step) {
	if slices.ContainsFunc(steps, func(s logic.Step) bool { return s.Technique == puzzles.Trial }) {
		return // without an elimination, a trial may still fail by another chain than the one shown
	}
	for i, s := range steps {
		for j := range s.Eliminations {
			fewer := slices.Clone(steps)
			fewer[i].Eliminations = slices.Delete(slices.Clone(s.Eliminations), j, j+1)
			require.False(t, follows(position, fewer), "%v: %s", position, s.Text())
		}
	}
}

func TestHintsAlongAThousandHardAndExpertPuzzles(t *testing.T) {
	var lengths []int
	for seed := range uint64(500) {
		for _, level := range []puzzles.Level{puzzles.Hard, puzzles.Expert} {
			lengths = append(lengths, solveByHints(t, puzzles.Recipe{Level: level, Seed: seed})...)
		}
	}
	total := 0
	for _, n := range lengths {
		total += n
	}
	mean := float64(total) / float64(len(lengths))
	t.Logf("%d hints need eliminations: %.2f steps on average, %d at most", len(lengths), mean, slices.Max(lengths))
	assert.LessOrEqual(t, mean, 2.5)
}

func TestHintsAtOtherLevels(t *testing.T) {
	for seed := range uint64(12) {
		assert.Empty(t, solveByHints(t, puzzles.Recipe{Level: puzzles.Gentle, Seed: seed}))
		assert.NotEmpty(t, solveByHints(t, puzzles.Recipe{Level: puzzles.Medium, Seed: seed}))
		assert.NotEmpty(t, solveByHints(t, puzzles.Recipe{Level: puzzles.Expert, Shape: puzzles.Shape6, Seed: seed}))
		assert.NotEmpty(t, solveByHints(t, puzzles.Recipe{Level: puzzles.Evil, Ladder: puzzles.Tiers, Seed: seed}))
	}
}

func TestHintPointsOutAWrongEntry(t *testing.T) {
	p, request := made(t, puzzles.Recipe{Level: puzzles.Easy})
	first, err := logic.Hint(t.Context(), request)
	require.NoError(t, err)
	right := first[0].Placements[0]
	wrong := logic.Candidate{Cell: right.Cell, Digit: right.Digit%9 + 1}
	request.Position = puzzles.NewGrid(puzzles.Shape9)
	request.Position.Set(wrong.Cell, wrong.Digit)

	steps, err := logic.Hint(t.Context(), request)
	var entries *logic.WrongEntriesError
	require.ErrorAs(t, err, &entries)
	assert.Equal(t, []logic.Candidate{wrong}, entries.Entries)
	assert.ErrorContains(t, err, p.Givens().Shape().CellName(wrong.Cell)+" is wrong")
	assert.Empty(t, steps)

	request.Position = puzzles.NewGrid(puzzles.Shape6)
	_, err = logic.Hint(t.Context(), request)
	assert.EqualError(t, err, "the position is 6×6, but the puzzle is 9×9")
}

func TestHintIsStuckWhereTheLadderIs(t *testing.T) {
	_, request := made(t, puzzles.Recipe{Level: puzzles.Evil, Ladder: puzzles.Tiers})
	request.Ladder = puzzles.Classic
	walk(t, request.Givens, puzzles.Classic, func(s *logic.Step) {
		for _, c := range s.Placements {
			request.Position.Set(c.Cell, c.Digit)
		}
	})
	_, err := logic.Hint(t.Context(), request)
	assert.ErrorIs(t, err, logic.ErrStuck)
}
