package verify_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func made(t *testing.T, r puzzles.Recipe) generate.Result {
	p, err := generate.Generate(t.Context(), r)
	require.NoError(t, err)
	return p
}

func TestVerifyCatchesEachLie(t *testing.T) {
	p := made(t, puzzles.Recipe{Level: puzzles.Medium, Seed: 1})
	honest := func() verify.Claim {
		return verify.Claim{
			Givens: p.Givens.String(), Solution: p.Solution.String(), Level: puzzles.Medium, Recipe: new(p.Recipe),
		}
	}
	verified, err := verify.Verify(honest())
	require.NoError(t, err)
	assert.False(t, verified.IsZero())
	assert.Equal(t, p.Solution, verified.Solution())
	counts := verified.Techniques()
	assert.Equal(t, 81-p.Givens.Clues(),
		counts[puzzles.LastFreeCell]+counts[puzzles.NakedSingle]+counts[puzzles.HiddenSingle])

	other := made(t, puzzles.Recipe{Level: puzzles.Medium, Seed: 2})
	for says, lie := range map[string]func(*verify.Claim){
		"two or more solutions": func(c *verify.Claim) {
			c.Givens = strings.Repeat(".", 18) + c.Givens[18:]
		},
		"the solution given is wrong":        func(c *verify.Claim) { c.Solution = other.Solution.String() },
		"the solution given has 80 cells":    func(c *verify.Claim) { c.Solution = c.Solution[1:] },
		"is medium on the classic ladder":    func(c *verify.Claim) { c.Level = puzzles.Hard },
		"recipe says easy on classic":        func(c *verify.Claim) { c.Recipe.Level = puzzles.Easy },
		"recipe says 6×6":                    func(c *verify.Claim) { c.Recipe.Shape = puzzles.Shape6 },
		"below its recipe's floor of 50":     func(c *verify.Claim) { c.Recipe.MinClues = 50 },
		"above its recipe's ceiling of 25":   func(c *verify.Claim) { c.Recipe.MinClues, c.Recipe.MaxClues = 20, 25 },
		"lack their recipe's mirror":         func(c *verify.Claim) { c.Recipe.Symmetry = puzzles.Mirror },
		"can be finished without naked-sing": func(c *verify.Claim) { c.Recipe.Require = puzzles.NakedSingle },
		"leave their recipe's pattern": func(c *verify.Claim) {
			c.Recipe.Pattern = puzzles.Pattern(c.Givens[27:] + c.Givens[:27])
		},
	} {
		claim := honest()
		lie(&claim)
		refused, err := verify.Verify(claim)
		assert.ErrorContains(t, err, says)
		assert.True(t, refused.IsZero())
	}
}

func TestSaysWhyThereIsNotOneSolution(t *testing.T) {
	pad := func(start string, cells int) string { return start + strings.Repeat(".", cells-len(start)) }
	upright := puzzles.NewGrid(puzzles.Shape6)
	mini := made(t, puzzles.Recipe{Level: puzzles.Gentle, Shape: puzzles.Shape6})
	for cell := range 36 {
		upright.Set(puzzles.Diagonal.Image(puzzles.Shape6, cell), mini.Givens.At(cell))
	}
	for _, c := range []struct {
		givens, says string
		count        int
		cells        []int
	}{
		{pad("1.........1", 81), "no solution: 1 stands twice in box 1, in r1c1 and r2c2", 0, []int{0, 10}},
		{pad(".12345"+"......"+"6", 36), "no solution, though no two digits clash: r1c1 has no candidate", 0, []int{0}},
		{
			"..3456" + "456123" + "..4365" + "365214" + "531642" + "642531",
			"two or more solutions, which differ in r1c1 (1 or 2), r1c2 (2 or 1), r3c1 (2 or 1), r3c2 (1 or 2)", 2,
			[]int{0, 1, 12, 13},
		},
		{upright.String(), "it fits with boxes 3 tall and 2 wide", 0, nil},
	} {
		_, err := verify.Verify(verify.Claim{Givens: c.givens})
		var unsound *verify.SolutionsError
		require.ErrorAs(t, err, &unsound, c.givens)
		assert.ErrorContains(t, err, c.says)
		assert.Equal(t, c.count, unsound.Count)
		assert.Subset(t, unsound.Cells, c.cells)
	}
}
