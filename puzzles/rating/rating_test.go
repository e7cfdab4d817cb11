package rating_test

import (
	"context"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/rating"
)

func rate(t *testing.T, g puzzles.Grid) float64 {
	got, err := rating.Of(t.Context(), g)
	require.NoError(t, err)
	return got
}

// These are the figures of the README and of docs/levels.md.
func TestRatingsAgreeWithSudokuExplainer(t *testing.T) {
	type tally struct{ puzzles, exact, near int }
	var below6, from6 tally
	for _, line := range puzzletest.Lines(t, "rated.tsv")[1:] {
		givens, text, _ := strings.Cut(line, "\t")
		want, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		part, tolerance := &below6, 0.15
		if want >= 6 {
			part, tolerance = &from6, 0.35
		}
		got := rate(t, puzzletest.Grid(t, givens))
		part.puzzles++
		if got == want {
			part.exact++
		} else {
			t.Logf("%s rates %.1f, not %.1f", givens, got, want)
		}
		if math.Abs(got-want) < tolerance {
			part.near++
		}
	}
	assert.Equal(t, 1385, below6.exact+from6.exact)
	assert.Equal(t, tally{puzzles: 923, exact: 922, near: 922}, below6)
	assert.Equal(t, tally{puzzles: 464, exact: 463, near: 464}, from6)
}

func TestADisguiseGetsTheSameRating(t *testing.T) {
	rng := puzzletest.Random(1)
	for seed := range uint64(20) {
		made, err := generate.Generate(t.Context(), puzzles.Recipe{
			Ladder: puzzles.Tiers, Level: puzzles.Evil, Seed: seed,
		})
		require.NoError(t, err)
		want := rate(t, made.Givens)
		assert.Greater(t, want, 4.0)
		assert.Equal(t, want, rate(t, puzzletest.Disguise(rng, made.Givens)))
	}
}

func TestTheEndsOfTheScale(t *testing.T) {
	inkala := puzzletest.Grid(t, "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	assert.Equal(t, ">9.0", rating.Text(rate(t, inkala)))
	made, err := generate.Generate(t.Context(), puzzles.Recipe{Level: puzzles.Gentle})
	require.NoError(t, err)
	made.Solution.Set(0, 0)
	assert.Equal(t, "1.0", rating.Text(rate(t, made.Solution)))

	_, err = rating.Of(t.Context(), puzzles.NewGrid(puzzles.Shape6))
	assert.ErrorIs(t, err, rating.ErrNoScale)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = rating.Of(ctx, inkala)
	assert.ErrorIs(t, err, context.Canceled)
}
