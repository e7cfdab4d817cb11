package i18n_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Between them, these puzzles take every technique, in each of its wordings.
var codes = strings.Fields(`G-22 TX-108 TX-205 TX-94 TX-5 TV-6 TV-30 TV-19 TV-20 TH-230 TH-228 TX-53 TV-1 TV-2 TX-2 X-11
	KX-1 KH-1 KH-2 JX-6 JH-6 WH-2 RG-8 AG-3 PA-1383 PA-2336 PA-3834 PA-423 PA-1231 PA-2818 PA-8791 PA-6993 PA-1896
	PD-775 PD-561 PD-641 PD-515 PZ-4`)

func TestEveryTechniqueIsWordedInEveryLanguage(t *testing.T) {
	met := map[puzzles.Technique]bool{}
	for _, code := range codes {
		recipe, err := puzzles.ParseCode(code)
		require.NoError(t, err)
		made, err := generate.Generate(t.Context(), recipe)
		require.NoError(t, err)
		for _, step := range logic.Solve(made.Givens, recipe.Ladder).Steps {
			met[step.Technique] = true
			for tag, language := range i18n.Catalogues(nil) {
				require.NotEmpty(t, language.Text["technique."+string(step.Technique)], tag)
				require.NotEmpty(t, step.Sentence(language), tag)
				require.NotContains(t, step.TextIn(language), "{", tag)
			}
			for _, c := range slices.Concat(step.Placements, step.Eliminations) {
				require.Contains(t, step.Text(), made.Givens.Shape().CellName(c.Cell))
			}
			for _, house := range step.Houses {
				require.Contains(t, step.Text(), house.String())
			}
			require.Subset(t, step.Houses, step.WhereToLook())
		}
	}
	for _, variant := range puzzles.Variants() {
		for _, technique := range append(puzzles.Extended.TechniquesFor(variant, puzzles.Beyond), puzzles.Trial) {
			assert.True(t, met[technique], "add the code of a puzzle that takes %s", technique)
		}
	}
}

func TestAnUnknownTechniqueIsNotWordedAsAnother(t *testing.T) {
	assert.Panics(t, func() { _ = logic.Step{Technique: "guess"}.Text() })
}
