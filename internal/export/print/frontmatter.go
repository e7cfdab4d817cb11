package print

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridpress/gridpress/puzzles"
)

// FrontMatter is a book's own words. Any may be empty.
type FrontMatter struct {
	// Title is by default the masthead.
	Title    string `json:"title,omitempty"`
	Subtitle string `json:"subtitle,omitempty"`
	Author   string `json:"author,omitempty"`
	ISBN     string `json:"isbn,omitempty"`
	// Imprint and Foreword are plain text.
	Imprint  string `json:"imprint,omitempty"`
	Foreword string `json:"foreword,omitempty"`
}

func (b *bookSetter) titlePage() {
	page, area := b.blankPage(), b.area(1)
	y := area.y + area.height/6
	write := func(what, words string, s style, height float64) {
		words = oneLine(words)
		b.checkCharacters(s.face, what, words)
		s, lines := breakTitle(s, words, area.width, height)
		if s.size < b.minType {
			b.fail(fmt.Errorf("%s is too long for the title page: shorten it, or choose larger paper", what))
		}
		for _, line := range lines {
			page.writeCentred(s, area.middle(), y+s.size, line)
			y += s.height(1)
		}
	}
	write("the title", b.titleIn(b.words), style{b.fonts.serifBold, area.width / 9}, 0.36*area.height)
	y += 2
	write("the subtitle", b.Subtitle, style{b.fonts.serifItalic, max(area.width/18, 12*pt)}, 0.14*area.height)
	y += 0.02 * area.height
	page.bar(area.middle()-area.width/4, y, area.width/2, 0.9)
	page.bar(area.middle()-area.width/4, y+1.5, area.width/2, 0.2)

	count := len(slices.Concat(b.sections...))
	y += 2 + 0.02*area.height
	write("the count", b.say("print.puzzles", "count", count), style{b.fonts.serifItalic, 15 * pt}, 0.08*area.height)
	y = max(y, area.y+0.85*area.height)
	write("the author", b.Author, style{b.fonts.sans, 14 * pt}, area.bottom()-y)
	b.done(page)
}

// imprintPage stands behind the title. Its words end at the bottom of the page.
func (b *bookSetter) imprintPage() {
	page, area, s := b.blankPage(), b.area(2), style{b.fonts.sans, 8 * pt}
	var paragraphs []string
	add := func(what, text string) {
		b.checkCharacters(s.face, what, oneLine(text))
		if oneLine(text) != "" {
			paragraphs = append(paragraphs, strings.TrimSpace(text))
		}
	}
	if !strings.Contains(oneLine(b.Imprint), oneLine(b.House.Copyright)) {
		add("the copyright", b.House.Copyright)
	}
	add("the imprint", b.Imprint)
	if b.ISBN != "" {
		add("the ISBN", b.say("print.isbn", "isbn", b.ISBN))
	}
	lines := s.wrapLines(strings.Join(paragraphs, "\n\n"), area.width)
	if s.height(len(lines)) > area.height {
		b.fail(errors.New("the imprint does not fit on its page: shorten it, or choose larger paper"))
	}
	page.writeLines(s, rect{x: area.x, y: area.bottom() - s.height(len(lines)-1), width: area.width}, lines)
	b.done(page)
}

// block is a piece of the front matter that stays on one page, under a running head.
type block struct {
	head   string
	height float64
	draw   func(page *drawing, at rect)
}

// frontBlocks are the foreword, the contents, and the rules of each kind that the book has.
func (b *bookSetter) frontBlocks() []block {
	blocks := b.foreword()
	var sizes []int
	for _, s := range b.sections {
		numbers := fmt.Sprint(s[0].number)
		if len(s) > 1 {
			numbers += fmt.Sprint("–", s[len(s)-1].number)
		}
		blocks = append(blocks, b.contentsLine(b.heading(s), numbers, s[0].page))
		sizes = append(sizes, s[0].Givens.Shape().Size())
	}
	if len(b.solved) > 0 {
		blocks = append(blocks, b.contentsLine(b.say("print.solutions"), "", b.solved[0].solutionPage))
	}
	blocks = append(blocks, b.rulesOf("", b.howToPlay(sizes)))
	for _, kind := range puzzles.Variants()[1:] {
		if slices.ContainsFunc(b.sections, func(s section) bool { return s[0].Givens.Variant().Has(kind) }) {
			blocks = append(blocks, b.rulesOf(b.say("kind."+string(kind)), b.say("rule."+string(kind))))
		}
	}
	return blocks
}

// foreword has a block for each line, so that it can run over pages.
func (b *bookSetter) foreword() (blocks []block) {
	s := style{b.fonts.sans, 10 * pt}
	for _, line := range s.wrapLines(unwrap(b.Foreword), b.area(1).width) {
		height := 1.1 * s.height(1)
		if line == "" {
			height /= 2
		}
		blocks = append(blocks, block{b.say("print.foreword"), height, func(page *drawing, at rect) {
			b.checkCharacters(s.face, "the foreword", line)
			at.y += s.size
			page.writeLines(s, at, []string{line})
		}})
	}
	return blocks
}

// unwrap joins the lines of a paragraph that a text editor broke at its margin. A short line, as of a signature, and
// a very long one, which is a whole paragraph, keep their breaks.
func unwrap(text string) string {
	const minWrapped, maxWrapped = 45, 120
	var joined strings.Builder
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = oneLine(line)
		length := utf8.RuneCountInString(line)
		continues := i+1 < len(lines) && oneLine(lines[i+1]) != ""
		if continues && length >= minWrapped && length <= maxWrapped {
			joined.WriteString(line + " ")
		} else {
			joined.WriteString(line + "\n")
		}
	}
	return joined.String()
}

func (b *bookSetter) contentsLine(name, numbers string, firstPage int) block {
	return block{b.say("print.contents"), 7, func(page *drawing, at rect) {
		plain, slanted, baseline := style{b.fonts.sans, 10 * pt}, style{b.fonts.serifItalic, 9.5 * pt}, at.y+4.5
		s, name := b.fit(plain, name, at.width-slanted.measure(numbers)-14)
		page.write(s, at.x, baseline, name)
		page.write(slanted, at.x+s.measure(name)+3, baseline, numbers)
		page.writeRight(plain, at.right(), baseline, fmt.Sprint(firstPage))
		page.bar(at.x, at.y+6.6, at.width, b.minLine)
	}}
}

func (b *bookSetter) rulesOf(name, rules string) block {
	s, nameRoom := style{b.fonts.sans, 10 * pt}, 0.0
	if name != "" {
		nameRoom = 5.2
	}
	lines := s.wrap(rules, b.area(1).width)
	return block{b.say("print.how-to-play"), nameRoom + s.height(len(lines)) + 4, func(page *drawing, at rect) {
		at.y += 4.5
		page.writeLines(style{b.fonts.sansBold, 11 * pt}, at, []string{name})
		at.y += nameRoom
		page.writeLines(s, at, lines)
	}}
}

// breakIntoPages begins a page at each new head, and wherever one is full.
func (b *bookSetter) breakIntoPages(blocks []block) (pages [][]block) {
	used := 0.0
	for i, next := range blocks {
		if i == 0 || next.head != blocks[i-1].head || used+next.height > b.area(1).height {
			pages, used = append(pages, nil), 0
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], next)
		used += next.height
	}
	return pages
}

func (b *bookSetter) frontPages() {
	for _, blocks := range b.breakIntoPages(b.frontBlocks()) {
		page, area := b.newPage(blocks[0].head)
		for _, block := range blocks {
			block.draw(page, area)
			area.y += block.height
		}
		b.done(page)
	}
}
