package logic_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
)

func total(solution puzzles.Grid, cells []int) (sum int) {
	for _, cell := range cells {
		sum += solution.At(cell)
	}
	return sum
}

func digitsOf(solution puzzles.Grid, cells []int) (digits []int) {
	for _, cell := range cells {
		digits = append(digits, solution.At(cell))
	}
	slices.Sort(digits)
	return digits
}

// requireTrue holds what a step's sentence claims against the solution.
func requireTrue(t *testing.T, solution puzzles.Grid, s logic.Step) {
	if s.Sum != (logic.Sum{}) {
		require.Equal(t, s.Sum.Open, total(solution, s.Cells), s.Text())
	}
	switch s.Technique {
	case puzzles.CageCombination:
		require.Contains(t, s.Combinations(), digitsOf(solution, s.Cells), s.Text())
	case puzzles.CageDigit, puzzles.HiddenWindow:
		require.Contains(t, digitsOf(solution, s.Others), s.Digits[0], s.Text())
	case puzzles.LawOfLeftovers:
		require.Equal(t, digitsOf(solution, s.Cells), digitsOf(solution, s.Others), s.Text())
	case puzzles.ArrowSum:
		require.Equal(t, solution.At(s.Cells[0]), total(solution, s.Cells[1:]), s.Text())
	}
}

func TestNoStepOnAVariantContradictsTheSolution(t *testing.T) {
	for _, variant := range puzzles.Variants()[1:] {
		seen := map[puzzles.Technique]bool{}
		for seed := range uint64(3) {
			p, _ := made(t, puzzles.Recipe{Variant: variant, Level: puzzles.Hard, Seed: seed})
			path := logic.Solve(p.Givens(), puzzles.Classic).Steps
			for taken := 0; taken < len(path); taken += 9 {
				for _, technique := range puzzles.Tiers.TechniquesFor(variant, puzzles.Expert) {
					for _, s := range logic.Instances(p.Givens(), path[:taken], technique) {
						seen[technique] = true
						requireSound(t, p, s)
						requireTrue(t, p.Solution(), s)
					}
				}
			}
		}
		for _, technique := range puzzles.Classic.TechniquesFor(variant, puzzles.Beyond) {
			standard := slices.Contains(puzzles.Tiers.Techniques(puzzles.Beyond), technique)
			assert.True(t, seen[technique] || standard, technique)
		}
	}
}

func TestHintsLeadThroughEveryVariant(t *testing.T) {
	for _, variant := range puzzles.Variants()[1:] {
		for _, level := range []puzzles.Level{puzzles.Easy, puzzles.Hard} {
			t.Run(string(variant)+"/"+string(level), func(t *testing.T) {
				lengths := solveByHints(t, puzzles.Recipe{Variant: variant, Level: level, Seed: 1})
				t.Log(lengths)
				assert.True(t, level == puzzles.Easy || len(lengths) > 0)
			})
		}
	}
}

func TestAFullGridThatBreaksARuleIsNotSolved(t *testing.T) {
	for rules, solved := range map[string]bool{
		`{"cages":[{"sum":3,"cells":["r1c1","r1c2"]}]}`:          true,
		`{"cages":[{"sum":4,"cells":["r1c1","r1c2"]}]}`:          false,
		`{"thermos":[["r1c1","r1c2"]]}`:                          true,
		`{"thermos":[["r1c2","r1c1"]]}`:                          false,
		`{"arrows":[{"circle":"r1c3","cells":["r1c2","r1c1"]}]}`: true,
		`{"arrows":[{"circle":"r1c4","cells":["r1c3","r1c2"]}]}`: false,
		`{"diagonals":true}`:                                     false,
	} {
		g, err := puzzles.ParsePuzzle(".23456"+"456123"+"231564"+"564231"+"312645"+"645312", rules)
		require.NoError(t, err)
		assert.Equal(t, solved, logic.Solve(g, puzzles.Classic).Solved, rules)
	}
}

func TestHousesAndPeersFollowTheRules(t *testing.T) {
	g, err := puzzles.NewGrid(puzzles.Shape9).WithRules(puzzles.Rules{Diagonals: true, Windows: true})
	require.NoError(t, err)
	houses := map[string][]int{}
	for house, cells := range logic.Houses(g) {
		houses[house.String()] = cells
	}
	assert.Len(t, houses, 33)
	assert.Equal(t, []int{8, 16, 24, 32, 40, 48, 56, 64, 72}, houses["diagonal 2"])
	assert.Equal(t, []int{14, 15, 16, 23, 24, 25, 32, 33, 34}, houses["window 2"])
	assert.Len(t, logic.Peers(g, 40), 32)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 8, 12}, logic.Peers(puzzletest.Grid(t, "................"), 0))
}

func BenchmarkKillerHint(b *testing.B) {
	_, request := made(b, puzzles.Recipe{Variant: puzzles.VariantKiller, Level: puzzles.Expert, Seed: 1})
	for b.Loop() {
		steps, err := logic.Hint(b.Context(), request)
		if err != nil {
			request.Position = request.Givens
			continue
		}
		placed := steps[len(steps)-1].Placements[0]
		request.Position.Set(placed.Cell, placed.Digit)
	}
}
