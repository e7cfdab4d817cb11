// Package picture is a puzzle's look as data. Print, the desk, the player and the terminal all draw from it.
// Lengths are in cells, from the top left corner, and cells count from 0 in reading order.
package picture

import (
	"github.com/gridpress/gridpress/puzzles"
)

// Picture is all that a grid shows but its digits. Its JSON is what the board in the browser takes.
type Picture struct {
	Size int `json:"size"`
	// Regions has, for each cell, the digit of its box or region.
	Regions string `json:"regions"`
	// Diagonals and Windows are tinted houses.
	Diagonals [][]int `json:"diagonals,omitempty"`
	Windows   [][]int `json:"windows,omitempty"`
	Cages     []Cage  `json:"cages,omitempty"`
	// A thermo begins with its bulb, and an arrow with its circle.
	Thermos [][]int `json:"thermos,omitempty"`
	Arrows  [][]int `json:"arrows,omitempty"`
	// MinSumSize enlarges the sums of cages, for a medium that has a smallest size of type.
	MinSumSize float64 `json:"-"`
}

// Of returns the picture of a grid's shape and rules.
func Of(grid puzzles.Grid) Picture {
	shape, rules := grid.Shape(), grid.Rules()
	return Picture{
		Size:      shape.Size(),
		Regions:   regionsOf(shape, rules),
		Diagonals: diagonalsOf(shape, rules),
		Windows:   windowsOf(rules),
		Cages:     cagesOf(shape, rules),
		Thermos:   thermosOf(shape, rules),
		Arrows:    arrowsOf(shape, rules),
	}
}

func indexes(shape puzzles.Shape, cells ...puzzles.Cell) (all []int) {
	for _, cell := range cells {
		all = append(all, shape.Index(cell))
	}
	return all
}

// Point is a place in the grid.
type Point struct{ X, Y float64 }

func (a Point) plus(b Point, times float64) Point { return Point{a.X + times*b.X, a.Y + times*b.Y} }

// Corner returns a cell's top left corner.
func (p Picture) Corner(cell int) Point { return Point{float64(cell % p.Size), float64(cell / p.Size)} }

func (p Picture) centre(cell int) Point { return p.Corner(cell).plus(Point{1, 1}, 0.5) }

// region returns 0 for a place off the grid.
func (p Picture) region(row, col int) byte {
	if min(row, col) < 0 || max(row, col) >= p.Size {
		return 0
	}
	return p.Regions[row*p.Size+col]
}

// Borders returns the heavy lines around the regions and the grid, each as long as it can be, and from
// its top or left end.
func (p Picture) Borders() (borders [][2]Point) {
	for line := range p.Size + 1 {
		for from, to := range runs(p.Size, func(col int) bool { return p.region(line-1, col) != p.region(line, col) }) {
			borders = append(borders, [2]Point{{float64(from), float64(line)}, {float64(to), float64(line)}})
		}
		for from, to := range runs(p.Size, func(row int) bool { return p.region(row, line-1) != p.region(row, line) }) {
			borders = append(borders, [2]Point{{float64(line), float64(from)}, {float64(line), float64(to)}})
		}
	}
	return borders
}

// runs yields each stretch of places below size on which a test holds: its first place, and the one after its last.
func runs(size int, holds func(int) bool) func(func(from, to int) bool) {
	return func(yield func(int, int) bool) {
		for from := 0; from < size; from++ {
			to := from
			for to < size && holds(to) {
				to++
			}
			if to > from && !yield(from, to) {
				return
			}
			from = to
		}
	}
}
