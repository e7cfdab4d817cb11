package print

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/puzzles"
)

const usualSizes = "9999966"

// sampleDay has a puzzle for each size. The layout needs only grids that differ.
func sampleDay(number int, sizes string) Day {
	day := Day{Number: number}
	for i, mark := range sizes {
		shape := puzzles.Shape(mark - '0')
		p := PagePuzzle{
			Slot:     "slot",
			Level:    puzzles.Easy,
			Givens:   puzzles.NewGrid(shape),
			Solution: puzzles.NewGrid(shape),
		}
		for cell := range shape.Cells() {
			p.Solution.Set(cell, (cell+number+cell/7*i)%shape.Size()+1)
		}
		p.Givens.Set(i, p.Solution.At(i))
		day.Puzzles = append(day.Puzzles, p)
	}
	return day
}

func pagesOf(t require.TestingT, days []Day, b Booklet) (pages []*drawing, warnings []string) {
	b.Days = days
	return typeset(t, b)
}

func typeset(t require.TestingT, doc Document) (pages []*drawing, warnings []string) {
	keep := func(page *drawing) error {
		pages = append(pages, page)
		return nil
	}
	result, err := layOut(context.Background(), doc, &typesetter{take: keep})
	require.NoError(t, err)
	return pages, result.Warnings
}

// drawnGrid is a grid as a reader would find it on a page.
type drawnGrid struct {
	rect
	cells string
}

// gridsOn finds each grid by its top and left rules, and reads the digits within it.
func gridsOn(page *drawing) (grids []drawnGrid) {
	for i := 0; i+1 < len(page.bars); i++ {
		top, left := page.bars[i], page.bars[i+1]
		if math.Abs(top.x-left.x)+math.Abs(top.y-left.y) > 1e-6 || math.Abs(top.width-left.height) > 1e-6 {
			continue
		}
		// Its thin rules come before, two for each line.
		frame, size := rect{top.x, top.y, top.width, top.width}, 1
		isThinRule := func(across, down rect) bool {
			spansFrame := math.Abs(across.width+top.height-top.width) < 1e-6
			return across.height < top.height && spansFrame && across.width == down.height
		}
		for j := i - 2; j >= 0 && isThinRule(page.bars[j], page.bars[j+1]); j -= 2 {
			size++
		}
		cells := []byte(strings.Repeat(".", size*size))
		for _, t := range page.texts {
			if overlap(frame, inkOf(t)) {
				cell := frame.width / float64(size)
				row, col := int((t.y-frame.y)/cell), int((t.x-frame.x)/cell)
				cells[row*size+col] = t.line[0]
			}
		}
		grids = append(grids, drawnGrid{frame, string(cells)})
	}
	return grids
}

func inkOf(t text) rect { return rect{t.x, t.y - 0.7*t.size, t.measure(t.line), 0.9 * t.size} }

func overlap(a, b rect) bool {
	return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

func cellsOn(pages ...*drawing) (cells []string) {
	for _, page := range pages {
		for _, grid := range gridsOn(page) {
			cells = append(cells, grid.cells)
		}
	}
	return cells
}

func gridsOf(pick func(PagePuzzle) puzzles.Grid, days ...Day) (cells []string) {
	for _, day := range days {
		for _, p := range day.Puzzles {
			cells = append(cells, pick(p).String())
		}
	}
	return cells
}

func givens(p PagePuzzle) puzzles.Grid   { return p.Givens }
func solution(p PagePuzzle) puzzles.Grid { return p.Solution }

func TestAnyDayIsPrintedWholeAndNothingCollides(t *testing.T) {
	sizes := rapid.Custom(func(t *rapid.T) string {
		n := rapid.IntRange(1, 26).Draw(t, "puzzles")
		return rapid.StringOfN(rapid.SampledFrom([]rune("96")), n, n, n).Draw(t, "sizes")
	})
	rapid.Check(t, func(t *rapid.T) {
		before, day := sampleDay(1, sizes.Draw(t, "before")), sampleDay(2, sizes.Draw(t, "day"))
		for i := range day.Puzzles {
			words := strings.Repeat("Wordy ", rapid.IntRange(0, 30).Draw(t, "words"))
			day.Puzzles[i].Label, day.Puzzles[i].Title, day.Puzzles[i].Author = words, words, words
			if day.Puzzles[i].Withheld = rapid.Bool().Draw(t, "withheld"); day.Puzzles[i].Withheld {
				day.Puzzles[i].SolutionOn = day.Date.AddDate(0, 8, 27)
			}
		}
		day.Foot = []Day{before}
		opts := Booklet{Paper: rapid.SampledFrom([]Paper{A4, Letter, A5, "6x9in", "250x180"}).Draw(t, "paper"),
			Solutions: rapid.SampledFrom([]Solutions{AtBack, AtFoot, NoSolutions}).Draw(t, "solutions")}
		pages, _ := pagesOf(t, []Day{day}, opts)

		answers := map[Solutions][]string{
			AtBack: gridsOf(solution, withOpenSolutions([]Day{day})...),
			AtFoot: gridsOf(solution, before),
		}
		require.ElementsMatch(t, append(gridsOf(givens, day), answers[opts.Solutions]...), cellsOn(pages...))
		for _, page := range pages {
			for _, grid := range gridsOn(page) {
				if strings.Contains(grid.cells, ".") {
					require.Greater(t, grid.width/math.Sqrt(float64(len(grid.cells))), 4.2, "room to write")
				}
			}
			requireTidy(t, page, rect{margin, 10, page.width - 2*margin, page.height - margin - 5})
		}
	})
}

// requireTidy holds grids and words within a frame, and apart from each other.
func requireTidy(t require.TestingT, page *drawing, frame rect) {
	var boxes []rect
	for _, grid := range gridsOn(page) {
		boxes = append(boxes, grid.rect)
	}
	for _, words := range page.texts {
		if len(words.line) > 1 {
			boxes = append(boxes, inkOf(words))
		}
	}
	for i, box := range boxes {
		require.True(
			t,
			box.x > frame.x-0.01 && box.right() < frame.right()+0.01 && box.y > frame.y &&
				box.bottom() < frame.bottom()+0.01,
			"%v leaves the page",
			box,
		)
		require.False(
			t,
			slices.ContainsFunc(boxes[:i], func(other rect) bool { return overlap(box, other) }),
			"%v collides",
			box,
		)
	}
}

func TestUsualDayIsOnePageWithRoomToWrite(t *testing.T) {
	before, day := sampleDay(1, usualSizes), sampleDay(2, usualSizes)
	day.Foot = []Day{before}
	for _, paper := range []Paper{A4, Letter} {
		for _, solutions := range []Solutions{AtFoot, NoSolutions} {
			pages, warnings := pagesOf(t, []Day{day}, Booklet{Paper: paper, Solutions: solutions})
			assert.Empty(t, warnings)
			require.Len(t, pages, 1)
			grids := gridsOn(pages[0])
			grids = grids[len(grids)-len(usualSizes):]
			for i, grid := range grids {
				assert.Equal(t, day.Puzzles[i].Givens.String(), grid.cells)
				assert.Greater(t, grid.width/float64(usualSizes[i]-'0'), 6.3, "cell, in mm")
			}
		}
	}
}

func TestWordsFollowTheDates(t *testing.T) {
	on := func(date int) time.Time { return time.Date(2027, 1, date, 0, 0, 0, 0, time.UTC) }
	for _, c := range []struct {
		before, next     int
		heading, promise string
	}{
		{17, 19, "Yesterday’s solutions", "Solutions tomorrow."},
		{16, 20, "Saturday’s solutions", "Solution on 20 January"},
		{11, 25, "Last week’s solutions", "Solution on 25 January"},
		{4, 32, "Solutions from 4 January", "Solution on 1 February"},
	} {
		before, day := sampleDay(1, "9"), sampleDay(2, "9")
		before.Date, day.Date, day.Puzzles[0].SolutionOn = on(c.before), on(18), on(c.next)
		day.Foot = []Day{before}
		pages, _ := pagesOf(t, []Day{day}, Booklet{Solutions: AtFoot})
		var words []string
		for _, text := range pages[0].texts {
			words = append(words, text.line)
		}
		assert.Contains(t, words, c.heading)
		assert.Contains(t, strings.Join(words, " "), c.promise)
		assert.Equal(t, c.next == 19, strings.Contains(strings.Join(words, " "), "tomorrow"))
	}
}

func TestSolutionsAtTheBackFollowTheDaysInOrder(t *testing.T) {
	var days []Day
	for n := range 7 {
		days = append(days, sampleDay(n+1, usualSizes))
	}
	pages, _ := pagesOf(t, days, Booklet{Solutions: AtBack})
	require.Len(t, pages, 7+4)
	assert.Equal(t, gridsOf(givens, days...), cellsOn(pages[:7]...))
	assert.Equal(t, gridsOf(solution, days...), cellsOn(pages[7:]...))
}
