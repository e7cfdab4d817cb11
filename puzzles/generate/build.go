package generate

import "github.com/gridpress/gridpress/puzzles"

// buildsPerGrid is the number of orders tried on one grid, which is costlier to make than a build.
const buildsPerGrid = 8

// build starts from no clues and adds groups of the grid's digits until the level's
// logic finishes the puzzle. With a relaxed symmetry, every other build adds single cells.
func (s *search) build() (draft, bool) {
	for i := range buildsPerGrid {
		s.useGroups(s.recipe.Symmetry)
		if s.recipe.RelaxSymmetry && i%2 == 1 {
			s.useGroups(puzzles.NoSymmetry)
		}
		if d, ok := s.addUntilFinished(); ok {
			return d, true
		}
	}
	return draft{}, false
}

// addUntilFinished adds groups in random order. It passes over one that logic
// already fills, and takes back one that finishes the puzzle in the wrong way.
func (s *search) addUntilFinished() (draft, bool) {
	shuffle(&s.rng, s.groups)
	s.moves = s.moves[:0]
	s.record(Removed, s.everyCell)
	d, open := draft{}, s.everyCell
	for _, g := range s.groups {
		next := draft{d.clues.Or(g.cells), d.count + g.size, tooHard}
		if !g.cells.Meets(open) {
			continue
		}
		s.record(Added, g.cells)
		left := open
		if next.count >= s.recipe.MinClues {
			s.verdicts += examineCost(s.target)
			next.band, left = s.judge.grade(next.clues, s.everyCell.Without(next.clues), s.base)
		}
		switch {
		case next.band == tooHard:
			d, open = next, left
		case s.meets(next):
			return next, true
		default:
			s.work.Removals++
			s.record(Removed, g.cells)
		}
	}
	return d, false
}
