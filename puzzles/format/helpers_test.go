package format_test

import (
	"io"
	"strings"

	"github.com/gridpress/gridpress/puzzles/format"
)

// The reader does not solve, so these need only be well formed.
const (
	solved = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
	nine   = "1..4..7...5..8..2...9..3..62..5..8...6..9..3...7..1..43..6..9...4..7..1...8..2..5"
	other  = ".2..5..8.4..7..1....9.2...6.3..6..9.5..8..2....7.3...4.1..4..7.6..9..3....8.1...5"
	mini   = "1..4...5..2...1..45..2...1..4...5..2"
)

// maxLine is the documented limit of a line of text.
const maxLine = 64 << 10

type results struct {
	entries []format.Entry
	errs    []error
}

func read(text string) results { return readFrom(strings.NewReader(text)) }

func readFrom(r io.Reader) (got results) {
	for entry, err := range format.Read(r) {
		if err != nil {
			got.errs = append(got.errs, err)
		} else {
			got.entries = append(got.entries, entry)
		}
	}
	return got
}

func (r results) grids() (grids []string) {
	for _, entry := range r.entries {
		grids = append(grids, entry.Grid.String())
	}
	return grids
}

// rowsOf lays a grid out in rows, with a blank's mark and a separator of choice.
func rowsOf(grid, blank, separator string) (rows []string) {
	size := 9
	if len(grid) == 36 {
		size = 6
	}
	for ; grid != ""; grid = grid[size:] {
		rows = append(rows, strings.ReplaceAll(strings.Join(strings.Split(grid[:size], ""), separator), ".", blank))
	}
	return rows
}

func lines(rows ...string) string { return strings.Join(rows, "\n") + "\n" }

func draw(grid, blank, separator string) string { return lines(rowsOf(grid, blank, separator)...) }

// framed puts text before and after each row.
func framed(before string, rows []string, after string) string {
	return before + strings.Join(rows, after+"\n"+before) + after + "\n"
}

func zeros(grid string) string { return strings.ReplaceAll(grid, ".", "0") }

// withoutRow empties a row of a 9×9, counted from 0.
func withoutRow(grid string, row int) string { return grid[:row*9] + "........." + grid[row*9+9:] }

func withoutColumn(grid string, col int) string {
	cells := []byte(grid)
	for ; col < 81; col += 9 {
		cells[col] = '.'
	}
	return string(cells)
}
