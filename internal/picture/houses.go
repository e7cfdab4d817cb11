package picture

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// This file draws the kinds that add or change houses: jigsaw, diagonal and windoku.

func regionsOf(shape puzzles.Shape, rules puzzles.Rules) string {
	if rules.Regions != "" {
		return rules.Regions
	}
	boxes := make([]byte, shape.Cells())
	for cell := range boxes {
		_, _, box := shape.Locate(cell)
		boxes[cell] = '1' + byte(box)
	}
	return string(boxes)
}

func diagonalsOf(shape puzzles.Shape, rules puzzles.Rules) [][]int {
	if !rules.Diagonals {
		return nil
	}
	size := shape.Size()
	var falling, rising []int
	for row := range size {
		falling = append(falling, row*size+row)
		rising = append(rising, row*size+size-1-row)
	}
	return [][]int{falling, rising}
}

func windowsOf(rules puzzles.Rules) (windows [][]int) {
	if !rules.Windows {
		return nil
	}
	for _, corner := range []int{10, 14, 46, 50} { // r2c2, r2c6, r6c2 and r6c6
		var cells []int
		for i := range 9 {
			row, col := i/3, i%3
			cells = append(cells, corner+9*row+col)
		}
		windows = append(windows, cells)
	}
	return windows
}

// tinted lists the cells of the diagonals and windows, each once.
func (p Picture) tinted() []int {
	cells := append(slices.Concat(p.Diagonals...), slices.Concat(p.Windows...)...)
	slices.Sort(cells)
	return slices.Compact(cells)
}

func (p Picture) tintMarks() (marks []Mark) {
	for _, cell := range p.tinted() {
		at := p.Corner(cell)
		square := []Point{at, {at.X + 1, at.Y}, {at.X + 1, at.Y + 1}, {at.X, at.Y + 1}}
		marks = append(marks, Mark{Role: Tint, Points: square})
	}
	return marks
}

// diagonalMarks draws a line along each diagonal if there are windows too, as one tint cannot tell the two apart.
func (p Picture) diagonalMarks() (marks []Mark) {
	if len(p.Windows) == 0 {
		return nil
	}
	for _, diagonal := range p.Diagonals {
		marks = append(marks, Mark{Role: Arrow, Points: p.centres(diagonal), Width: 0.02})
	}
	return marks
}

func (t terminal) drawTints() {
	for _, cell := range t.tinted() {
		t.around(cell, "░", "░")
	}
}
