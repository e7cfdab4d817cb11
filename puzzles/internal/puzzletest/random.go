package puzzletest

import (
	"math/rand/v2"

	"github.com/gridpress/gridpress/puzzles"
)

// Shapes lists both shapes.
func Shapes() []puzzles.Shape { return []puzzles.Shape{puzzles.Shape9, puzzles.Shape6} }

// Ladders lists every ladder.
func Ladders() []puzzles.Ladder {
	return []puzzles.Ladder{puzzles.Classic, puzzles.Tiers, puzzles.Extended}
}

// Random returns a seeded source.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// Disguise relabels, permutes and perhaps transposes a grid at random.
func Disguise(rng *rand.Rand, g puzzles.Grid) puzzles.Grid {
	shape := g.Shape()
	size := shape.Size()
	lines := func(perGroup int) (order []int) {
		for _, group := range rng.Perm(size / perGroup) {
			for _, line := range rng.Perm(perGroup) {
				order = append(order, group*perGroup+line)
			}
		}
		return order
	}
	rows := lines(shape.BoxRows())
	cols := lines(shape.BoxCols())
	labels := rng.Perm(size)
	transpose := shape == puzzles.Shape9 && rng.IntN(2) == 0
	disguised := puzzles.NewGrid(shape)
	for cell := range shape.Cells() {
		row, col := rows[cell/size], cols[cell%size]
		if transpose {
			row, col = col, row
		}
		if digit := g.At(row*size + col); digit != 0 {
			disguised.Set(cell, labels[digit-1]+1)
		}
	}
	return disguised
}

// Keep returns a grid with only n random cells kept.
func Keep(rng *rand.Rand, g puzzles.Grid, n int) puzzles.Grid {
	for _, cell := range rng.Perm(g.Shape().Cells())[n:] {
		g.Set(cell, 0)
	}
	return g
}

// Miscopy writes a random digit into a random cell.
func Miscopy(rng *rand.Rand, g puzzles.Grid) puzzles.Grid {
	g.Set(rng.IntN(g.Shape().Cells()), 1+rng.IntN(g.Shape().Size()))
	return g
}
