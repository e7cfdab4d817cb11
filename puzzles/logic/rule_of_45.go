package logic

import (
	"iter"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// sumGroup is cells whose sum follows from the rule that a house adds up to 45, or
// 21 in a 6×6. Innies are the cells of an area that the cages wholly within it
// leave over. Outies are the cells outside an area of the cages that cover it.
type sumGroup struct {
	members cellSet
	area    *area
	cages   int // the sum of those cages
	outside bool
}

const (
	// LargestSumGroup leaves out groups that shrink to a few open cells only when the puzzle is all but done.
	LargestSumGroup = 12
	// maxBoxes is the most neighbouring boxes that are added up together.
	maxBoxes = 4
)

// ruleOf45 finds innies or outies with so many open cells, of up to so many houses, and
// among those cells a candidate that is in no way of making their sum.
func ruleOf45(fewest, most, houses int) finder {
	return func(b *board, yield visit) bool {
		groups := b.sumGroups(houses)
		for i, to := b.searchRange(len(groups)); i < min(to, len(groups)); i++ {
			open := groups[i].members.and(b.open)
			if n := open.count(); n >= fewest && n <= most && b.narrowGroup(i, &groups[i], open) && !b.offer(yield) {
				return false
			}
		}
		return true
	}
}

// sumGroups returns the groups of single houses, or of any number of them.
func (b *board) sumGroups(houses int) []sumGroup {
	if len(b.cages) == 0 {
		return nil
	}
	groups := b.houseGroups()
	if houses > 1 {
		groups = b.allGroups()
	}
	if lacking := len(groups) - len(b.memo.idleGroups); lacking > 0 {
		b.memo.idleGroups = append(b.memo.idleGroups, make([]groupState, lacking)...)
	}
	return groups
}

// groupState is all that a group's step depends on.
type groupState struct {
	open  cellSet
	marks [maxSize]set
	sum   int
}

// narrowGroup writes the step of the i-th group, unless it is known to have none.
func (b *board) narrowGroup(i int, group *sumGroup, open cellSet) bool {
	sum := Sum{Houses: len(group.area.houses) * b.size * (b.size + 1) / 2, Cages: group.cages, Outside: group.outside}
	state, n := groupState{open: open}, 0
	for cell := range group.members.all {
		sum.Placed += int(b.placed[cell])
		if b.placed[cell] == 0 {
			state.marks[n] = b.marks[cell]
			n++
		}
	}
	sum.Open = sum.Houses - sum.Cages - sum.Placed
	if sum.Outside {
		sum.Open = sum.Cages - sum.Houses - sum.Placed
	}
	state.sum = sum.Open
	if state == b.memo.idleGroups[i] {
		return false
	}
	s := b.beginAt(i)
	s.Cells = open.appendTo(s.Cells)
	s.Houses = group.area.appendTo(s.Houses)
	s.Sum = sum
	var allowed [maxSize]set
	cells := b.addendsOf(s.Cells)
	cells.allow(sum.Open, &allowed)
	for j, cell := range s.Cells {
		b.eliminate(cell, ^allowed[j])
	}
	if len(s.Eliminations) == 0 {
		b.memo.idleGroups[i] = state
	}
	return true
}

func ruleOf45Reason(w wording) string {
	key, sum := "step.innies", w.Sum
	if sum.Outside {
		key = "step.outies"
	}
	return w.Sentences(
		w.Say(key, "houses", w.houseNames(w.Houses), "total", sum.Houses, "cages", sum.Cages, "left",
			sum.Open+sum.Placed),
		w.Say("step.open", "cells", w.cells(), "open", sum.Open),
	)
}

// sumGroupsOf lists the groups of every house, run of lines and set of adjacent boxes, of up to so many houses.
// Where several areas give the same group, it is explained by the one with the fewest houses, and those come first.
func sumGroupsOf(g *geometry, houses int) []sumGroup {
	areas := plainSumAreas[g.shape]
	if len(g.blocks) > g.size || g.blocks[0].Kind != Box {
		areas = g.sumAreas()
	}
	var caged cellSet
	for _, c := range g.cages {
		caged = caged.or(c.members)
	}
	groups, known := make([]sumGroup, 0, 24*houses), make([]cellSet, 0, 256)
	isNew := func(members cellSet) bool {
		n := members.count()
		return n > 0 && n <= LargestSumGroup && !slices.Contains(known, members)
	}
	for i := 0; i < len(areas) && len(areas[i].houses) <= houses; i++ {
		a := &areas[i]
		crossing := g.cagesAcross(a.members)
		whole := a.members.and(caged).without(crossing)
		if innies := a.members.without(whole); !whole.none() && isNew(innies) {
			groups = append(groups, sumGroup{members: innies, area: a, cages: g.sumOfCages(whole)})
			known = append(known, innies)
		}
		if outies := crossing.without(a.members); a.members.without(caged).none() && isNew(outies) {
			groups = append(groups, sumGroup{members: outies, area: a, cages: g.sumOfCages(a.members), outside: true})
			known = append(known, outies)
		}
	}
	return groups
}

// cagesAcross returns the cells of the cages that lie partly in an area, and partly outside it.
func (g *geometry) cagesAcross(area cellSet) (cells cellSet) {
	for i := range g.cages {
		members := g.cages[i].members
		if inside := members.and(area); !inside.none() && inside != members {
			cells = cells.or(members)
		}
	}
	return cells
}

// sumOfCages adds up the cages that have any of some cells.
func (g *geometry) sumOfCages(cells cellSet) (sum int) {
	for i := range g.cages {
		if !g.cages[i].members.and(cells).none() {
			sum += g.cages[i].sum
		}
	}
	return sum
}

// plainSumAreas serve any cages over the usual houses. A killer's search tries dozens of layouts.
var plainSumAreas = map[puzzles.Shape][]area{}

func init() {
	for _, shape := range []puzzles.Shape{puzzles.Shape6, puzzles.Shape9} {
		plainSumAreas[shape] = standardGeometries[shape].sumAreas()
	}
}

// SumAreas yields the standard houses that the rule of 45 adds up together: how many, fewest first, and their cells.
func SumAreas(shape puzzles.Shape) iter.Seq2[int, []int] {
	return func(yield func(houses int, cells []int) bool) {
		for _, a := range plainSumAreas[shape] {
			if !yield(len(a.houses), a.members.appendTo(nil)) {
				return
			}
		}
	}
}

func (g *geometry) sumAreas() []area {
	areas := append(g.adjacentBoxes(), g.runs()...)
	for i := g.size; i < len(g.blocks); i++ {
		areas = append(areas, areaOf(g.blocks[i:i+1]))
	}
	slices.SortStableFunc(areas, func(a, b area) int { return len(a.houses) - len(b.houses) })
	return areas
}

// adjacentBoxes returns the sets of up to maxBoxes boxes, or regions, that are connected.
func (g *geometry) adjacentBoxes() []area {
	var touches [maxSize]set
	for cell := range g.cells {
		for _, next := range [2]int{cell + 1, cell + g.size} {
			wrapsRound := next == cell+1 && next%g.size == 0
			if next < g.cells && !wrapsRound {
				a, b := int(g.housesOf[cell][2])-len(g.lines), int(g.housesOf[next][2])-len(g.lines)
				touches[a] |= only(b)
				touches[b] |= only(a)
			}
		}
	}
	var areas []area
	var joined [1 << maxSize]bool
	for boxes := set(1); boxes < only(g.size); boxes++ {
		if boxes.count() > maxBoxes {
			continue
		}
		for box := range boxes.all {
			rest := boxes &^ only(box)
			if rest == 0 || joined[rest] && touches[box]&rest != 0 {
				joined[boxes] = true
			}
		}
		if joined[boxes] {
			areas = append(areas, g.areaOfBoxes(boxes))
		}
	}
	return areas
}

func (g *geometry) areaOfBoxes(boxes set) area {
	houses := make([]house, 0, boxes.count())
	for box := range boxes.all {
		houses = append(houses, g.blocks[box])
	}
	return areaOf(houses)
}
