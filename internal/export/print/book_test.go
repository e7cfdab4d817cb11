package print

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// above returns the words on the line just above a grid.
func above(page *drawing, grid rect) (lines []string) {
	for _, t := range page.texts {
		if t.y < grid.y && t.y > grid.y-3 && t.x > grid.x-1 && t.x < grid.right() {
			lines = append(lines, t.line)
		}
	}
	return lines
}

func wordsOn(page *drawing) string {
	var lines []string
	for _, t := range page.texts {
		lines = append(lines, t.line)
	}
	return strings.Join(lines, " ")
}

func TestAnyBookIsWholeAndItsPageNumbersAreTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		book := Book{
			Paper: Paper(
				fmt.Sprintf("%dx%d", rapid.IntRange(minPaper, 300).Draw(t, "width"),
					rapid.IntRange(minPaper, 300).Draw(t, "height")),
			),
			PerPage: rapid.SampledFrom([]int{1, 2, 4}).Draw(t, "per page"),
		}
		wordy := func(what string, limit int) string {
			return strings.Repeat("Wordy ", rapid.IntRange(0, limit).Draw(t, what))
		}
		book.Title, book.Subtitle, book.Author = wordy("title", 30), wordy("subtitle", 8), wordy("author", 4)
		book.Imprint, book.Foreword = wordy("imprint", 30), wordy("foreword", 900)
		for n := range rapid.IntRange(1, 6).Draw(t, "days") {
			day := sampleDay(n+1, "99964")
			for i := range day.Puzzles {
				p := &day.Puzzles[i]
				p.Level, p.Effort = rapid.SampledFrom(
					levelOrder[:3],
				).Draw(t, "level"), rapid.Float64Range(1, 30).Draw(t, "effort")
				p.Withheld, p.Author = i == 1, strings.Repeat("Wordy ", 4*n)
			}
			book.Days = append(book.Days, day)
		}
		if _, err := Proofread(context.Background(), book); err != nil {
			require.ErrorContains(t, err, "choose ")
			width, height := book.Paper.size()
			require.Less(t, min(width, height), 150.0)
			return
		}
		pages, _ := typeset(t, book)
		require.Zero(t, len(pages)%2)

		type found struct {
			cells, pointer string
			page           int
		}
		printed, solved := map[string]found{}, map[string]found{}
		for i, page := range pages {
			// Odd pages are bound on the left.
			left, right := 12.7+3.2*float64((i+1)%2), page.width-12.7-3.2*float64(i%2)
			requireTidy(t, page, rect{left, 12.7, right - left, page.height - 2*12.7})
			requireServiceLimits(t, page)
			for _, grid := range gridsOn(page) {
				caption := append(above(page, grid.rect), "")
				into := map[bool]map[string]found{true: printed, false: solved}[strings.Contains(grid.cells, ".")]
				into[caption[0]] = found{grid.cells, caption[1], i + 1}
			}
		}
		require.Len(t, printed, 5*len(book.Days))
		require.Len(t, solved, 4*len(book.Days))
		require.Equal(t, 1, printed["1"].page%2, "the puzzles begin on the right")
		var before *entry
		for _, e := range slices.Concat(book.sections()...) {
			puzzle, answer := printed[fmt.Sprint(e.number)], solved[fmt.Sprint(e.number)]
			require.Equal(t, e.Givens.String(), puzzle.cells)
			if !e.Withheld {
				require.Equal(t, e.Solution.String(), answer.cells)
				require.True(t, strings.HasSuffix(puzzle.pointer, fmt.Sprint(" ", answer.page)), puzzle.pointer)
				require.True(t, strings.HasSuffix(answer.pointer, fmt.Sprint(" ", puzzle.page)), answer.pointer)
			}
			if before != nil && before.Givens.Shape() == e.Givens.Shape() {
				require.True(
					t,
					before.Level == e.Level && before.Effort <= e.Effort ||
						rank(levelOrder, before.Level) < rank(levelOrder, e.Level),
				)
			}
			before = e
		}
	})
}

func TestTheGutterGrowsWithTheBook(t *testing.T) {
	var inner []float64
	for _, count := range []int{10, 160, 320} {
		var days []Day
		for n := range count {
			days = append(days, sampleDay(n, "4"))
		}
		pages, warnings := typeset(t, Book{Days: days, Paper: A5, PerPage: 1})
		odd, even := pages[4].bars[0], pages[5].bars[0]
		assert.InDelta(t, odd.x, 148-even.right(), 1e-6, "mirrored")
		assert.Greater(t, odd.x, even.x)
		assert.Equal(t, count == 10, len(warnings) == 1, "too thin to bind")
		inner = append(inner, odd.x)
	}
	assert.InDeltaSlice(t, []float64{16.4, 19.6, 22.8}, inner, 0.01)
}

func TestPapers(t *testing.T) {
	for text, want := range map[string][]float64{"a5": {148, 210}, "152x229": {152, 229}, "152.4 × 228.6 mm": {152.4, 228.6}, "6X9in": {152.4, 228.6}} {
		paper, err := ParsePaper(text)
		require.NoError(t, err)
		width, height := paper.size()
		assert.InDeltaSlice(t, want, []float64{width, height}, 1e-9)
	}
	for _, text := range []string{"", "A3", "6x9", "152", "152x", "-152x229", "NaNx200", "152x9999", "6inx229mm"} {
		_, err := ParsePaper(text)
		assert.ErrorContains(t, err, "152x229 or 6x9in", text)
	}
}

func TestProofreadingWarnsAsPrintingDoes(t *testing.T) {
	day := sampleDay(1, usualSizes)
	day.Puzzles[2].Author = strings.Repeat("Wordy ", 30)
	booklet := Booklet{Days: []Day{day}, House: House{Masthead: strings.Repeat("Wordy ", 30)}}
	_, want := typeset(t, booklet)
	require.Len(t, want, 2)
	got, err := Proofread(t.Context(), booklet)
	require.NoError(t, err)
	assert.Equal(t, want, got.Warnings)
}

func TestOnlyTheWordsOfALanguageAreUsed(t *testing.T) {
	before, day := sampleDay(1, "96"), sampleDay(2, "96")
	before.Date, day.Date = time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC), time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)
	day.Foot, day.Puzzles[0].Slot, day.Puzzles[1].Slot, day.Puzzles[1].Level = []Day{
		before,
	}, "easy", "mini-gentle", puzzles.Gentle
	korean := series.Player{}.Catalogues()["ko"]
	require.ErrorContains(t, House{Language: korean}.CheckLanguage(), "Hangul), which no font of the house has")
	w := words{korean}
	heading, source := w.footHeading(day)
	assert.Equal(t, []string{"토요일 정답", "제1호, 2027년 1월 2일 토요일", "쉬움", "미니 입문", "Slot"},
		[]string{heading, source, w.label(day.Puzzles[0]), w.label(day.Puzzles[1]), w.label(before.Puzzles[0])})

	// Any word that came from elsewhere would be in Latin letters.
	cyrillic := i18n.Catalogue{Name: "Я", Text: map[string]string{}}
	for key := range english().Text {
		cyrillic.Text[key] = "я"
	}
	for i := range before.Puzzles {
		before.Puzzles[i].Slot = "easy"
	}
	house := House{Language: cyrillic}
	for _, doc := range []Document{Booklet{[]Day{day}, house, A4, AtFoot}, Booklet{[]Day{day}, house, A4, AtBack}, Book{Days: []Day{day}, House: house, PerPage: 2}} {
		pages, _ := typeset(t, doc)
		for _, page := range pages {
			assert.NotRegexp(t, "[A-Za-z]", wordsOn(page))
		}
	}
}

func TestAWordThatAPageNeedsMustBeTranslated(t *testing.T) {
	proofread := func(masthead string, lacking ...string) error {
		own := i18n.Catalogue{Name: "Italiano", Text: maps.Clone(english().Text)}
		for _, key := range lacking {
			delete(own.Text, key)
		}
		house := House{Masthead: masthead, Language: i18n.Catalogues(map[string]i18n.Catalogue{"it": own})["it"]}
		_, err := Proofread(t.Context(), Booklet{[]Day{sampleDay(1, "96")}, house, A4, AtBack})
		return err
	}
	require.NoError(t, proofread("Il Gioco", "print.masthead", "print.contents", "rule.killer", "nav.day", "print.may"))
	require.ErrorContains(t, proofread("", "print.masthead", "print.small-grids", "print.contents"),
		"these pages need print.masthead, print.small-grids, which it.json lacks")
}

func TestWordsWithNoSpacesWrap(t *testing.T) {
	fonts, err := loadFonts()
	require.NoError(t, err)
	s := style{fonts.sans, 10}
	assert.Equal(t, []string{"0 000", "0000", "0 00"}, s.wrap("0 00000000 00", s.measure("0 000")+1))
}
