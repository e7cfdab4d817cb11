package generate

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

// firstDig is the plain method, which throws away each grid whose first dig misses.
func firstDig(t *testing.T, r puzzles.Recipe) puzzles.Grid {
	s := searchFor(t, r, newJudge)
	for {
		s.newGrid()
		s.useGroups(s.recipe.Symmetry)
		if d := s.takeOut(draft{s.everyCell, s.shape.Cells(), s.base}, bitboard.Set{}); s.meets(d) {
			return s.digits.grid(s.blank, d.clues)
		}
	}
}

type variety struct {
	meanClues, clueSpread float64
	patterns              map[string]bool
	techniques            map[puzzles.Technique]float64 // the share of puzzles that use each
	cells                 [maxCells]float64             // the share of puzzles with a clue in each
}

func varietyOf(t *testing.T, count int, next func(seed uint64) puzzles.Grid) variety {
	v := variety{patterns: map[string]bool{}, techniques: map[puzzles.Technique]float64{}}
	share, squares := 1/float64(count), 0.0
	for seed := range uint64(count) {
		g := next(seed)
		clues := float64(g.Clues())
		v.meanClues, squares = v.meanClues+share*clues, squares+share*clues*clues
		v.patterns[strings.Map(func(r rune) rune { return min(r, '1') }, g.String())] = true
		for technique := range puzzletest.Verified(t, g).Techniques() {
			v.techniques[technique] += share
		}
		for cell := range maxCells {
			v.cells[cell] += share * float64(min(g.At(cell), 1))
		}
	}
	v.clueSpread = math.Sqrt(squares - v.meanClues*v.meanClues)
	return v
}

// The bounds are about four standard errors of a difference between two such samples.
func TestDiggingAgainKeepsTheVarietyOfFreshGrids(t *testing.T) {
	const count = 700
	for _, level := range []puzzles.Level{puzzles.Medium, puzzles.Hard, puzzles.Expert} {
		want := varietyOf(t, count, func(seed uint64) puzzles.Grid {
			return firstDig(t, puzzles.Recipe{Level: level, Seed: seed + count})
		})
		got := varietyOf(t, count, func(seed uint64) puzzles.Grid {
			p, _ := verified(t, puzzles.Recipe{Level: level, Seed: seed})
			return p.Givens
		})
		t.Logf("%s: %.2f ± %.2f clues, against %.2f ± %.2f",
			level, got.meanClues, got.clueSpread, want.meanClues, want.clueSpread)
		assert.Len(t, got.patterns, count, level)
		assert.InDelta(t, want.meanClues, got.meanClues, 0.4, level)
		assert.InDelta(t, want.clueSpread, got.clueSpread, 0.3, level)
		assert.InDeltaMapValues(t, want.techniques, got.techniques, 0.1, level)
		assert.InDeltaSlice(t, want.cells[:], got.cells[:], 0.1, level)
	}
}
