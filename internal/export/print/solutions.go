package print

import "slices"

const (
	// The least that a solution takes of a row: at a foot, and on a page of solutions.
	footColumn, backColumn = 22.0, 40.0
	solutionGutter         = 3.0
	headingRoom            = 7.0
)

// strip lays out solutions in rows of equal squares.
type strip struct {
	columns      int
	side, gutter float64
	labelSize    float64
}

func (s strip) labelRoom() float64 { return s.labelSize + 1.6 }
func (s strip) rowHeight() float64 { return s.labelRoom() + s.side + s.gutter/2 }

// width is that of a row of so many solutions.
func (s strip) width(count int) float64 { return float64(count)*(s.side+s.gutter) - s.gutter }

// height is that of a foot with so many solutions.
func (s strip) height(count int) float64 {
	return headingRoom + float64(divideUp(count, s.columns))*s.rowHeight() - s.gutter/2
}

// withOpenSolutions returns the days without the puzzles whose solutions are withheld.
func withOpenSolutions(days []Day) (open []Day) {
	for _, day := range days {
		day.Puzzles = slices.DeleteFunc(slices.Clone(day.Puzzles), func(p PagePuzzle) bool { return p.Withheld })
		if len(day.Puzzles) > 0 {
			open = append(open, day)
		}
	}
	return open
}

// footPuzzles lists what a day's foot solves. Puzzles of several issues carry their numbers.
func (b *bookletSetter) footPuzzles(day Day) (solved []PagePuzzle) {
	for _, earlier := range day.Foot {
		for _, p := range earlier.Puzzles {
			if len(day.Foot) > 1 {
				p.Label = b.numbers(earlier) + ", " + b.label(p)
			}
			solved = append(solved, p)
		}
	}
	return solved
}

// footStrips returns the ways to fit solutions into two rows and a third of the page, from the largest to the smallest.
func (b *bookletSetter) footStrips(count int) (strips []strip) {
	rows := divideUp(count, int(b.area.width/footColumn))
	if rows == 0 || rows > 2 {
		return nil
	}
	limits := []float64{b.area.height / 5, b.area.height / 6.5, 30}
	if rows == 2 {
		limits = []float64{footColumn}
	}
	for _, limit := range limits {
		s := strip{columns: divideUp(count, rows), gutter: solutionGutter, labelSize: 6.5 * pt}
		s.side = min(max(limit, footColumn), (b.area.width+s.gutter)/float64(s.columns)-s.gutter)
		if s.side > 35 {
			s.labelSize = 8.5 * pt
		}
		s.side -= max(0, s.height(count)-b.area.height/3) / float64(rows)
		isSmaller := len(strips) == 0 || s.side < strips[len(strips)-1].side
		if isSmaller && s.side >= footColumn-s.gutter {
			strips = append(strips, s)
		}
	}
	return strips
}

// foot draws the solutions of earlier issues at the bottom of a page. Where they leave room, the rules of the game go
// beside them, which it reports. Otherwise they are spread over the width.
func (b *bookletSetter) foot(page *drawing, s strip, day Day, solved []PagePuzzle, rules string) (hasRules bool) {
	area := b.area
	top := area.bottom() - s.height(len(solved))
	page.bar(area.x, top, area.width, 0.5)
	heading, source := b.footHeading(day)
	b.heading(page, area, top, heading, source)

	y, left := top+headingRoom, area.x
	white := area.width - s.width(s.columns)
	beside := rect{area.right() - white + gutter, y + s.labelRoom(), white - gutter, s.side}
	hasRules = b.rulesFit(rules, beside.width, beside.height)
	rowHeight := s.rowHeight()
	if hasRules {
		b.rulesBeside(page, beside, rules)
	} else {
		gaps := float64(s.columns - 1)
		wider := min(white/max(1, gaps), s.side/2)
		s.gutter += wider
		left += (white - gaps*wider) / 2
	}
	for row := range slices.Chunk(solved, s.columns) {
		b.solutionRow(page, s, left, y, row)
		y += rowHeight
	}
	return hasRules
}

// solutionPages runs the solutions of days over as many pages as they need, keeping a day together where it can.
func (b *bookletSetter) solutionPages(days []Day) {
	heading, numbers := b.say("print.solutions"), b.numbers(days...)
	page, area := b.newPage(heading, numbers, ""), b.area
	page.bookmark = heading + ", " + numbers
	s := strip{columns: backColumns(days, area), gutter: gutter, labelSize: 8.5 * pt}
	s.side = min((area.width+s.gutter)/float64(s.columns)-s.gutter, area.height-headingRoom-s.labelRoom())
	y := area.y
	makeRoom := func(height float64) (turned bool) {
		if y == area.y || y+height <= area.bottom() {
			return false
		}
		b.done(page)
		page, y = b.newPage(heading, numbers, ""), area.y
		return true
	}
	for _, band := range sideBySide(days, s.columns) {
		rows := divideUp(len(band[0].Puzzles), s.columns)
		makeRoom(headingRoom + float64(rows)*s.rowHeight())
		if y > area.y {
			page.bar(area.x, y, area.width, 0.2)
		}
		if len(band) > 1 {
			b.shortDays(page, s, y, band)
			y += headingRoom + s.rowHeight() + 2
			continue
		}
		day := band[0]
		for i, row := range slices.Collect(slices.Chunk(day.Puzzles, s.columns)) {
			if i == 0 || makeRoom(s.rowHeight()) {
				b.heading(page, area, y, b.numbers(day), b.longDate(day))
				y += headingRoom
			}
			b.solutionRow(page, s, area.x, y, row)
			y += s.rowHeight()
		}
		y += 2
	}
	b.done(page)
}

// backColumns takes one column fewer where that lets the first day's solutions fill their rows.
func backColumns(days []Day, area rect) int {
	columns, count := max(2, int(area.width/backColumn)), len(days[0].Puzzles)
	if columns > 3 && count%columns != 0 && count%(columns-1) == 0 {
		return columns - 1
	}
	return columns
}

// sideBySide groups days that fit in one row together. Any other day is a group of its own.
func sideBySide(days []Day, columns int) (bands [][]Day) {
	free := 0
	for _, day := range days {
		if len(day.Puzzles) > free {
			bands, free = append(bands, nil), columns
		}
		bands[len(bands)-1] = append(bands[len(bands)-1], day)
		free -= len(day.Puzzles)
	}
	return bands
}

// shortDays draws several days in one row, each under a heading of its own.
func (b *bookletSetter) shortDays(page *drawing, s strip, top float64, days []Day) {
	x := b.area.x
	for _, day := range days {
		own := rect{x: x, width: s.width(len(day.Puzzles))}
		b.heading(page, own, top, b.numbers(day), b.date("print.short-date", day.Date))
		b.solutionRow(page, s, x, top+headingRoom, day.Puzzles)
		x = own.right() + s.gutter
	}
}

func (b *bookletSetter) heading(page *drawing, area rect, top float64, left, right string) {
	bold, slanted := style{b.fonts.serifBold, 12 * pt}, style{b.fonts.serifItalic, 9.5 * pt}
	shrink := min(1, (area.width-3)/(bold.measure(left)+slanted.measure(right)))
	bold.size, slanted.size = shrink*bold.size, shrink*slanted.size
	page.write(bold, area.x, top+5, left)
	page.writeRight(slanted, area.right(), top+5, right)
}

func (b *bookletSetter) solutionRow(page *drawing, s strip, x, y float64, row []PagePuzzle) {
	y += s.labelRoom()
	for _, p := range row {
		b.writeLabel(page, style{b.fonts.sansBold, s.labelSize}, rect{x: x, y: y - 1.2, width: s.side}, p)
		page.grid(x, y, s.side, p.Givens, p.Solution, p.Shaded)
		x += s.side + s.gutter
	}
}
