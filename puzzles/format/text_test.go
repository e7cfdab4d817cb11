package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles/format"
)

// boxed draws a 9×9 with bars between its boxes and rules between its bands.
func boxed(grid, blank, rule string) string {
	text := rule + "\n"
	for i, row := range rowsOf(grid, blank, " ") {
		text += "| " + row[:5] + " | " + row[6:11] + " | " + row[12:] + " |\n"
		if i%3 == 2 {
			text += rule + "\n"
		}
	}
	return text
}

func numbered(rows []string, labels, separator string) string {
	for i := range rows {
		rows[i] = labels[i:i+1] + separator + rows[i]
	}
	return lines(rows...)
}

func TestLayoutsOfOnePuzzle(t *testing.T) {
	rows, cells := rowsOf(nine, ".", ""), rowsOf(nine, "", ";")
	const rule, padding = "+-------+-------+-------+", ";;;;;;;;\n"
	for name, text := range map[string]string{
		"bare":                  nine,
		"padded":                "\n  " + nine + "\t \n\n",
		"underscores":           strings.ReplaceAll(nine, ".", "_"),
		"stars":                 strings.ReplaceAll(nine, ".", "*"),
		"crosses":               strings.ReplaceAll(nine, ".", "x"),
		"dashes":                strings.ReplaceAll(nine, ".", "-"),
		"middle dots":           strings.ReplaceAll(nine, ".", "·"),
		"autocorrected dots":    strings.ReplaceAll(nine, "...", "…"),
		"named and rated":       "No. 12\t" + nine + "\t3.4",
		"numbered":              "#12 " + nine,
		"beside a hash":         "0123456789012345678901234567890123456789 " + nine,
		"beside a uuid":         "123e4567-e89b-12d3-a456-426614174000," + nine,
		"quoted for Excel":      `="` + zeros(nine) + `"`,
		"in a sentence":         "Try " + zeros(nine) + ".",
		"in bold":               "**" + nine + "**",
		"in a file name":        "daily_" + zeros(nine) + ".txt",
		"in a link":             "<https://example.org/play?bd=" + zeros(nine) + "&v=2>",
		"in an escaped link":    "https://example.org/?to=play%3Fs%3D" + nine,
		"with a position":       nine + " 12" + nine[2:],
		"solution first":        solved + "," + nine,
		"damaged solution":      nine + "," + solved[1:],
		"rows in a line":        strings.Join(rows, " "),
		"rows in a named line":  "Monday 12 " + strings.Join(rows, "/") + " 2.5",
		"cells in a line":       strings.Join(rowsOf(nine, "0", " "), " "),
		"a sheet's long row":    "Monday," + strings.Join(rowsOf(nine, "", ","), ","),
		"array in a line":       "[[" + strings.Join(rowsOf(nine, "0", ", "), "], [") + "]]",
		"commented-out puzzle":  lines("# "+other, nine),
		"among rules":           lines(strings.Repeat("-", 81), nine, strings.Repeat("*", 36), strings.Repeat(".", 50)),
		"rows":                  lines(rows...),
		"rows quoted in a mail": "A. Setter wrote:\n>\n> > " + strings.Join(rows, "\n> > "),
		"rows with CR":          strings.Join(rows, "\r"),
		"rows double spaced":    strings.Join(rows, "\n\n"),
		"rows under a date":     "1.12.2027\n" + lines(rows...),
		"rows under a number":   "72560\n" + lines(rows...),
		"rows and a comment":    lines(slices.Insert(slices.Clone(rows), 4, "# tricky")...),
		"rows with letters":     numbered(rowsOf(nine, ".", " "), "ABCDEFGHJ", " | "),
		"rows with numbers":     "  1 2 3 4 5 6 7 8 9\n" + numbered(rowsOf(nine, ".", " "), "123456789", " "),
		"rows and solution":     lines(rows...) + "\nSolution\n" + draw(solved, "", ""),
		"rows of an array":      "[\n" + framed("  [", rowsOf(nine, "0", ", "), "],") + "]",
		"rows in a mail":        framed("    ", rowsOf(nine, "_", "\u00a0"), " ") + "-- \nA. Setter\n\x1a",
		"rows in one column":    framed(`"`, rows, `",,,,,,,`),
		"boxed":                 boxed(nine, ".", rule),
		"boxed with spaces":     boxed(nine, " ", rule),
		"boxed with dotted top": boxed(nine, ".", ".-------.-------.-------."),
		"markdown": "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n" +
			framed("| ", rowsOf(nine, " ", " | "), " |"),
		"sheet":               "Montag" + padding + padding + lines(cells...) + padding + padding,
		"sheet, offset":       framed(";;", cells, ";"),
		"sheet, quoted":       framed(`"`, rowsOf(nine, "", `","`), `"`),
		"sheet of floats":     strings.NewReplacer("1", "1.0", "4", "4.0").Replace(draw(nine, "", ",")),
		"sheet with an index": ",0,1,2,3,4,5,6,7,8\n" + numbered(rowsOf(nine, "0", ","), "012345678", ","),
		"sheet with letters":  ",A,B,C,D,E,F,G,H,I\n" + numbered(rowsOf(nine, "", ","), "123456789", ","),
		"sheet with a note":   strings.Replace(framed("", cells, ";;"), ";;\n", ";;by A. Setter\n", 1),
		"sheet in bands":      lines(cells[:3]...) + padding + lines(cells[3:6]...) + padding + lines(cells[6:]...),
		"sheet double spaced": strings.Join(cells, "\n"+padding),
		"sheet, very wide":    framed("", cells, strings.Repeat(";", 27)),
		"saved sdk": "[Puzzle]\n" + lines(rows...) + "[State]\n" + draw(other, ".", "") +
			"[PencilMarks]\n" + other,
		"saved in Simple Sudoku": boxed(nine, ".", "*-----------*") + "\n" +
			boxed("12"+nine[2:], ".", "*-----------*") + "\n" +
			strings.Repeat("| 1 23 456 | 7 8 9 | 12 3 4 |\n", 9),
	} {
		t.Run(name, func(t *testing.T) {
			got := read(text)
			assert.Empty(t, got.errs)
			assert.Equal(t, []string{nine}, got.grids())
		})
	}
}

func TestEmptyRowsAndColumnsOfTheGridItself(t *testing.T) {
	for i := range 9 {
		for _, grid := range []string{withoutRow(nine, i), withoutColumn(nine, i)} {
			for _, text := range []string{
				draw(grid, "", ","), "Monday\n" + draw(grid, "", "\t") + "\n", draw(grid, "-", ""),
				draw(grid, "_", " "),
				draw(grid, "X", ""), boxed(grid, " ", "+---+"), ",,,,,,,,\n" + draw(grid, "0", ",") + ",,,,,,,,\n",
			} {
				got := read(text)
				assert.Empty(t, got.errs, text)
				assert.Equal(t, []string{grid}, got.grids(), text)
			}
			for _, between := range []string{"", "\n", ",,,,,,,,\n", "Tuesday,,,,,,,,\n"} {
				text := draw(grid, "", ",") + between + draw(other, "", ",")
				got := read(text)
				assert.Empty(t, got.errs, text)
				assert.Equal(t, []string{grid, other}, got.grids(), text)
			}
		}
	}
}

func TestDamageIsNamedAndHidesNoOtherPuzzle(t *testing.T) {
	rows, cells := rowsOf(nine, ".", ""), rowsOf(nine, "", ",")
	with := func(rows []string, i int, row ...string) string {
		return lines(slices.Replace(slices.Clone(rows), i, i+1, row...)...)
	}
	for name, c := range map[string]struct{ text, want string }{
		"dropped digit":          {nine[1:], "line 3: 80 cells, want 81, 36 or 16"},
		"extra digit":            {"5" + nine, "line 3: 82 cells"},
		"extra dot":              {nine + ".", "line 3: 82 cells"},
		"dropped, with solution": {nine[1:] + "," + solved, "line 3: 80 cells"},
		"dropped, in a sentence": {"Try " + zeros(nine)[1:] + ".", "line 3: 80 cells"},
		"letter":                 {nine[:36] + "l" + nine[37:], `line 3: "l" at r5c1`},
		"letter first":           {"l" + nine[1:], `line 3: "l" at r1c1`},
		"letters for zeros":      {strings.ReplaceAll(nine, ".", "O"), `line 3: "O" at r1c2`},
		"sign after 36 cells":    {mini + "?" + nine[37:], "line 3: 44 cells"},
		"seven in a mini":        {"7" + mini[1:], "line 3: 7 in a 6×6, at r1c1"},
		"zeros lost":             {zeros(other)[1:], "a spreadsheet drops leading zeros"},
		"rounded":                {"Monday;1,00401E+80", "line 3: a spreadsheet has rounded"},
		"a stub":                 {nine[:14], "line 3: 14 cells"},
		"short group":            {strings.Join(rows, " ")[1:], "line 3: 80 cells"},
		"candidates in a line":   {strings.Repeat("12.4..7.9", 81), "line 3: a pencil-mark grid"},
		"candidates by cell":     {strings.Repeat("1 234 58 ", 27), "line 3: a pencil-mark grid"},
		"pencil rows of 36": {strings.Repeat("1234 1234 1234 1234 1234 1234 1234 1234 1234\n", 9),
			"line 3: a pencil-mark grid"},
		"short row":             {with(rows, 4, rows[4][1:]), "line 7: 8 cells, want 9"},
		"short first row":       {with(rows, 0, rows[0][1:]), "line 3: 8 cells, want 9"},
		"long row":              {with(rows, 8, rows[8]+"."), "line 11: 10 cells, want 9"},
		"letter in a row":       {with(rows, 1, ".5..B..2."), `line 4: "B" at r2c5`},
		"dropped row":           {with(rows, 4), "line 3: a grid of 8 rows"},
		"doubled row":           {with(rows, 4, rows[4], rows[4]), "line 3: a grid of 10 rows"},
		"16 by 16":              {strings.Repeat("1..4..7..5..8..2\n", 16), "line 3: rows of 16 cells"},
		"seven in mini rows":    {draw(mini[:35]+"7", ".", " "), "line 8: 7 in a 6×6"},
		"short sheet row":       {with(cells, 1, cells[1][1:]), "line 4: 8 cells, want 9"},
		"long sheet row":        {with(cells, 1, ","+cells[1]), "line 4: 10 cells, want 9"},
		"two digits in a cell":  {with(cells, 1, "12"+cells[1]), "line 4: several digits at r2c1"},
		"word in a cell":        {with(cells, 1, "n/a"+cells[1]), `line 4: "n/a" at r2c1`},
		"error in a first cell": {with(cells, 1, "#REF!"+cells[1]), `line 4: "#REF!" at r2c1`},
		"error after a gap":     {with(cells, 1, ",#DIV/0!"+cells[1][2:]), `line 4: "#DIV/0!" at r2c2`},
		"edge row or padding":   {",,,,,,,,\n" + draw(withoutRow(nine, 8), "", ","), "cannot tell which empty rows"},
		"edge column or padding": {framed(",", rowsOf(withoutColumn(nine, 8), "", ","), ""),
			"cannot tell which empty columns"},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(other + "\n\n" + c.text + "\n\n" + draw(other, ".", ""))
			assert.Equal(t, []string{other, other}, got.grids())
			require.Len(t, got.errs, 1)
			require.ErrorAs(t, got.errs[0], new(*format.PuzzleError))
			assert.ErrorContains(t, got.errs[0], c.want)
		})
	}
}

func TestMinisAndMixedSizes(t *testing.T) {
	got := read(mini + "\n" + draw(mini, ".", " ") + "\n" + draw(nine, "0", "") + "\n" + draw(mini, "", ",") +
		"Both\n" + draw(nine, "", ",") + ",,,,,,,,\n" + framed("", rowsOf(mini, "", ","), ",,,"))
	assert.Empty(t, got.errs)
	assert.Equal(t, []string{mini, mini, nine, mini, nine, mini}, got.grids())
}

func TestWhatStandsBesideAPuzzle(t *testing.T) {
	got := read(
		"#AJos\xe9 Setter\nGrid 01\n" + draw(
			nine,
			".",
			"",
		) + "No. 2," + nine + "," + solved + "\n" + draw(other, ".", ""),
	)
	require.Len(t, got.entries, 3)
	first, second, third := got.entries[0], got.entries[1], got.entries[2]
	assert.Equal(t, format.Entry{Grid: first.Grid, Line: 3, Author: "José Setter", Name: "Grid 01"}, first)
	assert.Equal(t, []any{12, "No. 2", solved}, []any{second.Line, second.Name, second.Solution.String()})
	assert.Equal(t, format.Entry{Grid: third.Grid, Line: 13}, third)
}

func TestClashingEmptyAndFullGridsArePuzzles(t *testing.T) {
	grids := []string{"11" + nine[2:], strings.Repeat(".", 81), solved, nine, nine}
	assert.Equal(t, grids, read(lines(grids...)).grids())
	for _, grid := range grids {
		assert.Equal(t, []string{grid, grid}, read(draw(grid, ".", " ")+draw(grid, ".", " ")).grids())
		assert.Equal(t, []string{grid}, read("Monday: "+grid).grids())
	}
}

func TestNoDroppedCharacterIsMisread(t *testing.T) {
	for _, grid := range []string{nine, other, mini} {
		for _, text := range []string{
			grid, "No. 4 " + zeros(grid) + " 2.5", strings.Join(rowsOf(grid, "0", ""), " "), "Monday 4 " +
				strings.Join(rowsOf(grid, ".", ""), " "),
			draw(grid, ".", ""), draw(grid, "0", " "), draw(grid, "-", ""), draw(grid, "_", " "),
			framed("|", rowsOf(grid, ".", ""), "|"), ipuz(grid, ""),
		} {
			for i := range text {
				damaged := text[:i] + text[i+1:]
				got := read(damaged)
				if len(got.errs) == 0 {
					assert.Equal(t, []string{grid}, got.grids(), damaged)
				} else {
					assert.Empty(t, got.grids(), damaged)
				}
			}
		}
	}
}
