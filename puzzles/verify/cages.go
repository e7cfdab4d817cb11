package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

func findCageBreach(g puzzles.Grid) *SolutionsError {
	for _, cage := range g.Rules().Cages {
		digits, sum := givenIn(g, cage.Cells)
		if hasRepeat(digits) {
			return newBreach(g, cage.Cells, "a digit stands twice in the cage at %v", cage.Cells[0])
		}
		if missesSum(g, cage.Cells, cage.Sum) {
			return newBreach(g, cage.Cells,
				"the digits in the cage of %d at %v add up to %d", cage.Sum, cage.Cells[0], sum)
		}
	}
	return nil
}

func checkCages(_ context.Context, p *Puzzle) error {
	shape, cages := p.givens.Shape(), p.givens.Rules().Cages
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
			rows, cols := c.Row-reached[i].Row, c.Col-reached[i].Col
			shareSide := rows*rows+cols*cols == 1
			if shareSide && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return len(reached) == len(cells)
}
