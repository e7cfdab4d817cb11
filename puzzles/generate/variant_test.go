package generate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

// everyVariant has a recipe for each kind, size and level, by way of its code.
func everyVariant(t testing.TB, seed int) (recipes []puzzles.Recipe) {
	prefixes := []string{"G4", "TE4", "KTE", "KTM", "JTH", "DTV", "ATX"}
	for _, level := range "GEMHX" {
		for _, kind := range []string{"D%c", "W%c", "J%c", "K%c", "R%c", "A%c", "D%c6", "J%c6", "K%c6"} {
			prefixes = append(prefixes, fmt.Sprintf(kind, level))
		}
	}
	for _, prefix := range prefixes {
		r, err := puzzles.ParseCode(fmt.Sprint(prefix, "-", seed))
		require.NoError(t, err)
		recipes = append(recipes, r)
	}
	return recipes
}

// As with golden.txt, a line is a promise. It holds a digest of the givens and the rules.
func TestVariantCodesGiveTheirGoldenPuzzles(t *testing.T) {
	const path = "testdata/golden_variants.txt"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	golden := string(text)
	var made []string
	recipes := slices.Concat(everyVariant(t, 7), everyVariant(t, 172560))
	for _, variant := range puzzles.Variants()[1:] {
		for _, level := range []puzzles.Level{puzzles.Master, puzzles.Diabolical} {
			recipes = append(recipes, puzzles.Recipe{Variant: variant, Ladder: puzzles.Extended, Level: level, Seed: 1})
		}
	}
	for _, r := range recipes {
		p, _ := verified(t, r)
		code, ok := r.Code()
		require.True(t, ok, "%+v", r)
		line := fmt.Sprintf("%s = %.8x\n", code, sha256.Sum256([]byte(p.Givens.String()+p.Givens.RulesText())))
		if *addGolden && !strings.Contains("\n"+golden, "\n"+code+" ") {
			golden += line
			require.NoError(t, os.WriteFile(path, []byte(golden), 0o644))
		}
		made = append(made, line)
	}
	assert.ElementsMatch(t, slices.Collect(strings.Lines(golden)), made,
		"list A is the file, and list B what the codes give")
}

func TestVariantsTakeTheOptionsOfADig(t *testing.T) {
	for _, r := range []puzzles.Recipe{
		{Variant: puzzles.VariantDiagonal, Level: puzzles.Medium, Symmetry: puzzles.Rotate90},
		{Variant: puzzles.VariantWindoku, Level: puzzles.Hard, Require: puzzles.HiddenWindow},
		{Variant: puzzles.VariantJigsaw, Level: puzzles.Hard, Require: puzzles.LawOfLeftovers, RelaxSymmetry: true},
		{Variant: puzzles.VariantKiller, Level: puzzles.Medium, Require: puzzles.CageDigit},
		{Variant: puzzles.VariantThermo, Level: puzzles.Medium, MaxClues: 14, Symmetry: puzzles.NoSymmetry},
	} {
		want, _ := verified(t, r)
		p, moves, err := Replay(t.Context(), r)
		require.NoError(t, err)
		require.Equal(t, want, p)
		assert.Equal(t, p.Givens, replayed(t, p, moves))
	}
}

func TestHarderKillersHaveFewerCages(t *testing.T) {
	before := 1000
	for _, level := range puzzles.Classic.Levels()[1:] {
		cages := 0
		for seed := range uint64(4) {
			p, _ := verified(t, puzzles.Recipe{Variant: puzzles.VariantKiller, Level: level, Seed: seed})
			cages += len(p.Givens.Rules().Cages)
		}
		assert.Less(t, cages, before, level)
		before = cages
	}
}

func TestJigsawLayoutsVary(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(60) {
		p, _ := verified(t, puzzles.Recipe{Variant: puzzles.VariantJigsaw, Level: puzzles.Easy, Seed: seed})
		seen[p.Givens.RulesText()] = true
	}
	assert.Len(t, seen, 60)
}

// This is why a recipe for a harder 4×4 is refused.
func TestEvery4x4IsGentle(t *testing.T) {
	for seed := range uint64(3000) {
		g, err := Strip(puzzles.Recipe{Shape: puzzles.Shape4, Seed: seed, Symmetry: puzzles.NoSymmetry})
		require.NoError(t, err)
		require.Equal(t, puzzles.Gentle, puzzletest.Verified(t, g).Level(), g)
	}
}

func TestAVariantSearchEnds(t *testing.T) {
	s := searchFor(t, puzzles.Recipe{Variant: puzzles.VariantDiagonal, Level: puzzles.Gentle, MinClues: 79}, newJudge)
	s.budget /= 100
	_, err := s.run(t.Context())
	require.ErrorIs(t, err, ErrExhausted)
	assert.ErrorContains(t, err, "lower min_clues from 79")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Generate(ctx, puzzles.Recipe{Variant: puzzles.VariantKiller, Level: puzzles.Hard})
	assert.ErrorIs(t, err, context.Canceled)
}

// BenchmarkVariant also reports the share of its budget that a search takes on average.
func BenchmarkVariant(b *testing.B) {
	for _, r := range everyVariant(b, 0) {
		code, _ := r.Code()
		b.Run(strings.TrimSuffix(code, "-0"), func(b *testing.B) {
			spent := 0.0
			for r.Seed = 0; b.Loop(); r.Seed++ {
				s := newSearch(r, newJudge)
				_, err := s.run(b.Context())
				require.NoError(b, err)
				spent += float64(s.verdicts) / float64(s.budget)
			}
			b.ReportMetric(100*spent/float64(b.N), "%budget")
		})
	}
}

func TestEveryKindHasAMakerWithAllItsParts(t *testing.T) {
	for _, variant := range puzzles.Variants()[1:] {
		m := variantMakers[variant]
		require.NotNil(t, m, "%s needs a row in variantMakers", variant)
		require.True(t, m.draw != nil && m.attempt != nil && m.needsRule != nil && m.budget != nil, variant)
		// Verifying it shows that the solver and the counter know the rule too.
		verified(t, puzzles.Recipe{Variant: variant, Level: puzzles.Easy})
	}
}

func TestAKindWithNoMakerIsRefused(t *testing.T) {
	maker := variantMakers[puzzles.VariantArrow]
	delete(variantMakers, puzzles.VariantArrow)
	t.Cleanup(func() { variantMakers[puzzles.VariantArrow] = maker })

	recipe := puzzles.Recipe{Variant: puzzles.VariantArrow, Level: puzzles.Easy}
	_, err := Generate(t.Context(), recipe)
	assert.ErrorContains(t, err, "no generator of arrow puzzles")
	_, err = Strip(recipe)
	assert.ErrorContains(t, err, "no generator of arrow puzzles")
}
