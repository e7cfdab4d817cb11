package print

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// This file holds a book to what print-on-demand services ask. The figures are KDP's, but for the outer margin, which
// is Lulu's and IngramSpark's.

const (
	inch = 25.4

	serviceLine, serviceType = 0.75 * pt, 7 * pt
	serviceMargin            = 0.5 * inch
	minPages                 = 24

	// The thickness of a page, and how far a cover runs past the trim.
	whitePage, creamPage = 0.002252 * inch, 0.0025 * inch
	coverBleed           = 0.125 * inch

	// minBookGrid is the width under which a grid has no room for its caption, let alone a pencil.
	minBookGrid = 32
)

// maxPages is lower for the largest trim sizes.
func maxPages(width, height float64) int {
	switch {
	case width > 8.4*inch:
		return 590
	case height > 11.5*inch:
		return 780
	}
	return 828
}

// bindingFor returns what is added to the inner margin, since a thicker book opens less flat.
func bindingFor(pages int) float64 {
	steps, _ := slices.BinarySearch([]int{150, 300, 500, 700}, pages)
	return 3.2 * float64(1+steps)
}

// Cover is what a book's cover must be made to fit.
type Cover struct {
	Pages int
	// The size of a page, in mm.
	width, height float64
}

// String gives the spine's width and the size of the whole cover, for each kind of paper.
func (c Cover) String() string {
	on := func(paper string, thickness float64) string {
		spine := thickness * float64(c.Pages)
		width, height := 2*(c.width+coverBleed)+spine, c.height+2*coverBleed
		return fmt.Sprintf("On %s paper the spine is %.1f mm (%.3f in) wide, and the cover with its bleed is "+
			"%.1f × %.1f mm (%.3f × %.3f in).", paper, spine, spine/inch, width, height, width/inch, height/inch)
	}
	return fmt.Sprintf("The book has %d pages. %s %s", c.Pages, on("white", whitePage), on("cream", creamPage))
}

// fault says why a service would not take the book as it is planned, or "".
func (b *bookSetter) fault() string {
	side := b.puzzleTiles().side(b.area(1))
	if side < minBookGrid {
		return fmt.Sprintf("a grid would be only %.0f mm wide", max(0, side))
	}
	for _, s := range b.sections {
		givens := s[0].Givens
		cell := b.gridLines(side, givens.Shape().Size()).cell
		if givens.Variant().Has(puzzles.VariantKiller) && !b.holdsSums(cell) {
			return "the sums of killer cages would be under 7 pt, the smallest type that print services take"
		}
	}
	if limit := maxPages(b.width, b.height); b.total > limit {
		return fmt.Sprintf("the book would have %d pages, and print services bind up to %d of this size", b.total,
			limit)
	}
	return ""
}

// check refuses a book that a service would not take, and names a layout that it would.
func (b *bookSetter) check() error {
	if fault := b.fault(); fault != "" {
		return fmt.Errorf("with %d to a page on %s paper, %s: %s", b.PerPage, b.paperName(), fault, b.betterLayout())
	}
	if b.total < minPages {
		b.warn("the book has %d pages, and print services want at least %d: take more puzzles, or put fewer on a page",
			b.total, minPages)
	}
	return nil
}

// betterLayout tries the same paper first, and then larger ones.
func (b *bookSetter) betterLayout() string {
	for _, paper := range []Paper{b.Paper, A5, "6x9in", "7x10in", A4} {
		var fitting []string
		for _, perPage := range []int{1, 2, 4} {
			other, t := b.Book, *b.typesetter
			other.Paper, other.PerPage = paper, perPage
			t.width, t.height = paper.size()
			if other.plan(&t).fault() == "" {
				fitting = append(fitting, fmt.Sprint(perPage))
			}
		}
		if len(fitting) == 0 {
			continue
		}
		advice := fmt.Sprintf("choose %s to a page", strings.Join(fitting, " or "))
		if paper != b.Paper {
			advice += fmt.Sprintf(" on %s paper", paper)
		}
		return advice
	}
	return "no layout holds so many puzzles, so divide the days between several books"
}

func (b *bookSetter) paperName() Paper {
	if b.Paper == "" {
		return A4
	}
	return b.Paper
}
