package puzzles

import (
	"fmt"
	"unicode/utf8"
)

// Grid is a puzzle, a position or a solution, with its rules. It is a comparable value.
// Its digits are always in range for its shape, but they may clash.
type Grid struct {
	size  uint8
	cells [maxCells]uint8
	rules *gridRules // nil for a standard puzzle
}

// NewGrid returns an empty standard grid. It panics on an unknown shape.
func NewGrid(shape Shape) Grid {
	if _, err := ShapeOf(shape.Size()); err != nil {
		panic("puzzles: " + err.Error())
	}
	return Grid{size: uint8(shape)}
}

// ParseGrid reads 81, 36 or 16 cells, row by row, with '.' or '0' for an empty one.
func ParseGrid(text string) (Grid, error) {
	shape, err := shapeOfCells(utf8.RuneCountInString(text))
	if err != nil {
		return Grid{}, err
	}
	g := Grid{size: uint8(shape)}
	for cell := range shape.Cells() {
		digit := text[cell] - '0'
		if text[cell] == '.' {
			digit = 0
		}
		if digit > g.size {
			mark, _ := utf8.DecodeRuneInString(text[cell:])
			if digit <= maxSize {
				return Grid{}, fmt.Errorf("%c in a %v, at %s", mark, shape, shape.CellName(cell))
			}
			return Grid{}, fmt.Errorf("%q at %s is neither a digit nor a dot", mark, shape.CellName(cell))
		}
		g.cells[cell] = digit
	}
	return g, nil
}

// Shape returns the grid's shape, or 0 for the zero Grid.
func (g Grid) Shape() Shape { return Shape(g.size) }

// At returns the digit in a cell, or 0 if it is empty.
func (g Grid) At(cell int) int { return int(g.cells[cell]) }

// Set writes a digit into a cell; 0 empties it. It panics if either is out of range.
func (g *Grid) Set(cell, digit int) {
	if uint(digit) > uint(g.size) || cell >= int(g.size)*int(g.size) {
		panic("puzzles: cell or digit out of range")
	}
	g.cells[cell] = uint8(digit)
}

// Clues counts the filled cells.
func (g Grid) Clues() int {
	n := 0
	for _, digit := range g.cells {
		if digit != 0 {
			n++
		}
	}
	return n
}

// String gives the cells row by row, with '.' for an empty one, and not the rules.
func (g Grid) String() string {
	var text [maxCells]byte
	for cell, digit := range g.cells {
		text[cell] = ".123456789"[digit]
	}
	return string(text[:g.Shape().Cells()])
}
