package format

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// lookahead is how many rows are read before a grid is cut from their front.
// A longer run with no gap in it is taken on trust, so that it can stream.
const lookahead = 256

// cutting is one grid's rows, cut from the front of a run of rows.
type cutting struct {
	rows  []row // none, if only padding was cut
	used  int
	shape puzzles.Shape
	fault error
}

// cutGrid decides where the first grid ends. A wrong number of rows spoils
// only the grid that has it, as long as gaps show where the next begins.
func cutGrid(rows []row) cutting {
	first := slices.IndexFunc(rows, func(r row) bool { return !r.hollow })
	if first < 0 {
		return cutting{used: len(rows)}
	}
	shape := guessShape(rows[first:])
	size := shape.Size()
	if isColumnHeader(rows[first:], size) {
		return cutting{used: first + 1}
	}
	switch starts := startsWithHollowRows(rows, first, size); len(starts) {
	case 0:
		cut := cutAtGaps(rows[first:], size)
		cut.used, cut.shape = cut.used+first, shape
		return cut
	case 1:
		return cutting{rows: rows[starts[0] : starts[0]+size], used: starts[0] + size, shape: shape}
	default:
		return cutting{rows: rows[first : first+1], used: starts[len(starts)-1] + size, shape: shape,
			fault: badPuzzle(rows[first].line, "cannot tell which empty rows belong to the grid: put 0 or . in its empty cells")}
	}
}

// guessShape goes by the first rows. It only settles which shape they are checked against.
func guessShape(rows []row) puzzles.Shape {
	var sample []row
	for _, r := range rows[:min(len(rows), 6)] {
		if !r.hollow {
			sample = append(sample, r)
		}
	}
	width := commonestWidth(sample)
	if !sample[0].inSheet {
		if width >= 8 {
			return puzzles.Shape9
		}
		return puzzles.Shape6
	}
	from, to := markedColumns(sample)
	high := slices.ContainsFunc(sample, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(mark rune) bool { return mark >= '7' && mark <= '9' })
	})
	if width >= 8 && (to-from > 7 || high && width > 8) {
		return puzzles.Shape9
	}
	return puzzles.Shape6
}

// commonestWidth prefers the earlier of two that tie.
func commonestWidth(rows []row) (width int) {
	most := 0
	for _, r := range rows {
		n := 0
		for _, other := range rows {
			if len(other.cells) == len(r.cells) && !other.hollow {
				n++
			}
		}
		if n > most {
			width, most = len(r.cells), n
		}
	}
	return width
}

// isColumnHeader reports whether the first row only numbers the columns of the grid below.
func isColumnHeader(rows []row, size int) bool {
	marks := slices.DeleteFunc(slices.Clone(rows[0].cells), func(mark rune) bool { return !isMark(mark) })
	if len(marks) != size || !isCounting(marks) {
		return false
	}
	// A solved grid may open with 1 to 9 too, but then it has no row to spare.
	n := 1
	for n < len(rows) && !rows[n].hollow && (n == 1 || !isCounting(rows[n].cells)) {
		n++
	}
	if n%size == 1 && n > 1 && (n == size+1 || !rows[min(size, n-1)].afterGap) {
		return true
	}
	return rows[0].inSheet && len(rows) == size+1
}

func isCounting(marks []rune) bool {
	for i, mark := range marks {
		if mark != marks[0]+rune(i) || marks[0] != '0' && marks[0] != '1' {
			return false
		}
	}
	return true
}

// startsWithHollowRows lists where a grid could start that has the row first
// in it, and hollow rows as empty rows of its own.
func startsWithHollowRows(rows []row, first, size int) (starts []int) {
	for start := max(0, first-1); start <= first && start+size <= len(rows); start++ {
		window, after := rows[start:start+size], rows[start+size:]
		ends := len(after) == 0 || after[0].hollow || after[0].afterGap
		if ends && ownsHollowRows(window) {
			starts = append(starts, start)
		}
	}
	if len(starts) == 0 && isBackToBack(rows, first, size) && ownsHollowRows(rows[:size]) {
		return []int{0}
	}
	return starts
}

// isBackToBack reports whether the rows make whole grids with the hollow ones, and not without.
func isBackToBack(rows []row, first, size int) bool {
	if first > 1 || len(rows)%size != 0 || len(rows) >= lookahead || len(firstStretch(rows[first:]))%size == 0 {
		return false
	}
	n := 0
	for _, r := range rows {
		if !r.hollow {
			n++
		}
	}
	return n%size != 0
}

// ownsHollowRows reports whether a window has hollow rows, no more than a
// puzzle can have, and spelt with the blank that its other rows use.
func ownsHollowRows(window []row) bool {
	hollow := 0
	for _, r := range window {
		if !r.hollow {
			continue
		}
		hollow++
		if !slices.ContainsFunc(window, func(other row) bool { return !other.hollow && slices.Contains(other.cells, r.cells[0]) }) {
			return false
		}
	}
	return hollow > 0 && hollow < len(window)/2
}

// cutAtGaps joins stretches of rows between gaps until they make a grid or would overshoot one.
func cutAtGaps(rows []row, size int) (cut cutting) {
	for cut.used < len(rows) && len(cut.rows) < size {
		if rows[cut.used].hollow {
			cut.used++
			continue
		}
		stretch := firstStretch(rows[cut.used:])
		if len(cut.rows) > 0 && len(cut.rows)+len(stretch) > size {
			break
		}
		if len(stretch)%size == 0 || len(stretch) >= lookahead {
			stretch = stretch[:size]
		}
		cut.rows = append(cut.rows, stretch...)
		cut.used += len(stretch)
	}
	switch n, width := len(cut.rows), len(cut.rows[0].cells); {
	case n == size:
	case n%size == 1 && len(rows) > 1 && width != len(rows[1].cells) && isNumber(rows[0], size):
		return cutting{used: 1} // a number above the grid
	case n == 1:
		cut.fault = badPuzzle(cut.rows[0].line, "%d cells, want 81 or 36, or a whole grid of rows", width)
	default:
		cut.fault = badPuzzle(cut.rows[0].line, "a grid of %d rows, to line %d; want %d", n, cut.rows[n-1].line, size)
	}
	return cut
}

// isNumber reports whether a row may be a puzzle's number instead.
func isNumber(r row, size int) bool {
	return len(r.cells) != size && len(r.cells) <= widestRow && all(string(r.cells), isDigit)
}

func firstStretch(rows []row) []row {
	n := 1
	for n < min(len(rows), lookahead) && !rows[n].afterGap && !rows[n].hollow {
		n++
	}
	return rows[:n]
}
