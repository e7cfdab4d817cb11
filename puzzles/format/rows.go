package format

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// parseRows reads the rows that were cut as one grid.
func parseRows(rows []run, size int) (puzzles.Grid, error) {
	rows = withoutMargins(rows, size)
	line, width := rows[0].about.Line, commonestWidth(rows)
	from, to := filledColumns(rows)
	if !rows[0].inSheet && width <= size+1 || width < size {
		width, from, to = size, 0, size
	}
	left := min(from, width-size)
	var cells []string
	var lines []int
	for _, r := range rows {
		lines = append(lines, r.about.Line)
		if r.maybePadding {
			r.cells = slices.Repeat(r.cells[:1], width)
		}
		start := min(left, len(r.cells))
		cells = append(cells, r.cells[start:max(start, left+size+len(r.cells)-width)]...)
	}
	odd := slices.IndexFunc(rows, func(r run) bool { return !r.maybePadding && len(r.cells) != width })
	var err error
	switch {
	case count(cells, isCandidates) > 2:
		err = badPuzzle(line, pencilMarks)
	case len(rows) == 1:
		err = countSlip(WrongCellCount, line, "%d cells, want 81, 36 or 16, or a whole grid of rows",
			len(rows[0].cells))
	case to-from > size && width >= 2*len(rows) && len(rows) >= 6:
		err = badPuzzle(line, "rows of %d cells, as of two grids side by side: put one below the other", width)
	case len(rows) != size && to-from <= size+1:
		err = countSlip(WrongRowCount, line, "a grid of %d rows, to line %d; want %d",
			len(rows), lines[len(rows)-1], size)
	case odd >= 0 && len(rows) == size:
		err = miscounted(cells, countSlip(WrongCellCount, lines[odd], "%d cells, want %d", len(rows[odd].cells), width))
	case to-from > size:
		err = badPuzzle(line, "rows of %d cells, want 9 or 6", to-from)
	case max(0, to-size) < left:
		err = badPuzzle(line, "cannot tell which empty columns belong to the grid: put 0 or . in its empty cells")
	default:
		return parseCells(cells, lines...)
	}
	return puzzles.Grid{}, err
}

// withoutMargins takes off the rows' numbers, and a sheet's other columns where every blank is marked.
func withoutMargins(rows []run, size int) []run {
	rows = slices.Clone(rows)
	from, to := filledColumns(rows)
	width := commonestWidth(rows)
	before := (to-from > size || from == 0 && width == size+1) && numbersRows(rows, from)
	after := to-from > size && numbersRows(rows, to-1)
	allMarked := !slices.ContainsFunc(rows, func(r run) bool {
		first, last := span(r.cells)
		return last-first < size-1 || slices.Contains(r.cells[first:last], "")
	})
	for i := range rows {
		r := &rows[i]
		if after {
			r.cells = r.cells[:to-1]
		}
		if before {
			r.cells = r.cells[from+1:]
		}
		if first, last := span(r.cells); allMarked && r.inSheet && width > size {
			r.cells = r.cells[first:last]
		}
		r.inSheet = r.inSheet && !allMarked
	}
	return rows
}

// numbersRows reports whether a column counts the rows.
func numbersRows(rows []run, col int) bool {
	var cells []string
	for _, r := range rows {
		cells = append(cells, r.cells[min(col, len(r.cells)):min(col+1, len(r.cells))]...)
	}
	return len(cells) == len(rows) && len(rows) > 1 && isCounting(cells)
}

// filledColumns returns the span of columns that hold digits or blanks' marks.
func filledColumns(rows []run) (from, to int) {
	from = maxLine
	for _, r := range rows {
		if first, last := span(r.cells); last > 0 && !r.maybePadding {
			from, to = min(from, first), max(to, last)
		}
	}
	return min(from, to), to
}
