package picture_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func TestABentCageHasAnOutlineThatBreaksOnlyForItsSum(t *testing.T) {
	grid, err := puzzles.ParsePuzzle(strings.Repeat(".", 36),
		`{"cages": [{"sum": 12, "cells": ["r1c1", "r1c2", "r2c2"]}]}`)
	require.NoError(t, err)
	assert.Equal(t, []picture.Layer{{
		Role: picture.Dashes, Width: 0.022,
		Path: "M0.414 0.09L1.91 0.09M0.09 0.91L1.09 0.91M1.09 1.91L1.91 1.91" +
			"M0.09 0.34L0.09 0.91M1.09 0.91L1.09 1.91M1.91 0.09L1.91 1.91",
	}}, picture.Of(grid).Layers())
	assert.Equal(t, []string{
		"┏12━━━━━━━━━┳━━━━━━━━━━━┓", "┃ .   . ╎ . ┃ .   .   . ┃", "┃╌╌╌+   +   ┃           ┃",
	}, picture.Text(grid)[:3])
}

func TestEveryKindStaysWithinItsGrid(t *testing.T) {
	for _, variant := range puzzles.Variants() {
		for seed := range uint64(3) {
			made, err := generate.Generate(t.Context(), puzzles.Recipe{
				Variant: variant, Level: puzzles.Easy, Seed: seed,
			})
			require.NoError(t, err)
			look := picture.Of(made.Givens)
			for _, mark := range look.Marks() {
				for _, polygon := range mark.Polygons(0.01) {
					for _, point := range polygon {
						inside := min(point.X, point.Y) >= 0 && max(point.X, point.Y) <= 9
						require.True(t, inside, "%s: %v", variant, mark)
					}
				}
			}
			length, edges := outlines(look)
			assert.EqualValues(t, edges, length, variant)
		}
	}
}

// outlines returns the length of the borders as drawn, and as the regions have them.
func outlines(look picture.Picture) (float64, int) {
	length, edges := 0.0, 4*9
	for _, border := range look.Borders() {
		length += math.Abs(border[1].X-border[0].X) + math.Abs(border[1].Y-border[0].Y)
	}
	for cell := range 81 {
		if cell%9 > 0 && look.Regions[cell] != look.Regions[cell-1] {
			edges++
		}
		if cell >= 9 && look.Regions[cell] != look.Regions[cell-9] {
			edges++
		}
	}
	return length, edges
}

func TestEveryKindIsDrawnInEveryMedium(t *testing.T) {
	standard := picture.Of(puzzles.NewGrid(puzzles.Shape9))
	for _, variant := range puzzles.Variants()[1:] {
		made, err := generate.Generate(t.Context(), puzzles.Recipe{Variant: variant, Level: puzzles.Easy})
		require.NoError(t, err)
		look := picture.Of(made.Givens)
		require.NotEqual(t, standard, look, "%s needs a field in Picture", variant)
		if look.Regions != standard.Regions {
			continue // the borders show it
		}
		assert.NotEmpty(t, look.Marks(), "%s needs marks, for print and the browser", variant)
		const digitsAndBorders = ".123456789 ━┃┏┓┗┛┣┫┳┻╋"
		shown := strings.Trim(strings.Join(picture.Text(made.Givens), ""), digitsAndBorders)
		assert.NotEmpty(t, shown, "%s needs signs in a terminal", variant)
	}
}
