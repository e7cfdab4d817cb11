package public_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

// disguised relabels a grid, exchanges its first two rows and, if its boxes are square, transposes it.
func disguised(g puzzles.Grid) puzzles.Grid {
	shape, other := g.Shape(), g
	for cell := range shape.Cells() {
		row, col, _ := shape.Locate(cell)
		if row < 2 {
			row = 1 - row
		}
		if shape.BoxRows() == shape.BoxCols() {
			row, col = col, row
		}
		digit := g.At(cell)
		if digit != 0 {
			digit = digit%shape.Size() + 1
		}
		other.Set(row*shape.Size()+col, digit)
	}
	return other
}

func TestTheIndexKnowsDisguisesAndNoOthers(t *testing.T) {
	now := time.Now()
	for _, shape := range []puzzles.Shape{puzzles.Shape4, puzzles.Shape6, puzzles.Shape9} {
		made := func(seed uint64) generate.Result {
			result, err := generate.Generate(
				t.Context(),
				puzzles.Recipe{Shape: shape, Level: puzzles.Gentle, Seed: seed},
			)
			require.NoError(t, err)
			return result
		}
		mistaken := 0
		for seed := range uint64(50) {
			prize, index := made(seed), public.NewIndex()
			index.Add(public.Gate{}, store.Printing{
				Givens: prize.Givens.String(), Solution: prize.Solution.String(), OutAt: now,
				Rule: series.Rule{Solutions: "2d"},
			}, now)
			helped := prize.Givens
			empty := strings.IndexByte(helped.String(), '.')
			helped.Set(empty, prize.Solution.At(empty))

			assert.Equal(t, public.Identical, index.Match(prize.Givens, prize.Solution, now))
			for _, copied := range []puzzles.Grid{prize.Givens, helped} {
				assert.NotEqual(t, public.Unlike, index.Match(disguised(copied), disguised(prize.Solution), now),
					copied)
			}
			assert.Equal(t, public.Unlike, index.Match(prize.Givens, prize.Solution, now.AddDate(0, 0, 3)),
				"once it is due")
			if other := made(seed + 1000); index.Match(other.Givens, other.Solution, now) != public.Unlike {
				mistaken++
			}
		}
		if shape != puzzles.Shape4 { // of which many really are disguises of each other
			assert.Zero(t, mistaken, shape)
		}
	}
}
