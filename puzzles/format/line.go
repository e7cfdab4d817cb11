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
	if found, ok := findSpread(line); ok {
		return found.entries(number)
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
