package print

import (
	"fmt"
	"math"
)

const (
	margin = 13.0
	// gridsPerPage keeps cells large enough to write in; a longer day runs on. Small paper takes fewer still.
	gridsPerPage, gridsAboveFoot = 12, 9
	mastheadRoom                 = 17.0
)

// Booklet is days on pages.
type Booklet struct {
	Days      []Day
	House     House
	Paper     Paper
	Solutions Solutions
}

func (b Booklet) title() string {
	return b.House.words().masthead(b.House) + " " + b.House.words().numbers(b.Days...)
}
func (b Booklet) style() (House, Paper) { return b.House, b.Paper }

type bookletSetter struct {
	Booklet
	*typesetter
	// area lies between the masthead and the page number.
	area rect
}

func (b Booklet) set(t *typesetter) {
	area := rect{margin, margin + mastheadRoom, t.width - 2*margin, t.height - 2*margin - mastheadRoom}
	s := &bookletSetter{b, t, area}
	for _, day := range b.Days {
		if t.err == nil {
			s.dayPages(day)
		}
	}
	if open := withOpenSolutions(b.Days); b.Solutions == AtBack && len(open) > 0 {
		s.solutionPages(open)
	}
}

func (b *bookletSetter) dayPages(day Day) {
	var solved []PagePuzzle
	if b.Solutions == AtFoot {
		solved = b.footPuzzles(day)
	}
	parts, foot := b.planDay(day, len(solved))
	for i, part := range parts {
		page := b.newPage(b.masthead(b.House), b.numbers(day), b.longDate(day))
		if i == 0 {
			page.bookmark = b.numbers(day) + ", " + b.longDate(day)
		}
		rules := b.rulesOf(day, part.puzzles)
		if foot != nil && i == len(parts)-1 {
			rulesInFoot := b.foot(page, *foot, day, solved, rules)
			if rulesInFoot {
				rules = ""
			}
		}
		b.puzzles(page, day, part, rules)
		b.done(page)
	}
	if len(solved) > 0 && foot == nil {
		b.solutionPages(day.Foot)
	}
}

// planDay divides a day into pages. Its foot is as large as leaves the puzzles comfortable cells on one page, and nil
// if there are no solutions or they need a page of their own.
func (b *bookletSetter) planDay(day Day, solutions int) (parts []dayPart, foot *strip) {
	for _, s := range b.footStrips(solutions) {
		above := b.area
		above.height -= s.height(solutions)
		parts, foot = b.paginate(day.Puzzles, gridsAboveFoot, above), &s
		if len(parts) == 1 && smallestCell(parts[0].rows) >= comfortableCell {
			break
		}
	}
	if foot == nil {
		parts = b.paginate(day.Puzzles, gridsPerPage, b.area)
	}
	for _, part := range parts {
		if totalHeight(part.rows) > part.area.height {
			b.fail(fmt.Errorf("day %d, slot %s: its rules and instructions do not fit on a page: "+
				"choose larger paper, or shorten the instructions", day.Number, part.puzzles[0].Slot))
		} else if smallestCell(part.rows) < minCell {
			b.warn("some cells are under %g mm, too small to write in: choose larger paper", minCell)
		}
	}
	return parts, foot
}

// dayPart is the puzzles of one page, arranged in their area.
type dayPart struct {
	puzzles []PagePuzzle
	area    rect
	rows    []gridRow
}

// paginate takes the fewest pages whose cells can be written in. The last page has its own area.
func (b *bookletSetter) paginate(list []PagePuzzle, perPage int, last rect) (parts []dayPart) {
	for perPage = min(perPage, len(list)); perPage > 0; perPage-- {
		parts = nil
		chunks, cell := evenChunks(list, perPage), math.Inf(1)
		for i, chunk := range chunks {
			part := dayPart{puzzles: chunk, area: b.area}
			if i == len(chunks)-1 {
				part.area = last
			}
			part.rows = arrange(b.spots(chunk), part.area)
			cell = min(cell, smallestCell(part.rows))
			parts = append(parts, part)
		}
		if cell >= minCell {
			break
		}
	}
	return parts
}

// newPage draws the masthead and the page number.
func (b *bookletSetter) newPage(heading, number, date string) *drawing {
	page, area, baseline := b.blankPage(), b.area, margin+9.5
	numberStyle, number := b.fit(style{b.fonts.sansBold, 13 * pt}, number, area.width/2)
	dateStyle, date := b.fit(style{b.fonts.serifItalic, 11 * pt}, date, 0.6*area.width)
	room := area.width - max(numberStyle.measure(number), dateStyle.measure(date)) - 4

	s := style{b.fonts.serifBold, 38 * pt}
	s.size = max(11*pt, s.size*min(1, room/s.measure(oneLine(heading))))
	b.userText(page, s, rect{x: margin, y: baseline, width: room}, "the masthead", heading)
	page.writeRight(numberStyle, area.right(), baseline-5, number)
	page.writeRight(dateStyle, area.right(), baseline, date)
	page.bar(margin, baseline+2.6, area.width, 0.9)
	page.bar(margin, baseline+4.1, area.width, 0.2)
	if b.pages > 1 {
		b.folio(page, 7.5*pt, page.width/2, page.height-margin+4.5)
	}
	return page
}
