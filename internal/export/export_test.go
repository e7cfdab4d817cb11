package export

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
)

const usualSizes = "9999966"

// sampleDay has a puzzle for each size. Nothing here solves, so the grids need only be well formed.
func sampleDay(number int, sizes string) Day {
	day := Day{Number: number, Date: time.Date(2027, 1, number, 0, 0, 0, 0, time.UTC)}
	for i, mark := range sizes {
		shape := puzzles.Shape(mark - '0')
		p := PagePuzzle{
			Slot:     fmt.Sprint("slot", i),
			Level:    puzzles.Easy,
			Givens:   puzzles.NewGrid(shape),
			Solution: puzzles.NewGrid(shape),
		}
		for cell := range shape.Cells() {
			row, col, _ := shape.Locate(cell)
			p.Solution.Set(cell, (row*shape.BoxCols()+row/shape.BoxRows()+col+number+i)%shape.Size()+1)
			if (row*row+col+i)%3 == 0 {
				p.Givens.Set(cell, p.Solution.At(cell))
			}
		}
		day.Puzzles = append(day.Puzzles, p)
	}
	return day
}

func stream(days ...Day) Days {
	return func(yield func(Day, error) bool) {
		for _, day := range days {
			if !yield(day, nil) {
				return
			}
		}
	}
}

func export(t *testing.T, days []Day, opts Options) (path string, warnings []string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "out")
	result, err := Write(t.Context(), path, stream(days...), opts)
	require.NoError(t, err)
	return path, result.Warnings
}

// tool runs one of poppler's or librsvg's programs, as a reader of our files that owes us nothing.
func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skipf("%s is not installed", name)
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	require.NoError(t, err)
	require.Empty(t, complaints.String())
	return string(out)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

func names(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestBookletAsAnotherProgramReadsIt(t *testing.T) {
	days := []Day{sampleDay(41, usualSizes), sampleDay(42, usualSizes)}
	authors := []string{"Nguyễn Șerban Łoś", "Αλέξανδρος ᾠδή", "Ёлкин Їжак", `(a\b) <i> {nb}`}
	for i, author := range authors {
		days[0].Puzzles[i].Author = author
	}
	days[0].Puzzles[4].Author = "Jose\u0301\x1b\n\u202eSetter"

	for paper, size := range map[Paper]string{"a4": "595.276 x 841.89", "letter": "612 x 792"} {
		path, warnings := export(t, days, Options{Format: PDF, Paper: paper})
		assert.Empty(t, warnings)
		assert.Contains(t, tool(t, "pdfinfo", path), size)
		pages := strings.Split(strings.TrimSuffix(tool(t, "pdftotext", "-raw", path, "-"), "\f"), "\f")
		require.Len(t, pages, 3)
		for _, want := range append(authors, "José Setter", "No. 41", "Wednesday 10 February 2027") {
			assert.Contains(t, pages[0], want)
		}
		assert.Contains(t, pages[2], "Solutions")
		fonts := strings.Split(strings.TrimSpace(tool(t, "pdffonts", path)), "\n")[2:]
		assert.Len(t, fonts, 4)
		for _, font := range fonts {
			assert.Regexp(t, `Identity-H\s+yes`, font, "embedded")
		}
		assert.NotContains(t, tool(t, "pdfimages", "-list", path), "image ", "vector only")
	}
}

func TestACharacterWithNoFontStopsTheExportBeforeItsFirstByte(t *testing.T) {
	for author, want := range map[string]string{
		"山田":          "day 2, slot slot0: the author has 山 (U+5C71, Han), 田 (U+7530, Han), which no font",
		"محمد":        "Arabic",
		"A. Setter 🧩": "U+1F9E9",
	} {
		day := sampleDay(2, usualSizes)
		day.Puzzles[0].Author = author
		var file bytes.Buffer
		_, err := WritePDF(t.Context(), &file, stream(sampleDay(1, "9"), day), Options{})
		require.ErrorContains(t, err, want)
		assert.Zero(t, file.Len())
	}
}

func TestACreditThatIsCutGetsAWarning(t *testing.T) {
	day := sampleDay(1, usualSizes)
	day.Puzzles[0].Author = strings.Repeat("Setter ", 40)
	_, warnings := export(t, []Day{day}, Options{Format: PDF})
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "was cut short")
}

func decodePNG(t *testing.T, file string) image.Image {
	t.Helper()
	img, err := png.Decode(strings.NewReader(file))
	require.NoError(t, err)
	return img
}

func isInk(c color.Color) bool { return color.GrayModel.Convert(c).(color.Gray).Y < 0x80 }

// inkedCells marks the cells that have ink well inside their rules.
func inkedCells(img image.Image, size int) string {
	cell, marks := img.Bounds().Dx()/size, []byte(strings.Repeat(".", size*size))
	for i := range marks {
		for y := cell / 4; y < cell*3/4; y++ {
			for x := cell / 4; x < cell*3/4; x++ {
				if isInk(img.At(i%size*cell+x, i/size*cell+y)) {
					marks[i] = '#'
				}
			}
		}
	}
	return string(marks)
}

// disagreement is the share of a's ink that b lacks, and the reverse.
func disagreement(a, b image.Image) float64 {
	differ, ink := 0, 0
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if isInk(a.At(x, y)) {
				ink++
			}
			if isInk(a.At(x, y)) != isInk(b.At(x, y)) {
				differ++
			}
		}
	}
	return float64(differ) / float64(ink)
}

func TestBareGridsLookTheSameInEveryFormat(t *testing.T) {
	const twoInches = 50.8
	day, dirs := sampleDay(7, "96"), map[Format]string{}
	for _, f := range []Format{PNG, SVG, PDF} {
		dirs[f], _ = export(t, []Day{day}, Options{Format: f, Bare: true, WidthMM: twoInches})
		assert.Equal(
			t,
			[]string{
				"7-slot0-solution." + string(f),
				"7-slot0." + string(f),
				"7-slot1-solution." + string(f),
				"7-slot1." + string(f),
				"manifest.json",
			},
			names(t, dirs[f]),
		)
	}
	for name, grid := range map[string]puzzles.Grid{"7-slot0": day.Puzzles[0].Givens, "7-slot1": day.Puzzles[1].Givens, "7-slot0-solution": day.Puzzles[0].Solution} {
		file := readFile(t, dirs[PNG], name+".png")
		ours := decodePNG(t, file)
		assert.Equal(t, image.Rect(0, 0, 1200, 1200), ours.Bounds())
		assert.Equal(t, color.GrayModel, ours.ColorModel())
		_, resolution, _ := strings.Cut(file, "pHYs")
		assert.EqualValues(t, 23622, binary.BigEndian.Uint32([]byte(resolution)), "600 dpi")
		assert.True(t, isInk(ours.At(0, 0)) && isInk(ours.At(1199, 1199)), "the frame is the edge")
		assert.Equal(t, strings.Map(func(r rune) rune {
			if r == '.' {
				return r
			}
			return '#'
		}, grid.String()), inkedCells(ours, grid.Shape().Size()))

		for f, rendered := range map[Format]string{
			SVG: tool(t, "rsvg-convert", "-d", "600", "-p", "600", "-b", "white", filepath.Join(dirs[SVG], name+".svg")),
			PDF: tool(t, "pdftoppm", "-r", "600", "-png", filepath.Join(dirs[PDF], name+".pdf")),
		} {
			theirs := decodePNG(t, rendered)
			assert.InDelta(t, 1200, theirs.Bounds().Dx(), 1)
			assert.Less(t, disagreement(ours, theirs), 0.15, "%s as %s", name, f)
		}
		digits := strings.Join(
			strings.Fields(tool(t, "pdftotext", "-raw", filepath.Join(dirs[PDF], name+".pdf"), "-")),
			"",
		)
		assert.Equal(t, strings.ReplaceAll(grid.String(), ".", ""), digits)
	}
}

func readBack(t *testing.T, path ...string) (entries []format.Entry) {
	t.Helper()
	for entry, err := range format.Read(strings.NewReader(readFile(t, path...))) {
		require.NoError(t, err)
		entries = append(entries, entry)
	}
	return entries
}

func TestIPUZAndSDMReadBack(t *testing.T) {
	day := sampleDay(3, "96")
	day.Puzzles[1].Title, day.Puzzles[1].Author = "Q&A <b>", "山田"
	sdm, _ := export(t, []Day{day}, Options{Format: SDM})
	assert.Equal(
		t,
		[]format.Entry{{Grid: day.Puzzles[0].Givens, Line: 1}, {Grid: day.Puzzles[1].Givens, Line: 2}},
		readBack(t, sdm),
	)

	dir, warnings := export(t, []Day{day}, Options{Format: IPUZ})
	assert.Empty(t, warnings)
	p := day.Puzzles[1]
	assert.Equal(
		t,
		[]format.Entry{
			{Grid: p.Givens, Solution: p.Solution, Line: 1, Date: "2027-01-03", Title: p.Title, Author: p.Author},
		},
		readBack(t, dir, "3-slot1.ipuz"),
	)
}

func TestNoSolutionsMeansNoneInAnyFile(t *testing.T) {
	days := []Day{sampleDay(3, "9")}
	dir, _ := export(t, days, Options{Format: IPUZ, Solutions: NoSolutions})
	assert.Zero(t, readBack(t, dir, "3-slot0.ipuz")[0].Solution)
	dir, _ = export(t, days, Options{Format: SVG, Solutions: NoSolutions})
	assert.Equal(t, []string{"3-slot0.svg", "manifest.json"}, names(t, dir))
}

func TestBadRequestsWriteNothing(t *testing.T) {
	with := func(change func(*PagePuzzle)) []Day {
		day := sampleDay(1, "99")
		change(&day.Puzzles[1])
		return []Day{day}
	}
	good := with(func(*PagePuzzle) {})
	for want, c := range map[string]struct {
		days []Day
		opts Options
	}{
		`format "docx": want one of pdf, svg`: {good, Options{Format: "docx"}},
		`paper "A3"`:                          {good, Options{Format: PDF, Paper: "A3"}},
		`solutions "side"`:                    {good, Options{Format: PDF, Solutions: "side"}},
		"width -1":                            {good, Options{Format: PNG, WidthMM: -1}},
		"width NaN":                           {good, Options{Format: PNG, WidthMM: math.NaN()}},
		"no days":                             {nil, Options{Format: SDM}},
		"day 5 has no puzzles":                {[]Day{{Number: 6, Puzzles: good[0].Puzzles, Foot: []Day{{Number: 5}}}}, Options{Format: PDF}},
		"does not complete the givens":        {with(func(p *PagePuzzle) { p.Solution = good[0].Puzzles[0].Solution }), Options{Format: PDF}},
		"cannot be a file's name":             {with(func(p *PagePuzzle) { p.Slot = "a/b" }), Options{Format: SVG}},
		"two files would be named":            {with(func(p *PagePuzzle) { p.Slot = "slot0-solution" }), Options{Format: SVG}},
	} {
		dir := t.TempDir()
		_, err := Write(t.Context(), filepath.Join(dir, "out"), stream(c.days...), c.opts)
		require.ErrorContains(t, err, want)
		assert.Empty(t, names(t, dir))
	}
}

func TestCancelledExportWritesNothing(t *testing.T) {
	dir := t.TempDir()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, f := range []Format{PDF, PNG} {
		_, err := Write(cancelled, filepath.Join(dir, "out"), stream(sampleDay(1, "9")), Options{Format: f})
		require.ErrorIs(t, err, context.Canceled)
	}
	assert.Empty(t, names(t, dir))
}

func BenchmarkYearAsBooklet(b *testing.B) {
	var days []Day
	for n := range 365 {
		days = append(days, sampleDay(n+1, usualSizes))
	}
	for b.Loop() {
		_, err := WritePDF(b.Context(), new(bytes.Buffer), stream(days...), Options{})
		require.NoError(b, err)
	}
}
