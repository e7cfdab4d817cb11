package desk

import (
	"fmt"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// cellUnits is a cell's side in a grid's SVG, as a browser would enlarge text that is a fraction of a unit high.
const cellUnits = 10

// gridView is a still picture of a grid. It needs no script.
type gridView struct {
	Label string
	Side  int
	// Thin, Thick and Layers are in cells.
	Thin, Thick  string
	Layers       []picture.Layer
	Digits, Sums []point
	// Marked are the corners of cells to point out.
	Marked []point
}

type point struct {
	X, Y   float64
	Number int
}

// newGrid returns nil for text that is no grid, as a damaged row may hold.
func newGrid(cells string, rules store.Rules, marked ...int) *gridView {
	grid, err := puzzles.ParsePuzzle(cells, string(rules))
	if err != nil {
		return nil
	}
	look := picture.Of(grid)
	g := &gridView{
		Label: fmt.Sprintf("%v %s grid with %s", grid.Shape(), grid.Variant(), text.Plural(grid.Clues(), "digit")),
		Side:  look.Size * cellUnits, Layers: look.Layers(),
	}
	for i := 1; i < look.Size; i++ {
		g.Thin += fmt.Sprintf("M0 %[1]dh%[2]dM%[1]d 0v%[2]d", i, look.Size)
	}
	for _, border := range look.Borders() {
		g.Thick += picture.Path(border[:]...)
	}
	at := func(cell int, inset picture.Point, number int) point {
		corner := look.Corner(cell)
		return point{cellUnits * (corner.X + inset.X), cellUnits * (corner.Y + inset.Y), number}
	}
	for cell := range grid.Shape().Cells() {
		if grid.At(cell) != 0 {
			g.Digits = append(g.Digits, at(cell, picture.Point{X: 0.5, Y: 0.5}, grid.At(cell)))
		}
	}
	for _, cage := range look.Cages {
		g.Sums = append(g.Sums, at(cage.Cells[0], picture.SumAt, cage.Sum))
	}
	for _, cell := range marked {
		g.Marked = append(g.Marked, at(cell, picture.Point{}, 0))
	}
	return g
}
