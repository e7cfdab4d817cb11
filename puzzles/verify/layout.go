package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// checkLayout holds a generated variant to what its kind promises.
func (p *Puzzle) checkLayout(ctx context.Context) error {
	var err error
	switch p.recipe.Variant {
	case "":
		return nil
	case puzzles.VariantKiller:
		err = p.checkCages(p.givens.Rules().Cages)
	case puzzles.VariantJigsaw:
		err = p.checkRegions(ctx)
	case puzzles.VariantThermo, puzzles.VariantArrow:
		err = p.checkLines(p.givens.Rules())
	}
	if err != nil {
		return err
	}
	return p.checkRuleMatters(ctx, "")
}

// checkRuleMatters fails if the givens have one solution under rules that lack the variant's.
func (p *Puzzle) checkRuleMatters(ctx context.Context, without string) error {
	found, err := CountSolutions(ctx, p.givens.String(), without)
	if err == nil && found.Count == 1 {
		return fmt.Errorf("the puzzle can be solved without its %s rule", p.recipe.Variant)
	}
	return err
}

func (p *Puzzle) checkCages(cages []puzzles.Cage) error {
	shape := p.givens.Shape()
	var parts [][]int
	var ofSize [10]int
	for _, cage := range cages {
		cells := make([]int, len(cage.Cells))
		for i, c := range cage.Cells {
			cells[i] = shape.Index(c)
		}
		if !connected(cage.Cells) {
			return fmt.Errorf("the cage at %v is in pieces", cage.Cells[0])
		}
		parts = append(parts, cells)
		ofSize[len(cells)]++
	}
	switch {
	case p.level != puzzles.Gentle && p.givens.Clues() > 0:
		return fmt.Errorf("the killer has %d givens, and should have none", p.givens.Clues())
	case len(slices.Concat(parts...)) != shape.Cells():
		return errors.New("the cages do not cover the grid")
	case ofSize[1] > 2:
		return fmt.Errorf("%d cages have one cell, and at most 2 may", ofSize[1])
	case 3*ofSize[2] > 2*len(cages):
		return fmt.Errorf("%d of %d cages have two cells, and at most two thirds may", ofSize[2], len(cages))
	}
	return checkHalfTurn(shape, "cage", parts)
}

func connected(cells []puzzles.Cell) bool {
	reached := []puzzles.Cell{cells[0]}
	for i := 0; i < len(reached); i++ {
		for _, c := range cells {
			if rows, cols := c.Row-reached[i].Row, c.Col-reached[i].Col; rows*rows+cols*cols == 1 && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return len(reached) == len(cells)
}

// checkHalfTurn fails unless a half turn carries each part of the grid onto a part.
func checkHalfTurn(shape puzzles.Shape, what string, parts [][]int) error {
	partOf := make([]int, shape.Cells())
	for i, cells := range parts {
		for _, cell := range cells {
			partOf[puzzles.Rotate180.Image(shape, cell)] = i
		}
	}
	for _, cells := range parts {
		if slices.ContainsFunc(cells, func(cell int) bool { return partOf[cell] != partOf[cells[0]] }) {
			return fmt.Errorf("the %s at %s has no twin under a half turn", what, shape.CellName(cells[0]))
		}
	}
	return nil
}

func (p *Puzzle) checkRegions(ctx context.Context) error {
	shape := p.givens.Shape()
	var regions [][]int
	var rows strings.Builder
	for house, cells := range logic.Houses(p.givens) {
		if house.Kind != logic.Region {
			continue
		}
		left, right := shape.Size(), 0
		for _, cell := range cells {
			left, right = min(left, cell%shape.Size()), max(right, cell%shape.Size())
			rows.WriteByte('1' + byte(house.Index))
		}
		if height := cells[len(cells)-1]/shape.Size() - cells[0]/shape.Size() + 1; height*(right-left+1) == len(cells) {
			return fmt.Errorf("%v is a plain box or a straight line", house)
		}
		regions = append(regions, cells)
	}
	if err := checkHalfTurn(shape, "region", regions); err != nil {
		return err
	}
	// Regions that are the rows add nothing to them, which leaves a Latin square.
	return p.checkRuleMatters(ctx, `{"regions":"`+rows.String()+`"}`)
}

func (p *Puzzle) checkLines(rules puzzles.Rules) error {
	lines := slices.Clone(rules.Thermos)
	for _, arrow := range rules.Arrows {
		lines = append(lines, append([]puzzles.Cell{arrow.Circle}, arrow.Cells...))
	}
	// In doubled coordinates, two diagonal steps that cross share their middle.
	taken := map[puzzles.Cell]bool{}
	for _, line := range lines {
		for i, c := range line {
			before := line[max(i-1, 0)]
			at, middle := puzzles.Cell{Row: 2 * c.Row, Col: 2 * c.Col}, puzzles.Cell{Row: c.Row + before.Row, Col: c.Col + before.Col}
			if rows, cols := c.Row-before.Row, c.Col-before.Col; rows*rows+cols*cols > 2 {
				return fmt.Errorf("a line jumps from %v to %v", before, c)
			}
			if taken[at] || taken[middle] {
				return fmt.Errorf("lines cross at %v", c)
			}
			taken[at], taken[middle] = true, true
		}
	}
	techniques := p.ladder.TechniquesFor(p.recipe.Variant, p.level)
	for i, line := range lines {
		fewer := rules
		if i < len(rules.Thermos) {
			fewer.Thermos = slices.Delete(slices.Clone(rules.Thermos), i, i+1)
		} else {
			fewer.Arrows = slices.Delete(slices.Clone(rules.Arrows), i, i+1)
		}
		g, err := p.givens.WithRules(fewer)
		if err != nil {
			return err
		}
		if logic.Reduce(g, techniques).Solved {
			return fmt.Errorf("the puzzle can be finished without the %s at %v", p.recipe.Variant, line[0])
		}
	}
	return nil
}
