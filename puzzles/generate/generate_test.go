package generate

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/verify"
)

const heart = ".xx...xx." + "x..x.x..x" + "x...x...x" + "x.......x" + "x..x.x..x" + ".x..x..x." + "..x...x.." +
	"...x.x..." + "....x...."

var addGolden = flag.Bool("add-golden", false, "append the puzzles of new recipes to testdata/golden.txt")

// everyOption has a recipe for each level of each ladder, and for each option.
func everyOption() (recipes []puzzles.Recipe) {
	for _, ladder := range []puzzles.Ladder{puzzles.Classic, puzzles.Tiers} {
		for _, level := range ladder.Levels() {
			recipes = append(recipes, puzzles.Recipe{Ladder: ladder, Level: level})
			if level != puzzles.Hard {
				recipes = append(recipes, puzzles.Recipe{Ladder: ladder, Level: level, Shape: puzzles.Shape6})
			}
		}
	}
	for _, shape := range puzzletest.Shapes() {
		for _, symmetry := range []puzzles.Symmetry{
			puzzles.Rotate90, puzzles.Mirror, puzzles.Diagonal, puzzles.BothMirrors, puzzles.NoSymmetry,
		} {
			recipes = append(recipes, puzzles.Recipe{Shape: shape, Level: puzzles.Easy, Symmetry: symmetry})
		}
		recipes = append(recipes,
			puzzles.Recipe{Shape: shape, Level: puzzles.Medium, RelaxSymmetry: true},
			puzzles.Recipe{Shape: shape, Level: puzzles.Easy, Method: puzzles.Build},
			puzzles.Recipe{Shape: shape, Level: puzzles.Expert, Require: puzzles.XWing},
		)
	}
	for _, r := range []puzzles.Recipe{
		{Level: puzzles.Master}, {Level: puzzles.Diabolical}, {Level: puzzles.Extreme},
		{Level: puzzles.Master, Shape: puzzles.Shape6}, {Level: puzzles.Master, Method: puzzles.Build},
		{Level: puzzles.Diabolical, Pattern: heart},
		{Level: puzzles.Master, Require: puzzles.WWing}, {Level: puzzles.Diabolical, Require: puzzles.XChain},
		{Level: puzzles.Diabolical, MinRating: 7, MaxRating: 7.2}, {Level: puzzles.Easy, MinRating: 1.5},
	} {
		r.Ladder = puzzles.Extended
		recipes = append(recipes, r)
	}
	return append(recipes,
		puzzles.Recipe{Level: puzzles.Medium, Method: puzzles.Build, RelaxSymmetry: true},
		puzzles.Recipe{Level: puzzles.Expert, Require: puzzles.Swordfish},
		puzzles.Recipe{Level: puzzles.Easy, MaxClues: 24},
		puzzles.Recipe{Level: puzzles.Easy, Tidy: true},
		puzzles.Recipe{Level: puzzles.Hard, Tidy: true},
		puzzles.Recipe{Level: puzzles.Medium, Style: puzzles.BreakIn},
		puzzles.Recipe{Level: puzzles.Expert, Style: puzzles.BreakIn},
		puzzles.Recipe{Level: puzzles.Hard, MinClues: 32, MaxClues: 32},
		puzzles.Recipe{Level: puzzles.Gentle, MinClues: 80},
		puzzles.Recipe{Level: puzzles.Gentle, Pattern: heart},
		puzzles.Recipe{Level: puzzles.Expert, Pattern: heart, Require: puzzles.XYWing},
		puzzles.Recipe{Level: puzzles.Easy, Pattern: "..xx.." + ".x..x." + "x....x" + "x....x" + ".x..x." + "..xx.."},
	)
}

func verified(t testing.TB, r puzzles.Recipe) (Result, verify.Puzzle) {
	p, err := Generate(t.Context(), r)
	require.NoError(t, err, "%+v", r)
	v, err := verify.Verify(verify.Claim{
		Givens: p.Givens.String(), Rules: p.Givens.RulesText(), Solution: p.Solution.String(), Recipe: &r,
	})
	require.NoError(t, err, "%+v", r)
	return p, v
}

func searchFor(t *testing.T, r puzzles.Recipe, judgeFor func(puzzles.Recipe) judge) *search {
	r, err := r.Normalize()
	require.NoError(t, err)
	return newSearch(r, judgeFor)
}

// A line of the golden file is a promise. If one changes, the change needs a new
// generator version; the flag only ever adds lines.
func TestRecipesGiveTheirGoldenPuzzles(t *testing.T) {
	const path = "testdata/golden.txt"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	golden := string(text)
	latest, err := puzzles.Recipe{Level: puzzles.Easy}.Normalize()
	require.NoError(t, err)

	var made []string
	for _, r := range everyOption() {
		for r.Version = 1; r.Version <= latest.Version; r.Version++ {
			for _, r.Seed = range []uint64{172560, 1<<64 - 1} {
				p, _ := verified(t, r)
				fields := fmt.Sprintln(r.Seed, p.Recipe.Version, p.Recipe.Shape, p.Recipe.Ladder, r.Level,
					p.Recipe.Symmetry, r.RelaxSymmetry, p.Recipe.Method, p.Recipe.MinClues, r.MaxClues,
					r.Pattern, r.Require)
				key := strings.Join(strings.Fields(fields), " ")
				if r.MinRating+r.MaxRating > 0 {
					key += fmt.Sprintf(" rated %v-%v", r.MinRating, r.MaxRating)
				}
				if r.Tidy || r.Style != "" {
					key += fmt.Sprintf(" tidy %v style %q", r.Tidy, r.Style)
				}
				key += " = "
				line := key + p.Givens.String() + "\n"
				if *addGolden && !strings.Contains(golden, key) {
					golden += line
					require.NoError(t, os.WriteFile(path, []byte(golden), 0o644))
				}
				made = append(made, line)
			}
		}
	}
	assert.ElementsMatch(t, slices.Collect(strings.Lines(golden)), made,
		"list A is the file, and list B what the recipes give")
	assert.GreaterOrEqual(t, len(made), 80, "a released recipe was dropped from both")
}

func TestAVersionWithoutAGeneratorIsRefused(t *testing.T) {
	all := generators
	t.Cleanup(func() { generators = all })
	generators = nil
	_, err := Generate(t.Context(), puzzles.Recipe{Version: 1, Level: puzzles.Easy})
	assert.Equal(t, &puzzles.RecipeError{Field: "version", Reason: "there is no generator of version 1"}, err)
}

func TestReplayLeadsToTheGivens(t *testing.T) {
	for _, r := range everyOption() {
		want, _ := verified(t, r)
		p, moves, err := Replay(t.Context(), r)
		require.NoError(t, err)
		require.Equal(t, want, p)
		require.Equal(t, p.Givens, replayed(t, p, moves), "%+v", r)
	}
}

func replayed(t *testing.T, p Result, moves []Move) puzzles.Grid {
	g := p.Solution
	for _, move := range moves {
		for _, cell := range move.Cells {
			require.Equal(t, move.Kind == Added, g.At(cell) == 0, "%+v", p.Recipe)
			if move.Kind == Removed {
				g.Set(cell, 0)
			} else {
				g.Set(cell, p.Solution.At(cell))
			}
		}
	}
	return g
}

func TestPutBackCountsOnlyRemovalsThatWentTooFar(t *testing.T) {
	dugAgain := false
	for seed := range uint64(10) {
		p, moves, err := Replay(t.Context(), puzzles.Recipe{Seed: seed, Level: puzzles.Medium})
		require.NoError(t, err)
		kinds := map[MoveKind]int{}
		for _, move := range moves {
			kinds[move.Kind]++
		}
		// The moves leave out the digs that were thrown away, and the counts do not.
		assert.GreaterOrEqual(t, p.Work.PutBack, kinds[Kept])
		assert.GreaterOrEqual(t, p.Work.Removals-p.Work.PutBack, kinds[Removed])
		dugAgain = dugAgain || kinds[Added] > 0
	}
	assert.True(t, dugAgain)
}

func TestHopelessRequestsSayWhatToLoosen(t *testing.T) {
	for advice, r := range map[string]puzzles.Recipe{
		"lower min_clues from 80":       {Level: puzzles.Expert, MinClues: 80},
		"raise max_clues from 17":       {Level: puzzles.Expert, MaxClues: 17},
		"loosen the rotate180 symmetry": {Level: puzzles.Hard, Shape: puzzles.Shape6},
		"do not require swordfish":      {Level: puzzles.Evil, Ladder: puzzles.Tiers, Require: puzzles.Swordfish},
		"take clues out of the pattern": {Level: puzzles.Hard, Pattern: puzzles.Pattern("." + strings.Repeat("x", 80))},
		"add clues to the pattern": {
			Level: puzzles.Easy, Pattern: puzzles.Pattern(strings.Repeat("x", 9) + strings.Repeat("x........", 8)),
		},
	} {
		s := searchFor(t, r, newJudge)
		s.budget /= 100
		_, err := s.run(t.Context())
		require.ErrorIs(t, err, ErrExhausted)
		assert.ErrorContains(t, err, advice)
	}
}

func TestAdviceLeavesOutWhatWouldNotHelp(t *testing.T) {
	for useless, r := range map[string]puzzles.Recipe{
		"symmetry":  {Level: puzzles.Expert, MinClues: 80},
		"method":    {Level: puzzles.Hard, MinClues: 70, Method: puzzles.Build},
		"min_clues": {Level: puzzles.Gentle, Shape: puzzles.Shape6, MinClues: 8, MaxClues: 8},
		"take clues out": {
			Level: puzzles.Hard, Pattern: "..xx.." + ".x..x." + "x....x" + "x....x" + ".x..x." + "..xx..",
		},
	} {
		s := searchFor(t, r, newJudge)
		s.budget /= 100
		_, err := s.run(t.Context())
		require.ErrorIs(t, err, ErrExhausted, useless)
		assert.NotContains(t, err.Error(), useless)
	}
}

// A search is a row of independent tries, so one whose mean takes a twentieth of
// its budget fails for one seed in 500 million.
func TestBuildsOfRareLevelsHaveRoomInTheirBudget(t *testing.T) {
	spent, allowed := 0, 0
	for seed := range uint64(12) {
		s := searchFor(t, puzzles.Recipe{Seed: seed + 100, Level: puzzles.Hard, Method: puzzles.Build}, newJudge)
		_, err := s.run(t.Context())
		require.NoError(t, err)
		spent, allowed = spent+s.verdicts, allowed+s.budget
	}
	assert.Less(t, spent, allowed/20)
}

// This seed needs more tries than a symmetric mini gets.
func TestAHardMiniTurnsUpOnceTheSymmetryIsLoosened(t *testing.T) {
	verified(t, puzzles.Recipe{Seed: 10, Shape: puzzles.Shape6, Level: puzzles.Hard, Symmetry: puzzles.NoSymmetry})
}

func TestAnExactCountIsRefusedOrMet(t *testing.T) {
	for shape, from := range map[puzzles.Shape]int{puzzles.Shape6: 20, puzzles.Shape9: 44} {
		for _, symmetry := range []puzzles.Symmetry{
			puzzles.Rotate180, puzzles.Rotate90, puzzles.Mirror, puzzles.Diagonal, puzzles.NoSymmetry,
		} {
			for clues := from; clues < from+4; clues++ {
				r := puzzles.Recipe{
					Shape: shape, Level: puzzles.Gentle, Symmetry: symmetry, MinClues: clues, MaxClues: clues,
				}
				_, refusal := r.Normalize()
				r.RelaxSymmetry = refusal != nil
				p, _ := verified(t, r)
				assert.Equal(t, refusal == nil, symmetry.Holds(p.Givens), "%+v", r)
			}
		}
	}
}

func TestCancellingEndsASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Generate(ctx, puzzles.Recipe{Level: puzzles.Easy})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestLevelsOfOneSeedShareNoSolution(t *testing.T) {
	var solutions []puzzles.Grid
	for _, level := range puzzles.Classic.Levels() {
		p, _ := verified(t, puzzles.Recipe{Level: level, Seed: 7})
		assert.False(t, slices.Contains(solutions, p.Solution))
		solutions = append(solutions, p.Solution)
	}
}

// The published shares are of 3,000 puzzles too, so both sides are off by up to a point.
func TestStrippedPuzzlesMatchThePublishedShares(t *testing.T) {
	const count = 3000
	levels, clues := map[puzzles.Level]float64{}, 0
	for seed := range uint64(count) {
		g, err := Strip(puzzles.Recipe{Seed: seed})
		require.NoError(t, err)
		p, err := verify.Verify(verify.Claim{Givens: g.String(), Ladder: puzzles.Tiers})
		require.NoError(t, err)
		levels[p.Level()] += 100.0 / count
		clues += g.Clues()
	}
	assert.InDeltaMapValues(t, map[puzzles.Level]float64{
		"easy": 67.6, "medium": 7.5, "hard": 3.4, "expert": 4.3, "evil": 17.3,
	}, levels, 2)
	assert.InDelta(t, 27.5, float64(clues)/count, 0.3)
}

func BenchmarkGenerate(b *testing.B) {
	for _, level := range puzzles.Classic.Levels() {
		b.Run(string(level), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				verified(b, puzzles.Recipe{Level: level, Seed: seed})
			}
		})
	}
}
