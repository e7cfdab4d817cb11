package format_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
)

func ipuz(grid, fields string) string {
	return `{"kind": ["http://ipuz.org/sudoku#1"], ` + fields + `"puzzle": [[` + strings.Join(
		rowsOf(grid, "0", ","),
		"],\n[",
	) + "]]}"
}

// savedGame has the player's 5 in every open cell.
func savedGame(grid, notes string) string {
	data := "version: 1&#10;"
	for _, cell := range grid {
		if cell == '.' {
			data += "5|" + notes + "|1|"
		} else {
			data += string(cell) + "|" + notes + "|0|"
		}
	}
	return `<opensudoku version="2"><folder name="Mine"><game data="` + data + `"/></folder></opensudoku>`
}

const miniBoxes = `"zones": [{"rect":[1,1,3,2]},{"rect":[4,1,6,2]},{"rect":[1,3,3,4]},{"rect":[4,3,6,4]},
	{"rect":[1,5,3,6]},{"cells":[[4,5],[5,5],[6,5],[4,6],[5,6],[6,6]]}], `

func TestDocuments(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"ipuz":    {"\n " + ipuz(nine, `"cages": [], "saved": [[1]], `), nine},
		"wrapped": {"ipuz(" + ipuz(mini, "") + ");\n", mini},
		"cells as text": {strings.NewReplacer("0,", `"",`, "4,", `{"given":"4"},`, "7,",
			`"7",`).Replace(ipuz(nine, "")), nine},
		"own empty":      {strings.ReplaceAll(ipuz(nine, `"empty": "?", `), "0", `"?"`), nine},
		"boxes as zones": {ipuz(mini, miniBoxes), mini},
		"a list":         {"[" + ipuz(nine, "") + "," + ipuz(mini, "") + "]", nine + " " + mini},
		"JSON Lines": {lines(`{"givens":"`+nine+`","level":"easy"}`, `{"puzzles":[{"givens":"`+mini+`"}]}`), nine +
			" " + mini},
		"OpenSudoku": {`<?xml version="1.0"?><opensudoku><game data="` + zeros(nine) + `"/><game data="` + other +
			`"/></opensudoku>`, nine + " " + other},
		"saved game":    {savedGame(nine, "1,2,"), nine},
		"two note sets": {savedGame(nine, "0|0"), nine},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(c.text)
			assert.Empty(t, got.errs)
			assert.Equal(t, c.want, strings.Join(got.grids(), " "))
		})
	}
}

func TestDocumentsThatAreRefused(t *testing.T) {
	for want, text := range map[string]string{
		"line 1: r5c3 is in two regions":     ipuz(mini, strings.Replace(miniBoxes, "[4,5]", "[3,5]", 1)),
		"has no boxes":                       ipuz(nine, `"boxes": false, `),
		`"calcudoku", which gridpress lacks`: strings.Replace(ipuz(nine, ""), "sudoku#", "sudoku/calcudoku#", 1),
		`"crossword#1", not a Sudoku`:        `{"kind": ["http://ipuz.org/crossword#1"], "puzzle": [[1]]}`,
		`played with "ABCDEFGHI"`:            ipuz(nine, `"charset": "ABCDEFGHI", `),
		"row 1 of the grid has 8 cells":      strings.Replace(ipuz(nine, ""), "1,0,", "1,", 1),
		"7 in a 6×6":                         ipuz("7"+mini[1:], ""),
		`"10" at r1c1`:                       strings.Replace(ipuz(nine, ""), "[[1", "[[10", 1),
		"a pencil-mark grid":                 strings.Replace(ipuz(nine, ""), "[[1", "[[[1,2]", 1),
		"a bar at r1c1":                      strings.Replace(ipuz(nine, ""), "[[1", `[[{"style":{"barred":"R"}}`, 1),
		`"puzzle" is not laid out`:           `{"puzzle": "soon"}`,
		"JSON with no puzzle":                `{"name": "Monday"}`,
		"line 3: broken JSON":                strings.Replace(ipuz(nine, ""), "[0,0,9", "[0,,9", 1),
		"line 9: the JSON ends too early":    strings.TrimSuffix(ipuz(nine, ""), "}"),
		"line 2: 80 cells":                   "<opensudoku>\n<game data='" + nine[1:] + "'/></opensudoku>",
		"line 2: broken XML":                 "<opensudoku>\n<game data=1>",
		`starts with "svg"`:                  `<?xml version="1.0"?><svg/>`,
		"a saved game of 244 fields":         strings.Replace(savedGame(nine, "0"), "|", "|0|", 1),
		"no puzzle found":                    "<opensudoku/>",
		"save the puzzles as CSV":            "PK\x03\x04",
		"the JSON document is over 16 MiB":   `{"title": "` + strings.Repeat("a", format.MaxDocument) + `"}`,
		"the XML document is over 16 MiB":    "<opensudoku>" + strings.Repeat(" ", format.MaxDocument),
	} {
		t.Run(want, func(t *testing.T) {
			got := read(text)
			assert.Empty(t, got.entries)
			require.Len(t, got.errs, 1)
			assert.ErrorContains(t, got.errs[0], want)
		})
	}
}

func TestJSONStreamKeepsItsLines(t *testing.T) {
	got := read(lines(ipuz(nine, ""), "", `{"givens":"1"}`, "[", ipuz(mini, "")+",", ipuz(mini, "")+"]", "{oops"))
	require.Len(t, got.entries, 3)
	assert.Equal(t, []int{1, 13, 19}, []int{got.entries[0].Line, got.entries[1].Line, got.entries[2].Line})
	require.Len(t, got.errs, 2)
	require.ErrorContains(t, got.errs[0], "line 11: 1 cells")
	assert.ErrorContains(t, got.errs[1], "line 25: broken JSON")
}

func TestOpenSudokuAuthorInADeclaredEncoding(t *testing.T) {
	got := read(
		`<?xml version="1.0" encoding="windows-1251"?><opensudoku><author>` + "\xc0\xe2\xf2\xee\xf0" +
			`</author><game data="` + nine + `"/></opensudoku>`,
	)
	require.Len(t, got.entries, 1)
	assert.Equal(t, "Автор", got.entries[0].Author)
}

func anyGrid(t *rapid.T, shape puzzles.Shape, lowest int) puzzles.Grid {
	grid := puzzles.NewGrid(shape)
	for cell := range shape.Cells() {
		grid.Set(cell, rapid.IntRange(lowest, shape.Size()).Draw(t, "digit"))
	}
	return grid
}

func TestWrittenFilesReadBackTheSame(t *testing.T) {
	text := rapid.StringMatching(`([\pL<>&;#"\\/]|<b>|&amp;| - ){0,12}`).
		Filter(func(s string) bool { return s == strings.Join(strings.Fields(s), " ") })
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom([]puzzles.Shape{puzzles.Shape9, puzzles.Shape6}).Draw(t, "shape")
		want := format.Entry{
			Grid:     anyGrid(t, shape, 0),
			Solution: anyGrid(t, shape, 1),
			Line:     1,
			Date:     "1970-01-02",
			Title:    text.Draw(t, "title"),
			Author:   text.Draw(t, "author"),
		}

		var file bytes.Buffer
		require.NoError(
			t,
			format.WriteIPUZ(
				&file,
				format.IPUZ{
					Grid:     want.Grid,
					Solution: want.Solution,
					Title:    want.Title,
					Author:   want.Author,
					Date:     time.Unix(24*60*60, 0).UTC(),
				},
			),
		)
		require.Equal(t, results{entries: []format.Entry{want}}, readFrom(&file))

		require.NoError(t, format.WriteSDM(&file, []puzzles.Grid{want.Grid, want.Solution}))
		require.Equal(t, results{entries: []format.Entry{{Grid: want.Grid, Line: 1}, {Grid: want.Solution, Line: 2}}},
			readFrom(&file))
	})
}

func TestWritersRefuseWhatWouldNotReadBack(t *testing.T) {
	var file bytes.Buffer
	empty := puzzles.NewGrid(puzzles.Shape9)
	require.Error(t, format.WriteSDM(&file, []puzzles.Grid{empty, {}}))
	require.Error(t, format.WriteIPUZ(&file, format.IPUZ{}))
	require.Error(t, format.WriteIPUZ(&file, format.IPUZ{Grid: empty, Solution: empty}))
	assert.Zero(t, file.Len())
}
