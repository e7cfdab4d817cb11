package puzzles_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

func TestRecipeDefaultsAndJSON(t *testing.T) {
	r, err := puzzles.Recipe{Level: "beginner", Seed: 1 << 63}.Normalize()
	require.NoError(t, err)
	text, err := json.Marshal(r)
	require.NoError(t, err)
	assert.JSONEq(t, `{"version":1, "seed":"9223372036854775808", "size":9, "ladder":"classic", "level":"gentle",
		"symmetry":"rotate180", "method":"dig", "min_clues":40}`, string(text))

	r, err = puzzles.Recipe{Level: puzzles.Gentle, MaxClues: 30}.Normalize()
	require.NoError(t, err)
	assert.Equal(t, 29, r.MinClues, "a default floor gives way to a ceiling")
}

func TestRecipesThatCannotWork(t *testing.T) {
	full, empty := strings.Repeat("x", 9), strings.Repeat(".", 9)
	for _, c := range []struct {
		recipe      puzzles.Recipe
		field, says string
	}{
		{puzzles.Recipe{Level: "evil"}, "level", "want gentle, easy, medium, hard or expert on the classic ladder"},
		{puzzles.Recipe{Level: "beginner", Ladder: "tiers"}, "level", "tiers ladder"},
		{puzzles.Recipe{Level: "easy", Version: 2}, "version", "upgrade"},
		{puzzles.Recipe{Level: "easy", Version: -1}, "version", "version -1 is unknown"},
		{puzzles.Recipe{Level: "easy", Shape: 5}, "size", "want 9 or 6"},
		{puzzles.Recipe{Level: "easy", Symmetry: "spiral"}, "symmetry", "rotate180"},
		{puzzles.Recipe{Level: "easy", MinClues: 81}, "min_clues", "want 1 to 80"},
		{puzzles.Recipe{Level: "easy", MaxClues: 16}, "max_clues", "fewer than 17"},
		{puzzles.Recipe{Level: "easy", MinClues: 30, MaxClues: 25}, "max_clues", "below min_clues 30"},
		{
			puzzles.Recipe{Level: "easy", Symmetry: "rotate90", MinClues: 30, MaxClues: 31}, "max_clues",
			"rotate90 symmetry has 30 to 31 clues",
		},
		{
			puzzles.Recipe{Level: "easy", Shape: 6, Symmetry: "mirror", MinClues: 15, MaxClues: 15}, "max_clues",
			"mirror symmetry has 15 clues",
		},
		{puzzles.Recipe{Level: "gentle", Shape: 6, MinClues: 35}, "min_clues", "rotate180 symmetry has 35 clues"},
		{puzzles.Recipe{Level: "hard", Require: "swordfish"}, "require", "ask for level expert"},
		{puzzles.Recipe{Level: "expert", Require: "trial"}, "require", "use the tiers ladder"},
		{
			puzzles.Recipe{Level: "easy", Pattern: puzzles.Pattern(full + strings.Repeat(empty, 8))}, "pattern",
			"fewer than 17",
		},
		{
			puzzles.Recipe{Level: "easy", Pattern: puzzles.Pattern(empty + full + empty + strings.Repeat(full, 6))},
			"pattern", "two empty rows in a band (1 and 3)",
		},
		{
			puzzles.Recipe{Level: "easy", Pattern: puzzles.Pattern(strings.Repeat("xxxx..xxx", 9))}, "pattern",
			"two empty columns in a stack (5 and 6)",
		},
		{
			puzzles.Recipe{Level: "easy", Pattern: puzzles.Pattern(strings.Repeat(full, 9))}, "pattern",
			"no cell to fill",
		},
		{
			puzzles.Recipe{Level: "easy", Shape: 6, Pattern: puzzles.Pattern(empty + strings.Repeat(full, 8))},
			"pattern", "the size is 6×6",
		},
	} {
		_, err := c.recipe.Normalize()
		var refusal *puzzles.RecipeError
		require.ErrorAs(t, err, &refusal, c.says)
		assert.Equal(t, c.field, refusal.Field, c.says)
		assert.Contains(t, refusal.Reason, c.says)
	}
}

func TestParsePatternTakesAnyMark(t *testing.T) {
	p, err := puzzles.ParsePattern("\ufeff" + strings.Repeat("# . ❤️ 0 . x\r\n", 6) + "\r\n")
	require.NoError(t, err)
	assert.Equal(t, puzzles.Pattern(strings.Repeat("x.xx.x", 6)), p)

	_, err = puzzles.ParsePattern("x.xx.xx\nx.xx.\n" + strings.Repeat("x.xx.x\n", 4))
	assert.EqualError(t, err, "line 1 of the pattern has 7 cells, want 6")
}

func TestCodes(t *testing.T) {
	require.Equal(t, puzzles.LadderNames(), puzzletest.Ladders(), "the engine's tests must cover every ladder")
	var codes []string
	for _, ladder := range puzzletest.Ladders() {
		for _, shape := range puzzletest.Shapes() {
			for _, level := range ladder.Levels() {
				r, err := puzzles.Recipe{Ladder: ladder, Shape: shape, Level: level, Seed: 7}.Normalize()
				require.NoError(t, err)
				code, ok := r.Code()
				require.True(t, ok)
				back, err := puzzles.ParseCode(strings.ToLower(code))
				require.NoError(t, err)
				assert.Equal(t, r, back)
				prefix := strings.TrimSuffix(code, "-7")
				assert.NotContains(t, codes, prefix, "two kinds of puzzle share a prefix")
				codes = append(codes, prefix)
			}
		}
	}
	assert.Equal(t, "G E M H X G6 E6 M6 H6 X6 TE TM TH TX TV TE6 TM6 TH6 TX6 TV6 "+
		"PG PE PM PH PX PA PD PZ PG6 PE6 PM6 PH6 PX6 PA6 PD6 PZ6", strings.Join(codes, " "))

	for _, r := range []puzzles.Recipe{
		{Seed: puzzles.CodeSeeds}, {Symmetry: puzzles.Mirror}, {MinClues: 30}, {Method: puzzles.Build},
	} {
		r.Level = puzzles.Hard
		_, ok := r.Code()
		assert.False(t, ok, r)
	}
	for _, code := range []string{"H-1000000000", "H--1", "H", "V-1", "", "H-0x1"} {
		_, err := puzzles.ParseCode(code)
		assert.Error(t, err, code)
	}
}

func TestAnUnknownStyleNamesTheOnlyOne(t *testing.T) {
	_, err := puzzles.ParseStyle("easy-in")
	assert.EqualError(t, err, `unknown style "easy-in": want break-in`)
}
