package verify

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

func checkRegions(ctx context.Context, p *Puzzle) error {
	shape := p.givens.Shape()
	var regions [][]int
	for house, cells := range logic.Houses(p.givens) {
		if house.Kind != logic.Region {
			continue
		}
		if isRectangle(shape, cells) {
			return fmt.Errorf("%v is a plain box or a straight line", house)
		}
		regions = append(regions, cells)
	}
	if err := checkHalfTurn(shape, "region", regions); err != nil {
		return err
	}
	// Regions that are the rows add nothing to them, which leaves a Latin square.
	var rows strings.Builder
	for cell := range shape.Cells() {
		rows.WriteByte('0' + byte(shape.Cell(cell).Row))
	}
	return p.checkRuleMatters(ctx, `{"regions":"`+rows.String()+`"}`)
}

// isRectangle takes cells in reading order.
func isRectangle(shape puzzles.Shape, cells []int) bool {
	top, bottom := shape.Cell(cells[0]).Row, shape.Cell(cells[len(cells)-1]).Row
	left, right := shape.Size(), 1
	for _, cell := range cells {
		col := shape.Cell(cell).Col
		left, right = min(left, col), max(right, col)
	}
	return (bottom-top+1)*(right-left+1) == len(cells)
}
