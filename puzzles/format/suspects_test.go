package format_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/format/internal/lzstring"
)

const (
	boxDigits    = "111222333111222333111222333444555666444555666444555666777888999777888999777888999"
	regionDigits = "111122333111222333112222333444555666444555666444555666777888999777888999777888999"
	cageLetters  = "aabbccddeffgghhiiejjkkllmmnooppqqrrnssttuuvvwyyzzAABBwCCDDEEFFGHHIIJJKKGLLMMNNOOO"
	somePairs    = `[[[0,0],[0,1]],[[4,4],[5,4]]]`
	shortLink    = "https://sudokupad.app/abc123"
)

func relabel(labels string, first rune) string {
	return strings.Map(func(r rune) rune { return r - '1' + first }, labels)
}

func beside(fields string) string { return `{"puzzle": "` + nine + `", ` + fields + "}" }

// sideBySide puts the rows of a map to the right of a puzzle's.
func sideBySide(grid, labels, separator string) (text string) {
	for i, row := range rowsOf(grid, ".", separator) {
		text += row + "   " + rowsOf(labels, "", separator)[i] + "\n"
	}
	return text
}

// killerLine has a cage of 3 in the first two cells, and no other.
func killerLine(start string) string { return start + "769:769:" + strings.Repeat("0:", 79) }

// assertRefused wants no puzzle, and an error with a line that names something.
func assertRefused(t *testing.T, text, name string) {
	t.Helper()
	got := read(text)
	assert.Empty(t, got.grids(), text)
	if assert.NotEmpty(t, got.errs, text) {
		assert.ErrorAs(t, got.errs[0], new(*format.PuzzleError), text)
		assert.ErrorContains(t, got.errs[0], name, text)
	}
}

func assertStandard(t *testing.T, text string, grids ...string) {
	t.Helper()
	got := read(text)
	assert.NoError(t, errors.Join(got.errs...), text)
	assert.Equal(t, grids, got.grids(), text)
	for _, entry := range got.entries {
		assert.Equal(t, puzzles.VariantStandard, entry.Grid.Variant(), text)
	}
}

func TestFieldsThatCouldBeRules(t *testing.T) {
	for _, c := range [][2]string{
		{`"areas": [{"cells": [[0,0],[0,1]], "sum": 3}]`, `"areas"`},
		{`"kaefige": [{"felder": [0, 1], "summe": 3}]`, `"kaefige"`},
		{`"blocs": [{"total": 3, "at": ["A1", "A2"]}]`, `"blocs"`},
		{`"k": [[3, 0, 1], [9, 2, 3]]`, `"k"`},
		{`"clues": [{"a": 3, "b": 4}]`, `"clues"`},
		{`"links": ` + somePairs, `"links"`},
		{`"totals": {"a": 18, "b": 13}`, `"totals"`},
		{`"marks": {"r1c1": "o"}`, `"marks"`},
		{`"snake": "r1c1 r1c2 r2c2"`, `"snake"`},
		{`"snake": ["r1c1", "r1c2"]`, `"snake"`},
		{`"top": [0, 12, 35, 7, 0, 4, 19, 8, 2]`, `"top"`},
		{`"evenCells": [3, 17]`, `"evenCells"`},
		{`"layout": "` + cageLetters + `"`, `"layout"`},
		{`"shape": "` + regionDigits + `"`, `"shape"`},
		{`"shape": ` + list(regionDigits, ""), `"shape"`},
		{`"tint": "` + strings.Repeat("100", 27) + `"`, `"tint"`},
		{`"colors": ` + list(regionDigits, ""), `"colors"`},
		{`"plan": ["` + strings.Join(rowsOf(cageLetters, "", ""), `","`) + `"]`, `"plan"`},
		{`"isX": true`, `"isX"`},
		{`"springer": true`, `"springer"`},
		{`"diagonal": 1`, `"diagonal"`},
		{`"options": {"noTouch": true}`, `"noTouch"`},
		{`"meta": {"extra": {"anti_knight": "yes"}}`, `"anti_knight"`},
		{`"extra": "{\"cages\": [[1, 2]]}"`, `"cages"`},
		{`"type": "diagonal"`, "said to be diagonal"},
		{`"gameType": "X"`, "said to be diagonal"},
		{`"sudoku_kind": "Wordoku"`, `"Wordoku"`},
		{`"variant": 2`, `"variant"`},
		{`"category": "Hyper"`, "said to be windoku"},
		{`"art": "x-sudoku"`, "said to be diagonal"},
		{`"tags": ["daily", "anti-king"]`, `"antiking"`},
		{`"constraints": ["row", "column", "box", "taxicab"]`, `"taxicab"`},
		{`"title": "Killer Sudoku No. 12"`, "said to be killer"},
		{`"rules": "Normal rules apply. Both diagonals must hold 1 to 9."`, "said to be diagonal"},
		{`"description": "Cells a knight's move apart differ"`, `"knight"`},
		{`"hints": [{"at": [0, 1], "sum": 3}]`, `"sum"`},
		{`"generator": {"mode": "jigsaw"}`, "said to be jigsaw"},
		{`"ids": "` + cageLetters + `"`, `"ids"`},
		{`"hints": [{"a": 0, "b": 1, "op": "<"}]`, `"op"`},
		{`"type": "Sudoku with magic square"`, `under "type"`},
		{`"puzzleType": {"id": 3, "name": "Magic"}`, `"Magic"`},
		{`"row": 6, "col": 6`, `"row"`},
	} {
		for _, text := range []string{
			beside(c[0]), `{` + c[0] + `, "data": {"grid": ` + list(nine, "0") + `}}`,
			`{"puzzles": ["` + nine + `"], ` + c[0] + `}`, "Monday\n" + beside(c[0]),
		} {
			got := read(text)
			assert.Empty(t, got.grids(), text)
			assert.ErrorContains(t, errors.Join(got.errs...), c[1], text)
		}
	}
	assertRefused(t, "{\n\"puzzle\": \""+nine+"\",\n\"links\": "+somePairs+"}",
		`line 1: the puzzle has "links" on line 3`)
}

func TestAnyKeyIsSuspectedByItsShape(t *testing.T) {
	shapes := []string{somePairs, `[{"p": 1, "q": 2}]`, `[{"p": [1, 2], "q": 9}]`, "true", `"` + cageLetters + `"`}
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.StringMatching(`q[a-z]{3,8}q`).Draw(t, "key")
		got := read(beside(fmt.Sprintf("%q: %s", key, rapid.SampledFrom(shapes).Draw(t, "value"))))
		require.Empty(t, got.entries)
		require.ErrorContains(t, errors.Join(got.errs...), key)
	})
}

func TestOrdinaryFieldsAreRead(t *testing.T) {
	var order []string
	for i := range 81 {
		order = append(order, fmt.Sprint(i*7%81))
	}
	for _, fields := range []string{
		`"id": "123e4567-e89b-12d3-a456-426614174000", "ref": "123e4567-e89b-12d3-a456-426614174000", "no": 12`,
		`"difficulty": "killer", "symmetry": "diagonal", "diagonalSymmetry": true, "author": "A. King"`,
		`"type": "classic", "mode": "daily", "kind": "Sudoku 9x9", "variant": null, "size": 9, "rows": 9`,
		`"cages": [], "diagonal": false, "thermos": null, "options": {"antiKnight": false, "maxTime": 600}`,
		`"unique": true, "success": true, "isValid": true, "hasUniqueSolution": true, "is_published": true`,
		`"reveal": [` + strings.Join(order[:47], ",") + `]`, `"reveal": [` + strings.Join(order[:36], ",") + `]`,
		`"sequence": [` + strings.Join(order, ",") + `]`, `"digits": [1,2,3,4,5,6,7,8,9]`,
		`"emptyCells": [[0,1],[0,2]]`, `"printed": "yes", "used": "Yes", "proofread": true`,
		`"techniques": {"x_wing": 1, "skyscraper": 2}, "needs": ["X-Wing", "Naked Pair", "Skyscraper"]`,
		`"steps": [{"row": 1, "col": 2, "value": 5}], "used": [{"name": "single", "count": 40}]`,
		`"mask": "` + strings.Repeat("100", 27) + `", "userInput": "` + strings.Repeat("0", 81) + `"`,
		`"boxes": "` + boxDigits + `", "regions": ` + list(relabel(boxDigits, '0'), ""),
		`"title": "The arrow of time", "url": "https://example.org/daily/12?lang=en", "region": "eu-west"`,
		`"rules": "Each row, column and region must contain 1 to 9.", "created_at": "2027-01-04T10:00:00.000000+00:00"`,
		`"meta": {"page": 1, "x-request-id": "a1", "utcOffset": 60}, "cellSize": 50, "timeZone": "Europe/Paris"`,
	} {
		assertStandard(t, beside(fields), nine)
		assertStandard(t, `{"data": {"grid": `+list(nine, "0")+`}, `+fields+`}`, nine)
	}
	dashes := blanks(withoutRow(withoutRow(nine, 3), 4), "-")
	assertStandard(t, `{"puzzle": "`+dashes+`"}`, strings.ReplaceAll(dashes, "-", "."))
	assertStandard(t, `{"level1": "`+nine+`", "daily": {"board": "`+other+`"}}`, nine, other)
	assertStandard(t, `{"puzzles": [[1, "`+nine+`", 2.5], [2, "`+other+`", 3]]}`, nine, other)
}

func TestOtherDocumentsThatCouldHoldRules(t *testing.T) {
	withCell := func(cell string) string { return strings.Replace(ipuz(nine, ""), "[[1,0", "[[1,"+cell, 1) }
	game := `<game data="` + zeros(nine) + `"`
	empty := `{"size": 6, "grid": [` + strings.Repeat("[{},{},{},{},{},{}],", 5) + `[{},{},{},{},{},{}]], `
	for _, c := range [][2]string{
		{withCell(`{"given": 0, "style": {"lessthan": "R"}}`), `"lessthan" at r1c2`},
		{withCell(`{"style": {"shapebg": "circle"}}`), `"shapebg" at r1c2`},
		{withCell(`{"style": {"highlight": true}}`), `"highlight" at r1c2`},
		{withCell(`{"style": "grey"}`), `"grey" at r1c2`},
		{withCell(`{"value": 0, "cageId": 4}`), `"cageId" at r1c2`},
		{withCell(`{"value": 0, "box": 4}`), `"box" at r1c2`},
		{ipuz(nine, `"example.org:dots": `+somePairs+", "), `"example.org:dots"`},
		{empty + `"difference": [{"cells": ["R1C1", "R1C2"]}]}`, `"difference"`},
		{fpuzzles(t, `"metadata": {"antiknight": true},`), `"antiknight"`},
		{fpuzzles(t, `"metadata": {"norowcol": true},`), `"norowcol"`},
		{fpuzzles(t, `"cage": [{"value": "antiking: true"}],`), `"cage"`},
		{`{"topLeft": "` + nine + `", "bottomRight": "` + other + `"}`, "overlap"},
		{`{"grids": {"nw": {"grid": "` + nine + `"}, "se": {"grid": "` + other + `"}}}`, "overlap"},
		{`{"layout": "samurai", "grids": ["` + nine + `", "` + other + `"]}`, "samurai"},
		{`{"killer": [{"puzzle": "` + nine + `"}]}`, "said to be killer"},
		{`{"solution": "` + solved + `", "areas": ` + somePairs + `}`, `"areas"`},
		{`{"puzzle": "https://example.org/sudokux?bd=` + zeros(nine) + `"}`, "diagonal"},
		{"<opensudoku>" + game + ` variant="x"/></opensudoku>`, "diagonal"},
		{"<opensudoku>" + game + `><cage sum="3" cells="0,1"/></game></opensudoku>`, `"cage"`},
		{"<opensudoku><type>Hyper</type>" + game + "/></opensudoku>", "windoku"},
	} {
		assertRefused(t, c[0], c[1])
	}
	assertStandard(t, withCell(`{"value": 0, "row": 0, "col": 1, "box": 0, "notes": [2, 3], "isError": false}`), nine)
	assertStandard(t, fpuzzles(t, `"cage": [{"cells": ["R1C1"], "value": "msgcorrect: Well done"}],`), mini)
	assertStandard(t, fpuzzles(t, `"killercage": [{"cells": ["R1C1"], "value": "msgcorrect: Well done"}],`), mini)
	assertStandard(t, fpuzzles(t, `"metadata": {"title": "Monday", "msgcorrect": "A killer!"},`), mini)
	assertStandard(t, `<opensudoku version="2"><level>easy</level><sourceURL>http://a.org/b</sourceURL>`+
		game+` created="1" time="0" note=""/></opensudoku>`, nine)
}

func TestTextThatCouldHoldRules(t *testing.T) {
	rows := draw(nine, ".", "")
	for _, c := range [][2]string{
		{sideBySide(nine, cageLetters, ""), "cages"},
		{sideBySide(nine, cageLetters, " "), ""},
		{rows + "\nCages\n" + draw(cageLetters, "", " "), "cages"},
		{draw(cageLetters, "", "") + "\n" + rows, "cages"},
		{nine + " " + cageLetters, "cages"},
		{nine + ",X", "diagonal"},
		{nine + " " + strings.Repeat("10 10 10 11 11 11 12 12 12 ", 3) + strings.Repeat("1 1 1 2 2 2 3 3 3 ", 3) +
			strings.Repeat("4 4 4 5 5 5 6 6 6 ", 3), "a map of cages"},
		{"{'puzzle': '" + nine + "', 'more': [{'s': 3, 'c': [0, 1]}]}", "the list"},
		{lines(nine, cageLetters), "cages"},
		{lines(nine, strings.Repeat("EOO", 27)), "a mark for each cell"},
		{nine + " " + strings.Repeat("EOO", 27), "EOO"},
		{lines(nine, "a=18 b=13 c=7 d=5 e=17"), "sums"},
		{lines(nine, "", "15: r1c1 r1c2", "7: r2c1 r2c2"), "r1c1"},
		{lines(nine, "15 = A1 + A2"), "A1"},
		{lines(nine, "r1c1 < r1c2"), "r1c1"},
		{lines("grid = "+list(nine, "0"), "shapes = "+somePairs), "shapes"},
		{lines("grid = "+list(nine, "0"), "anti_knight = True"), "anti_knight"},
		{lines(nine, `{"totals": `+somePairs+`}`), "totals"},
		{lines("puzzle: "+nine, "variant: taxicab"), "taxicab"},
		{lines("Sudoku X", nine, other), "said to be diagonal"},
		{"# Windoku, by A. Setter\n" + rows, "said to be windoku"},
		{rows + "Both diagonals must hold every digit.\n", "said to be diagonal"},
		{"2027-01-04,jigsaw," + nine, "said to be jigsaw"},
		{lines("date,kind,puzzle", "2027-01-04,taxicab,"+nine), "taxicab"},
		{lines("puzzle;springer", nine+";TRUE"), "springer"},
		{lines("puzzle,extra", nine+`,"`+somePairs+`"`), "extra"},
		{numbered(rowsOf(nine, ".", " "), "472958316", " | "), ""},
		{strings.Replace(draw(nine, ".", " "), ". .", ". < .", 3), ""},
		{"https://example.org/killer/play?s=" + zeros(nine), "killer"},
		{"https://example.org/play?s=" + zeros(nine) + "&mode=x", "diagonal"},
		{"https://www.sudokuwiki.org/sudokux.aspx?bd=" + zeros(nine), "Sudoku X"},
		{"https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd=" + zeros(nine), "jigsaw"},
		{strings.Repeat("112", 27) + "," + strings.Repeat("080011", 27), "SudokuWiki"},
		{"https://example.org/penpa-edit/?m=solve&p=tVRdb5swFH3nV0x", "Penpa+"},
		{"https://sudokupad.app/scl" + lzstring.Compress(`{"cellSize": 50, "cells": []}`), "SudokuPad's own format"},
		{"3x3x:a7e3d9a3_7_4c9d1_5a4a8a1", "Solo game ID"},
		{"9jk:zzzc,a_b_a__ab_aa,12_7_9", "Solo game ID"},
		{killerLine("3x3::k:")[:60], "want 81"},
		{killerLine("3x3:q:k:"), `want "3x3::k:"`},
		{strings.Replace(killerLine("3x3::k:"), "769:769", "5:5", 1), "no sum"},
		{nine + " " + relabel("2"+regionDigits[1:], 'A'), "in the map of regions on line 1"},
	} {
		assertRefused(t, c[0], c[1])
	}
}

func TestOrdinaryTextIsRead(t *testing.T) {
	hints := `"[0, 1, 74, 47, 52, 42, 14, 58, 50, 15, 71, 41, 9, 70, 6, 29, 67, 24, 57, 43, 80, 23]"`
	array := `"[` + strings.Join(rowsOf(nine, "0", ", "), ", ") + `]"`
	for _, text := range []string{
		lines("date,hint,puzzle", "2027-01-04,"+hints+","+array), hints + "," + array, nine + "," + hints,
		lines("puzzle,symmetry,difficulty,variant,unique", nine+",diagonal,killer,classic,true"),
		lines("puzzle,cages,diagonal", nine+",,FALSE"),
		lines("Sudoku 9 x 9", nine), lines("# Naked Quadruple", nine),
		lines("An X-Wing, symmetry: diagonal", nine), lines("By A. King", nine),
		lines("Content-Type: text/plain", "I am stuck at r4c5 and r4c6, can anyone help me?", nine, "r1c2=2, r1c3=3"),
		lines("Puzzles from https://example.org/daily/list", "", nine, "", "https://example.org/"),
		lines("# https://example.org/daily/12", nine), nine + " " + shortLink,
		"https://www.sudokuwiki.org/sudoku.htm?bd=" + zeros(nine) + "&utm_source=x",
		lines("int x = 0, sum = 0;", "int[][] cells = "+list(nine, "0"),
			"System.out.println(Arrays.deepToString(cells));"),
		lines("sha256: "+strings.Repeat("ab12", 16), nine),
	} {
		assertStandard(t, text, nine)
	}
}

func TestJigsawWithItsMap(t *testing.T) {
	jigsaw, rows := puzzle(t, nine, `{"regions": "`+regionDigits+`"}`), draw(nine, ".", "")
	for _, labels := range []string{regionDigits, relabel(regionDigits, '0'), relabel(regionDigits, 'A')} {
		for _, text := range []string{
			nine + labels, zeros(nine) + labels, nine + " " + labels, labels + "," + nine, lines(nine, labels),
			lines(labels, nine), lines("Jigsaw", nine, "Regions:", labels), rows + "\n" + draw(labels, "", ""),
			rows + "\nRegions:\n" + draw(labels, "", " "), lines("puzzle,regions", nine+","+labels),
			beside(`"type": "jigsaw", "regions": "` + labels + `"`),
		} {
			requireGrid(t, text, jigsaw)
			got := read(text + "\n\n" + text)
			assert.Empty(t, got.errs, text)
			if assert.Len(t, got.entries, 2, text) {
				assert.Equal(t, jigsaw, got.entries[1].Grid, text)
			}
		}
	}
	requireGrid(t, sideBySide(nine, relabel(regionDigits, 'a'), ""), jigsaw)
	requireGrid(t, lines("grid = "+list(nine, "0"), "regions = "+list(regionDigits, "")), jigsaw)
	requireGrid(t, strings.ReplaceAll(sideBySide(nine, relabel(regionDigits, 'A'), ","), "   ", ",,"), jigsaw)
	requireGrid(t, lines(mini, miniRegions), puzzle(t, mini, `{"regions": "`+miniRegions+`"}`))
	assertStandard(t, nine+" "+boxDigits, nine)
	assertRefused(t, regionDigits, "no puzzle to go with it")
}

func TestKillerLine(t *testing.T) {
	const cage = `"cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]`
	empty := strings.Repeat(".", 81)
	killer := puzzle(t, empty, "{"+cage+"}")
	requireGrid(t, killerLine("3x3:d:k:"), puzzle(t, empty, `{"diagonals": true, `+cage+"}"))
	assert.Equal(t, "2027-01-04", requireGrid(t, "Killer\n2027-01-04 "+killerLine("3x3::k:"), killer).Date)
	for _, between := range []string{" ", "\n", "\nSolution:\n"} {
		assert.Equal(t, solved, requireGrid(t, killerLine("3x3::k:")+between+solved, killer).Solution.String())
	}
	for _, sum := range []string{`"3"`, "3.0", `"3.0"`} {
		requireGrid(t, `{"givens": "`+empty+`", "rules": {`+strings.Replace(cage, "3", sum, 1)+"}}", killer)
		requireGrid(t, ipuz(empty, `"cages": [{"cells": [[1,1],[2,1]], "value": `+sum+`}], `), killer)
	}
	assertRefused(t, `{"givens": "`+empty+`", "rules": {`+strings.Replace(cage, "3", "3.05", 1)+"}}", "sum")
}

func TestNoLineOfAListVanishes(t *testing.T) {
	for _, lost := range []string{
		shortLink, "bit.ly/3abc", "Tuesday https://example.org/puzzle.php?id=12",
		"https://example.org/penpa/#m=solve&p=abc",
		"3x3:a7e3d9a3_7_4c9d1_5a4a8a1", "eJzLSM3JyVcozy/KSQEAGgQEXQeJzLSM3JyVcozy0KSQEAGgQEXQ1a2b3c4d5e6f7g8h9",
	} {
		for line, text := range map[int]string{
			1: lines(lost, nine, other), 2: lines(nine, lost, other), 3: lines(nine, other, lost),
			4: lines(nine, "", "", lost, "", other), 5: "\n\n\n" + lines("Monday "+nine, lost, "Wednesday "+other),
		} {
			got := read(text)
			assert.Equal(t, []string{nine, other}, got.grids(), text)
			assert.ErrorContains(t, errors.Join(got.errs...), fmt.Sprintf("line %d: ", line), text)
		}
	}
	for _, text := range []string{
		lines("2027-01-04 "+nine, "2027-01-05 to come", "2027-01-06 "+other),
		"no,date,puzzle\r" + lines("1,2027-01-04,"+nine, "2,2027-01-05,", "3,2027-01-06,"+other),
		`{"puzzles": ["` + nine + `", "` + shortLink + `", "` + other + `"]}`,
		`{"days": [{"puzzle": "` + nine + `"}, {"link": "` + shortLink + `"}, {"puzzle": "` + other + `"}]}`,
	} {
		got := read(text)
		assert.Equal(t, []string{nine, other}, got.grids(), text)
		assert.Len(t, got.errs, 1, text)
	}
	assertStandard(t, lines("Source: "+shortLink, nine, "", "https://example.org/sudoku/12", other), nine, other)
}

func TestAStatedSolutionIsCarried(t *testing.T) {
	wrong := solved[:1] + "3" + solved[2:]
	for _, text := range []string{
		nine + "," + wrong, lines(nine, wrong), draw(nine, ".", "") + "\nSolution\n" + draw(wrong, "", " "),
		beside(`"metadata": {"solution": "` + wrong + `"}`), beside(`"cages": [{"value": "solution: ` + wrong + `"}]`),
		`{"puzzle": {"grid": "` + nine + `"}, "solution": {"grid": "` + wrong + `"}}`,
	} {
		entry := requireGrid(t, text, puzzle(t, nine, ""))
		require.ErrorContains(t, entry.CheckSolution(puzzle(t, solved, "")), "it has 3 at r1c2, not 2", text)
		require.NoError(t, entry.CheckSolution(puzzle(t, wrong, "")))
	}
	assert.ErrorContains(t, errors.Join(read(lines(nine, other, wrong)).errs...), "line 3: this solution is not")
}

func TestRoundedNumbersBesideWholePuzzles(t *testing.T) {
	tail := strings.Repeat("0", 66)
	for _, rounded := range []string{"1.23457E+80", "1,23457E+80", "1.23456789456789e+80", solved[:15] + tail} {
		assertStandard(t, nine+";"+rounded, nine)
		assertStandard(t, lines("puzzle;solution", nine+";"+rounded), nine)
		assertRefused(t, rounded, "a spreadsheet has rounded")
		assert.Len(t, read("1.00401E+80;"+rounded).errs, 1)
	}
	for _, rounded := range []string{"7.0005E+80", "2.005E+79", "700050000300700" + tail} {
		got := read("2027-01-04," + nine + "," + rounded)
		assert.Equal(t, []string{nine}, got.grids())
		assert.ErrorContains(t, errors.Join(got.errs...), "line 1: a spreadsheet has rounded", rounded)
	}
	assertStandard(t, "5e34,"+nine, nine)
}

func TestATypedLineIsAnsweredAtOnce(t *testing.T) {
	answers := 0
	typist := readerFunc(func([]byte) (int, error) {
		assert.Equal(t, 1, answers, "the reader waits for a second line")
		return 0, io.EOF
	})
	for _, err := range format.Read(io.MultiReader(strings.NewReader(nine+"\n"), typist)) {
		require.NoError(t, err)
		answers++
	}
	got := readFrom(io.MultiReader(strings.NewReader(nine+"\n"), strings.NewReader(lines(regionDigits, other))))
	assert.ErrorContains(t, errors.Join(got.errs...), "line 2: a map")
	assert.Equal(t, puzzles.VariantStandard, got.entries[1].Grid.Variant())
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
