package logic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
)

var hodokuTechniques = map[string]puzzles.Technique{
	"0000": puzzles.LastFreeCell, "0002": puzzles.HiddenSingle, "0003": puzzles.NakedSingle,
	"0100": puzzles.Pointing, "0101": puzzles.Claiming, "0200": puzzles.NakedPair, "0201": puzzles.NakedTriple,
	"0210": puzzles.HiddenPair, "0211": puzzles.HiddenTriple, "0300": puzzles.XWing, "0301": puzzles.Swordfish,
	"0800": puzzles.XYWing, "0801": puzzles.XYZWing,
}

// hodokuCandidates reads triples of digit, row and column.
func hodokuCandidates(field string) (candidates []logic.Candidate) {
	for word := range strings.FieldsSeq(field) {
		candidates = append(candidates, logic.Candidate{Digit: int(word[0] - '0'), Cell: int(word[1]-'1')*9 + int(word[2]-'1')})
	}
	return candidates
}

func sameMembers[T comparable](a, b []T) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(item T) bool { return !slices.Contains(b, item) })
}

func TestFindsWhatHoDoKuExpects(t *testing.T) {
	cases := 0
	for _, line := range puzzletest.Lines(t, "hodoku-reglib.txt") {
		fields := strings.Split(line, ":")
		if len(fields) < 7 || fields[0] != "" || hodokuTechniques[fields[1]] == "" {
			continue
		}
		cases++
		var digits []int
		for _, digit := range fields[2] {
			digits = append(digits, int(digit-'0'))
		}
		g := puzzletest.Grid(t, strings.ReplaceAll(fields[3], "+", ""))
		found := logic.Instances(g, []logic.Step{{Eliminations: hodokuCandidates(fields[4])}}, hodokuTechniques[fields[1]])
		assert.True(t, slices.ContainsFunc(found, func(s logic.Step) bool {
			return sameMembers(s.Digits, digits) &&
				sameMembers(s.Eliminations, hodokuCandidates(fields[5])) && sameMembers(s.Placements, hodokuCandidates(fields[6]))
		}), line)
	}
	assert.Equal(t, 335, cases)
}
