package puzzles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

func stripped(t testing.TB, shape puzzles.Shape, seed uint64) puzzles.Grid {
	g, err := generate.Strip(puzzles.Recipe{Shape: shape, Seed: seed})
	require.NoError(t, err)
	return g
}

func TestCanonicalSeesThroughDisguisesAndNoFurther(t *testing.T) {
	rng := puzzletest.Random(1)
	for _, shape := range puzzletest.Shapes() {
		seen := map[string]bool{}
		for seed := range uint64(200) {
			g := stripped(t, shape, seed)
			form := g.Canonical()
			require.False(t, seen[form], "different puzzles share a form")
			seen[form] = true
			require.Equal(t, form, puzzletest.Grid(t, form).Canonical())
			for _, g := range []puzzles.Grid{
				g, puzzletest.Miscopy(rng, g), puzzletest.Keep(rng, puzzletest.Verified(t, g).Solution(), 30),
			} {
				require.Equal(t, g.Canonical(), puzzletest.Disguise(rng, g).Canonical(), g)
			}
		}
	}
}

// lineOrders lists every order of lines that keeps groups together.
func lineOrders(size, perGroup int, order []int) (orders [][]int) {
	if len(order) == size {
		return [][]int{slices.Clone(order)}
	}
	for line := range size {
		if !slices.Contains(order, line) &&
			(len(order)%perGroup == 0 || line/perGroup == order[len(order)-1]/perGroup) {
			orders = append(orders, lineOrders(size, perGroup, append(order, line))...)
		}
	}
	return orders
}

func leastOfAllArrangements(g puzzles.Grid) string {
	shape, least := g.Shape(), "~"
	size := shape.Size()
	strides := [][2]int{{size, 1}, {1, size}}[:shape.BoxRows()-1]
	colOrders, text := lineOrders(size, shape.BoxCols(), nil), make([]byte, shape.Cells())
	for _, stride := range strides {
		for _, rows := range lineOrders(size, shape.BoxRows(), nil) {
			for _, cols := range colOrders {
				labels, next := [10]byte{'.'}, byte('1')
				for cell := range text {
					digit := g.At(rows[cell/size]*stride[0] + cols[cell%size]*stride[1])
					if labels[digit] == 0 {
						labels[digit], next = next, next+1
					}
					text[cell] = labels[digit]
				}
				if string(text) < least {
					least = string(text)
				}
			}
		}
	}
	return least
}

func TestCanonicalIsTheLeastOfAllArrangements(t *testing.T) {
	grids := []puzzles.Grid{stripped(t, puzzles.Shape9, 1), puzzles.NewGrid(puzzles.Shape6)}
	for seed := range uint64(60) {
		grids = append(grids, stripped(t, puzzles.Shape6, seed))
	}
	for _, g := range grids {
		assert.Equal(t, leastOfAllArrangements(g), g.Canonical(), g)
	}
}

func TestAMiniIsNotItsTranspose(t *testing.T) {
	inARow, inAColumn := "12"+strings.Repeat(".", 34), "1.....2"+strings.Repeat(".", 29)
	assert.NotEqual(t, puzzletest.Grid(t, inARow).Canonical(), puzzletest.Grid(t, inAColumn).Canonical())
}

func BenchmarkCanonical(b *testing.B) {
	var grids []puzzles.Grid
	for seed := range uint64(100) {
		grids = append(grids, stripped(b, puzzles.Shape9, seed))
	}
	for i := 0; b.Loop(); i++ {
		grids[i%len(grids)].Canonical()
	}
}
