package format

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

func (c cutting) hasPencilMarks() bool {
	return slices.ContainsFunc(c.rows, func(r row) bool { return !r.inSheet && slices.Contains(r.cells, several) })
}

// grid reads the cells of the rows that were cut.
func (c cutting) grid() (puzzles.Grid, error) {
	if c.hasPencilMarks() {
		return puzzles.Grid{}, badPuzzle(c.rows[0].line, pencilMarks)
	}
	if width := commonestWidth(c.rows); len(c.rows) > 1 && !c.rows[0].inSheet && width > c.shape.Size()+1 {
		return puzzles.Grid{}, badPuzzle(c.rows[0].line, "rows of %d cells, want 9 or 6", width)
	}
	if c.fault != nil {
		return puzzles.Grid{}, c.fault
	}
	left, err := c.firstColumn()
	if err != nil {
		return puzzles.Grid{}, err
	}
	grid, size := puzzles.NewGrid(c.shape), c.shape.Size()
	for i, r := range c.rows {
		if r.hollow {
			continue
		}
		for col, mark := range r.cells[left : left+size] {
			switch cell := i*size + col; mark {
			case vacant:
			case several:
				err = badPuzzle(r.line, "several digits at %s, as in a pencil-mark grid: give the clues alone", c.shape.CellName(cell))
			case foreign:
				err = notACell(r.line, r.words[left+col], c.shape.CellName(cell))
			default:
				err = setMark(&grid, cell, mark, r.line)
			}
			if err != nil {
				return puzzles.Grid{}, err
			}
		}
	}
	return grid, nil
}

// firstColumn checks the rows' widths, and finds the grid beside row numbers or among a sheet's other columns.
func (c cutting) firstColumn() (int, error) {
	size, width, line := c.shape.Size(), commonestWidth(c.rows), c.rows[0].line
	from, to := markedColumns(c.rows)
	numbered := width > size && c.isNumbered(from)
	if width < size || !numbered && !c.rows[0].inSheet {
		width = size
	}
	for _, r := range c.rows {
		if !r.hollow && len(r.cells) != width {
			return 0, badPuzzle(r.line, "%d cells, want %d", len(r.cells), width)
		}
	}
	earliest := max(0, to-size)
	if numbered && to-from > size || numbered && width == size+1 && from == 0 {
		earliest, from = from+1, from+1
	}
	switch latest := min(from, width-size); {
	case to-from > size || earliest > latest:
		return 0, badPuzzle(line, "rows of %d cells, want %d", to-from, size)
	case earliest < latest:
		return 0, badPuzzle(line, "cannot tell which empty columns belong to the grid: put 0 or . in its empty cells")
	default:
		return earliest, nil
	}
}

// isNumbered reports whether a column counts the rows.
func (c cutting) isNumbered(col int) bool {
	var marks []rune
	for _, r := range c.rows {
		if col >= len(r.cells) {
			return false
		}
		marks = append(marks, r.cells[col])
	}
	return isCounting(marks)
}

// markedColumns returns the span of columns that hold digits or blanks' marks.
func markedColumns(rows []row) (from, to int) {
	from = MaxLine
	for _, r := range rows {
		for col, mark := range r.cells {
			if isMark(mark) && !r.hollow {
				from, to = min(from, col), max(to, col+1)
			}
		}
	}
	return min(from, to), to
}
