package puzzles

import (
	"fmt"
	"strings"
	"unicode"
)

// Pattern says where the clues go: the cells row by row, 'x' for a clue and '.' for none.
type Pattern string

// ParsePattern reads a drawing of 81, 36 or 16 cells, in which '.' is empty and any
// other mark a clue. White space is ignored. It refuses a pattern that provably
// fits no puzzle with one solution.
func ParsePattern(drawing string) (Pattern, error) {
	var cells []byte
	var widths []int
	for line := range strings.Lines(drawing) {
		before := len(cells)
		for _, mark := range line {
			switch {
			case mark == '.':
				cells = append(cells, '.')
			case !unicode.In(mark, unicode.White_Space, unicode.Cf, unicode.Mn):
				cells = append(cells, 'x')
			}
		}
		widths = append(widths, len(cells)-before)
	}
	if err := checkRowWidths(widths); err != nil {
		return "", err
	}
	shape, err := shapeOfCells(len(cells))
	if err != nil {
		return "", fmt.Errorf("the pattern has %w", err)
	}
	p := Pattern(cells)
	if err := p.checkCanWork(shape); err != nil {
		return "", err
	}
	return p, nil
}

// checkRowWidths keeps a long row and a short one from adding up to a shifted picture.
func checkRowWidths(widths []int) error {
	rows := 0
	for _, width := range widths {
		rows += min(width, 1)
	}
	if _, err := ShapeOf(rows); err != nil {
		return nil //nolint:nilerr // not drawn a row to a line, so only the total counts
	}
	for i, width := range widths {
		if width != 0 && width != rows {
			return fmt.Errorf("line %d of the pattern has %d cells, want %d", i+1, width, rows)
		}
	}
	return nil
}

// Shape returns the shape that the pattern is drawn for, or 0 for no pattern.
func (p Pattern) Shape() Shape {
	shape, _ := shapeOfCells(len(p))
	return shape
}

// Has reports whether a cell is a clue.
func (p Pattern) Has(cell int) bool { return p[cell] != '.' }

// Clues counts the clues.
func (p Pattern) Clues() int { return len(p) - strings.Count(string(p), ".") }

func (p Pattern) checkCanWork(shape Shape) error {
	if p.Clues() < shape.fewestClues() {
		return fmt.Errorf("the pattern has %d clues, and no %v with fewer than %d has one solution: add some",
			p.Clues(), shape, shape.fewestClues())
	}
	var inRow, inCol [maxSize]bool
	for cell := range shape.Cells() {
		if row, col, _ := shape.Locate(cell); p.Has(cell) {
			inRow[row], inCol[col] = true, true
		}
	}
	if err := checkNoTwoEmpty("rows", "band", inRow[:shape.Size()], shape.BoxRows()); err != nil {
		return err
	}
	return checkNoTwoEmpty("columns", "stack", inCol[:shape.Size()], shape.BoxCols())
}

func checkNoTwoEmpty(lines, group string, hasClue []bool, perGroup int) error {
	for b := range hasClue {
		for a := b / perGroup * perGroup; a < b; a++ {
			if !hasClue[a] && !hasClue[b] {
				return fmt.Errorf(
					"the pattern has two empty %s in a %s (%d and %d), which could trade places in any solution: "+
						"put a clue in one",
					lines, group, a+1, b+1)
			}
		}
	}
	return nil
}
