package format

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// A spreadsheet takes a grid of digits for a number, and keeps only the first 15 to 17 of them. It then writes
// either "7.0005E+80", or those digits and zeros.

const (
	roundedPuzzle = "a spreadsheet has rounded this puzzle to %s: make the column text and enter it again"
	roundedTail   = "0000000000000000000"
)

var (
	roundedNumber = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE]\+?[2-8]\d$`)
	// roundedWord is either form within a line.
	roundedWord = regexp.MustCompile(`\b(?:\d(?:[.,]\d+)?[eE]\+?[2-8]\d|\d{1,64}` + roundedTail + `0*)\b`)
)

// isRounded tells rounded digits from a few clues typed as a trial, which have no gap, or repeat a digit at once.
func isRounded(text string) bool {
	kept := strings.Trim(text, "0")
	if !strings.HasSuffix(text, roundedTail) || kept == "" || len(kept) > 17 || !all(kept, isDigit) {
		return false
	}
	if !strings.Contains(kept, "0") {
		return len(kept) >= 14 // the start of a solution
	}
	return kept[0] != kept[len(kept)-1] || len(kept) > 10
}

// cutRounded takes the rounded numbers out of a line.
func cutRounded(line string) (numbers []string, rest string) {
	if !strings.ContainsAny(line, "eE") && !strings.Contains(line, roundedTail) {
		return nil, line
	}
	var kept strings.Builder
	done := 0
	for _, at := range roundedWord.FindAllStringIndex(line, -1) {
		number := line[at[0]:at[1]]
		standsAlone := isFieldBorder(line, at[0]-1) && isFieldBorder(line, at[1])
		if standsAlone && (roundedNumber.MatchString(number) || len(number) > maxPartCells && isRounded(number)) {
			kept.WriteString(line[done:at[0]])
			numbers, done = append(numbers, number), at[1]
		}
	}
	return numbers, kept.String() + line[done:]
}

func isFieldBorder(line string, at int) bool {
	return at < 0 || at >= len(line) || strings.IndexByte(" \t,;|\"'", line[at]) >= 0
}

// isRoundedSolution reports whether a number's digits could begin the solution of a puzzle.
func isRoundedSolution(number string, puzzle puzzles.Grid) bool {
	mantissa, _, _ := strings.Cut(strings.ToUpper(number), "E")
	kept := strings.TrimRight(strings.NewReplacer(".", "", ",", "").Replace(mantissa), "0")
	if puzzle.Shape() == 0 || len(kept) < 3 {
		return false
	}
	certain := kept[:min(len(kept)-1, 14)] // the last digit may have been rounded up
	for cell, digit := range certain {
		if clue := puzzle.At(cell); digit == '0' || clue != 0 && clue != int(digit-'0') {
			return false
		}
	}
	return true
}

// refuseRounded reports each rounded puzzle of a line. whole are the puzzles that stand beside them.
func (t *textReader) refuseRounded(numbers []string, whole []Entry) {
	solved := make([]puzzles.Grid, len(whole))
	for i, entry := range whole {
		solved[i] = entry.Grid
	}
	for i, number := range numbers {
		isSolution := slices.ContainsFunc(solved, func(g puzzles.Grid) bool { return isRoundedSolution(number, g) })
		isSolution = isSolution || i > 0 && isRoundedSolution(number, puzzles.NewGrid(puzzles.Shape9))
		isID := len(whole) > 0 && roundedNumber.MatchString(number) && !strings.ContainsAny(number, ".,+") // "5e34"
		switch {
		case isSolution, isID:
		case roundedNumber.MatchString(number):
			t.refuse(t.line, roundedPuzzle, quote(number))
		default:
			t.refuse(t.line, roundedPuzzle, "15 digits and zeros")
		}
	}
}
