// Package puzzles defines the basic types of Sudoku: shapes, grids, rules, levels, ladders,
// symmetries, recipes and the canonical form. It neither solves nor makes puzzles.
package puzzles

import "fmt"

// Shape is the geometry of a grid. Its value is the number of cells in a row.
type Shape int

// The shapes.
const (
	Shape4 Shape = 4 // boxes 2 by 2, under the standard rules only
	Shape6 Shape = 6 // boxes 2 rows tall and 3 columns wide
	Shape9 Shape = 9 // boxes 3 by 3
)

const (
	maxSize  = 9
	maxCells = maxSize * maxSize
)

// ShapeOf returns the shape with size cells in a row.
func ShapeOf(size int) (Shape, error) {
	if s := Shape(size); s == Shape4 || s == Shape6 || s == Shape9 {
		return s, nil
	}
	return 0, fmt.Errorf("unknown size %d: want 9 or 6, or 4 for children", size)
}

// Size is the number of cells in a row, and the highest digit.
func (s Shape) Size() int { return int(s) }

// Cells is the number of cells in the grid. Cells are numbered from 0, row by row.
func (s Shape) Cells() int { return int(s * s) }

// BoxRows is the height of a box.
func (s Shape) BoxRows() int { return int(s) / s.BoxCols() }

// BoxCols is the width of a box.
func (s Shape) BoxCols() int {
	if s == Shape4 {
		return 2
	}
	return 3
}

// Locate returns the row, column and box of a cell, each from 0 in reading order.
func (s Shape) Locate(cell int) (row, col, box int) {
	row, col = cell/s.Size(), cell%s.Size()
	return row, col, row/s.BoxRows()*s.BoxRows() + col/s.BoxCols()
}

// CellName names a cell as Sudoku books do: "r3c7" is row 3, column 7.
func (s Shape) CellName(cell int) string {
	return s.Cell(cell).String()
}

// String gives "9×9", "6×6" or "4×4".
func (s Shape) String() string { return fmt.Sprintf("%d×%d", s.Size(), s.Size()) }

// fewestClues is the proven minimum for a puzzle with one solution.
func (s Shape) fewestClues() int {
	switch s {
	case Shape4:
		return 4
	case Shape6:
		return 8
	default:
		return 17
	}
}

// shapeOfCells returns the shape that has so many cells.
func shapeOfCells(cells int) (Shape, error) {
	for _, s := range []Shape{Shape9, Shape6, Shape4} {
		if s.Cells() == cells {
			return s, nil
		}
	}
	return 0, fmt.Errorf("%d cells, want 81, 36 or 16", cells)
}
