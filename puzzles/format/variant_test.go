package format_test

import (
	"bytes"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/format/internal/lzstring"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

const (
	small       = "1..4.4....2.3..1"
	miniRegions = "111122112222333344334444555566556666"
	someCages   = `"cages":[{"sum":3,"cells":["r1c1","r1c2"]},{"sum":9,"cells":["r2c1","r3c1"]}]`
	someLines   = `"thermos":[["r1c1","r2c2"],["r1c1","r1c2","r1c3"]],` +
		`"arrows":[{"circle":"r4c4","cells":["r3c5","r2c6"]}]`
)

func puzzle(t testing.TB, cells, rules string) puzzles.Grid {
	g, err := puzzles.ParsePuzzle(cells, rules)
	require.NoError(t, err)
	return g
}

// written gives a puzzle in every format that can hold it.
func written(t testing.TB, g, solution puzzles.Grid) (texts []string) {
	var own, fpuzzles, ipuz bytes.Buffer
	p := format.FPuzzles{Grid: g, Solution: solution, Title: "킬러 <1> 🧩", Author: "A & B"}
	link, err := p.Link()
	require.NoError(t, errors.Join(err, format.WriteJSON(&own, g), format.WriteFPuzzles(&fpuzzles, p)))
	texts = []string{own.String(), fpuzzles.String(), link}
	err = format.WriteIPUZ(&ipuz, format.IPUZ{Grid: g, Solution: solution, Title: p.Title, Author: p.Author})
	if g.Variant().Has(puzzles.VariantThermo) || g.Variant().Has(puzzles.VariantArrow) {
		require.ErrorIs(t, err, format.ErrCannotHold)
		require.Zero(t, ipuz.Len())
		return texts
	}
	require.NoError(t, err)
	return append(texts, ipuz.String())
}

func requireGrid(t testing.TB, text string, want puzzles.Grid) format.Entry {
	got := read(text)
	require.Empty(t, got.errs, text)
	require.Len(t, got.entries, 1, text)
	require.Equal(t, want, got.entries[0].Grid, text)
	return got.entries[0]
}

func requireReadsBack(t testing.TB, g puzzles.Grid) {
	for _, text := range written(t, g, puzzles.Grid{}) {
		requireGrid(t, text, g)
	}
}

func variantSamples(t testing.TB) (texts []string) {
	for _, g := range []puzzles.Grid{
		puzzle(t, small, ""), puzzle(t, nine, `{"windows":true}`), puzzle(t, mini, "{"+someLines+"}"),
		puzzle(t, mini, `{"diagonals":true,"regions":"`+miniRegions+`",`+someCages+"}"),
	} {
		texts = append(texts, written(t, g, puzzles.Grid{})...)
	}
	return texts
}

func TestVariantsReadBackWithTheirSolutionsAndTitles(t *testing.T) {
	for _, rules := range []string{"", `{"diagonals":true,"windows":true,` + someCages + "}", "{" + someLines + "}"} {
		g, solution := puzzle(t, nine, rules), puzzle(t, solved, rules)
		for _, text := range written(t, g, solution)[1:] {
			assert.Equal(t, format.Entry{Grid: g, Solution: solution, Line: 1, Title: "킬러 <1> 🧩", Author: "A & B"},
				requireGrid(t, text, g))
		}
	}
	err := format.WriteSDM(new(bytes.Buffer), []puzzles.Grid{puzzle(t, nine, `{"diagonals":true}`)})
	require.ErrorIs(t, err, format.ErrCannotHold)
	assert.ErrorContains(t, err, "sdm cannot hold the rules of this diagonal puzzle")
}

func TestPublishedVariantsReadBack(t *testing.T) {
	rows := puzzletest.VariantCorpus(t)
	file, err := os.ReadFile(filepath.Join(testData(t), "corpus", "variants.jsonl"))
	require.NoError(t, err)
	got := read(string(file))
	require.Empty(t, got.errs)
	require.Len(t, got.entries, len(rows))
	for i, row := range rows {
		require.Equal(t, puzzle(t, row.Givens, string(row.Rules)), got.entries[i].Grid)
		if i%4 == 0 {
			requireReadsBack(t, got.entries[i].Grid)
		}
	}
}

// fpuzzles is the mini with some more fields.
func fpuzzles(t testing.TB, fields string) string {
	return "{" + fields + written(t, puzzle(t, mini, ""), puzzles.Grid{})[1][1:]
}

func own(fields string) string { return `{"givens": "` + mini + `", ` + fields + "}" }

func TestRulesAsOtherProgramsWriteThem(t *testing.T) {
	killer, packed := puzzle(
		t,
		mini,
		"{"+someCages+"}",
	), lzstring.Compress(
		fpuzzles(t, `"diagonal+": true, "diagonal-": true,`),
	)
	diagonal, windoku := puzzle(t, mini, `{"diagonals":true}`), puzzle(t, nine, `{"windows":true}`)
	require.Contains(t, packed, "+")
	standard := puzzle(t, mini, "")
	for _, c := range []struct {
		want puzzles.Grid
		text string
	}{
		{killer, ipuz(mini, `"cages": [{"cells": [[0,0],[1,0]], "value": "3"}, {"rect": [0,1,0,2], "value": 9}], `)},
		{windoku, ipuz(nine,
			`"zones": [{"rect":[1,1,3,3]},{"rect":[5,1,7,3]},{"rect":[1,5,3,7]},{"rect":[5,5,7,7]}], `)},
		{windoku, strings.Replace(ipuz(nine, ""), "sudoku#", "sudoku/hypersudoku#", 1)},
		{diagonal, strings.Replace(ipuz(mini, miniBoxes), "sudoku#", "sudoku/DiagonalSudoku#", 1)},
		{killer, fpuzzles(t,
			`"killercage": [{"cells":["R1C2","R1C1"],"value":3},{"cells":["r2c1","r3c1"],"value":" 9"}],`)},
		{standard, fpuzzles(t,
			`"antiknight": false, "odd": [], "disabledlogic": ["aic"], "cage": [{"value": "msg: Hello"}],`)},
		{standard, strings.Replace(fpuzzles(t, ""), "{}", `{"value": 2, "c": "#A8A8A8", "centerPencilMarks": [1, 2]}`,
			1)},
		{diagonal, own(`"rules": "{\"diagonals\":true}"`)},
		{standard, own(`"variant": "classic", "rules": "Fill each row."`)},
		{killer, `{"days": [{"puzzles": [` + own(`"rules": {`+someCages+`}`) + "]}]}"},
		{diagonal, "https://www.f-puzzles.com/?load=" + packed},
		{diagonal, "<https://sudokupad.app/fpuzzles" + url.QueryEscape(packed) + "?setting-nogrid=1>"},
		{diagonal, "Monday,https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz" +
			strings.ReplaceAll(packed, "+", "%20")},
		{diagonal, "From our site\n\n" + packed + "\n"},
		{diagonal, "```json\n" + own(`"rules": {"diagonals": true}`) + "\n```\n"},
		{killer, "// Monday\n" + written(t, killer, puzzles.Grid{})[3]},
		{standard, lines("From https://sudokupad.app/abc123", mini)},
		{standard, lines(mini, "Play it at https://sudokupad.app/abc123")},
	} {
		requireGrid(t, c.text, c.want)
	}
	entry := requireGrid(t, "\n14 January 2027\tPrize\thttps://f-puzzles.com/?load="+packed, diagonal)
	assert.Equal(t, []any{2, "2027-01-14", "14 January 2027 Prize"}, []any{entry.Line, entry.Date, entry.Name})
}

func TestNoRuleIsDropped(t *testing.T) {
	link := written(t, puzzle(t, mini, ""), puzzles.Grid{})[2]
	for want, text := range map[string]string{
		`"sandwiches", which gridpress lacks`: own(`"rules": {"sandwiches": [1]}`),
		`"product", which gridpress lacks`:    own(`"rules": {"cages": [{"product": 2, "cells": ["r1c1"]}]}`),
		"rules cannot be a JSON array":        own(`"rules": [{"type": "thermo"}]`),
		"said to be killer":                   own(`"variant": "killer"`),
		`the variant "anti-knight"`:           own(`"variant": "anti-knight"`),
		`has "regions"`:                       own(`"regions": "` + miniRegions[1:] + `"`),
		`has "cages"`:                         own(someCages),
		"r7c1, which is off a 6×6 grid":       own(`"rules": {"thermos": [["r6c1", "r7c1"]]}`),
		`"a1" is not a cell`:                  own(`"rules": {"thermos": [["a1", "a2"]]}`),
		`"sandwichsum"`:                       fpuzzles(t, `"sandwichsum": [{"cell": "R0C1", "value": "5"}],`),
		`"line"`:                              fpuzzles(t, `"line": [{"lines": [["R1C1", "R1C2"]]}],`),
		`"cage"`:                              fpuzzles(t, `"cage": [{"cells": ["R1C1"]}],`),
		`"disjointgroups"`:                    fpuzzles(t, `"disjointgroups": true,`),
		`"diagonal+" without`:                 fpuzzles(t, `"diagonal+": true,`),
		"the four windows, at r2c2":           fpuzzles(t, `"extraregion": [{"cells": ["R2C2", "R2C3"]}],`),
		"a cage with no sum, at r2c2":         fpuzzles(t, `"killercage": [{"cells": ["R2C2", "R2C3"]}],`),
		`the sum "<9"`: fpuzzles(t,
			`"killercage": [{"cells": ["R2C2", "R2C3"], "value": "<9"}],`),
		"circle has 2 cells, at r1c1": fpuzzles(t,
			`"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R1C3"]]}],`),
		"does not start with its circle": fpuzzles(t,
			`"arrow": [{"cells": ["R1C1"], "lines": [["R1C2", "R1C3"]]}],`),
		"killercage cannot be a JSON number": fpuzzles(t, `"killercage": 1,`),
		`"givenPencilMarks", at r1c2`: strings.Replace(fpuzzles(t, ""), "{}", `{"givenPencilMarks": [2, 3]}`,
			1),
		`r1c2 has the region "null"`:    strings.Replace(fpuzzles(t, ""), "{}", `{"region": null}`, 1),
		`"7" at r1c2`:                   strings.Replace(fpuzzles(t, ""), "{}", `{"value": 7, "given": true}`, 1),
		"row 1 of the grid has 5 cells": strings.Replace(fpuzzles(t, ""), "{},", "", 1),
		"unknown size 8":                strings.Replace(fpuzzles(t, ""), `"size":6`, `"size":8`, 1),
		`the operator "*", at r1c1`: ipuz(mini,
			`"cages": [{"cells": [[1,1],[2,1]], "value": 2, "operator": "*"}], `),
		"cage 1 has the cell [7, 1]":     ipuz(mini, `"cages": [{"cells": [[6,1],[7,1]], "value": 3}], `),
		"cages are not laid out":         ipuz(mini, `"cages": [[1, 1]], `),
		"an extra region (zone) at r2c2": ipuz(mini, `"zones": [{"rect": [2,2,4,3]}], `),
		"r5c4 is in no region":           ipuz(mini, strings.Replace(miniBoxes, "[4,5],", "", 1)),
		"a killer, but has no cages":     strings.Replace(ipuz(mini, ""), "sudoku#", "sudoku/killersudoku#", 1),
		"stands beside other text":       "Monday " + own(`"rules": {"diagonals": true}`),
		"line 2: a variant's rules":      "Monday\n" + own(`"rules": {"diagonals": true},`),
		"cut off or damaged":             link[:len(link)-20],
		"unpacks to over 256 KiB": "https://f-puzzles.com/?load=" +
			lzstring.Compress(`{"title":"`+strings.Repeat("a", 1<<19)+`"}`),
		"line 2: the link is a short one": "Monday\nhttps://sudokupad.app/abc123\n",
	} {
		got := read(text)
		assert.Empty(t, got.entries, want)
		if assert.Len(t, got.errs, 1, want) {
			assert.ErrorContains(t, got.errs[0], want)
		}
	}
	got := read(
		lines(link, "https://sudokupad.app/abc", link, "https://f-puzzles.com/?id=abc", "https://tinyurl.com/abc"),
	)
	assert.Len(t, got.entries, 2)
	assert.Len(t, got.errs, 3)

	got = read(lines(nine, own(`"rules": {"diagonals": true}`), nine))
	require.Len(t, got.entries, 3)
	assert.Equal(t, format.Entry{Grid: puzzle(t, mini, `{"diagonals":true}`), Line: 2}, got.entries[1])
}

func TestThe4x4(t *testing.T) {
	rows := []string{small[:4], small[4:8], small[8:12], small[12:]}
	for _, text := range []string{
		small, zeros(small), "Monday " + small, lines(rows...),
		"Monday\n1 . | . 4\n. 4 | . .\n----+----\n. . | 2 .\n3 . | . 1\n",
		lines(small, "1234241341233241"), `{"puzzle": [[1,0,0,4],[0,4,0,0],[0,0,2,0],[3,0,0,1]]}`,
		strings.Join(strings.Split(zeros(small), ""), ","),
	} {
		requireOnly(t, text, small)
	}
	requireOnly(t, lines(small, nine, small, small, mini), small, nine, small, small, mini)
	requireOnly(t, lines("Order 1002003004001002", "2020", "2021", "2022", "2023", nine), nine)
	got := read(lines(small[1:], small))
	assert.Equal(t, []string{small}, got.grids())
	assert.ErrorContains(t, errors.Join(got.errs...), "line 1: 15 cells")
}
