package puzzles_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

func TestParseGridNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat(".", 80):              "80 cells, want 81, 36 or 16",
		".7" + strings.Repeat(".", 34):       "7 in a 6×6, at r1c2",
		strings.Repeat("0", 80) + "é":        `'é' at r9c9 is neither a digit nor a dot`,
		"/" + strings.Repeat(".", 35):        `'/' at r1c1 is neither a digit nor a dot`,
		strings.Repeat("é", 18) + "........": "26 cells, want 81, 36 or 16",
	} {
		_, err := puzzles.ParseGrid(text)
		assert.EqualError(t, err, want)
	}
}

func FuzzParseGridRoundTrips(f *testing.F) {
	f.Add(strings.Repeat("1.0", 27))
	f.Add(strings.Repeat("65.", 12))
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := puzzles.ParseGrid(text); err == nil {
			require.Equal(t, strings.ReplaceAll(text, "0", "."), g.String())
		}
	})
}

func TestMiniBoxesAreTwoTallAndThreeWide(t *testing.T) {
	var boxes strings.Builder
	for cell := range puzzles.Shape6.Cells() {
		_, _, box := puzzles.Shape6.Locate(cell)
		boxes.WriteByte(byte('0' + box))
	}
	assert.Equal(t, "000111"+"000111"+"222333"+"222333"+"444555"+"444555", boxes.String())
}

func TestSymmetries(t *testing.T) {
	for symmetry, image := range map[puzzles.Symmetry]string{
		puzzles.Rotate180: "r9c8", puzzles.Rotate90: "r2c9", puzzles.Mirror: "r1c8",
		puzzles.Diagonal: "r2c1", puzzles.NoSymmetry: "r1c2",
	} {
		assert.Equal(t, image, puzzles.Shape9.CellName(symmetry.Image(puzzles.Shape9, 1)), symmetry)
		lone := puzzletest.Grid(t, ".1"+strings.Repeat(".", 79))
		assert.Equal(t, symmetry == puzzles.NoSymmetry, symmetry.Holds(lone), symmetry)
	}
}
