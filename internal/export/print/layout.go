package print

import (
	"math"
	"slices"
)

// Room around each grid of a day's page.
const (
	gutter      = 6.0 // between grids in a row
	captionRoom = 5.5 // above a grid
	creditRoom  = 7.5 // below it: two lines of credit, or white space
	noteLeading = 3.2 // a line of small print
)

// The side of a cell: the least to write in, a cramped one, an easy one, and the most that looks well.
const minCell, crampedCell, comfortableCell, maxCell = 4.3, 5.2, 6.5, 30.0

// spot is the room that one puzzle asks for.
type spot struct {
	// span is the number of cells across, or more if its cells must be larger than others'.
	span float64
	// notesHeight is the height of the small print under a grid of some width.
	notesHeight func(side float64) float64
	// noticeHeight is that of instructions that are set across the page, under the row.
	noticeHeight float64
}

// gridRow is a row of a page. Its grids have one width, so that their tops and bottoms line up.
type gridRow struct {
	spots []spot
	side  float64
}

// span is that of the grid with the most cells.
func (r gridRow) span() (span float64) {
	for _, s := range r.spots {
		span = max(span, s.span)
	}
	return span
}

func (r gridRow) cell() float64 { return r.side / r.span() }

func (r gridRow) width() float64 { return float64(len(r.spots))*(r.side+gutter) - gutter }

// gridsHeight is the row's height without its notices.
func (r gridRow) gridsHeight() float64 {
	notes := 0.0
	for _, s := range r.spots {
		notes = max(notes, s.notesHeight(r.side))
	}
	return captionRoom + r.side + notes + creditRoom
}

func (r gridRow) height() float64 {
	height := r.gridsHeight()
	for _, s := range r.spots {
		height += s.noticeHeight
	}
	return height
}

// isFull reports whether a row is near enough to both margins to be spread out to them.
func (r gridRow) isFull(area rect) bool {
	return area.width-r.width() <= max(1, gutter*float64(len(r.spots)-1)*2.5)
}

func totalHeight(rows []gridRow) (height float64) {
	for _, row := range rows {
		height += row.height()
	}
	return height
}

func smallestCell(rows []gridRow) float64 {
	cell := math.Inf(1)
	for _, row := range rows {
		cell = min(cell, row.cell())
	}
	return cell
}

// arrange breaks grids into rows, in order, so that they best fill an area. A page holds so few that it can try every
// way. Of equal ways it takes the one with the fuller rows first, which leaves the large cells to the harder puzzles,
// where pencil marks need them.
func arrange(spots []spot, area rect) (best []gridRow) {
	bestScore := math.Inf(-1)
	for breaks := range 1 << (len(spots) - 1) {
		rows := breakIntoRows(spots, breaks)
		sizeRows(rows, area)
		if s := score(rows, area); best == nil || s > bestScore+1e-6 {
			best, bestScore = rows, s
		}
	}
	return best
}

// breakIntoRows takes a bit for each gap between spots, the highest for the first gap. A set bit ends a row there.
func breakIntoRows(spots []spot, breaks int) (rows []gridRow) {
	start := 0
	for end := 1; end <= len(spots); end++ {
		if end == len(spots) || breaks&(1<<(len(spots)-1-end)) != 0 {
			rows = append(rows, gridRow{spots: spots[start:end]})
			start = end
		}
	}
	return rows
}

// sizeRows lets each row fill the width, then shrinks the largest grids until the rows fit the height.
func sizeRows(rows []gridRow, area rect) {
	acrossPage := func(row gridRow) float64 { return (area.width+gutter)/float64(len(row.spots)) - gutter }
	// Beside full-size puzzles, a mini is never the larger, and gives way first.
	maxMini := math.Inf(1)
	for _, row := range rows {
		if row.span() >= 9 {
			maxMini = min(maxMini, acrossPage(row))
		}
	}
	limitTo := func(limit float64) {
		for i, row := range rows {
			side := limit
			if row.span() < 9 && !math.IsInf(maxMini, 1) {
				side = min(limit, maxMini, row.span()*max(0.75*limit/9, comfortableCell))
			}
			rows[i].side = max(1, min(side, acrossPage(row), row.span()*maxCell))
		}
	}
	fits, tooLarge := 0.0, area.width+1
	for range 14 {
		limit := (fits + tooLarge) / 2
		limitTo(limit)
		if totalHeight(rows) <= area.height {
			fits = limit
		} else {
			tooLarge = limit
		}
	}
	limitTo(fits)
}

// score likes large cells, and minds a small one more than it likes a large one. It prefers rows that reach both
// margins and hold one size of grid, and a page that is filled to its foot.
func score(rows []gridRow, area rect) (total float64) {
	for _, row := range rows {
		for _, s := range row.spots {
			cell := row.side / s.span
			total += math.Log(cell) - max(0, crampedCell-cell)
		}
		if slices.ContainsFunc(row.spots, func(s spot) bool { return s.span < min(9, row.span()) }) {
			total -= 0.3
		}
		total -= 0.5 * (1 - row.width()/area.width)
	}
	empty := 1 - totalHeight(rows)/area.height
	return total - 6*empty*empty
}

// evenChunks splits items into the fewest parts of at most limit, as equal as can be.
func evenChunks[T any](items []T, limit int) (chunks [][]T) {
	for parts := divideUp(len(items), limit); parts > 0; parts-- {
		n := divideUp(len(items), parts)
		chunks, items = append(chunks, items[:n]), items[n:]
	}
	return chunks
}

func divideUp(a, b int) int { return (a + b - 1) / b }
