package format_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/width"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
)

// endless repeats a text for ever, and counts what was taken.
type endless struct {
	text  string
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) {
		n += copy(p[n:], e.text[(e.taken+n)%len(e.text):])
	}
	e.taken += n
	return n, nil
}

func samples() []string {
	return []string{
		nine + "\n",
		"Monday," + nine + "," + solved + "\r\n",
		draw(nine, ".", ""),
		draw(nine, "", ";") + ";;;;;;;;\n",
		boxed(nine, ".", "+---+"),
		ipuz(nine, "") + "\n",
		`{"givens":"` + nine + `"}` + "\n",
	}
}

func TestEncodings(t *testing.T) {
	for _, enc := range []encoding.Encoding{
		utf.UTF8BOM, utf.UTF16(utf.LittleEndian, utf.UseBOM), utf.UTF16(utf.BigEndian, utf.UseBOM),
		utf.UTF16(utf.LittleEndian, utf.IgnoreBOM), utf.UTF16(utf.BigEndian, utf.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	} {
		for _, sample := range append(samples(), savedGame(nine, "-"),
			"a\n"+width.Widen.String(draw(nine, "0", ", "))) {
			text, err := enc.NewEncoder().String(sample)
			require.NoError(t, err)
			got := readFrom(iotest.OneByteReader(strings.NewReader(text)))
			assert.Empty(t, got.errs)
			assert.Equal(t, []string{nine}, got.grids(), "%v: %s", enc, sample)
		}
	}
}

func TestEndlessInputIsReadOnlyALittleAhead(t *testing.T) {
	const wanted = 2000
	for _, sample := range samples() {
		source, n := &endless{text: sample}, 0
		for entry, err := range format.Read(source) {
			require.NoError(t, err)
			require.Equal(t, nine, entry.Grid.String())
			n++
			if n == wanted {
				break
			}
		}
		assert.Less(t, source.taken, wanted*len(sample)+maxLine, sample)
	}
}

func TestBareLinesAllocateNothing(t *testing.T) {
	allocations := func(n int) float64 {
		text := strings.Repeat(nine+"\n", n)
		return testing.AllocsPerRun(3, func() {
			for _, err := range format.Read(strings.NewReader(text)) {
				if err != nil {
					t.Fatal(err)
				}
			}
		})
	}
	assert.InDelta(t, allocations(1), allocations(5000), 10)
}

func TestLongLineIsRefusedAtOnce(t *testing.T) {
	source := &endless{text: "1"}
	got := readFrom(io.MultiReader(strings.NewReader(nine+"\n"), source))
	assert.Equal(t, []string{nine}, got.grids())
	require.Len(t, got.errs, 1)
	require.ErrorContains(t, got.errs[0], "line 2: over 64 KiB")
	assert.Less(t, source.taken, 2*maxLine)

	longest := strings.Repeat(" ", maxLine-81) + nine
	assert.Equal(t, []string{nine}, read(longest+"\r\n").grids())
	assert.Empty(t, read(" "+longest+"\n").grids())
}

func TestReadErrorIsLastAndCutsNoPuzzleShort(t *testing.T) {
	broken := errors.New("disk on fire")
	for _, before := range []string{"", "1", mini, `{"givens":`, "<opensudoku>"} {
		got := readFrom(io.MultiReader(strings.NewReader(before), iotest.ErrReader(broken)))
		assert.Equal(t, results{errs: []error{broken}}, got, before)
	}
	got := readFrom(iotest.DataErrReader(io.MultiReader(strings.NewReader(nine+"\n"+mini), iotest.ErrReader(broken))))
	assert.Equal(t, []string{nine}, got.grids())
}

func TestNothingButWordsIsNoPuzzle(t *testing.T) {
	for _, text := range []string{"", "\n", "\ufeff", "Dear editor,\n\n2027-03-01\n-----\n;;;;;;;;\n"} {
		assert.Equal(t, results{errs: []error{format.ErrNoPuzzle}}, read(text))
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range append(samples(), savedGame(nine, "-"), ipuz(mini, miniBoxes),
		"\x1b[2J"+nine[:40]+"é"+nine[41:], "#A\x1b\n"+draw(mini, "", "\t"),
		"g = "+list(nine, "None"), wrap(nine, 20, ","), `1/3/2027,"`+draw(mini, "#", "")+`"`,
		`{"a": [{"b": `+list(mini, "{}")+`, "date": "x"}]}`, numbered(rowsOf(mini, "", "|"), "123456", "|")) {
		f.Add(sample)
	}
	for _, sample := range []string{
		nine + relabel(regionDigits, 'A'), sideBySide(nine, cageLetters, ""), killerLine("3x3:d:k:"),
		lines(nine, shortLink, other), beside(`"a": {"b": ` + somePairs + `}, "regions": "` + boxDigits + `"`),
		lines("date,kind,puzzle", "2027-01-04,x,"+nine, "2027-01-05,,1.2E+80"),
	} {
		f.Add(sample)
	}
	for _, sample := range variantSamples(f) {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		yielded, ended := false, false
		for entry, err := range format.Read(strings.NewReader(text)) {
			require.False(t, ended, "something follows a fatal error")
			yielded = true
			shown := entry.Title + entry.Author + entry.Name + entry.Date
			if err != nil {
				shown, ended = err.Error(), !errors.As(err, new(*format.PuzzleError))
				require.Less(t, len(shown), 400)
			} else {
				require.Positive(t, entry.Line)
				requireReadsBack(t, entry.Grid)
				mayBeMap := entry.Grid.Clues() >= entry.Grid.Shape().Cells()*2/3
				if entry.Grid.Shape() != puzzles.Shape4 && !mayBeMap {
					require.Equal(t, []string{entry.Grid.String()}, read(entry.Grid.String()).grids())
				}
			}
			require.False(t, strings.ContainsFunc(shown, unicode.IsControl), "%q", shown)
		}
		require.True(t, yielded)
	})
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{"bare": lines(nine, other), "named": samples()[1], "rows": samples()[2],
		"json": samples()[6]} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			n := 0
			for _, err := range format.Read(&endless{text: text}) {
				if err != nil {
					b.Fatal(err)
				}
				n++
				if n == b.N {
					break
				}
			}
		})
	}
}
