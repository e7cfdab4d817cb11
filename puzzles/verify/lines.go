package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

func findThermoBreach(g puzzles.Grid) *SolutionsError {
	for _, thermo := range g.Rules().Thermos {
		digits, _ := givenIn(g, thermo)
		if !slices.IsSorted(digits) || hasRepeat(digits) {
			return newBreach(g, thermo, "the digits do not rise along the thermo from %v", thermo[0])
		}
	}
	return nil
}

func findArrowBreach(g puzzles.Grid) *SolutionsError {
	for _, arrow := range g.Rules().Arrows {
		circle := g.At(g.Shape().Index(arrow.Circle))
		if circle != 0 && missesSum(g, arrow.Cells, circle) {
			_, sum := givenIn(g, arrow.Cells)
			return newBreach(g, append(arrow.Cells, arrow.Circle),
				"the digits on the arrow from %v add up to %d, not %d", arrow.Circle, sum, circle)
		}
	}
	return nil
}

func checkThermos(ctx context.Context, p *Puzzle) error {
	thermos := p.givens.Rules().Thermos
	return p.checkLines(ctx, thermos, func(i int) puzzles.Rules {
		return puzzles.Rules{Thermos: slices.Delete(slices.Clone(thermos), i, i+1)}
	})
}

func checkArrows(ctx context.Context, p *Puzzle) error {
	arrows := p.givens.Rules().Arrows
	var lines [][]puzzles.Cell
	for _, arrow := range arrows {
		lines = append(lines, append([]puzzles.Cell{arrow.Circle}, arrow.Cells...))
	}
	return p.checkLines(ctx, lines, func(i int) puzzles.Rules {
		return puzzles.Rules{Arrows: slices.Delete(slices.Clone(arrows), i, i+1)}
	})
}

// checkLines fails if lines cross, or if the level can finish the puzzle under the rules without one of them.
func (p *Puzzle) checkLines(ctx context.Context, lines [][]puzzles.Cell, without func(i int) puzzles.Rules) error {
	if err := checkNoneCross(lines); err != nil {
		return err
	}
	techniques := p.ladder.TechniquesFor(p.recipe.Variant, p.level)
	for i, line := range lines {
		g, err := p.givens.WithRules(without(i))
		if err != nil {
			return err
		}
		reduced, err := logic.ReduceContext(ctx, g, techniques)
		if err != nil {
			return err
		}
		if reduced.Solved {
			return fmt.Errorf("the puzzle can be finished without the %s at %v", p.recipe.Variant, line[0])
		}
	}
	return nil
}

func checkNoneCross(lines [][]puzzles.Cell) error {
	// In doubled coordinates, two diagonal steps that cross share their middle.
	taken := map[puzzles.Cell]bool{}
	for _, line := range lines {
		for i, c := range line {
			before := line[max(i-1, 0)]
			if rows, cols := c.Row-before.Row, c.Col-before.Col; max(rows, -rows, cols, -cols) > 1 {
				return fmt.Errorf("a line jumps from %v to %v", before, c)
			}
			at := puzzles.Cell{Row: 2 * c.Row, Col: 2 * c.Col}
			middle := puzzles.Cell{Row: c.Row + before.Row, Col: c.Col + before.Col}
			if taken[at] || taken[middle] {
				return fmt.Errorf("lines cross at %v", c)
			}
			taken[at], taken[middle] = true, true
		}
	}
	return nil
}
