package verify_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// slowCount counts up to a limit by guessing wherever singles stop.
func slowCount(g puzzles.Grid, limit int) (count int) {
	r := logic.Reduce(g, puzzles.Tiers.Techniques(puzzles.Easy))
	if r.Broken {
		return 0
	}
	for cell := range g.Shape().Cells() {
		marks := r.Candidates(cell)
		if marks&(marks-1) == 0 {
			continue
		}
		for digit := 1; digit <= 9 && count < limit; digit++ {
			if marks>>digit&1 == 1 {
				g.Set(cell, digit)
				count += slowCount(g, limit-count)
			}
		}
		return count
	}
	return 1
}

// requireWitnessed checks that each solution named is one, and that they differ.
func requireWitnessed(t *testing.T, g puzzles.Grid, found verify.Solutions) {
	for _, text := range []string{found.First, found.Second}[:found.Count] {
		solution := puzzletest.Grid(t, text)
		require.True(t, logic.Reduce(solution, nil).Solved, g)
		for cell := range g.Shape().Cells() {
			if digit := g.At(cell); digit != 0 && digit != solution.At(cell) {
				require.Fail(t, "a solution changes a given", g.String())
			}
		}
	}
	require.True(t, found.Count < 2 || found.First != found.Second, g)
}

func TestCounterAgreesWithPlainSearch(t *testing.T) {
	rng := puzzletest.Random(4)
	for _, shape := range puzzletest.Shapes() {
		var seen [3]int
		for seed := range uint64(600) {
			g, err := generate.Strip(puzzles.Recipe{Shape: shape, Seed: seed, Symmetry: puzzles.NoSymmetry})
			require.NoError(t, err)
			solution := puzzletest.Verified(t, g).Solution()
			fewer := puzzletest.Keep(rng, g, shape.Cells()-4)
			for _, g := range []puzzles.Grid{
				g, fewer, puzzletest.Miscopy(rng, g), puzzletest.Miscopy(rng, fewer),
				puzzletest.Miscopy(rng, solution),
				puzzletest.Miscopy(rng, puzzletest.Keep(rng, solution, shape.Cells()/2)),
			} {
				found, err := verify.CountSolutions(t.Context(), g.String(), "")
				require.NoError(t, err)
				require.Equal(t, slowCount(g, 2), found.Count, g)
				requireWitnessed(t, g, found)
				seen[found.Count]++
			}
		}
		assert.Greater(t, min(seen[0], seen[1], seen[2]), 300)
	}
}

func TestCounterFindsASparseClashAtOnce(t *testing.T) {
	for _, shape := range puzzletest.Shapes() {
		for a := range shape.Cells() {
			for b := range a {
				g := puzzles.NewGrid(shape)
				g.Set(a, 5)
				g.Set(b, 5)
				found, err := verify.CountSolutions(t.Context(), g.String(), "")
				require.NoError(t, err)
				require.Equal(t, logic.Reduce(g, nil).Broken, found.Count == 0, g)
			}
		}
	}
}

func FuzzCount(f *testing.F) {
	f.Add(strings.Repeat(".", 81))
	f.Add("123456" + strings.Repeat("0", 30))
	f.Add(strings.Repeat("9", 81))
	f.Fuzz(func(t *testing.T, text string) {
		found, err := verify.CountSolutions(t.Context(), text, "")
		g, parseErr := puzzles.ParseGrid(text)
		require.Equal(t, parseErr == nil, err == nil)
		if err == nil {
			requireWitnessed(t, g, found)
		}
	})
}

// Three digits have two cells in the first box. A search that does not notice runs for hours.
func TestCounterFindsAContradictionHiddenInASparseGrid(t *testing.T) {
	rng := puzzletest.Random(8)
	g := puzzletest.Grid(t, "...123..."+"......123"+"4"+strings.Repeat(".", 62))
	for range 300 {
		found, err := verify.CountSolutions(t.Context(), puzzletest.Disguise(rng, g).String(), "")
		require.NoError(t, err)
		require.Zero(t, found.Count)
	}
}
