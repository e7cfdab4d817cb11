package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridpress/gridpress/puzzles"
)

// Every layout comes down to cells: a string each, and "" for one with nothing in it.

const (
	blanks = ".0_*xX-"
	// blankSigns are blanks only in a grid that has few others, as are the words of nullWords.
	blankSigns  = "?#@~$%^○◻▢■⬜⬛"
	pencilMarks = "a pencil-mark grid, with several digits in a cell: give the clues alone"
	// maxTypos is how many cells may be dropped, added or mistyped in what is still taken for a puzzle.
	maxTypos = 3
)

var (
	// formattedDigit is a digit as a float, or in bold.
	formattedDigit = regexp.MustCompile(`^(\d)(?:[.,]0*)?(?:[eE]\+?0+)?$|^(?:\*\*|__|<\w+>)([\d.])(?:\*\*|__|</\w+>)$`)
	nullWords      = []string{"none", "null", "nil", "nan", "na", "nothing", "undefined", "-1", "&nbsp;"}
)

func isClue(r rune) bool  { return '1' <= r && r <= '9' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isBlank(r rune) bool { return strings.ContainsRune(blanks, r) }
func isMark(r rune) bool  { return isDigit(r) || strings.ContainsRune(blanks+blankSigns, r) }

func isClueCell(cell string) bool  { return len(cell) == 1 && isClue(rune(cell[0])) }
func isBlankCell(cell string) bool { return cell == "" || len(cell) == 1 && isBlank(rune(cell[0])) }

// isBlankSign reports whether a cell holds a sign or a word that some grids have for a blank.
func isBlankSign(cell string) bool {
	if utf8.RuneCountInString(cell) == 1 {
		return strings.Contains(blankSigns, cell)
	}
	return slices.Contains(nullWords, strings.ToLower(cell))
}

// isFilled reports whether a cell holds a digit, or something that says it is blank.
func isFilled(cell string) bool {
	return cell != "" && (isClueCell(cell) || isBlankCell(cell) || isBlankSign(cell))
}

func isFilledOrEmpty(cell string) bool { return cell == "" || isFilled(cell) }

// isCandidates reports whether a cell lists several digits in rising order.
func isCandidates(cell string) bool {
	return len(cell) > 1 && len(cell) <= 9 && all(cell, isClue) && slices.IsSorted([]byte(cell))
}

// plainDigit takes the formatting off a digit.
func plainDigit(cell string) string {
	if len(cell) > 1 && strings.ContainsAny(cell, ".,+*_<") && !strings.Contains(cell, "..") {
		return formattedDigit.ReplaceAllString(cell, "$1$2")
	}
	return cell
}

// chars makes a cell of each character.
func chars(words ...string) []string { return strings.Split(strings.Join(words, ""), "") }

func count[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

func all(text string, match func(rune) bool) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !match(r) })
}

func equals(cell string) func(string) bool { return func(other string) bool { return other == cell } }

func isGridSize(cells int) bool { return cells == 81 || cells == 36 }
func isRowWidth(cells int) bool { return cells == 9 || cells == 6 }

// isNear reports whether a number of cells is the wanted one but for a few typos.
func isNear(cells, want int) bool { return max(cells-want, want-cells) <= maxTypos }

func shapeOfCells(cells int) puzzles.Shape {
	if cells == puzzles.Shape6.Cells() {
		return puzzles.Shape6
	}
	return puzzles.Shape9
}

// unknownMarks lists the different things among cells that are neither digits nor blanks.
func unknownMarks(cells []string) []string {
	found := slices.DeleteFunc(slices.Clone(cells), isFilledOrEmpty)
	slices.Sort(found)
	return slices.Compact(found)
}

// span returns the bounds of the filled cells.
func span(cells []string) (from, to int) {
	to = len(cells)
	for to > 0 && !isFilled(cells[to-1]) {
		to--
	}
	return max(0, slices.IndexFunc(cells, isFilled)), to
}

// parseCells reads a whole grid. It is given the line of each row, or one line for all.
func parseCells(cells []string, lines ...int) (puzzles.Grid, error) {
	shape, text := shapeOfCells(len(cells)), strings.Join(cells, "")
	if grid, ok := parseBare([]byte(text)); ok && len(text) == len(cells) && !slices.Contains(cells, "") {
		return grid, nil
	}
	if err := checkCells(cells, text, lines[0], shape); err != nil {
		return puzzles.Grid{}, err
	}
	grid, blankSign := puzzles.NewGrid(shape), blankSignOf(cells)
	for i, cell := range cells {
		switch line := lines[min(i/shape.Size(), len(lines)-1)]; {
		case isBlankCell(cell), cell == blankSign:
		case isCandidates(cell):
			return puzzles.Grid{}, badPuzzle(line,
				"several digits at %s, as in a pencil-mark grid: give the clues alone", shape.CellName(i))
		case !isClueCell(cell):
			reason := fmt.Sprintf("%s at %s is neither a digit nor a blank", quote(cell), shape.CellName(i))
			return puzzles.Grid{}, markSlip(UnknownMark, line, quote(cell), shape.Cell(i), reason)
		case int(cell[0]-'0') > shape.Size():
			reason := fmt.Sprintf("%s in a %v, at %s", cell, shape, shape.CellName(i))
			return puzzles.Grid{}, markSlip(DigitTooHigh, line, cell, shape.Cell(i), reason)
		default:
			grid.Set(i, int(cell[0]-'0'))
		}
	}
	return grid, nil
}

// checkCells finds the faults that lie in no single cell.
func checkCells(cells []string, text string, line int, shape puzzles.Shape) error {
	n, whole, zeros := len(cells), isGridSize(len(cells)), count(cells, equals("0"))
	switch {
	case n == 9*81, count(cells, isCandidates) > 2:
		return badPuzzle(line, pencilMarks)
	case isRounded(text):
		return badPuzzle(line, roundedPuzzle, "15 digits and zeros")
	case !whole && n > 60 && n < 81 && cells[0] != "0" && zeros > 0 && all(text, isDigit):
		return miscounted(cells, countSlip(WrongCellCount, line,
			"%d cells, want 81, 36 or 16; a spreadsheet drops leading zeros unless the column is text", n))
	case !whole:
		return miscounted(cells, countSlip(WrongCellCount, line, "%d cells, want 81, 36 or 16", n))
	case isCountedFromZero(cells, shape):
		return badPuzzle(line,
			"the digits run from 0 to %d, it seems: add 1 to each, or use one mark for all blanks", shape.Size()-1)
	default:
		return nil
	}
}

// isCountedFromZero reports whether a grid has a few zeros among other blanks, and lacks its highest digit.
func isCountedFromZero(cells []string, shape puzzles.Shape) bool {
	zeros := count(cells, equals("0"))
	otherBlanks := len(cells) - zeros - count(cells, isClueCell)
	hasHighest := strings.ContainsAny(strings.Join(cells, ""), "6789"[shape.Size()-6:])
	return zeros > 0 && zeros < shape.Size() && otherBlanks > len(cells)/3 && !hasHighest
}

// blankSignOf returns the sign or word that is the grid's blank, or "".
func blankSignOf(cells []string) string {
	i := slices.IndexFunc(cells, isBlankSign)
	if i >= 0 && count(cells, equals(cells[i])) > max(1, count(cells, isBlankCell)) {
		return cells[i]
	}
	return ""
}

// miscounted is the error for a wrong number of cells, which it keeps if nothing else is wrong.
func miscounted(cells []string, bad *PuzzleError) error {
	if !isNear(len(cells), 81) && !isNear(len(cells), 36) {
		return bad
	}
	marks, blankSign := make([]byte, len(cells)), blankSignOf(cells)
	for i, cell := range cells {
		switch {
		case isClueCell(cell):
			marks[i] = cell[0]
		case isBlankCell(cell), cell == blankSign:
			marks[i] = '.'
		default:
			return bad
		}
	}
	bad.Cells = string(marks)
	return bad
}
