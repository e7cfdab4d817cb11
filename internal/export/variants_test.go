package export

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func made(t testing.TB, kind puzzles.Variant) PagePuzzle {
	t.Helper()
	p, err := generate.Generate(t.Context(), puzzles.Recipe{Variant: kind, Level: puzzles.Easy, Seed: 1})
	require.NoError(t, err)
	return PagePuzzle{Slot: string(kind), Level: puzzles.Easy, Givens: p.Givens, Solution: p.Solution}
}

func everyKind(t *testing.T) Day {
	day := sampleDay(1, "4")
	for _, kind := range puzzles.Variants()[1:] {
		day.Puzzles = append(day.Puzzles, made(t, kind))
	}
	return day
}

func TestVariantsInEveryFormat(t *testing.T) {
	day := everyKind(t)
	for _, layout := range []Layout{DayLayout, BookLayout} {
		path, _ := export(t, []Day{day}, Options{Format: PDF, Layout: layout})
		text := strings.Join(strings.Fields(tool(t, "pdftotext", "-raw", path, "-")), " ")
		for _, p := range day.Puzzles[1:] {
			assert.Equal(t, 1, strings.Count(text, p.Givens.Variant().Sentence()), "%s in %s", p.Slot, layout)
			assert.Contains(t, strings.ReplaceAll(text, " ", ""), p.Solution.String())
		}
		assert.Equal(t, layout == DayLayout, strings.Contains(text, "January"))
		assert.NotContains(t, readFile(t, path), "/ExtGState", "no transparency")
	}

	dirs := map[Format]string{}
	for _, f := range []Format{PNG, SVG, PDF, FPuzzles} {
		dirs[f], _ = export(
			t,
			[]Day{day},
			Options{
				Format:    f,
				Bare:      true,
				WidthMM:   50.8,
				Solutions: map[bool]Solutions{true: NoSolutions}[f != FPuzzles],
			},
		)
	}
	for _, p := range day.Puzzles[1:] {
		name := "1-" + p.Slot
		back := readBack(t, dirs[FPuzzles], name+".json")[0]
		assert.Equal(
			t,
			[]string{p.Givens.String(), p.Givens.RulesText(), p.Solution.String()},
			[]string{back.Grid.String(), back.Grid.RulesText(), back.Solution.String()},
		)

		ours := decodePNG(t, readFile(t, dirs[PNG], name+".png"))
		assert.Equal(t, color.GrayModel, ours.ColorModel())
		svg := decodePNG(
			t,
			tool(t, "rsvg-convert", "-d", "600", "-p", "600", "-b", "white", filepath.Join(dirs[SVG], name+".svg")),
		)
		pdf := decodePNG(t, tool(t, "pdftoppm", "-r", "600", "-png", filepath.Join(dirs[PDF], name+".pdf")))
		plain := p
		plain.Givens, _ = puzzles.ParsePuzzle(p.Givens.String(), "")
		dir, _ := export(
			t,
			[]Day{{Number: 1, Puzzles: []PagePuzzle{plain}}},
			Options{Format: PNG, WidthMM: 50.8, Solutions: NoSolutions},
		)
		unmarked := decodePNG(t, readFile(t, dir, name+".png"))
		assert.Less(t, toneApart(ours, svg), toneApart(unmarked, svg), "%s as svg", name)
		assert.Less(t, toneApart(ours, pdf), toneApart(unmarked, pdf), "%s as pdf", name)
	}

	for f, want := range map[Format]string{SDM: "day 1 diagonal: sdm cannot hold", IPUZ: "day 1 thermo: ipuz cannot hold"} {
		dir := t.TempDir()
		_, err := Write(t.Context(), filepath.Join(dir, "out"), stream(day), Options{Format: f})
		require.ErrorIs(t, err, format.ErrCannotHold)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, names(t, dir))
	}
}

// toneApart compares pictures of 1,200 pixels in patches, within which a screen of dots is a grey.
func toneApart(a, b image.Image) (apart float64) {
	const patch = 30
	var differences [1200 / patch][1200 / patch]float64
	for y := range 1200 {
		for x := range 1200 {
			inA, _, _, _ := a.At(x, y).RGBA()
			inB, _, _, _ := b.At(x, y).RGBA()
			differences[y/patch][x/patch] += (float64(inA) - float64(inB)) / 0xffff / patch / patch
		}
	}
	for _, row := range differences {
		for _, d := range row {
			apart += d * d
		}
	}
	return apart
}

func checkManifest(t *testing.T, files fs.FS) (listed []*listing) {
	t.Helper()
	var m manifest
	text, err := fs.ReadFile(files, manifestFile)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &m))
	want := []string{manifestFile}
	for _, l := range m.Files {
		content, err := fs.ReadFile(files, l.Name)
		require.NoError(t, err)
		assert.Equal(t, checksum(sha256.Sum256(content)), l.SHA256)
		assert.Contains(t, string(text), fmt.Sprintf(`"sha256":"%x"`, sha256.Sum256(content)))
		want = append(want, l.Name)
	}
	all, err := fs.Glob(files, "*")
	require.NoError(t, err)
	assert.ElementsMatch(t, slices.Compact(want), all)
	return m.Files
}

func TestTheManifestListsAFolderOrAZip(t *testing.T) {
	day := sampleDay(3, "96")
	day.Series, day.Puzzles[0].Revision, day.Puzzles[0].Title, day.Puzzles[0].Author = "daily", 2, `"Q&A"`, "山田"
	for _, f := range []Format{SVG, PNG, PDF, IPUZ, FPuzzles, SDM} {
		opts := Options{Format: f, Bare: true, WidthMM: 20}
		var file bytes.Buffer
		require.NoError(t, WriteZip(t.Context(), &file, stream(day), opts, time.Now()))
		zipped, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
		require.NoError(t, err)
		listed := checkManifest(t, zipped)
		assert.Equal(
			t,
			Origin{
				Series:   "daily",
				Day:      3,
				Date:     "2027-01-03",
				Slot:     "slot0",
				Revision: 2,
				Title:    `"Q&A"`,
				Author:   "山田",
			},
			*listed[0].Origin,
		)
		if f != SDM {
			dir, _ := export(t, []Day{day}, opts)
			assert.Equal(t, listed, checkManifest(t, os.DirFS(dir)), "the same bytes each time")
		}
	}
}

func TestTheManifestFollowsAFolderThroughExports(t *testing.T) {
	dir, _ := export(t, []Day{sampleDay(1, "9"), sampleDay(2, "9")}, Options{Format: SVG})
	again := func(day Day) error {
		_, err := Write(t.Context(), dir, stream(day), Options{Format: SVG})
		return err
	}
	require.NoError(t, os.Remove(filepath.Join(dir, "1-slot0.svg")))
	changed := sampleDay(2, "6")
	changed.Puzzles[0].Revision, changed.Puzzles[0].Withheld = 2, true
	require.NoError(t, again(changed))
	checkManifest(t, os.DirFS(dir))
	assert.Equal(
		t,
		[]string{"1-slot0-solution.svg", "2-slot0.svg", manifestFile},
		names(t, dir),
		"the old puzzle's solution has gone",
	)

	changed.Series = "sunday"
	require.ErrorContains(t, again(changed), "a folder of its own")
	for _, foreign := range []string{`{"name": "an app"}`, `{"files": [null]}`, `{"files": [{"name": "../x", "sha256": "01", "slot": "a"}]}`, "{"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, manifestFile), []byte(foreign), 0o600))
		require.ErrorContains(t, again(sampleDay(1, "9")), "not the manifest of a gridpress export")
	}
}

func TestTheHouseFontIsInEveryDrawnFormat(t *testing.T) {
	font, day := filepath.Join(t.TempDir(), "house #1.ttf"), sampleDay(1, "9")
	require.NoError(t, os.WriteFile(font, gomono.TTF, 0o600))
	day.Puzzles[0].Author = "Nguyễn" // whose ễ only the built-in font has
	house, err := loadHouse(
		series.Settings{Title: "The Grid", Print: series.Print{Fonts: series.Fonts{font}}},
		Options{Format: PDF},
	)
	require.NoError(t, err)

	path, warnings := export(t, []Day{day}, Options{Format: PDF, house: house})
	assert.Empty(t, warnings)
	assert.Regexp(t, `(?s)^The Grid.*by Nguyễn`, tool(t, "pdftotext", "-raw", path, "-"))
	assert.NotContains(t, tool(t, "pdffonts", path), "Liberation")

	drawn := func(f Format, opts Options) string {
		opts.Format, opts.Bare, opts.WidthMM, opts.Solutions = f, true, 50.8, NoSolutions
		dir, _ := export(t, []Day{day}, opts)
		return filepath.Join(dir, "1-slot0."+string(f))
	}
	ours := decodePNG(t, readFile(t, drawn(PNG, Options{house: house})))
	builtIn := decodePNG(t, readFile(t, drawn(PNG, Options{})))
	for f, rendered := range map[Format]string{
		SVG: tool(t, "rsvg-convert", "-d", "600", "-p", "600", "-b", "white", drawn(SVG, Options{house: house})),
		PDF: tool(t, "pdftoppm", "-r", "600", "-png", drawn(PDF, Options{house: house})),
	} {
		assert.Less(
			t,
			disagreement(ours, decodePNG(t, rendered))+0.03,
			disagreement(builtIn, decodePNG(t, rendered)),
			f,
		)
	}
}

func TestEntryCellsAreShadedInTheHousesTint(t *testing.T) {
	p := sampleDay(1, "9").Puzzles[0]
	p.Shaded = []int{1, 40}
	opts := Options{Format: PNG, WidthMM: 50.8, house: print.House{Tint: 20}}
	dir, _ := export(t, []Day{{Number: 1, Puzzles: []PagePuzzle{p}}}, opts)
	picture := decodePNG(t, readFile(t, dir, "1-slot0.png"))
	for cell := range 81 {
		want := color.Gray{255}
		if slices.Contains(p.Shaded, cell) {
			want = color.Gray{204}
		}
		assert.Equal(t, want, picture.At(cell%9*132+25, cell/9*132+25), cell)
	}
	assert.Contains(t, readFile(t, dir, manifestFile), `"entry_cells":["r1c2","r5c5"]`)
}

func TestFilesTakeTheirNamesAndSolutionsTheirWidth(t *testing.T) {
	day := sampleDay(3, "9")
	day.Series = "daily"
	opts := Options{Format: PNG, Name: "{series}_{date}_{slot}.PNG", WidthMM: 50.8, SolutionWidthMM: 25.4}
	dir, _ := export(t, []Day{day}, opts)
	assert.Equal(t, 1200, decodePNG(t, readFile(t, dir, "daily_2027-01-03_slot0.png")).Bounds().Dx())
	assert.Equal(t, 600, decodePNG(t, readFile(t, dir, "daily_2027-01-03_slot0-solution.png")).Bounds().Dx())

	day.Date = day.Date.AddDate(0, 0, 1)
	_, err := Write(t.Context(), dir, stream(day), opts)
	require.NoError(t, err)
	want := []string{"daily_2027-01-04_slot0-solution.png", "daily_2027-01-04_slot0.png", manifestFile}
	assert.Equal(t, want, names(t, dir), "nothing stays under the date that the day has left")

	for pattern, want := range map[string]string{
		"{number}": "only {series}", "../{day}": "want a file's name", ".{day}": "no dot first", "{slot}": "two files",
	} {
		days := stream(sampleDay(1, "9"), sampleDay(2, "9"))
		err := WriteZip(t.Context(), io.Discard, days, Options{Format: SVG, Name: pattern}, time.Now())
		assert.ErrorContains(t, err, want)
	}
}

func TestAFixedNameNeverKeepsAnotherDaysSolution(t *testing.T) {
	opts := Options{Format: SVG, Name: "today"}
	dir, _ := export(t, []Day{sampleDay(1, "9")}, opts)
	next := sampleDay(2, "9")
	next.Puzzles[0].Withheld = true
	_, err := Write(t.Context(), dir, stream(next), opts)
	require.NoError(t, err)
	assert.Equal(t, []string{manifestFile, "today.svg"}, names(t, dir))
	assert.Contains(t, readFile(t, dir, manifestFile), `"solution_withheld":true`)
}

func TestISBNs(t *testing.T) {
	for typed, want := range map[string]string{
		"978-3-16-148410-0":          "978-3-16-148410-0",
		"ISBN-13: 978 3 16 148410 0": "978 3 16 148410 0",
		"0–8044–2957–X":              "0–8044–2957–X",
		"978-3-16-148410-1":          "",
		"12345":                      "",
	} {
		front, err := normalizeFrontMatter(FrontMatter{ISBN: typed})
		if want == "" {
			assert.ErrorContains(t, err, "look for a typo", typed)
		} else if assert.NoError(t, err) {
			assert.Equal(t, want, front.ISBN)
		}
	}
}

// BenchmarkBook shows that time goes with length, and that memory hardly does. Killers are the heaviest to draw.
func BenchmarkBook(b *testing.B) {
	killer := made(b, puzzles.VariantKiller)
	for _, count := range []int{250, 1000, 2500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var days []Day
			for n := range count {
				days = append(days, Day{Number: n, Puzzles: []PagePuzzle{killer}})
			}
			for b.Loop() {
				_, err := WritePDF(b.Context(), io.Discard, stream(days...), Options{Layout: BookLayout, PerPage: 4})
				require.NoError(b, err)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*count), "ms/puzzle")
			require.Less(b, memory.Sys, uint64(100e6))
		})
	}
}
