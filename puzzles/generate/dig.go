package generate

import (
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// redigsPerGrid is how often a miss is dug again before the search takes a new
// grid. A mini's grid holds few puzzles, and is soon used up.
var redigsPerGrid = map[puzzles.Shape]int{puzzles.Shape9: 100, puzzles.Shape6: 8, puzzles.Shape4: 2}

// dig takes groups out of the full grid, each once, in random order.
//
// Most digs end too easy: one in eighty that is dug for hard needs hard's
// techniques. Only the last few removals decide that, so after a miss it puts some
// groups back and digs again from there, keeping the result unless it is further
// off. Staying on one grid also lets the judge learn which cells must keep a clue.
func (s *search) dig() (draft, bool) {
	s.useGroups(s.recipe.Symmetry)
	s.bare = s.roomForRequired()
	d := s.takeOut(draft{s.everyCell, s.shape.Cells(), s.base}, s.everyCell.Without(s.bare))
	if s.meets(d) {
		return d, true
	}
	if s.recipe.RelaxSymmetry {
		s.useGroups(puzzles.NoSymmetry)
		d = s.takeOut(d, bitboard.Set{})
		if s.meets(d) {
			return d, true
		}
	}
	if s.maker == nil {
		s.traps = s.appendSwaps(s.traps, &s.digits)
	}
	for range redigsPerGrid[s.shape] {
		if s.ctx.Err() != nil || s.recipe.Level.Advanced() && s.spent() {
			break
		}
		s.verdicts++
		recorded := len(s.moves)
		next := s.putBack(d)
		next = s.takeOut(next, next.clues.Without(d.clues))
		if next.clues != d.clues && s.meets(next) {
			return next, true
		}
		if next.clues != d.clues && s.distance(next) <= s.distance(d) {
			d = next
		} else {
			s.moves = s.moves[:recorded]
		}
	}
	return d, false
}

// distance is how far a draft is from the level and the ceiling.
func (s *search) distance(d draft) int { return s.target - d.band + s.excess(d) }

// roomForRequired returns cells to dig first and leave bare. In a house with any digit, a hidden
// quad is also a naked subset, which the solver takes first; so one needs an empty house.
func (s *search) roomForRequired() (cells bitboard.Set) {
	if s.recipe.Require != puzzles.HiddenQuad {
		return cells
	}
	var houses [][]int
	for _, house := range logic.Houses(s.blank) {
		houses = append(houses, house)
	}
	for _, cell := range houses[s.rng.below(len(houses))] {
		cells = cells.Or(bitboard.Cell(cell))
	}
	return cells
}

// takeOut tries each group of clues once, in random order, with the late ones last.
// A group stays out if the floor holds and the level still finishes the puzzle.
func (s *search) takeOut(d draft, late bitboard.Set) draft {
	shuffle(&s.rng, s.groups)
	for _, cells := range [2]bitboard.Set{d.clues.Without(late), late} {
		for _, g := range s.groups {
			if !g.cells.Meets(cells.And(d.clues)) || d.count-g.size < s.recipe.MinClues {
				continue
			}
			s.work.Removals++
			clues := d.clues.Without(g.cells)
			if band := s.grade(clues, g.cells, d.band); band != tooHard {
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

// putBack returns random groups to a draft, a seventh of the grid in all. With
// fewer, digging again drifts towards puzzles with few clues.
func (s *search) putBack(d draft) draft {
	shuffle(&s.rng, s.groups)
	enough := d.count + s.shape.Cells()/7
	for _, g := range s.groups {
		if d.count < enough && !g.cells.Meets(d.clues.Or(s.bare)) {
			d.clues, d.count = d.clues.Or(g.cells), d.count+g.size
			s.record(Added, g.cells)
		}
	}
	if d.band > s.base {
		d.band = s.grade(d.clues, s.everyCell.Without(d.clues), s.base)
	}
	return d
}
