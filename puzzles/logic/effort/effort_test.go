package effort_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
)

// Stored efforts name their model, so a change to these values needs a new version.
func TestMinutesOfKnownPuzzlesUnderModel1(t *testing.T) {
	got := map[string]float64{}
	for _, code := range []string{"G-1", "E-1", "M-1", "H-1", "X-1", "TV-1", "G6-1", "E6-1"} {
		recipe, err := puzzles.ParseCode(code)
		require.NoError(t, err)
		p, err := generate.Generate(t.Context(), recipe)
		require.NoError(t, err)
		got[code] = effort.MinutesUnder(1, p.Givens, p.Solution)
	}
	require.Equal(t, map[string]float64{
		"G-1": 3.09, "E-1": 3.57, "M-1": 9.39, "H-1": 14.22, "X-1": 13.71, "TV-1": 13.17, "G6-1": 1.31, "E6-1": 1.89,
	}, got)
}

func TestADisguiseHardlyChangesTheEffortOfSingles(t *testing.T) {
	rng := puzzletest.Random(7)
	for seed := range uint64(200) {
		p, err := generate.Generate(t.Context(), puzzles.Recipe{Level: puzzles.Easy, Seed: seed})
		require.NoError(t, err)
		require.InEpsilon(t, effort.Minutes(p.Givens, p.Solution),
			puzzletest.Verified(t, puzzletest.Disguise(rng, p.Givens)).Effort(), 0.15)
	}
}

func TestEveryPuzzleOfTheCorpusHasAnEffort(t *testing.T) {
	for _, row := range puzzletest.GradedCorpus(t) {
		if row.Solutions == 1 {
			// Version 2 prices the long chains that version 1 took for guesses.
			for version, most := range map[int]float64{1: 90, 2: 180} {
				minutes := effort.MinutesUnder(version, row.Givens, row.Solution)
				require.True(t, minutes > 1 && minutes < most, "%v under version %d: %v", row.Givens, version, minutes)
			}
		}
	}
}

func BenchmarkMinutes(b *testing.B) {
	byLevel := map[puzzles.Level][]puzzletest.Graded{}
	for _, row := range puzzletest.GradedCorpus(b) {
		if row.Solutions == 1 && row.Givens.Shape() == puzzles.Shape9 {
			byLevel[row.Levels[puzzles.Classic]] = append(byLevel[row.Levels[puzzles.Classic]], row)
		}
	}
	for _, level := range append(puzzles.Classic.Levels(), puzzles.Beyond) {
		b.Run(string(level), func(b *testing.B) {
			rows := byLevel[level]
			for i := 0; b.Loop(); i++ {
				require.Positive(b, effort.Minutes(rows[i%len(rows)].Givens, rows[i%len(rows)].Solution))
			}
		})
	}
}

func TestEffortRisesWithAVariantsLevel(t *testing.T) {
	for _, variant := range puzzles.Variants()[1:] {
		below := 0.0
		for _, level := range []puzzles.Level{puzzles.Gentle, puzzles.Easy, puzzles.Medium, puzzles.Hard} {
			total := 0.0
			for seed := range uint64(12) {
				p, err := generate.Generate(t.Context(), puzzles.Recipe{Variant: variant, Level: level, Seed: seed})
				require.NoError(t, err)
				total += effort.Minutes(p.Givens, p.Solution)
			}
			require.Greater(t, total, below, "%s %s", level, variant)
			below = total
		}
	}
}

func TestLatestModelDiffersOnlyPastTheClassicLadder(t *testing.T) {
	below := 0.0
	for _, level := range puzzles.Extended.Levels() {
		total := 0.0
		for seed := range uint64(15) {
			p, err := generate.Generate(t.Context(), puzzles.Recipe{Ladder: puzzles.Extended, Level: level, Seed: seed})
			require.NoError(t, err)
			latest := effort.Minutes(p.Givens, p.Solution)
			total += latest
			if !level.Advanced() {
				require.Equal(t, effort.MinutesUnder(1, p.Givens, p.Solution), latest)
			}
		}
		require.True(t, total > below || !level.Advanced(), level)
		below = total
	}
}

func TestMinutesOfKnownPuzzlesUnderModel2(t *testing.T) {
	got := map[string]float64{}
	for _, code := range []string{"PA-1", "PD-1", "PZ-1", "TV-1", "JPA-1"} {
		recipe, err := puzzles.ParseCode(code)
		require.NoError(t, err)
		p, err := generate.Generate(t.Context(), recipe)
		require.NoError(t, err)
		got[code] = effort.MinutesUnder(2, p.Givens, p.Solution)
		require.Equal(t, got[code], effort.Minutes(p.Givens, p.Solution), code)
		require.Equal(t, got[code], puzzletest.Verified(t, p.Givens).Effort(), code)
	}
	require.Equal(t, map[string]float64{
		"PA-1": 12.34, "PD-1": 15.53, "PZ-1": 47.44, "TV-1": 21.28, "JPA-1": 22.93,
	}, got)
}
