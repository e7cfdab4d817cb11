package print

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/puzzles"
)

func TestTwoPuzzlesShareAnAxis(t *testing.T) {
	pages, _ := pagesOf(t, []Day{sampleDay(1, "99")}, Booklet{Solutions: NoSolutions})
	grids := gridsOn(pages[0])
	require.Len(t, grids, 2)
	for _, grid := range grids {
		assert.InDelta(t, 105, grid.middle(), 0.01)
	}
}

func TestAFewPuzzlesFillTheirPage(t *testing.T) {
	for _, sizes := range []string{"9", "6", "99", "46", "446", "4466", "999", "9999", "99966"} {
		pages, _ := pagesOf(t, []Day{sampleDay(1, sizes)}, Booklet{Solutions: NoSolutions})
		covered := 0.0
		for _, grid := range gridsOn(pages[0]) {
			covered += grid.width * grid.height
		}
		assert.Greater(t, covered/(184*254), 0.43, sizes)
	}
}

func TestAFewSolutionsAtTheFootAreLarge(t *testing.T) {
	day := sampleDay(2, "9")
	day.Foot = []Day{sampleDay(1, "9")}
	pages, _ := pagesOf(t, []Day{day}, Booklet{Solutions: AtFoot})
	assert.Greater(t, gridsOn(pages[0])[0].width, 45.0)
}

func TestInstructionsHaveRoomForAnAddressAndTerms(t *testing.T) {
	day := sampleDay(1, usualSizes)
	terms := strings.TrimSpace(strings.Repeat("No purchase is needed. ", 35))
	day.Puzzles[4].Instructions = "Send the digits to:\nThe Post, 1 High Street\n" + terms
	pages, warnings := pagesOf(t, []Day{day}, Booklet{Solutions: NoSolutions})
	assert.Empty(t, warnings)
	require.Len(t, pages, 1)
	assert.Contains(t, wordsOn(pages[0]), "Send the digits to: The Post, 1 High Street "+terms)
	requireTidy(t, pages[0], rect{margin, 10, 184, 297 - margin - 5})

	_, err := Proofread(t.Context(), Booklet{Days: []Day{day}, Paper: "90x90"})
	require.ErrorContains(t, err, "choose larger paper, or shorten the instructions")
}

func TestTheHousesLineAndTint(t *testing.T) {
	fonts, err := loadFonts()
	require.NoError(t, err)
	draw := func(givens puzzles.Grid) (tones []float64, finest float64) {
		d := &drawing{press: House{Line: 1, Tint: 20}.press(), fonts: fonts}
		d.grid(0, 0, 80, givens, givens, []int{0})
		for _, s := range d.shapes {
			if s.tone < defaultTones[picture.Arrow] {
				tones = append(tones, s.tone)
			}
		}
		return tones, d.bars[0].height / pt
	}
	tones, finest := draw(sampleDay(1, "9").Puzzles[0].Givens)
	assert.InDeltaSlice(t, []float64{0.2}, tones, 1e-9)
	assert.InDelta(t, 1, finest, 1e-9)
	tones, _ = draw(generated(t, puzzles.VariantWindoku).Givens)
	assert.InDeltaSlice(t, []float64{0.2, 0.35}, tones, 1e-9, "an entry cell shows on a window")
}
