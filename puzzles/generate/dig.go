package generate

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
)

var Retries, GroupsPutBack, Climb = 20, 2, true

// dig takes groups out of the full grid, each once, in random order.
//
// Most digs end too easy: one in eighty that is dug for hard needs hard's
// techniques. But the cheap part of a dig is its start, and the end of one is as
// likely to be hard as the end of another. So after a miss it puts a few groups
// back and digs again from there, keeping the result unless it is further off.
func (s *search) dig() (draft, bool) {
	s.useGroups(s.recipe.Symmetry)
	d := s.takeOut(draft{s.everyCell, s.shape.Cells(), s.base}, bitboard.Set{})
	if s.meets(d) {
		return d, true
	}
	if s.recipe.RelaxSymmetry {
		s.useGroups(puzzles.NoSymmetry)
		if d = s.takeOut(d, bitboard.Set{}); s.meets(d) {
			return d, true
		}
	}
	for range Retries {
		recorded := len(s.moves)
		next := s.putBack(d)
		next = s.takeOut(next, next.clues.Without(d.clues))
		if next.clues != d.clues && s.meets(next) {
			return next, true
		}
		if next.clues != d.clues && (!Climb || s.distance(next) <= s.distance(d)) {
			d = next
		} else {
			s.moves = s.moves[:recorded]
		}
	}
	return d, false
}

// distance is how far a draft is from the level and the ceiling.
func (s *search) distance(d draft) int { return s.target - d.band + s.excess(d) }

// takeOut tries each group of clues once, in random order, with the late ones last.
// A group stays out if the floor holds and the level still finishes the puzzle.
func (s *search) takeOut(d draft, late bitboard.Set) draft {
	shuffle(&s.rng, s.groups)
	before := d.clues
	for pass, cells := range [2]bitboard.Set{d.clues.Without(late), late} {
		if pass == 1 && d.clues == before {
			// Nothing else could go, so taking the late ones out leads back to where they came from.
		}
		for _, g := range s.groups {
			if !g.cells.Meets(cells) || d.count-g.size < s.recipe.MinClues {
				continue
			}
			s.verdicts++
			s.work.Removals++
			clues := d.clues.Without(g.cells)
			if band := s.judge.grade(clues, g.cells, d.band); band != tooHard {
				d = draft{clues, d.count - g.size, band}
				s.record(Removed, g.cells)
			} else {
				s.work.PutBack++
				s.record(Kept, g.cells)
			}
		}
	}
	return d
}

// putBack returns a few random groups to a draft.
func (s *search) putBack(d draft) draft {
	shuffle(&s.rng, s.groups)
	rest := s.groups
	for range GroupsPutBack {
		i := slices.IndexFunc(rest, func(g group) bool { return !g.cells.Meets(d.clues) })
		if i < 0 {
			break
		}
		d.clues, d.count = d.clues.Or(rest[i].cells), d.count+rest[i].size
		s.work.PutBack++
		s.record(Added, rest[i].cells)
		rest = rest[i+1:]
	}
	if d.band > s.base {
		d.band = s.grade(d.clues)
	}
	return d
}
