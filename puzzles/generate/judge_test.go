package generate

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func split(g puzzles.Grid) (d digits, clues bitboard.Set) {
	for cell := range g.Shape().Cells() {
		d[cell] = uint8(g.At(cell))
		if d[cell] != 0 {
			clues = clues.Or(bitboard.Cell(cell))
		}
	}
	return d, clues
}

// requireJudgesAgree holds the fast judge to the plain one at every level: in the
// verdict, in each candidate left, and, given a solution, in grading.
func requireJudgesAgree(t *testing.T, g, solution puzzles.Grid, withTrial bool) {
	d, clues := split(g)
	full, _ := split(solution)
	for _, ladder := range puzzletest.Ladders() {
		for _, level := range ladder.Levels() {
			// The advanced judge looks no further once it has counted two solutions, so only its digs are compared.
			if level == puzzles.Evil && !withTrial || ladder == puzzles.Extended {
				continue
			}
			r := puzzles.Recipe{Shape: puzzles.Shape9, Ladder: ladder, Level: level}
			fast, plain := newJudge(r), newPlainJudge(r)
			fast.use(&d, puzzles.NewGrid(puzzles.Shape9))
			plain.use(&d, puzzles.NewGrid(puzzles.Shape9))
			want := plain.examine(clues, 0)
			require.Equal(t, want, fast.examine(clues, 0), "%v at %s %s", g, ladder, level)
			for cell := 0; cell < maxCells && !want.broken; cell++ {
				if plain.candidates(cell) != fast.candidates(cell) {
					require.Fail(t, "candidates differ", "%v at %s %s, cell %d", g, ladder, level, cell)
				}
			}
			if solution == (puzzles.Grid{}) {
				continue
			}
			fast.use(&full, puzzles.NewGrid(puzzles.Shape9))
			plain.use(&full, puzzles.NewGrid(puzzles.Shape9))
			removed := layouts[puzzles.Shape9].everyCell.Without(clues)
			wantBand, wantOpen := plain.grade(clues, removed, 0)
			band, open := fast.grade(clues, removed, 0)
			require.True(t, band == wantBand && open == wantOpen, "%v at %s %s", g, ladder, level)
		}
	}
}

func TestTheFastJudgeServesEveryLadderThatItCan(t *testing.T) {
	for _, ladder := range puzzletest.Ladders() {
		for _, level := range ladder.Levels() {
			var want judge = &fastJudge{}
			if level.Advanced() {
				want = &advancedJudge{}
			}
			require.IsType(t, want, newJudge(puzzles.Recipe{
				Shape: puzzles.Shape9, Ladder: ladder, Level: level,
			}), "%s %s", ladder, level)
		}
	}
	require.IsType(t, &plainJudge{}, newJudge(puzzles.Recipe{Shape: puzzles.Shape9, Ladder: "without singles"}))
}

func TestFastJudgeAgreesOnTheCorpus(t *testing.T) {
	for _, row := range puzzletest.GradedCorpus(t) {
		if row.Givens.Shape() == puzzles.Shape9 {
			requireJudgesAgree(t, row.Givens, row.Solution, row.Solutions == 1)
		}
	}
}

func TestFastJudgeAgreesOnRandomPuzzles(t *testing.T) {
	rng := puzzletest.Random(5)
	for seed := range uint64(500) {
		g, err := Strip(puzzles.Recipe{Seed: seed, Symmetry: puzzles.NoSymmetry})
		require.NoError(t, err)
		solution, fewer := puzzletest.Verified(t, g).Solution(), puzzletest.Keep(rng, g, 72)
		requireJudgesAgree(t, g, solution, true)
		requireJudgesAgree(t, fewer, solution, seed%10 == 0)
		requireJudgesAgree(t, puzzletest.Miscopy(rng, g), puzzles.Grid{}, seed%10 == 0)
		requireJudgesAgree(t, puzzletest.Miscopy(rng, fewer), puzzles.Grid{}, false)
	}
}

func TestEitherJudgeGivesTheSamePuzzle(t *testing.T) {
	recipes := []puzzles.Recipe{
		{Level: puzzles.Medium, Method: puzzles.Build}, {Level: puzzles.Hard, RelaxSymmetry: true},
		{Level: puzzles.Hard, Pattern: heart},
	}
	for _, ladder := range puzzletest.Ladders() {
		for _, level := range ladder.Levels() {
			recipes = append(recipes, puzzles.Recipe{Ladder: ladder, Level: level})
		}
	}
	for _, r := range recipes {
		for r.Seed = range 3 {
			if r.Level == puzzles.Extreme && r.Seed > 0 {
				break // the plain judge takes seconds
			}
			fast, err := Generate(t.Context(), r)
			require.NoError(t, err)
			s := searchFor(t, r, newPlainJudge)
			plain, err := s.run(t.Context())
			require.NoError(t, err)
			require.Equal(t, plain, fast)
		}
	}
}

// Each verdict of a dig steers it, so a wrong one would change the work or the puzzle.
func TestTheHouseJudgeDigsAsThePlainOneDoes(t *testing.T) {
	for _, prefix := range strings.Fields("G6 E6 M6 X6 TX6 DG DE DM DH DX WE WM WH WX JG JE JM JH JX DM6 DX6 " +
		"JH6 JX6 DTE DTM DTH DTX JTH JTX DPA JPA KE KM KH KX KE6 KM6 KH6 KX6 KTE KTM KTH") {
		for seed := range *houseSeeds {
			r, err := puzzles.ParseCode(fmt.Sprint(prefix, "-", seed))
			require.NoError(t, err)
			require.IsType(t, &houseJudge{}, newJudge(r))
			fast, err := Generate(t.Context(), r)
			require.NoError(t, err)
			plain, err := searchFor(t, r, newPlainJudge).run(t.Context())
			require.NoError(t, err)
			require.Equal(t, plain, fast)
		}
	}
}

var houseSeeds = flag.Int("house-seeds", 8, "how many seeds of each variant's recipe both judges dig")

// forgetful names every cell as open, which is too many for a trap.
type forgetful struct {
	judge
	everyCell bitboard.Set
}

func (f forgetful) grade(clues, removed bitboard.Set, from int) (int, bitboard.Set) {
	band, _ := f.judge.grade(clues, removed, from)
	return band, f.everyCell
}

func TestTrapsChangeNoPuzzle(t *testing.T) {
	for _, shape := range puzzletest.Shapes() {
		for seed := range uint64(40) {
			r := puzzles.Recipe{Shape: shape, Level: puzzles.Expert, Seed: seed}
			s := searchFor(t, r, func(r puzzles.Recipe) judge {
				return forgetful{newJudge(r), layouts[shape].everyCell}
			})
			want, err := s.run(t.Context())
			require.NoError(t, err)
			got, _ := verified(t, r)
			require.Equal(t, want, got)
		}
	}
}

func TestEverySwapLeavesTwoSolutions(t *testing.T) {
	for _, shape := range puzzletest.Shapes() {
		for seed := range uint64(20) {
			s := searchFor(t, puzzles.Recipe{Shape: shape, Level: puzzles.Gentle, Seed: seed}, newJudge)
			require.True(t, s.newGrid())
			swaps := s.appendSwaps(nil, &s.digits)
			require.GreaterOrEqual(t, len(swaps), shape.Size()*(shape.Size()-1)/2)
			for _, swap := range swaps {
				clues := s.digits.grid(s.blank, s.everyCell.Without(swap))
				found, err := verify.CountSolutions(t.Context(), clues.String(), "")
				require.NoError(t, err)
				require.Equal(t, 2, found.Count, clues)
			}
		}
	}
}
