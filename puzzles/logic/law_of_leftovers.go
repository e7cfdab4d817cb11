package logic

import (
	"iter"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// leftover is a run of lines and as many regions. Both hold each digit equally
// often, so the cells that only the lines have hold the same digits as those that
// only the regions have.
type leftover struct {
	lines        area
	regions      set
	inner, outer cellSet
}

// Leftovers yields the pairs of areas of a jigsaw that hold the same digits by the law of leftovers.
func Leftovers(g puzzles.Grid) iter.Seq2[[]int, []int] {
	return func(yield func(inner, outer []int) bool) {
		for _, l := range geometryOf(g).leftovers {
			if !yield(l.inner.appendTo(nil), l.outer.appendTo(nil)) {
				return
			}
		}
	}
}

// largestLeftover is the most cells on either side that people compare.
const largestLeftover = 6

// lawOfLeftovers finds a digit that one side of a leftover cannot have, which the other
// then cannot either, or that stands on one side and has only one place on the other.
func lawOfLeftovers(b *board, yield visit) bool {
	for i, to := b.searchRange(len(b.leftovers)); i < to; i++ {
		l, s := &b.leftovers[i], b.beginAt(i)
		inner, outer := b.sideOf(l.inner), b.sideOf(l.outer)
		b.matchSide(inner, outer)
		b.matchSide(outer, inner)
		if len(s.Eliminations) == 0 {
			continue
		}
		s.Cells = l.inner.appendTo(s.Cells)
		s.Others = l.outer.appendTo(s.Others)
		s.Houses = l.lines.appendTo(s.Houses)
		for region := range l.regions.all {
			s.Houses = append(s.Houses, b.blocks[region].House)
		}
		if !yield(s) {
			return false
		}
	}
	return true
}

// side is some cells, the digits placed in them, and those that at least one, and two, of them can hold.
type side struct {
	cells               cellSet
	placed, once, twice set
}

func (b *board) sideOf(cells cellSet) side {
	s := side{cells: cells}
	for cell := range cells.all {
		options := b.options(cell)
		s.placed |= options &^ b.marks[cell]
		s.twice |= s.once & options
		s.once |= options
	}
	return s
}

func (b *board) matchSide(this, other side) {
	for cell := range this.cells.and(b.open).all {
		if forced := b.marks[cell] & other.placed &^ this.twice; forced != 0 {
			b.eliminate(cell, ^forced)
		} else {
			b.eliminate(cell, ^other.once)
		}
	}
}

func lawOfLeftoversReason(w wording) string {
	lines, regions := w.houseHalves()
	return w.Say("step.law-of-leftovers", "lines", lines, "regions", regions, "cells", w.cells(), "others", w.others())
}

// leftoversOf pairs each run of lines with the regions that lie most within it.
func leftoversOf(g *geometry) (leftovers []leftover) {
	for _, lines := range g.runs() {
		l := leftover{lines: lines}
		var shared [maxSize]int
		for region := range g.size {
			shared[region] = g.blocks[region].members.and(lines.members).count()
		}
		var regions cellSet
		for range lines.houses {
			best := slices.Index(shared[:], slices.Max(shared[:]))
			shared[best] = -1
			l.regions |= only(best)
			regions = regions.or(g.blocks[best].members)
		}
		l.inner = lines.members.without(regions)
		l.outer = regions.without(lines.members)
		// The lines on the other side of a cut have the same leftover, inside out.
		known := slices.ContainsFunc(leftovers, func(other leftover) bool {
			return other.inner == l.outer && other.outer == l.inner
		})
		if n := l.inner.count(); n > 0 && n <= largestLeftover && !known {
			leftovers = append(leftovers, l)
		}
	}
	return leftovers
}
