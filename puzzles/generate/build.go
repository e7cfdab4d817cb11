package generate

import (
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
)

// buildsPerGrid is the number of orders tried on one grid, which is dearer to make than a build.
const buildsPerGrid = 8

// build starts from no clues and adds groups of the grid's digits until the level's
// logic finishes the puzzle. With a relaxed symmetry, every other build adds single cells.
func (s *search) build() (draft, bool) {
	for i := range buildsPerGrid {
		if s.useGroups(s.recipe.Symmetry); s.recipe.RelaxSymmetry && i%2 == 1 {
			s.useGroups(puzzles.NoSymmetry)
		}
		if d := s.addUntilFinished(); s.meets(d) {
			return d, true
		}
	}
	return draft{}, false
}

func (s *search) addUntilFinished() draft {
	shuffle(&s.rng, s.groups)
	s.moves = s.moves[:0]
	s.record(Removed, s.everyCell)
	var d draft
	examined := false
	for _, g := range s.groups {
		if examined && s.follows(g.cells) {
			continue
		}
		d.clues, d.count = d.clues.Or(g.cells), d.count+g.size
		s.record(Added, g.cells)
		if d.count < s.recipe.MinClues {
			continue
		}
		s.verdicts += examineCost(s.target)
		v := s.judge.examine(d.clues, s.base)
		if examined, d.band = true, v.band; v.surplus == 0 {
			break
		}
	}
	return d
}

// follows reports whether the last verdict filled all the cells, so that clues there would add nothing.
func (s *search) follows(cells bitboard.Set) bool {
	for cell := range cells.All {
		if s.judge.candidates(cell) != 1<<s.digits[cell] {
			return false
		}
	}
	return true
}
