package puzzles_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
)

// miniWith has some digits at the start of an empty 6×6.
func miniWith(t *testing.T, start, rules string) puzzles.Grid {
	g, err := puzzles.ParsePuzzle(start+strings.Repeat(".", 36-len(start)), rules)
	require.NoError(t, err)
	return g
}

func TestRulesHaveOneText(t *testing.T) {
	g := miniWith(t, "", `{"cages": [{"sum": 4, "cells": ["R3C1", "r2c1"]}, {"sum": 3, "cells": ["r1c1", "r1c2"]}],
		"diagonals": true, "windows": false, "thermos": [], "regions": "222111222111333444333444555666555666"}`)
	assert.Equal(t, `{"diagonals":true,"cages":[{"sum":3,"cells":["r1c1","r1c2"]},{"sum":4,"cells":["r2c1","r3c1"]}]}`,
		g.RulesText())
	assert.EqualValues(t, "diagonal+killer", g.Variant())
	assert.Equal(t, puzzles.NewGrid(puzzles.Shape6), miniWith(t, "", "{}"))
}

func TestUnsoundRulesNameThePlace(t *testing.T) {
	for rules, want := range map[string]string{
		`{"cages":[{"sum":1,"cells":["r1c1"]},{"sum":3,"cells":["r1c1","r1c2"]}]}`: "r1c1 is in two cages",

		`{"cages":[{"sum":12,"cells":["r1c1","r1c2"]}]}`:     "the cage of 12 (r1c1 r1c2) is impossible",
		`{"cages":[{"sum":3,"cells":["r1c1","r1c1"]}]}`:      "has r1c1 twice",
		`{"cages":[{"sum":3}]}`:                              "cage 1 has no cells",
		`{"thermos":[["r1c1","r0c1"]]}`:                      "r0c1, which is off a 6×6 grid",
		`{"thermos":[["r1c1"]]}`:                             "must have 2 to 6 cells",
		`{"arrows":[{"cells":["r1c1"]}]}`:                    "arrow 1 has no circle",
		`{"regions":"111122111222333444333444555666555666"}`: "region 1, which begins at r1c1, has 7 cells",
		`{"regions":"211122111222333444333444555666555666"}`: "region 2 is in pieces",
		`{"regions":"12"}`:                                   "2 cells, want 36",
		`{"windows":true}`:                                   "no room for windows",
	} {
		_, err := puzzles.ParsePuzzle(strings.Repeat(".", 36), rules)
		assert.ErrorContains(t, err, want)
	}
}

func TestAVariantIsTheSameOnlyUnderTurnsAndFlips(t *testing.T) {
	same := func(a, b puzzles.Grid) bool { return a.Canonical() == b.Canonical() }
	const diagonals, thermo = `{"diagonals":true}`, `{"thermos":[["r2c1","r2c2"]]}`
	assert.True(t, same(miniWith(t, "12", diagonals), miniWith(t, "....53", diagonals)), "flipped and relabelled")
	assert.False(t, same(miniWith(t, "12", diagonals), miniWith(t, "......12", diagonals)), "rows exchanged")
	assert.False(t, same(miniWith(t, "12", diagonals), miniWith(t, "1.....2", diagonals)), "boxes on end")
	assert.False(t, same(miniWith(t, "12", diagonals), miniWith(t, "12", "")))
	assert.True(t, same(miniWith(t, "12", thermo), miniWith(t, "....21", `{"thermos":[["r2c6","r2c5"]]}`)), "flipped")
	assert.False(t, same(miniWith(t, "12", thermo), miniWith(t, "13", thermo)), "relabelled against the order")
}

func FuzzRulesText(f *testing.F) {
	f.Add(`{"diagonals":true,"regions":"111122112222333344334444555566556666",` +
		`"cages":[{"sum":3,"cells":["r1c2","r1c1"]}]}`)
	f.Add(`{"thermos":[["r1c1","r2c2"]],"arrows":[{"circle":"r4c4","cells":["r3c5"]}]}`)
	f.Fuzz(func(t *testing.T, rules string) {
		if g, err := puzzles.ParsePuzzle(strings.Repeat(".", 36), rules); err == nil {
			require.Equal(t, g, miniWith(t, "", g.RulesText()))
			require.NotEmpty(t, g.Canonical())
		}
	})
}
