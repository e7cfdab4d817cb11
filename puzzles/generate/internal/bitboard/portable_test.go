package bitboard

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

// The vector kernels run wherever the processor has them, so the portable code
// is held to them here, and they to package logic by the generator's tests.
func TestKernelsAgreeWithPortableCode(t *testing.T) {
	rng, solution := puzzletest.Random(6), puzzles.NewGrid(puzzles.Shape9)
	for cell := range 81 {
		solution.Set(cell, (cell/9*3+cell/27+cell)%9+1)
	}
	for i := range 20_000 {
		g := puzzletest.Keep(rng, puzzletest.Disguise(rng, solution), 15+i%30)
		if i%3 == 0 {
			g = puzzletest.Miscopy(rng, g)
		}
		var digits Digits
		var clues Set
		for cell := range 81 {
			if digit := g.At(cell); digit != 0 {
				digits[digit-1] = digits[digit-1].Or(Cell(cell))
				clues = clues.Or(Cell(cell))
			}
		}
		var native, portable Board
		native.Load(&digits, clues)
		portable.Load(&digits, clues)
		native.singles(i%4 != 0)
		portable.singlesPortable(i%4 != 0)
		require.Equal(t, portable.Broken(), native.Broken(), g)
		if native.Broken() {
			continue
		}
		require.True(t, native == portable, g)
		require.Equal(t, portable.intersectionsPortable(), native.intersections(), g)
		require.True(t, native == portable, g)
		if i%3 == 0 {
			continue
		}
		native.FillSingles()
		for _, subsets := range []func(*Board) bool{(*Board).nakedPairs, (*Board).nakedTriples, (*Board).hiddenPairs} {
			screened, searched := native, native
			screened.solvable = true
			require.Equal(t, subsets(&searched), subsets(&screened), g)
		}
	}
}
