package logic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// eachStripped visits seeded random puzzles of both shapes and every level.
func eachStripped(t *testing.T, count uint64, visit func(verify.Puzzle)) {
	for _, shape := range puzzletest.Shapes() {
		for seed := range count {
			g, err := generate.Strip(puzzles.Recipe{Shape: shape, Seed: seed, Symmetry: puzzles.NoSymmetry})
			require.NoError(t, err)
			visit(puzzletest.Verified(t, g))
		}
	}
}

func requireSound(t *testing.T, p verify.Puzzle, s logic.Step) {
	for _, c := range s.Placements {
		if p.Solution().At(c.Cell) != c.Digit {
			require.Fail(t, "wrong placement", "%v: %s", p.Givens(), s.Text())
		}
	}
	for _, c := range s.Eliminations {
		if p.Solution().At(c.Cell) == c.Digit {
			require.Fail(t, "wrong elimination", "%v: %s", p.Givens(), s.Text())
		}
	}
}

// Every instance is checked, not only those that the solver would take.
func TestNoStepContradictsTheSolution(t *testing.T) {
	seen := map[puzzles.Technique]bool{}
	eachStripped(t, 150, func(p verify.Puzzle) {
		path := logic.Solve(p.Givens(), puzzles.Tiers).Steps
		for taken := 0; taken < len(path); taken += 6 {
			for _, technique := range puzzles.Tiers.Techniques(puzzles.Beyond) {
				if technique == puzzles.Trial && taken != 12 {
					continue
				}
				for _, s := range logic.Instances(p.Givens(), path[:taken], technique) {
					seen[technique] = true
					requireSound(t, p, s)
				}
			}
		}
	})
	assert.Len(t, seen, len(puzzles.Tiers.Techniques(puzzles.Beyond)))
}

func TestLevelSurvivesDisguise(t *testing.T) {
	rng := puzzletest.Random(2)
	eachStripped(t, 400, func(p verify.Puzzle) {
		for _, ladder := range puzzletest.Ladders() {
			require.Equal(t, grade(t, p.Givens(), ladder), grade(t, puzzletest.Disguise(rng, p.Givens()), ladder),
				p.Givens())
		}
	})
}

func TestLevelIsTheLowestBandThatFinishes(t *testing.T) {
	eachStripped(t, 200, func(p verify.Puzzle) {
		for _, ladder := range puzzletest.Ladders() {
			lowest := puzzles.Beyond
			for _, level := range ladder.Levels() {
				if lowest == puzzles.Beyond && logic.Reduce(p.Givens(), ladder.Techniques(level)).Solved {
					lowest = level
				}
			}
			require.Equal(t, lowest, grade(t, p.Givens(), ladder), p.Givens())
		}
	})
}

func TestFinishingProvesOneSolution(t *testing.T) {
	rng, unsound := puzzletest.Random(3), 0
	eachStripped(t, 150, func(p verify.Puzzle) {
		cells := p.Givens().Shape().Cells()
		for _, g := range []puzzles.Grid{
			puzzletest.Keep(rng, p.Givens(), cells-3), puzzletest.Miscopy(rng, p.Givens()),
			puzzletest.Miscopy(rng, p.Solution()),
		} {
			found, err := verify.CountSolutions(t.Context(), g.String(), "")
			require.NoError(t, err)
			if found.Count != 1 {
				unsound++
				require.False(t, logic.Solve(g, puzzles.Tiers).Solved, g)
			}
		}
	})
	assert.Greater(t, unsound, 500)
}

func grade(t testing.TB, g puzzles.Grid, ladder puzzles.Ladder) puzzles.Level {
	level, err := logic.Grade(t.Context(), g, ladder)
	require.NoError(t, err)
	return level
}

func walk(t testing.TB, g puzzles.Grid, ladder puzzles.Ladder, each func(*logic.Step)) {
	_, err := logic.Walk(t.Context(), g, ladder, each)
	require.NoError(t, err)
}
