package print

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// Book is the inside of a book, whose puzzles have numbers of their own and no dates.
type Book struct {
	FrontMatter
	Days  []Day
	House House
	Paper Paper
	// PerPage is 1, 2 or 4.
	PerPage     int
	NoSolutions bool
}

func (b Book) title() string         { return b.titleIn(b.House.words()) }
func (b Book) style() (House, Paper) { return b.House, b.Paper }

func (b Book) titleIn(w words) string {
	if own := oneLine(b.Title); own != "" {
		return own
	}
	return w.masthead(b.House)
}

func (b Book) isOfPack() bool { return len(b.Days) > 0 && b.Days[0].Pack != "" }

// entry is a puzzle's place in a book. solutionPage is 0 where the book lacks its solution.
type entry struct {
	*PagePuzzle
	day, number, page, solutionPage int
}

// section is the puzzles of one kind, size and level, or a section of a pack.
type section []*entry

type bookSetter struct {
	Book
	*typesetter
	sections []section
	solved   []*entry
	// The margin at the binding is outer and binding together.
	outer, binding float64
	// body is the first page of puzzles, and total the number of pages.
	body, total int
}

// levelOrder runs through every ladder. Any other level comes last.
var levelOrder = []puzzles.Level{
	puzzles.Gentle, puzzles.Easy, puzzles.Medium, puzzles.Hard, puzzles.Expert, puzzles.Evil,
	puzzles.Master, puzzles.Diabolical, puzzles.Extreme,
}

// rank is an item's index in a list. What the list lacks comes after all that it has.
func rank[T comparable](list []T, item T) int {
	if i := slices.Index(list, item); i >= 0 {
		return i
	}
	return len(list)
}

// compareSections orders puzzles by kind, size and level.
func compareSections(a, b *entry) int {
	kinds, kindA, kindB := puzzles.Variants(), a.Givens.Variant(), b.Givens.Variant()
	return cmp.Or(cmp.Compare(rank(kinds, kindA), rank(kinds, kindB)), cmp.Compare(kindA, kindB),
		cmp.Compare(a.Givens.Shape().Size(), b.Givens.Shape().Size()),
		cmp.Compare(rank(levelOrder, a.Level), rank(levelOrder, b.Level)), cmp.Compare(a.Level, b.Level))
}

// sections orders the puzzles, and numbers them.
func (b Book) sections() (sections []section) {
	var all []*entry
	for _, day := range b.Days {
		for i := range day.Puzzles {
			all = append(all, &entry{PagePuzzle: &day.Puzzles[i], day: day.Number})
		}
	}
	together := func(a, b *entry) bool { return a.Slot == b.Slot }
	if !b.isOfPack() { // a pack comes in order
		together = func(a, b *entry) bool { return compareSections(a, b) == 0 }
		slices.SortStableFunc(all, func(a, b *entry) int {
			return cmp.Or(compareSections(a, b), cmp.Compare(a.Effort, b.Effort))
		})
	}
	for i, e := range all {
		e.number = i + 1
		if i == 0 || !together(all[i-1], e) {
			sections = append(sections, nil)
		}
		sections[len(sections)-1] = append(sections[len(sections)-1], e)
	}
	return sections
}

// plan settles the margins and every page number, before a page is drawn.
func (b Book) plan(t *typesetter) *bookSetter {
	// The extra is for letters that overhang their width, as italics do.
	s := &bookSetter{
		Book:       b,
		typesetter: t,
		sections:   b.sections(),
		outer:      min(max(0.075*t.width, serviceMargin+0.5), 16),
	}
	for _, e := range slices.Concat(s.sections...) {
		if !b.NoSolutions && !e.Withheld {
			s.solved = append(s.solved, e)
		}
	}
	// A wider gutter may make for more pages.
	for s.binding < bindingFor(s.total) {
		s.binding = bindingFor(s.total)
		s.paginate()
	}
	return s
}

func (b Book) set(t *typesetter) {
	t.minLine, t.minType = max(t.minLine, serviceLine), serviceType
	s := b.plan(t)
	if err := s.check(); err != nil {
		t.fail(err)
		return
	}
	t.cover = &Cover{Pages: s.total, width: t.width, height: t.height}
	s.titlePage()
	s.imprintPage()
	s.frontPages()
	s.padTo(s.body - 1)
	for _, section := range s.sections {
		s.puzzlePages(section)
	}
	s.solutionPages()
	s.padTo(s.total)
}

// paginate begins the puzzles on a right-hand page, and makes the count even.
func (b *bookSetter) paginate() {
	const titlePages = 2
	even := func(pages int) int { return pages + pages%2 }
	pages := even(titlePages + len(b.breakIntoPages(b.frontBlocks())))
	b.body = pages + 1
	for _, section := range b.sections {
		for i, e := range section {
			e.page = pages + 1 + i/b.PerPage
		}
		pages += divideUp(len(section), b.PerPage)
	}
	perPage := b.solutionTiles().count()
	for i, e := range b.solved {
		e.solutionPage = pages + 1 + i/perPage
	}
	b.total = even(pages + divideUp(len(b.solved), perPage))
}

func (b *bookSetter) padTo(pages int) {
	for b.pages < pages {
		b.done(b.blankPage())
	}
}

// area is the part of a page under its running head. Odd pages are bound on the left.
func (b *bookSetter) area(page int) rect {
	const headRoom, folioRoom = 8.0, 4.0
	return rect{
		x: b.outer + b.binding*float64(page%2), y: b.outer + headRoom,
		width: b.width - 2*b.outer - b.binding, height: b.height - 2*b.outer - headRoom - folioRoom,
	}
}

// newPage draws the running head and the page number, both within the margins.
func (b *bookSetter) newPage(heading string) (*drawing, rect) {
	page := b.blankPage()
	area := b.area(b.pages)
	s, heading := b.fit(style{b.fonts.serifBold, 13 * pt}, heading, area.width)
	if y := b.outer + 4.2; b.pages%2 == 0 {
		page.write(s, area.x, y, heading)
	} else {
		page.writeRight(s, area.right(), y, heading)
	}
	page.bar(area.x, b.outer+6.2, area.width, 0.35)
	b.folio(page, 9*pt, area.middle(), b.height-b.outer-0.5)
	return page, area
}

// heading names a section, as in "Killer, Hard" or "Classic 6×6, Easy". A pack's section goes by its label, unless that
// only says a part of this.
func (b *bookSetter) heading(s section) string {
	name := strings.ToLower(s[0].Label)
	if b.isOfPack() && name != string(s[0].Level) && name != string(s[0].Givens.Variant()) {
		return b.label(*s[0].PagePuzzle)
	}
	kind := b.ofKinds("kind.", s[0].Givens.Variant(), " + ")
	if size := s[0].Givens.Shape().Size(); size != 9 {
		kind += fmt.Sprintf(" %d×%[1]d", size)
	}
	return b.say("level.variant", "kind", kind, "level", b.level(s[0].Level))
}

// tiles are equal squares in rows and columns, each with room above and below it.
type tiles struct {
	columns, rows       int
	above, below, apart float64
}

func (t tiles) count() int { return t.columns * t.rows }

func (t tiles) side(area rect) float64 {
	return min((area.width+t.apart)/float64(t.columns)-t.apart, area.height/float64(t.rows)-t.above-t.below)
}

// square spreads the tiles over an area, and returns one.
func (t tiles) square(area rect, i int) rect {
	side, height := t.side(area), area.height/float64(t.rows)
	spare := area.width - float64(t.columns)*side
	gap := max(t.apart, spare/float64(t.columns+1))
	left := area.x + (spare-gap*float64(t.columns-1))/2
	top := area.y + t.above + (height-side-t.above-t.below)/3
	return rect{left + float64(i%t.columns)*(side+gap), top + float64(i/t.columns)*height, side, side}
}

// puzzleTiles sets two puzzles above or beside each other, whichever makes them larger.
func (b *bookSetter) puzzleTiles() tiles {
	rows := min(b.PerPage, 2)
	upright := tiles{columns: b.PerPage / rows, rows: rows, above: captionRoom + 1, below: creditRoom, apart: gutter}
	across := upright
	across.columns, across.rows = upright.rows, upright.columns
	if across.side(b.area(1)) > upright.side(b.area(1)) {
		return across
	}
	return upright
}

func (b *bookSetter) puzzlePages(s section) {
	t := b.puzzleTiles()
	size := float64(s[0].Givens.Shape().Size())
	for chunk := range slices.Chunk(s, b.PerPage) {
		page, area := b.newPage(b.heading(s))
		for i, e := range chunk {
			at := t.square(area, i)
			if side := size * maxCell; side < at.width {
				at = rect{at.x + (at.width-side)/2, at.y + (at.width-side)/3, side, side}
			} else if at.width/size < crampedCell {
				b.warn("some cells are under %g mm, which is cramped: choose larger paper, or fewer puzzles to a page",
					crampedCell)
			}
			page.grid(at.x, at.y, at.width, e.Givens, e.Givens, nil)
			b.caption(page, at, 12*pt, e.number, "print.solution-page", e.solutionPage)
			b.credits(page, rect{x: at.x, y: at.bottom() + 3.4, width: at.width}, e.day, *e.PagePuzzle, false)
		}
		b.done(page)
	}
}

// caption sets a puzzle's number above a grid and, unless it is 0, the page that goes with it.
func (b *bookSetter) caption(page *drawing, at rect, size float64, number int, key string, otherPage int) {
	s, name, baseline := style{b.fonts.sansBold, size}, fmt.Sprint(number), at.y-1.5
	page.write(s, at.x, baseline, name)
	if otherPage == 0 {
		return
	}
	small, room := style{b.fonts.sans, 7.5 * pt}, at.width-s.measure(name)-2
	words := b.say(key, "page", otherPage)
	fitted, shown := b.fit(small, words, room)
	if shown != words { // the number of the page must never be cut off
		fitted, shown = b.fit(small, b.say("print.page", "page", otherPage), room)
	}
	page.writeRight(fitted, at.right(), baseline, shown)
}

// solutionTiles covers as much of a page as it can with grids that are small, but whose digits are at least 7 pt.
func (b *bookSetter) solutionTiles() tiles {
	const minSide, maxSide = 31.0, 42.0
	area, covered := b.area(1), 0.0
	best := tiles{columns: 1, rows: 1, above: 5, below: 1.5, apart: 4}
	for columns := 1; float64(columns)*minSide < area.width; columns++ {
		for rows := 1; float64(rows)*minSide < area.height; rows++ {
			t := best
			t.columns, t.rows = columns, rows
			side := min(t.side(area), maxSide)
			if ink := float64(t.count()) * side * side; side >= minSide && ink > covered {
				best, covered = t, ink
			}
		}
	}
	return best
}

func (b *bookSetter) solutionPages() {
	t := b.solutionTiles()
	for chunk := range slices.Chunk(b.solved, t.count()) {
		page, area := b.newPage(b.say("print.solutions"))
		for i, e := range chunk {
			at := t.square(area, i)
			b.caption(page, at, 9*pt, e.number, "print.puzzle-page", e.page)
			page.grid(at.x, at.y, at.width, e.Givens, e.Solution, nil)
		}
		b.done(page)
	}
}
