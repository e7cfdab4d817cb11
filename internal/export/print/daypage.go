package print

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridpress/gridpress/puzzles"
)

const (
	// minRulesWidth is the least room beside grids that is given to the rules of the game.
	minRulesWidth = 46.0
	// maxBesideRules is the largest grid beside which the rules do not leave an empty column.
	maxBesideRules = 65.0
	// maxShortInstructions is how many characters stand under a grid. Longer instructions are set across the page.
	maxShortInstructions = 120
)

func (b *bookletSetter) noteStyle() style        { return style{b.fonts.sans, 7 * pt} }
func (b *bookletSetter) rulesStyle() style       { return style{b.fonts.serifItalic, 10 * pt} }
func (b *bookletSetter) instructionStyle() style { return style{b.fonts.sansBold, 7.5 * pt} }
func (b *bookletSetter) noticeStyle() style      { return style{b.fonts.sans, 8 * pt} }

func (b *bookletSetter) spots(list []PagePuzzle) (spots []spot) {
	for _, p := range list {
		s := spot{span: float64(p.Givens.Shape().Size()), noticeHeight: b.noticeHeight(p)}
		if p.Givens.Variant().Has(puzzles.VariantKiller) {
			s.span *= 4.0 / 3 // for its sums, and the pencil marks that it takes
		}
		heights := map[float64]float64{} // arrange asks for the same widths many times
		s.notesHeight = func(side float64) float64 {
			width := notesWidth(side)
			if _, known := heights[width]; !known {
				note, instructions := b.notes(p, width)
				heights[width] = noteLeading * float64(len(note)+len(instructions))
			}
			return heights[width]
		}
		spots = append(spots, s)
	}
	return spots
}

// notesWidth is in whole steps, so that few widths need measuring.
func notesWidth(side float64) float64 { return max(16, 2*math.Floor(side/2)) }

// notes returns the small print under a grid: the rule of its kind, and its instructions if they are short.
func (b *bookletSetter) notes(p PagePuzzle, width float64) (note, instructions []string) {
	if !hasNotice(p) {
		instructions = b.instructionStyle().wrapLines(p.Instructions, width)
	}
	return b.noteStyle().wrap(b.note(p), width), instructions
}

// hasNotice reports whether a puzzle's instructions are too long to stand under its grid.
func hasNotice(p PagePuzzle) bool {
	return utf8.RuneCountInString(p.Instructions) > maxShortInstructions
}

// Room in a notice: above the first line of its text, and below the last.
const noticeHead, noticeFoot = 8.0, 2.0

func (b *bookletSetter) noticeHeight(p PagePuzzle) float64 {
	if !hasNotice(p) {
		return 0
	}
	s := b.noticeStyle()
	return noticeHead + s.height(len(s.wrapLines(p.Instructions, b.area.width))) + noticeFoot
}

// notice sets long instructions across the page, between two rules and under the puzzle's label.
func (b *bookletSetter) notice(page *drawing, top float64, p PagePuzzle) {
	area, s := b.area, b.noticeStyle()
	page.bar(area.x, top, area.width, 0.2)
	b.writeLabel(page, style{b.fonts.sansBold, 9 * pt}, rect{x: area.x, y: top + 4.2, width: area.width}, p)
	lines := s.wrapLines(p.Instructions, area.width)
	end := page.writeLines(s, rect{x: area.x, y: top + noticeHead, width: area.width}, lines)
	page.bar(area.x, end-1.5, area.width, 0.2)
}

// rulesOf returns the rules of the game for a page.
func (b *bookletSetter) rulesOf(day Day, list []PagePuzzle) string {
	var sizes []int
	for _, p := range list {
		sizes = append(sizes, p.Givens.Shape().Size())
	}
	return b.language.Sentences(b.howToPlay(sizes), b.whereSolutions(day))
}

// puzzles fills an area with grids, and with the rules, if any are given, where there is room.
func (b *bookletSetter) puzzles(page *drawing, day Day, part dayPart, rules string) {
	area, rows, list := part.area, part.rows, part.puzzles
	rulesBeside := rules != "" && b.rulesFitBeside(rows, area, rules)
	if rules != "" && !rulesBeside {
		rows, area = b.rulesBelow(page, part, rules)
	}

	// Spare height goes between the rows and around them, and a little more of it below than above.
	spare := max(0, area.height-totalHeight(rows)) / (float64(len(rows)) + 0.7)
	y := area.y + 0.7*spare
	for i, row := range rows {
		x, gap := spread(row, area)
		if rulesBeside && i == len(rows)-1 {
			x, gap = area.x, gutter
			left := area.x + row.width() + gutter
			b.rulesBeside(page, rect{left, y + 1, area.right() - left, captionRoom + row.side - 1}, rules)
		}
		noticeTop := y + row.gridsHeight()
		for j, p := range list[:len(row.spots)] {
			b.puzzle(page, rect{x, y + captionRoom, row.side, row.side}, day, p)
			x += row.side + gap
			if hasNotice(p) {
				b.notice(page, noticeTop, p)
				noticeTop += row.spots[j].noticeHeight
			}
		}
		list = list[len(row.spots):]
		y += row.height() + spare
	}
}

// spread returns where a row begins and the gap between its grids. It reaches both margins, or else is centred.
func spread(row gridRow, area rect) (left, gap float64) {
	white, gaps := area.width-row.width(), float64(len(row.spots)-1)
	if gaps > 0 && row.isFull(area) {
		return area.x, gutter + white/gaps
	}
	wider := min(white/(gaps+2), gutter)
	return area.x + (white-gaps*wider)/2, gutter + wider
}

// rulesFitBeside reports whether the rules can fill out the last row. That sets the row against the left margin, which
// looks right only under rows that reach both margins.
func (b *bookletSetter) rulesFitBeside(rows []gridRow, area rect, rules string) bool {
	above, last := rows[:len(rows)-1], rows[len(rows)-1]
	if last.side > maxBesideRules {
		return false
	}
	if len(above) == 0 || slices.ContainsFunc(above, func(row gridRow) bool { return !row.isFull(area) }) {
		return false
	}
	return b.rulesFit(rules, area.width-last.width()-gutter, captionRoom+last.side)
}

// rulesIndent lies between the rules of the game and the line at their left.
const rulesIndent = 4.0

func (b *bookletSetter) rulesFit(rules string, width, height float64) bool {
	return width >= minRulesWidth && b.rulesHeight(rules, width-rulesIndent) <= height
}

func (b *bookletSetter) rulesBeside(page *drawing, at rect, rules string) {
	page.bar(at.x, at.y, 0.2, at.height)
	b.rules(page, rect{x: at.x + rulesIndent, y: at.y + 2.8, width: at.width - rulesIndent}, rules)
}

// rulesBelow sets the rules at the bottom of a part's area, unless that would cramp the grids.
// It returns the rows and the area that are left.
func (b *bookletSetter) rulesBelow(page *drawing, part dayPart, rules string) ([]gridRow, rect) {
	above := part.area
	above.height -= b.rulesHeight(rules, above.width)
	rows := slices.Clone(part.rows)
	sizeRows(rows, above)
	if totalHeight(rows) > above.height || smallestCell(rows) < min(comfortableCell, smallestCell(part.rows)-0.05) {
		return part.rows, part.area
	}
	b.rules(page, rect{x: above.x, y: above.bottom() + 3, width: above.width}, rules)
	return rows, above
}

func (b *bookletSetter) rulesHeight(rules string, width float64) float64 {
	s := b.rulesStyle()
	return 7.5 + s.height(len(s.wrap(rules, width)))
}

// rules sets the rules of the game, with their heading on the baseline at.
func (b *bookletSetter) rules(page *drawing, at rect, rules string) {
	page.writeLines(style{b.fonts.sansBold, 10.5 * pt}, at, []string{b.say("print.how-to-play")})
	at.y += 5.2
	page.writeLines(b.rulesStyle(), at, b.rulesStyle().wrap(rules, at.width))
}

func (b *bookletSetter) writeLabel(page *drawing, s style, at rect, p PagePuzzle) {
	b.userText(page, s, at, fmt.Sprintf("slot %s: the label", p.Slot), b.label(p))
}

// puzzle draws a grid with its label above. Below go its notes, and two lines for its credit and its solution's date.
func (b *bookletSetter) puzzle(page *drawing, at rect, day Day, p PagePuzzle) {
	page.grid(at.x, at.y, at.width, p.Givens, p.Givens, p.Shaded)

	caption := rect{x: at.x, y: at.y - 1.7, width: at.width}
	level := strings.ToUpper(b.level(p.Level))
	if p.Level != puzzles.Beyond && !strings.Contains(strings.ToUpper(b.label(p)), level) {
		s := style{b.fonts.sans, 7 * pt}
		page.writeRight(s, caption.right(), caption.y, level)
		caption.width -= s.measure(level) + 2
	}
	b.writeLabel(page, style{b.fonts.sansBold, 10.5 * pt}, caption, p)

	b.checkCharacters(b.fonts.sans, fmt.Sprintf("slot %s: instructions", p.Slot), oneLine(p.Instructions))
	note, instructions := b.notes(p, notesWidth(at.width))
	line := rect{x: at.x, y: at.bottom() + 3.2, width: at.width}
	for i, words := range slices.Concat(note, instructions) {
		s := b.noteStyle()
		if i >= len(note) {
			s = b.instructionStyle()
		}
		page.writeLines(s, line, []string{words})
		line.y += noteLeading
	}
	promise := b.promise(day, p)
	line = b.credits(page, line, day.Number, p, promise != "")
	what := fmt.Sprintf("day %d, slot %s: the date of the solution", day.Number, p.Slot)
	b.userText(page, b.creditStyle(), line, what, promise)
}
