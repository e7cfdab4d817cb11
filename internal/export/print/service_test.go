package print

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func generated(t testing.TB, kind puzzles.Variant) PagePuzzle {
	t.Helper()
	p, err := generate.Generate(t.Context(), puzzles.Recipe{Variant: kind, Level: puzzles.Easy, Seed: 1})
	require.NoError(t, err)
	return PagePuzzle{Slot: string(kind), Level: puzzles.Easy, Givens: p.Givens, Solution: p.Solution}
}

func requireServiceLimits(t require.TestingT, page *drawing) {
	for _, bar := range page.bars {
		require.GreaterOrEqual(t, min(bar.width, bar.height)/pt, 0.75-1e-9, "a line, in points")
	}
	for _, text := range page.texts {
		require.GreaterOrEqual(t, text.size/pt, 7-1e-9, "%q, in points", text.line)
	}
}

func TestABookOfEveryKindKeepsToTheServicesLimits(t *testing.T) {
	day := sampleDay(1, "46")
	for _, kind := range puzzles.Variants() {
		day.Puzzles = append(day.Puzzles, generated(t, kind))
	}
	for paper, perPage := range map[Paper]int{A5: 2, "6x9in": 2, "5x8in": 1, A4: 4, Letter: 4} {
		book := Book{Days: []Day{day}, Paper: paper, PerPage: perPage, House: House{Line: 0.2}}
		pages, _ := typeset(t, book)
		for _, page := range pages {
			requireServiceLimits(t, page)
		}
		var file bytes.Buffer
		_, err := WritePDF(t.Context(), &file, book)
		require.NoError(t, err)
		assert.NotContains(t, file.String(), "/Outlines")
	}
}

func TestABookThatNoServiceTakesIsRefusedWithALayoutThatWorks(t *testing.T) {
	killers := []Day{{Number: 1, Puzzles: []PagePuzzle{generated(t, puzzles.VariantKiller)}}}
	many := func(count int) (days []Day) {
		for range count {
			days = append(days, sampleDay(1, "9"))
		}
		return days
	}
	for want, book := range map[string]Book{
		"under 7 pt.*: choose 1 or 2 to a page$":            {Days: killers, Paper: "6x9in", PerPage: 4},
		"under 7 pt.*: choose 1 or 2 to a page on A5 paper": {Days: killers, Paper: "90x90", PerPage: 1},
		"up to 590 of this size: choose 2 or 4 to a page":   {Days: many(600), Paper: Letter, PerPage: 1},
		"up to 780 of this size: no layout.*several books":  {Days: many(3300), Paper: A4, PerPage: 4},
	} {
		_, err := Proofread(t.Context(), book)
		require.Error(t, err, want)
		assert.Regexp(t, want, err.Error())
	}
}

func TestTheCoverFitsTheBook(t *testing.T) {
	cover := Cover{Pages: 120, width: 6 * inch, height: 9 * inch}.String()
	assert.Contains(t, cover, "white paper the spine is 6.9 mm (0.270 in)")
	assert.Contains(t, cover, "318.0 × 234.9 mm (12.520 × 9.250 in)")
	assert.Contains(t, cover, "cream paper the spine is 7.6 mm (0.300 in)")
}

func TestTitlesBreakWell(t *testing.T) {
	fonts, err := loadFonts()
	require.NoError(t, err)
	for title, want := range map[string]string{
		"Sudoku":                       "Sudoku",
		"Rheinbote-Sudokubuch, Band 1": "Rheinbote-Sudokubuch,/Band 1",
		"The Big Book of Killer Sudoku Volume II": "The Big Book of Killer/Sudoku Volume II",
		"Killer Sudoku: 200 hard puzzles":         "Killer Sudoku:/200 hard puzzles",
		"Donaudampfschifffahrts-Sudokusammlung":   "Donaudampfschifffahrts-/Sudokusammlung",
		"Donaudampfschifffahrtsgesellschaft":      "Donaudampfschifffahrtsgesellschaft",
	} {
		s, lines := breakTitle(style{fonts.serifBold, 120.0 / 9}, title, 120, 60)
		assert.Equal(t, want, strings.Join(lines, "/"))
		for _, line := range lines {
			assert.LessOrEqual(t, s.measure(line), 120.001)
		}
	}
}

func TestAForewordIsSetAsItWasMeant(t *testing.T) {
	wrapped := "Dear reader,\r\n\r\nThese puzzles were first printed in our paper, one\r\na day.\r\nThe editors\r\n"
	want := "Dear reader,\n\nThese puzzles were first printed in our paper, one a day.\nThe editors\n\n"
	assert.Equal(t, want, unwrap(wrapped))
}
