package format

import (
	"slices"
	"strings"
)

// spread is a puzzle whose cells, boxes or rows are set apart within one line.
type spread struct {
	groups []string
	// beside is the text before and after them.
	beside []string
}

func findSpread(line string) (spread, bool) {
	if hasLongRun(line) {
		return spread{}, false
	}
	cells, beside := longestRun(splitFields(line), func(field string) bool { return len(field) <= 1 && all(field, isMark) })
	if len(cells) < shortestRun {
		return spreadInGroups(line)
	}
	for i, field := range cells {
		if field == "" {
			cells[i] = "."
		}
	}
	// A grid's row in a wide sheet has all its marks within a few columns.
	return spread{cells, beside}, len(strings.Trim(strings.Join(cells, ""), ".")) > widestRow
}

func spreadInGroups(line string) (spread, bool) {
	words := strings.FieldsFunc(line, func(r rune) bool { return isSeparator(r) || r == '/' })
	if isPencilRow(words) {
		return spread{groups: words}, len(words) >= 36
	}
	groups, beside := longestRun(words, func(word string) bool { return all(word, isMark) })
	if even, others := longestEvenRun(groups); len(even) > 1 {
		if _, whole := shapeOfCells(len(even) * len(even[0])); whole && len(others) <= 2 && !slices.ContainsFunc(others, looksLikeGroup(even[0])) {
			groups, beside = even, append(beside, others...)
		}
	}
	cells := strings.Join(groups, "")
	return spread{groups, beside}, len(cells) >= 30 && count(cells, isClue) > 3 && (len(groups) > 5 || len(groups) > 2 && len(beside) == 0)
}

func (s spread) entries(line int) ([]Entry, error) {
	if isPencilRow(s.groups) {
		return nil, badPuzzle(line, pencilMarks)
	}
	grid, err := parseCells(line, strings.Join(s.groups, ""))
	if err != nil {
		return nil, err
	}
	// A number beside the puzzle could make up for a dropped cell.
	if even, odd := longestEvenRun(s.groups); len(odd) > 0 {
		return nil, badPuzzle(line, "the cells come in groups of unequal length; want %d in each", len(even[0]))
	}
	return []Entry{{Grid: grid, Line: line, Name: name(strings.Join(s.beside, " "))}}, nil
}

// hasLongRun reports whether more marks stand together than make a band of a grid.
func hasLongRun(line string) bool {
	run := 0
	for _, r := range line {
		if run++; !isMark(r) {
			run = 0
		} else if run > 27 {
			return true
		}
	}
	return false
}

// looksLikeGroup tells a group of cells with one dropped or added from an id or a rating.
func looksLikeGroup(group string) func(string) bool {
	return func(other string) bool { return len(other) >= len(group)-1 && len(other) <= len(group)+1 }
}

// longestRun splits off the longest stretch of items that match.
func longestRun(items []string, match func(string) bool) (inner, outer []string) {
	from, to, start := 0, 0, 0
	for i, item := range items {
		if !match(item) {
			start = i + 1
		} else if i+1-start > to-from {
			from, to = start, i+1
		}
	}
	return items[from:to], slices.Concat(items[:from], items[to:])
}

// longestEvenRun splits off the longest stretch of items as long as the middle one.
func longestEvenRun(items []string) (inner, outer []string) {
	return longestRun(items, func(item string) bool { return len(item) == len(items[len(items)/2]) })
}
