package format_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles/format"
)

func blanks(grid, blank string) string { return strings.ReplaceAll(grid, ".", blank) }

func list(grid, blank string) string {
	return "[[" + strings.Join(rowsOf(grid, blank, ", "), "], [") + "]]"
}

// wrap breaks cells into lines of a width.
func wrap(cells string, width int, separator string) (text string) {
	for part := range slices.Chunk(strings.Split(cells, ""), width) {
		text += strings.Join(part, separator) + strings.TrimSpace(separator) + "\n"
	}
	return text
}

func requireOnly(t *testing.T, text string, grids ...string) results {
	t.Helper()
	got := read(text)
	require.Empty(t, got.errs, text)
	require.Equal(t, grids, got.grids(), text)
	return got
}

func TestASolutionIsNoSecondPuzzle(t *testing.T) {
	for _, text := range []string{
		lines(nine, solved, other, solved), lines("Puzzle: "+nine, "", "Solution: "+solved, other),
		draw(nine, ".", "") + solved + "\n" + other, nine + "\n" + draw(solved, "", " ") + other,
		lines(nine, other, "Answers", solved, solved), lines(list(nine, "0")+" "+solved, other),
		lines("answer = "+list(solved, "")+"; puzzle = "+list(nine, "0"), other),
	} {
		requireOnly(t, text, nine, other)
	}
	table := read(framed("<tr><td>", rowsOf(nine, "", "</td><td>"), "</td></tr>") + solved)
	assert.Empty(t, table.entries)
	assert.ErrorContains(t, errors.Join(table.errs...), "line 1: rows of digits in a layout")
	table = read(framed("<row><cell>", rowsOf(nine, "", "</cell><cell>"), "</cell></row>") + solved)
	assert.ErrorContains(t, errors.Join(table.errs...), "line 10: a full grid, after digits")
	got := read(lines(nine, "9"+solved[1:], nine[1:], solved))
	assert.Equal(t, []string{nine}, got.grids())
	require.Len(t, got.errs, 2)
	assert.ErrorContains(t, got.errs[0], "line 2: this solution differs")
}

func TestAnyBlankIsReadOrReported(t *testing.T) {
	layouts := func(grid, blank string) []string {
		texts := []string{
			draw(grid, blank, ","),
			draw(grid, blank, " "),
			list(grid, blank),
			framed("[", rowsOf(grid, blank, ", "), "],"),
		}
		if len([]rune(blank)) == 1 {
			texts = append(texts, draw(grid, blank, ""), blanks(grid, blank), "Monday,"+blanks(grid, blank)+",2.5")
		}
		return texts
	}
	for _, grid := range []string{nine, other, withoutRow(nine, 0), mini} {
		for _, blank := range []string{"?", "#", "@", "~", "□", "⬜", "None", "null", "nil", "NaN", "-1"} {
			for _, text := range layouts(grid, blank) {
				requireOnly(t, other+"\n"+text+"\n"+nine, other, grid, nine)
			}
		}
		for _, blank := range []string{"o", "e", "EMPTY", " ", "+", "=", "!", "é"} {
			for _, text := range layouts(grid, blank) {
				if got := read(text + "\n\n" + solved); !slices.Contains(got.grids(), grid) {
					assert.NotEmpty(t, got.errs, text)
				}
			}
		}
	}
}

func TestLayoutsFromProgramsAndMail(t *testing.T) {
	rows, numbers := rowsOf(nine, ".", ""), rowsOf(nine, "0", ", ")
	bold := regexp.MustCompile(`[14]`)
	for name, text := range map[string]string{
		"Python":             "grid = [[" + strings.Join(numbers, "],\n        [") + "]]",
		"numpy":              "a = np.array([[" + strings.Join(numbers, "],\n[") + "]], dtype=int)",
		"numpy's floats":     "[[" + strings.Join(rowsOf(zeros(nine), ".", ". "), ".]\n [") + ".]]",
		"C":                  "int grid[9][9] = {{" + strings.Join(numbers, "}, // row 1\n{") + "}};",
		"Java":               "int[][] b = new int[][] {\n" + framed("new int[9] {", numbers, "},") + "};",
		"Lisp":               "(def board '((" + strings.Join(rowsOf(nine, "0", " "), ")\n(") + ")))",
		"MATLAB":             "A = [" + strings.Join(rowsOf(nine, "0", " "), ";\n") + "];",
		"leading commas":     `[["` + strings.Join(rowsOf(nine, ".", `","`), "\"]\n,[\"") + `"]]`,
		"empty strings":      "board = [['" + strings.Join(rowsOf(nine, "", "', '"), "'],  # a row\n['") + "']]",
		"strings":            `rows = ["` + strings.Join(rowsOf(nine, "0", ""), "\",\n\"") + `"]`,
		"a long string":      `grid = """` + strings.Join(rows, "\n") + `"""`,
		"row by row":         framed("g[0] = [", numbers, "]"),
		"flat":               "{ " + strings.Join(numbers, ",\n") + "};",
		"flat, by twenty":    "int g[81] = {" + wrap(zeros(nine), 20, ", ") + "};",
		"flat, by ten":       wrap(zeros(nine), 10, ", "),
		"a cell a line":      "[\n" + wrap(zeros(nine), 1, ",") + "]",
		"a band a line":      wrap(nine, 27, ""),
		"wrapped at 72":      "Monday: " + wrap(nine, 72, ""),
		"wrapped at 80":      wrap(zeros(nine), 80, ""),
		"wrapped at 78":      wrap(nine, 78, ""),
		"wrapped and quoted": "> " + nine[:40] + "\n> " + nine[40:],
		"player's entries":   ":0000:x:1+2+3" + nine[3:] + ":112 113::",
		"entries in rows":    strings.Replace(lines(rows...), "1..", "1+2+3", 1),
		"bold":               bold.ReplaceAllString(draw(nine, ".", " "), "**$0**"),
		"bold in a table":    bold.ReplaceAllString(framed("| ", rowsOf(nine, " ", " | "), " |"), "**$0**"),
		"LaTeX":              "\\begin{sudoku}\n" + framed("|", rowsOf(nine, " ", "|"), "|.") + "\\end{sudoku}",
		"LaTeX table":        "\\hline\n" + framed("", rowsOf(nine, "", " & "), " \\\\\n\\hline"),
		"labels both sides":  framed("A │ ", rowsOf(nine, " ", " │ "), " │ A\n  ├───┼───┤"),
		"text beside":        framed("│ ", rowsOf(nine, " ", " │ "), " │   1-9: enter\n├───┼───┤   q - quit"),
		"text beside boxes":  strings.ReplaceAll(boxed(nine, ".", "+---+"), "\n", "   5 moves left\n"),
		"named rows":         numbered(rowsOf(nine, "0", " "), "123456789", ": "),
		"under an id":        "Puzzle 123456\n" + lines(rows...) + "Seed 123456789\nRating 1.2/1.2/1.2",
		"in a sheet's cell": "day,clues,answer\n1,\"" + strings.Join(rowsOf(nine, "0", " "), "\n") + `","` +
			strings.Join(rowsOf(solved, "", " "), "\n") + `"`,
		"boxed in a cell": "Monday;\"" + boxed(nine, ".", "+-------+-------+") + "\";3",
	} {
		t.Run(name, func(t *testing.T) { requireOnly(t, text+"\n\n"+mini, nine, mini) })
	}
}

func TestJoinedFiles(t *testing.T) {
	for _, header := range []string{"", "#AThe setter\n", "\ufeff#B2027-03-01\r\n", "[Puzzle]\n"} {
		file := func(grid string) string { return header + strings.Join(rowsOf(grid, ".", ""), "\n") }
		requireOnly(t, file(nine)+file(other)+file(nine), nine, other, nine)
	}
	requireOnly(t, nine+other, nine, other)
}

func TestOtherProgramsJSON(t *testing.T) {
	objects := regexp.MustCompile(`[1-9]`).
		ReplaceAllString(list(nine, `{"value": X, "given": false}`), `{"value": $0, "given": true}`)
	for _, fields := range []string{
		`"board": ` + list(nine, "null") + `, "solution": ` + list(solved, ""),
		`"answer": "` + solved + `", "quiz": "` + zeros(nine) + `", "id": "` + strings.Repeat("1020", 9) + `"`,
		`"puzzle": "` + blanks(nine, "-") + `", "solution": "` + solved + `", "difficulty": "easy"`,
		`"data": {"grids": [{"value": ` + list(nine, "0") + `, "solved": ` + list(solved, "") + `}], "results": 1}`,
		`"cells": [` + strings.Join(rowsOf(nine, "0", ","), ",") + `], "key": "` + solved + `"`,
		`"rows": ["` + strings.Join(rowsOf(nine, ".", ""), `","`) + `"], "solution": "` + solved +
			`", "tags": ["a", "b", "c", "d", "e", "f"]`,
		`"current": "12` + nine[2:] + `", "initial": "` + nine + `", "solution": "` + solved + `"`,
		`"grid": ` + strings.ReplaceAll(objects, "X", "5") + `, "solution": "` + solved + `"`,
	} {
		got := requireOnly(t, "{"+fields+"}", nine)
		assert.Equal(t, solved, got.entries[0].Solution.String(), fields)
	}
	requireOnly(t, `{"hard": "`+other+`", "easy": "`+nine+`"}`, other, nine)
	requireOnly(t, `{"puzzles": ["`+other+`", `+list(mini, "0")+`]}`, other, mini)
	requireOnly(t, "["+list(nine, "0")+", "+list(other, "0")+"]", nine, other)
}

func TestWhatLooksLikeAPuzzleIsReported(t *testing.T) {
	pair := func(left, right, between string) (text string) {
		for i, row := range rowsOf(left, ".", between) {
			text += row + between + between + " " + rowsOf(right, ".", between)[i] + "\n"
		}
		return text
	}
	fromZero := strings.Map(func(r rune) rune {
		if r == '.' {
			return r
		}
		return r - 1
	}, nine)
	for text, want := range map[string]string{
		"1..4":                             "line 2: 4 cells",
		"123":                              "line 2: 3 cells",
		"53..7..ab":                        "line 2: ",
		"2027-03-01,1.00401E+80," + solved: "line 2: a spreadsheet has rounded",
		"1.00401e80":                       "line 2: a spreadsheet has rounded",
		zeros(nine)[:15] + strings.Repeat("0", 66): "line 2: a spreadsheet has rounded",
		fromZero:                                          "line 2: the digits run from 0 to 8",
		draw(fromZero, "-1", ","):                         "line 2: the digits run from 0 to 8",
		pair(nine, solved, " "):                           "two grids side by side",
		pair(nine, other, ","):                            "two grids side by side",
		pair(mini, mini, ""):                              "two grids side by side",
		blanks(nine, " ") + "," + solved:                  "line 2: ",
		strings.Replace(draw(nine, "", ","), "4", "?", 1): `line 2: "?" at r1c4`,
	} {
		got := read(other + "\n" + text + "\n" + nine)
		assert.Equal(t, []string{other, nine}, got.grids(), text)
		if assert.Len(t, got.errs, 1, text) {
			assert.ErrorContains(t, got.errs[0], want)
		}
	}
	assert.Len(t, read(strings.Repeat("g = "+list(nine, "0")+"; ", 100)).errs, 1, "too many to a line")
	requireOnly(t, lines("99", nine, "2.5", "100", other, "101", nine), nine, other, nine)
	assert.ErrorContains(t, read(`{"grid": ` + list(nine, "0") + `, "thermometer": [{"lines": []}]}`).errs[0],
		`"thermometer"`)
}

func TestDatesStayWithTheirPuzzles(t *testing.T) {
	rows := draw(nine, ".", "")
	for text, want := range map[string]string{
		"2027-03-01," + nine:                                   "2027-03-01",
		nine + "\t13/3/2027 00:00":                             "2027-03-13",
		"1/3/2027 " + strings.Join(rowsOf(nine, ".", ""), " "): "1/3/2027",
		"20270301;" + strings.Join(rowsOf(nine, "", ";"), ";"): "2027-03-01",
		"Monday 1 March 2027\nby A. Setter\n\n" + rows:         "2027-03-01",
		"Sent on 1 Feb 2027\n\nHere it is\n" + rows:            "",
		"Puzzles for March 2027\n" + nine:                      "",
		"For 1 March\n" + nine:                                 "1 March",
		"# 2027-03-01\n" + nine:                                "2027-03-01",
		"# made on 2026-12-01\n" + nine:                        "",
		"#B01-03-2027\n" + rows:                                "01-03-2027",
		"#B 31.02.2027\n" + rows:                               "31.02.2027",
		"01.03.27\n" + rows:                                    "01.03.27",
		"2027-03-01" + framed(",", rowsOf(nine, "", ","), ""):  "2027-03-01",
		`"` + strings.TrimSpace(rows) + `",2027-03-01`:         "2027-03-01",
		ipuz(nine, `"date": "03/01/2027", `):                   "2027-03-01",
	} {
		if text[0] != '{' {
			text += "\n" + other
		} else {
			text += `{"givens": "` + other + `"}`
		}
		got := requireOnly(t, text, nine, other)
		assert.Equal(t, []string{want, ""}, []string{got.entries[0].Date, got.entries[1].Date}, text)
	}
	got := requireOnly(t,
		fmt.Sprintf(`{"date": "2027-03-01T00:00:00Z", "puzzles": [{"givens": %q}, {"givens": %q}]}`, nine, mini), nine,
		mini)
	assert.Equal(t, "2027-03-01", got.entries[1].Date)
}

func TestAMiscountKeepsItsCells(t *testing.T) {
	for text, want := range map[string]string{
		zeros(nine)[1:]:                 nine[1:],
		"Monday " + nine + "5":          nine + "5",
		mini[:35]:                       mini[:35],
		draw(nine, "0", " ")[2:]:        nine[1:],
		"1" + draw(nine, "_", ""):       "1" + nine,
		draw(nine, "", ",")[2:]:         nine[1:],
		"l" + draw(nine, ".", "")[1:88]: "",
		nine[:40] + "l" + nine[42:]:     "",
		nine[:60]:                       "",
	} {
		got, bad := read(text), new(format.PuzzleError)
		require.Len(t, got.errs, 1, text)
		require.ErrorAs(t, got.errs[0], &bad)
		assert.Equal(t, want, bad.Cells, text)
	}
}
