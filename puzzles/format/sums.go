package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridpress/gridpress/internal/base/dates"
)

// Setters list cages below a grid in forms of their own, such as "15 3 4 12" or "A 15". One such line could as well
// be a row of the next grid. So the lines are only noted, and count against the puzzle above if no grid takes them.

var (
	cageWord   = regexp.MustCompile(`(?i)\b(sum|total|cage|cell)s?\b`)
	notInCages = regexp.MustCompile(`\pL\pL|\d{3}|[.*_]|\d:\d\d\b`)
)

// sumLines is a run of lines that have only small numbers, letters and signs.
type sumLines struct {
	first, last int
	text        string
	// sums counts the numbers that are too high for a cell. A grid with a slip of the finger has one.
	sums int
	// isWhole is set by a line that adds up to a full grid.
	isWhole bool
}

func (s sumLines) couldBeCages() bool { return s.sums > 1 && (s.last > s.first || s.isWhole) }

// noteSums begins or extends a run, if the line is of that kind.
func (t *textReader) noteSums(line string) {
	bare := line
	if strings.ContainsFunc(line, isLetter) {
		bare = cageWord.ReplaceAllString(line, " ")
	}
	if notInCages.MatchString(bare) {
		return
	}
	numbers := strings.FieldsFunc(bare, func(r rune) bool { return !isDigit(r) })
	if len(numbers) == 0 || len(numbers) == 1 && !strings.ContainsFunc(bare, isLetter) || dates.Find(line) != "" {
		return
	}
	if n := len(t.sums); n == 0 || t.sums[n-1].last != t.line-1 {
		t.sums = slices.DeleteFunc(t.sums, func(s sumLines) bool { return !s.couldBeCages() })
		if len(t.sums) == 2*lookahead { // more than can lie among waiting rows
			return
		}
		t.sums = append(t.sums, sumLines{first: t.line, text: quote(strings.TrimSpace(line))})
	}
	run, total := &t.sums[len(t.sums)-1], 0
	for _, number := range numbers {
		value, _ := strconv.Atoi(number) // one or two digits
		total += value
		if value > 9 {
			run.sums++
		}
	}
	run.last = t.line
	run.isWhole = run.isWhole || len(numbers) > 9 && (total == 9*45 || total == 6*21)
}

// settleSums gives the held puzzle the runs that begin up to a line, but for those that the next puzzle is made of.
func (t *textReader) settleSums(upTo int, next *candidate) {
	for len(t.sums) > 0 && t.sums[0].first <= upTo {
		run := t.sums[0]
		t.sums = t.sums[1:]
		isInNext := next != nil && next.err == nil && run.last >= next.Line
		if run.couldBeCages() && !isInNext && run.first > t.held.lastLine && t.held.isWaiting() {
			t.held.suspects.add(suspect{line: run.first, what: "numbers, as for a killer's cages, from " + run.text})
		}
	}
}
