package format

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridpress/gridpress/puzzles"
)

const (
	// shortestRun is the fewest cells in a line that are taken for an attempt at a whole puzzle.
	shortestRun = 20
	// mostTypos is how many other characters such a run may hold. With more it is a hash or a word.
	mostTypos = 3
)

// roundedNumber is what a spreadsheet makes of 81 or 36 digits.
var roundedNumber = regexp.MustCompile(`(?:^|[\s,;"])(\d(?:[.,]\d+)?[eE]\+[2-8]\d)(?:$|[\s,;"])`)

// puzzlesInLine finds whole puzzles in a line, among whatever else it holds.
// With neither puzzles nor an error, the line is something else.
func puzzlesInLine(number int, line string) ([]Entry, error) {
	if strings.Contains(line, "://") {
		if unescaped, err := url.PathUnescape(line); err == nil {
			line = unescaped
		}
	}
	if cells, rest, ok := spreadCells(line); ok {
		grid, err := parseCells(number, cells)
		if err != nil {
			return nil, err
		}
		return []Entry{{Grid: grid, Line: number, Name: name(rest)}}, nil
	}
	grids, rest, damaged := gridsAmongWords(number, line)
	if len(grids) == 0 && damaged == nil && strings.Contains(line, "+") {
		if match := roundedNumber.FindStringSubmatch(line); match != nil {
			damaged = badPuzzle(number, "a spreadsheet has rounded this puzzle to %s: make the column text and enter it again", quote(match[1]))
		}
	}
	entries := pairWithSolutions(grids)
	// Beside a damaged run, a full grid is only its solution, and 36 cells may be a piece of it.
	if damaged != nil && !slices.ContainsFunc(grids, func(g puzzles.Grid) bool { return g.Shape() == puzzles.Shape9 && !isFull(g) }) {
		return nil, damaged
	}
	for i := range entries {
		entries[i].Line, entries[i].Name = number, name(rest)
	}
	if len(entries) > 0 && !hasDamagedPuzzle(rest) {
		damaged = nil
	}
	return entries, damaged
}

// hasDamagedPuzzle tells a second, damaged puzzle from a long id or a damaged solution.
func hasDamagedPuzzle(rest string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(rest, endsWord), func(word string) bool {
		run, ok := cellRun(word)
		return ok && len(run) > 70 && count(run, isBlank) > shortestRun
	})
}

func endsWord(r rune) bool {
	return !isMark(r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// gridsAmongWords returns a line's grids, the rest of its text, and the fault of the first damaged grid.
func gridsAmongWords(number int, line string) (grids []puzzles.Grid, rest string, damaged error) {
	var kept strings.Builder
	for word := range strings.FieldsFuncSeq(line, endsWord) {
		run, ok := cellRun(word)
		if !ok {
			continue
		}
		grid, err := parseCells(number, run)
		if err == nil {
			before, after, _ := strings.Cut(line, run)
			kept.WriteString(before)
			grids, line = append(grids, grid), after
		} else if damaged == nil {
			damaged = err
		}
	}
	return grids, kept.String() + line, damaged
}

// cellRun returns the part of a word that is meant as a grid, if any.
func cellRun(word string) (string, bool) {
	if len(word) < shortestRun {
		return "", false
	}
	length, clues := utf8.RuneCountInString(word), count(word, isClue)
	_, wholeLength := shapeOfCells(length)
	if clues == 0 { // an empty grid, or else a rule
		return word, wholeLength && strings.Trim(word, ".0") == ""
	}
	// Only the grid's own blank belongs to it: not the _ of "daily_003…", nor a full stop after zeros.
	blank := commonestBlank(word)
	run := strings.TrimFunc(word, func(r rune) bool { return !isDigit(r) && r != blank })
	if _, ok := shapeOfCells(len(run)); wholeLength && !ok && (all(word, isMark) && blank != '0' || count(word, isMark) == length-1) {
		run = word
	}
	marks := count(run, isMark)
	if marks >= shortestRun && utf8.RuneCountInString(run)-marks <= mostTypos {
		return run, count(run, isClue) > 3 || wholeLength // not a heading's leader dots
	}
	return word, length >= 79 && length <= 83 && clues >= 17
}

func commonestBlank(word string) (blank rune) {
	most := 2 // fewer are punctuation around a full grid
	var seen [utf8.RuneSelf]int
	for _, mark := range word {
		if !isBlank(mark) {
			continue
		}
		if seen[mark]++; seen[mark] > most {
			blank, most = mark, seen[mark]
		}
	}
	return blank
}

// pairWithSolutions makes an entry of each puzzle. A full grid beside one is
// its solution, and a fuller one is a player's position.
func pairWithSolutions(grids []puzzles.Grid) []Entry {
	var entries []Entry
	for _, grid := range grids {
		if len(entries) == 0 {
			entries = append(entries, Entry{Grid: grid})
			continue
		}
		switch last := &entries[len(entries)-1]; {
		case isFull(grid) && !isFull(last.Grid) && grid.Shape() == last.Grid.Shape():
			last.Solution = grid
		case isFull(last.Grid) && continues(grid, last.Grid):
			last.Grid, last.Solution = grid, last.Grid
		case !continues(last.Grid, grid):
			entries = append(entries, Entry{Grid: grid})
		}
	}
	return entries
}

// spreadCells reads a puzzle whose cells, boxes or rows are set apart within
// one line. Text may stand before and after them.
func spreadCells(line string) (cells, rest string, ok bool) {
	if hasLongRun(line) {
		return "", "", false
	}
	if fields := splitFields(line); len(fields) >= shortestRun {
		isCell := func(field string) bool { return len(field) <= 1 && all(field, isMark) }
		if inner, outer := longestRun(fields, isCell); len(inner) >= shortestRun && strings.Join(inner, "") != "" {
			for i, field := range inner {
				if field == "" {
					inner[i] = "."
				}
			}
			// A grid's row in a wide sheet has all its marks within a few columns.
			if cells = strings.Join(inner, ""); len(strings.Trim(cells, ".")) > widestRow {
				return cells, strings.Join(outer, " "), true
			}
			return "", "", false
		}
	}
	groups := strings.FieldsFunc(line, func(r rune) bool { return isSeparator(r) || r == '/' })
	if isPencilRow(groups) {
		return strings.Repeat(".", 9*81), "", len(groups) >= 36
	}
	inner, outer := longestRun(groups, func(group string) bool { return all(group, isMark) })
	if even, others := longestEvenRun(inner); len(even) > 1 {
		if _, whole := shapeOfCells(len(even) * len(even[0])); whole && len(others) <= 2 && !slices.ContainsFunc(others, looksLikeGroup(even[0])) {
			inner, outer = even, append(outer, others...)
		}
	}
	cells = strings.Join(inner, "")
	ok = len(inner) > 2 && len(cells) >= 30 && count(cells, isClue) > 3 && (len(inner) > 5 || len(outer) == 0)
	if _, whole := shapeOfCells(len(cells)); ok && whole {
		even, _ := longestEvenRun(inner)
		ok = len(even) == len(inner) || len(cells) == 81 // uneven numbers may add up to 36 by chance
	}
	return cells, strings.Join(outer, " "), ok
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
