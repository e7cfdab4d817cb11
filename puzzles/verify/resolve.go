package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// resolve grades the puzzle, holding each step and the counter's solution against each other.
func (p *Puzzle) resolve(ctx context.Context) error {
	var disagreements []error
	shape := p.givens.Shape()
	disagree := func(s *logic.Step, c logic.Candidate) {
		disagreements = append(disagreements, fmt.Errorf("logic and counter disagree: a %s step on the %d in %s",
			s.Technique, c.Digit, shape.CellName(c.Cell)))
	}
	reached := p.givens
	// A solve has many steps and few techniques, so a list counts them faster than the map.
	used, counts := make([]puzzles.Technique, 0, 16), make([]int, 0, 16)
	level, err := logic.Walk(ctx, p.givens, p.ladder, func(s *logic.Step) {
		if i := slices.Index(used, s.Technique); i >= 0 {
			counts[i]++
		} else {
			used = append(used, s.Technique)
			counts = append(counts, 1)
		}
		for _, c := range s.Placements {
			if p.solution.At(c.Cell) != c.Digit {
				disagree(s, c)
			}
			reached.Set(c.Cell, c.Digit)
		}
		for _, c := range s.Eliminations {
			if p.solution.At(c.Cell) == c.Digit {
				disagree(s, c)
			}
		}
	})
	if err != nil {
		return err
	}
	p.level = level
	p.techniques = make(map[puzzles.Technique]int, len(used))
	for i, technique := range used {
		p.techniques[technique] = counts[i]
	}
	if len(disagreements) > 0 || reached == p.solution {
		return errors.Join(disagreements...)
	}
	// Logic stopped short, so it has not vouched for the rest of the counter's grid.
	if p.level != puzzles.Beyond || !completes(p.givens, p.solution) {
		return errors.New("logic and counter disagree: the counter's solution does not complete the puzzle")
	}
	return nil
}

func completes(givens, solution puzzles.Grid) bool {
	for cell := range givens.Shape().Cells() {
		if digit := givens.At(cell); digit != 0 && digit != solution.At(cell) {
			return false
		}
	}
	return logic.Reduce(solution, nil).Solved
}
