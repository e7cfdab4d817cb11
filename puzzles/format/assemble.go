package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// lookahead is how many rows are read before a grid is cut from their front.
// A longer stretch with no gap in it is taken on trust, so that it can stream.
const lookahead = 256

var digits = chars("0123456789")

// assemble makes a puzzle of the first rows, and says how many it used. With neither a grid
// nor an error, they were padding or a heading. In a numbered list, a fragment is the next number.
func assemble(rows []run, numbered bool) (entry Entry, used int, err error) {
	entry = rows[0].about
	entry.Grid, used = joinWrapped(rows, numbered)
	if used == 0 {
		entry.Grid, used = smallRows(rows)
	}
	switch fragments := leading(rows, run.isFragment); {
	case used > 0:
		return entry, used, nil
	case rows[0].isLong():
		_, err = parseCells(rows[0].cells, entry.Line)
		return entry, 1, err
	case len(fragments) >= 6:
		const reason = "a few cells a line, to line %d, that make no grid: put 0 or . in each empty cell"
		return entry, len(fragments), badPuzzle(entry.Line, reason, fragments[len(fragments)-1].about.Line)
	case len(fragments) > 0:
		return entry, 1, nil
	}
	isRow := func(r run) bool { return !r.isFragment() && !r.isLong() && !r.isSmallGrid() }
	grid, size, used, err := cutRows(leading(rows, isRow))
	if len(grid) == 0 {
		return Entry{}, used, err
	}
	entry = Entry{Line: grid[0].about.Line}
	for _, r := range grid {
		entry.Date = cmp.Or(entry.Date, r.about.Date)
	}
	entry.Grid, err = parseRows(grid, size)
	return entry, used, err
}

func leading(rows []run, match func(run) bool) []run {
	n := 0
	for n < min(len(rows), lookahead) && match(rows[n]) {
		n++
	}
	return rows[:n]
}

// joinWrapped joins lines that are no grid's rows but add up to a puzzle. Since any
// lines may do so by chance, it takes them only if no two of the clues clash.
func joinWrapped(rows []run, numbered bool) (grid puzzles.Grid, used int) {
	var cells []string
	startsLong := rows[0].isLong()
	for i, r := range rows {
		part := r.cells
		if r.inSheet {
			from, to := span(part)
			part = part[from:to]
		}
		cells = append(cells, part...)
		isSecondRow := i == 1 && isRowWidth(len(part)) && len(cells) == 2*len(part)
		startsAnother := i > 0 && startsLong && (r.afterGap || numbered && r.isFragment())
		if len(cells) > 81 || r.maybePadding || slices.Contains(part, "") || isSecondRow || startsAnother {
			break
		}
		mayEnd := i+1 == len(rows) || rows[i+1].afterGap || startsLong || len(r.cells) < len(rows[0].cells)
		isWhole := len(cells) == 81 || len(cells) == 36 && !startsLong
		if !mayEnd || !isWhole || isRowWidth(commonestWidth(rows[:i+1])) {
			continue
		}
		if joined, err := parseCells(cells, 0); err == nil && countClashes(joined) == 0 {
			grid, used = joined, i+1
		}
	}
	return grid, used
}

// cutRows decides where the first grid ends. A wrong number of rows spoils
// only the grid that has it, as long as gaps show where the next begins.
func cutRows(rows []run) (grid []run, size, used int, err error) {
	first := slices.IndexFunc(rows, run.isCertainRow)
	if first < 0 {
		return nil, 0, len(rows), nil
	}
	size = guessSize(rows[first:])
	if isHeader(rows[first:], size) {
		return nil, 0, first + 1, nil
	}
	switch starts := startsWithEmptyRows(rows, first, size); len(starts) {
	case 1:
		return rows[starts[0] : starts[0]+size], size, starts[0] + size, nil
	case 2:
		const reason = "cannot tell which empty rows belong to the grid: put 0 or . in its empty cells"
		return nil, 0, first + size, badPuzzle(rows[first].about.Line, reason)
	}
	// Stretches between gaps are joined until they make a grid or would overshoot one.
	used = first
	for used < len(rows) && len(grid) < size {
		switch next := stretch(rows[used:]); {
		case rows[used].maybePadding:
			used++
		case len(grid) > 0 && len(grid)+len(next) > size:
			return grid, size, used, nil
		case len(next)%size == 0 || len(next) >= lookahead-first && len(next) > size:
			return next[:size], size, used + size, nil
		default:
			grid, used = append(grid, next...), used+len(next)
		}
	}
	return grid, size, used, nil
}

// stretch returns the rows up to the next gap.
func stretch(rows []run) []run {
	return rows[:1+len(leading(rows[1:], func(r run) bool { return !r.afterGap && !r.maybePadding }))]
}

// guessSize goes by the first rows. It only settles which size they are checked against.
func guessSize(rows []run) int {
	sample := slices.DeleteFunc(slices.Clone(rows[:min(len(rows), 6)]), func(r run) bool { return r.maybePadding })
	from, to := filledColumns(sample)
	width := commonestWidth(sample)
	high := slices.ContainsFunc(sample, func(r run) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return isClueCell(cell) && cell > "6" })
	})
	if width >= 8 && (!sample[0].inSheet || to-from > 7 || high && width > 8) {
		return 9
	}
	return 6
}

// commonestWidth prefers the earlier of two that tie.
func commonestWidth(rows []run) (width int) {
	highest := 0
	for _, r := range rows {
		n := count(rows, func(other run) bool { return len(other.cells) == len(r.cells) && other.isCertainRow() })
		if n > highest {
			width, highest = len(r.cells), n
		}
	}
	return width
}

// isHeader reports whether the first row only numbers the grid below, or its columns.
func isHeader(rows []run, size int) bool {
	marks := slices.DeleteFunc(slices.Clone(rows[0].cells), func(cell string) bool { return !isFilled(cell) })
	// A solved grid may open with 1 to 9 too, but then it has no row to spare.
	n := 1 + len(leading(rows[1:], func(r run) bool {
		return !r.maybePadding && (r.about.Line == rows[1].about.Line || !isCounting(r.cells))
	}))
	hasSpareRow := n > 1 && n%size == 1 && (n == size+1 || !rows[size].afterGap)
	if len(marks) == size {
		return isCounting(marks) && (hasSpareRow || rows[0].inSheet && len(rows) == size+1)
	}
	isNumber := len(marks) <= maxRowCells && all(strings.Join(marks, ""), isDigit)
	return hasSpareRow && isNumber && !rows[0].inSheet && len(marks) != len(rows[1].cells)
}

// isCounting reports whether cells count up from 0 or from 1.
func isCounting(cells []string) bool {
	fromZero, fromOne := digits[:min(len(cells), 10)], digits[1:min(len(cells)+1, 10)]
	return slices.Equal(cells, fromZero) || slices.Equal(cells, fromOne)
}

// startsWithEmptyRows lists where a grid could start that includes rows[first], if the rows that look like
// padding are empty rows of its own.
func startsWithEmptyRows(rows []run, first, size int) (starts []int) {
	for start := max(0, first-1); start <= first && start+size <= len(rows); start++ {
		after := rows[start+size:]
		endsThere := len(after) == 0 || after[0].maybePadding || after[0].afterGap
		if endsThere && hasOwnEmptyRows(rows[start:start+size]) {
			starts = append(starts, start)
		}
	}
	if starts != nil || first > 1 || len(rows)%size != 0 {
		return starts
	}
	// Grids back to back come out whole with the empty rows, and not without.
	isWholeWithout := len(stretch(rows[first:]))%size == 0 || count(rows, run.isCertainRow)%size == 0
	if !isWholeWithout && hasOwnEmptyRows(rows[:size]) {
		return []int{0}
	}
	return nil
}

// hasOwnEmptyRows reports whether some rows look like padding, no more than a
// puzzle can have empty, and are written with the blank that the other rows use.
func hasOwnEmptyRows(rows []run) bool {
	empty := len(rows) - count(rows, run.isCertainRow)
	withSameBlank := count(rows, func(r run) bool {
		return r.maybePadding && slices.ContainsFunc(rows, func(other run) bool {
			return other.isCertainRow() && slices.Contains(other.cells, r.cells[0])
		})
	})
	return empty > 0 && empty < len(rows)/2 && withSameBlank == empty
}
