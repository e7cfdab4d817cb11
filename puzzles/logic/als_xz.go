package logic

import (
	"cmp"
	"slices"
)

// almostLocked is n cells of a house with n+1 candidates between them. Without any one of those it holds all the rest.
type almostLocked struct {
	house  House
	cells  cellSet
	digits set
	// places has each digit's cells in the set, and seeing its candidates that see all of those.
	places, seeing [maxSize + 1]cellSet
}

// alsXZ finds two almost locked sets with a digit x that only one of them can hold, as all its places
// see each other. The other set holds all its remaining digits, so any z that they share is in one
// of them. With two such digits, each set loses one and holds all its others. Smaller sets come first.
func alsXZ(b *board, yield visit) bool {
	type match struct{ size, first, second int }
	var matches []match
	sets := b.almostLockedSets()
	for i := range sets {
		x := &sets[i]
		for j := i + 1; j < len(sets); j++ {
			y := &sets[j]
			if shared := x.digits & y.digits; shared&(shared-1) == 0 || !x.cells.and(y.cells).none() {
				continue
			}
			if restricted := x.restricted(y); restricted != 0 && x.clears(y, restricted) {
				matches = append(matches, match{x.cells.count() + y.cells.count(), i, j})
			}
		}
	}
	slices.SortFunc(matches, func(x, y match) int { return cmp.Or(x.size-y.size, x.first-y.first, x.second-y.second) })
	for _, m := range matches {
		if !yield(b.writeSets(&sets[m.first], &sets[m.second])) {
			return false
		}
	}
	return true
}

func (b *board) almostLockedSets() []almostLocked {
	sets, where := make([]almostLocked, 0, 128), b.cellsByDigit()
	for i := range b.houses {
		h := &b.houses[i]
		var grow func(rest []int, cells cellSet, digits set)
		grow = func(rest []int, cells cellSet, digits set) {
			inEarlier := func(id uint8) bool { return int(id) < h.id && cells.without(b.houses[id].members).none() }
			if digits.count() == cells.count()+1 && !slices.ContainsFunc(b.within[cells.first()], inEarlier) {
				sets = append(sets, b.setOf(h.House, cells, &where))
			}
			for k, cell := range rest {
				if b.marks[cell] != 0 {
					grow(rest[k+1:], cells.with(cell), digits|b.marks[cell])
				}
			}
		}
		grow(h.cells, cellSet{}, 0)
	}
	return sets
}

func (b *board) setOf(h House, cells cellSet, where *[maxSize + 1]cellSet) almostLocked {
	a := almostLocked{house: h, cells: cells, digits: b.candidatesIn(cells)}
	for digit := range a.digits.all {
		a.places[digit] = where[digit].and(cells)
		a.seeing[digit] = b.seeingAll(where[digit], a.places[digit])
	}
	return a
}

// restricted returns the shared digits that cannot be in both sets.
func (a *almostLocked) restricted(other *almostLocked) (digits set) {
	for digit := range (a.digits & other.digits).all {
		if other.places[digit].without(a.seeing[digit]).none() {
			digits |= only(digit)
		}
	}
	return digits
}

// targets returns the cells from which two sets take a digit.
func (a *almostLocked) targets(other *almostLocked, restricted set, digit int) cellSet {
	switch others := restricted &^ only(digit); {
	case others == 0:
		return cellSet{}
	case others.count() >= 2:
		return a.seeing[digit].or(other.seeing[digit])
	default:
		return a.seeing[digit].and(other.seeing[digit])
	}
}

func (a *almostLocked) clears(other *almostLocked, restricted set) bool {
	for digit := range (a.digits | other.digits).all {
		if !a.targets(other, restricted, digit).none() {
			return true
		}
	}
	return false
}

// writeSets gives a step whose digits are the restricted ones, which its links join, then the others
// that it eliminates.
func (b *board) writeSets(x, y *almostLocked) *Step {
	s, restricted := b.step.begin(), x.restricted(y)
	s.Cells = x.cells.appendTo(s.Cells)
	s.Others = y.cells.appendTo(s.Others)
	s.Houses = append(s.Houses, x.house, y.house)
	s.Digits = restricted.appendTo(s.Digits)
	for digit := range (x.digits | y.digits).all {
		targets := x.targets(y, restricted, digit)
		b.eliminateFrom(targets, digit)
		if restricted.has(digit) {
			for from := range x.places[digit].all {
				for to := range y.places[digit].all {
					s.Links = append(s.Links, Link{Candidate{from, digit}, Candidate{to, digit}, false})
				}
			}
		} else if !targets.none() {
			s.Digits = append(s.Digits, digit)
		}
	}
	return s
}

// sameSets writes an ALS-XZ anew on this board, or returns nil if its sets are not almost locked here.
func (b *board) sameSets(s *Step) *Step {
	where := b.cellsByDigit()
	x := b.setOf(s.Houses[0], cellSetOf(s.Cells), &where)
	y := b.setOf(s.Houses[1], cellSetOf(s.Others), &where)
	if x.digits.count() != len(s.Cells)+1 || y.digits.count() != len(s.Others)+1 {
		return nil
	}
	b.step.Technique = s.Technique
	return b.writeSets(&x, &y)
}

func alsXZReason(w wording) string {
	// The digits that the two sets compete for are those of the links, and come first.
	var rivals set
	for _, link := range w.Links {
		rivals |= only(link.From.Digit)
	}
	shared, rest := w.Digits[:rivals.count()], w.Digits[rivals.count():]
	key := "step.sets.one"
	if len(shared) > 1 {
		key = "step.sets.two"
	}
	return w.Sentences(
		w.Say("step.sets", "cells", w.cells(), "others", w.others(), "house", w.house(0), "other", w.house(1)),
		w.Say(key, "shared", w.And(digitNames(shared)), "digits", w.And(digitNames(rest))),
	)
}
