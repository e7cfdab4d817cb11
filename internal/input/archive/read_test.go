package archive_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/archive"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

var (
	gridA    = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	gridB    = ".2.6.8...58...97......4....37....5..6.......4..8....13....2......98...36...3.6.9."
	grids    = strings.NewReplacer("<A>", gridA, "<B>", gridB, "<0>", strings.ReplaceAll(gridB, ".", "0"))
	paris, _ = calendar.LoadZone("Europe/Paris")
	oneSlot  = []pipeline.Slot{{Name: "daily"}}
)

func inRows(grid, lineEnd string) string {
	return regexp.MustCompile(`.{9}`).ReplaceAllString(grid, "${0}"+lineEnd)
}

// describe gives a line for each day, then each refused row and each note.
func describe(t *testing.T, loaded *archive.Loaded, slots []pipeline.Slot) (lines []string) {
	t.Helper()
	read, err := loaded.Archive(archive.Target{Slots: slots, Zone: paris})
	require.NoError(t, err)
	for _, day := range read.Days {
		line := fmt.Sprint(day.Number, " ", day.Date)
		contents, err := day.Load()
		for _, p := range contents.Puzzles {
			line += strings.TrimRight(
				fmt.Sprintf(" %s %s %s", p.Slot, map[string]string{gridA: "A", gridB: "B"}[p.Givens], p.Author),
				" ",
			)
		}
		if err != nil {
			line = fmt.Sprint(day.Source, ": ", err)
		}
		lines = append(lines, line)
	}
	for _, refusal := range loaded.Refused {
		lines = append(lines, refusal.Error())
	}
	return append(lines, loaded.Notes...)
}

func readText(text string, order dates.Order) (*archive.Loaded, error) {
	return archive.Read("-", strings.NewReader(text), archive.Options{Order: order})
}

func TestATableAsPeopleSaveIt(t *testing.T) {
	const clean = "date,number,puzzle\n2010-01-02,6212,<A>\n2010-01-14,6213,<B>\n"
	utf16, err := unicode.UTF16(
		unicode.LittleEndian,
		unicode.UseBOM,
	).NewEncoder().String(
		grids.Replace(strings.ReplaceAll(clean, ",", "\t")),
	)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":        clean,
		"UTF-16":       utf16,
		"Windows":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":      "Archive\r" + strings.ReplaceAll(clean, "\n", "\r"),
		"newest first": "PUZZLE;No.;Date\n<0>;6.213;14.01.2010\n;;\n\n<A>;6.212;2. Jan 2010",
		"titled":       "sep=,\n\"Sudoku, by date\",,\n[1999] 5\" grids\n,,\n , Date , Issue number , Puzzle ,\n,\"Sat, 2 January 2010\", \"6,212\", <A> ,\n,Jan 14 2010,No. 6213,<B>,\n",
		"joined":       "date|#|puzzle\n20100102|#6212|<A>\nDate|#|Puzzle\n2010/01/14 00:00:00|6\u00a0213|<B>\n",
		"rows in cell": "date,number,puzzle\n2010-01-02,6212.0,\"" + inRows(gridA, "\n") + "\"\n2010-01-14,6213.00,'<0>\n",
	} {
		loaded, err := readText(grids.Replace(text), dates.Unknown)
		require.NoError(t, err, name)
		assert.Equal(
			t,
			[]string{"6212 2010-01-02 daily A", "6213 2010-01-14 daily B"},
			describe(t, loaded, oneSlot),
			name,
		)
	}
}

func TestEachRowIsReadOrNamed(t *testing.T) {
	loaded, err := readText(grids.Replace(`A title

date,number,puzzle,Setter,Notes
2010-01-01,1,<A>,Ren`+"\xe9"+`,"two
lines"
2010-01-02,2,<A>1
2010-01-03,3,5.30071E+80
2010-01-04,4,
2010-01-05,,,,strike
2010-02-30,5,<A>
2010-01-07,six,<A>
2010-01-08,,<A>
2010-01-09,8,<A>
2010-01-09,8,<B>
2010-01-10,9,<B>
2010-01-10,9,<B>
13/01/98,10,<A>
2010-01-12,6,212,<A>,x,y
,12,<A>
Total,,
`), dates.Unknown)
	require.NoError(t, err)
	lines := describe(t, loaded, oneSlot)
	wanted := []string{
		"1 2010-01-01 daily A René",
		"line 6: 82 cells",
		"line 7: .*spreadsheet",
		"line 8: it holds no puzzle",
		"line 13 and line 14 both have",
		"9 2010-01-10 daily B$",
		"line 10 is refused: .*not in the calendar",
		`line 11 is refused: "six"`,
		"line 12 is refused: it has no number",
		"line 17 is refused: .*year in full",
		"line 18 is refused: .*put quotes",
		"line 19 is refused: it has no date",
		`not read: "Notes"`,
		"line 9 has no puzzle",
		"line 20 has neither",
		"line 16 repeats line 15",
	}
	require.Len(t, lines, len(wanted), strings.Join(lines, "\n"))
	for i, want := range wanted {
		assert.Regexp(t, want, lines[i])
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	for _, c := range []struct {
		second string
		order  dates.Order
		want   string
	}{
		{"5/2/2010", dates.Unknown, `"4/2/2010" (line 2): its day and month could be exchanged`},
		{"5/2/2010", dates.DayFirst, "0 2010-02-04"},
		{"5/2/2010", dates.MonthFirst, "0 2010-04-02"},
		{"15/2/2010", dates.Unknown, "0 2010-02-04"},
		{"4/15/2010", dates.Unknown, "0 2010-04-02"},
		{"15/2/2010", dates.MonthFirst, `cannot have the month first, as "15/2/2010" (line 3) shows`},
		{"15/2/2010,<A>\n2/16/2010", dates.Unknown, `(line 3) has the day first and "2/16/2010" (line 4) the month`},
	} {
		loaded, err := readText(grids.Replace("date,puzzle\n4/2/2010,<A>\n"+c.second+",<B>\n"), c.order)
		got := fmt.Sprint(err)
		if err == nil {
			got = describe(t, loaded, oneSlot)[0]
		}
		assert.Contains(t, got, c.want)
	}
}

func TestWhatIsNoTable(t *testing.T) {
	for text, want := range map[string]string{
		"2010-01-01,<A>\n":         "neither JSON nor a table with a header",
		"PK\x03\x04":               "the workbook is damaged",
		"date,puzzle\n":            "holds no days",
		"date,puzzle,Date\n":       `two columns are named "Date"`,
		"date,puzzle\nnever,<A>\n": "line 2 is refused",
		"date,puzzle,notes\n2010-01-01,<A>,\"open\n2010-01-02,<B>,\n": "line 2: a quote is left open",
	} {
		_, err := readText(grids.Replace(text), dates.Unknown)
		assert.ErrorContains(t, err, want)
	}
}

func TestDatedSDKFiles(t *testing.T) {
	dir := t.TempDir()
	rows := inRows(gridA, "\r\n")
	for name, text := range map[string]string{
		"2010-01-04-easy.sdk":        "#AA. Setter\r\n" + rows,
		"sudoku_2010_01_04 Hard.SDK": gridB,
		"2010/01/05/easy.sdk":        rows,
		"6214-20100106-easy.sdk":     "#B2009-12-01\n" + rows,
		"easy.sdk":                   "#B7 January 2010\n" + rows,
		"easy 8 Jan 2010.sdk":        rows + "\n" + gridB,
		"hard.sdk":                   rows,
		"._2010-01-04-easy.sdk":      "\x00\x05",
		"notes.txt":                  "",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	loaded, err := archive.Read(dir, nil, archive.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{
		"0 2010-01-04 hard B easy A A. Setter",
		"0 2010-01-05 easy A",
		"0 2010-01-06 easy A",
		"0 2010-01-07 easy A",
		"easy 8 Jan 2010.sdk: it holds more than one puzzle",
		"hard.sdk is refused: it has no date",
		"6214-20100106-easy.sdk says inside that it is of 2009-12-01; the date in its name is taken",
		"passed over 1 file not named .sdk, such as notes.txt",
	}, describe(t, loaded, []pipeline.Slot{{Name: "hard"}, {Name: "easy"}}))
}

// endless repeats a text, and counts what is taken of it.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.taken+i)%len(e.text)]
	}
	e.taken += len(p)
	return len(p), nil
}

func TestInputPastALimitIsNotReadOn(t *testing.T) {
	const day = `{"number":1,"date":"2010-01-01","puzzles":[`
	for _, c := range []struct{ start, repeated, want string }{
		{day, "{},", "over 256 KiB"},
		{"[", day + strings.Repeat("{},", 999) + "{}]},", "over 250000 puzzles"},
		{"date,puzzle\n", ",", "over 256 KiB"},
		{"date,puzzle\n", "x\n", "over 250000 rows"},
		{"", "\x00", "neither JSON nor a table"},
	} {
		rest := &endless{text: c.repeated}
		_, err := archive.Read("-", io.MultiReader(strings.NewReader(c.start), rest), archive.Options{})
		require.ErrorContains(t, err, c.want)
		assert.Less(t, rest.taken, 1<<20)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(grids.Replace("Title\rdate;No.;slot;puzzle\r4/13/2010;\"6,212\";Daily;<A>\r"))
	f.Add(`[{"number":1,"date":"2010-01-01","puzzles":[{"slot":"a"}]}]`)
	f.Add(
		grids.Replace(
			`{"2010-01-01":{"a":"<A>","b":{"grid":"<B>","cages":[[1]]}},"list":[{"date":"4/1/2010","q":"<A>"}]}`,
		),
	)
	f.Fuzz(func(t *testing.T, text string) {
		if loaded, err := readText(text, dates.Unknown); err == nil {
			read, err := loaded.Archive(archive.Target{Slots: oneSlot, Zone: paris})
			require.NoError(t, err)
			require.NotEmpty(t, read.Days)
			for _, day := range read.Days {
				contents, err := day.Load()
				require.True(t, err != nil || !loaded.HasRows() || len(contents.Puzzles) > 0)
			}
		}
	})
}

func TestADayIsNotTakenWithoutItsRefusedRow(t *testing.T) {
	slots := []pipeline.Slot{{Name: "easy"}, {Name: "hard"}}
	for _, second := range []string{",", "2010-01-32,7", "2010-01-04,seven"} {
		text := "date,number,slot,puzzle\n2010-01-04,7,easy,<A>\n" + second + ",hard,<B>\n2010-01-05,8,easy,<B>\n"
		loaded, err := readText(grids.Replace(text), 0)
		require.NoError(t, err)
		days := describe(t, loaded, slots)[:2]
		want := []string{"line 2: line 3, which is refused, may be of the same day", "8 2010-01-05 easy B"}
		assert.Equal(t, want, days, second)
	}
}
