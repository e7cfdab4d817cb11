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

	"0202": puzzles.NakedQuad, "0212": puzzles.HiddenQuad, "0302": puzzles.Jellyfish, "0803": puzzles.WWing,
	"0310": puzzles.FinnedXWing, "0320": puzzles.FinnedXWing,
	"0311": puzzles.FinnedSwordfish, "0321": puzzles.FinnedSwordfish,
	"0400": puzzles.Skyscraper, "0401": puzzles.TwoStringKite, "0402": puzzles.EmptyRectangle,
	"0701": puzzles.XChain, "0702": puzzles.XYChain, "0707": puzzles.AIC, "0708": puzzles.AIC, "0901": puzzles.ALSXZ,
}

// hodokuCandidates reads triples of digit, row and column.
func hodokuCandidates(field string) (candidates []logic.Candidate) {
	for word := range strings.FieldsSeq(field) {
		candidates = append(candidates, logic.Candidate{
			Digit: int(word[0] - '0'), Cell: int(word[1]-'1')*9 + int(word[2]-'1'),
		})
	}
	return candidates
}

func sameMembers[T comparable](a, b []T) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(item T) bool { return !slices.Contains(b, item) })
}

func TestFindsWhatHoDoKuExpects(t *testing.T) {
	cases, total := map[puzzles.Technique]int{}, 0
	for _, line := range puzzletest.Lines(t, "hodoku-reglib.txt") {
		fields := strings.Split(line, ":")
		if len(fields) < 7 || fields[0] != "" {
			continue
		}
		code, _, _ := strings.Cut(fields[1], "-")
		technique := hodokuTechniques[code]
		if technique == "" {
			continue
		}
		cases[technique]++
		total++
		var digits []int
		for _, digit := range fields[2] {
			digits = append(digits, int(digit-'0'))
		}
		g := puzzletest.Grid(t, strings.ReplaceAll(fields[3], "+", ""))
		eliminations := hodokuCandidates(fields[5])
		found := logic.Instances(g, []logic.Step{{Eliminations: hodokuCandidates(fields[4])}}, technique)
		if puzzles.Extended.LevelOf(technique) == puzzles.Diabolical { // ours may be other chains to the same end
			for _, c := range eliminations {
				assert.True(t, slices.ContainsFunc(found, func(s logic.Step) bool {
					return slices.Contains(s.Eliminations, c)
				}), line)
			}
			continue
		}
		assert.True(t, slices.ContainsFunc(found, func(s logic.Step) bool {
			return sameMembers(s.Digits, digits) && sameMembers(s.Eliminations, eliminations) &&
				sameMembers(s.Placements, hodokuCandidates(fields[6]))
		}), line)
	}
	t.Log(cases)
	assert.Equal(t, 583, total)
}
