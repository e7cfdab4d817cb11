package format

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// puzzleColumn is in the header of a table that has a puzzle a row.
var puzzleColumn = regexp.MustCompile(`(?i)^\W*(puzzle|grid|givens|quiz|clues|board|sudoku|solution|answer)`)

// header names the columns of a table, so that a cell beside a puzzle can be inspected like a field of JSON.
type header struct {
	columns   []string
	delimiter rune
	hasRows   bool // a puzzle has stood under it
}

// parseHeader returns the zero header for a line that is none.
func parseHeader(line string) header {
	h := header{delimiter: cmp.Or(commonest(line, "\t;,|", 0), ',')}
	h.columns = h.split(line)
	isPhrase := func(column string) bool { return len(strings.Fields(column)) > 3 }
	isTable := len(h.columns) > 1 && !slices.ContainsFunc(h.columns, isPhrase)
	if !isTable || !slices.ContainsFunc(h.columns, puzzleColumn.MatchString) {
		return header{}
	}
	return h
}

func (h header) split(line string) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = h.delimiter, true
	cells, _ := reader.Read() // a broken line has no cells, and so is no row
	return cells
}

// row returns the cells of a line that has one for each column, and otherwise nil.
func (h header) row(line string) []string {
	if h.columns == nil {
		return nil
	}
	if cells := h.split(line); len(cells) == len(h.columns) {
		return cells
	}
	return nil
}

// inspectLine looks for possible rules beside the puzzles of a line.
func (t *textReader) inspectLine(line, beside string) (found suspects) {
	cells := t.header.row(line)
	if cells == nil {
		found.inspectText(beside, t.line)
		if strings.EqualFold(name(beside), "x") {
			found.addNames([]string{"x"}, t.line)
		}
		return found
	}
	t.header.hasRows = true
	for i, cell := range cells {
		field := newMember(strings.TrimSpace(t.header.columns[i]), cell, t.line)
		grid, isPuzzle := field.puzzle("")
		switch {
		case isPuzzle:
			found.add(grid.suspects...)
			found.addNames(variantsInKey(wordsOf(field.name)), t.line)
		case !solutionKey.MatchString(field.key) && !roundedNumber.MatchString(cell):
			found.inspect(field)
		}
	}
	return found
}

// isListRow reports whether a line with no puzzle has the form of the puzzles' lines before it, and so lacks one.
func (t *textReader) isListRow(line string, about Entry) bool {
	if cells := t.header.row(line); cells != nil && t.header.hasRows {
		filled := count(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
		return about.Date != "" || filled > 1 && strings.ContainsFunc(line, isDigit)
	}
	startsWithDate := about.Date != "" && isDigit(rune(strings.TrimLeft(line, " \t\"")[0]))
	return t.inDatedList && t.held.lastLine == t.line-1 && startsWithDate && len(strings.Fields(about.Name)) <= 3
}
