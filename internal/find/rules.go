package find

import (
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// compareRules returns the parts of a copy's rules that a puzzle lacks, and those of the puzzle that the copy does.
func compareRules(copied []string, printing store.Printing) (added, lacking []string) {
	if len(copied) == 0 {
		return nil, nil
	}
	givens, _, _ := printing.Grids() // a damaged row has no parts
	parts := ruleParts(givens)
	without := func(all, others []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(part string) bool { return slices.Contains(others, part) })
	}
	return without(copied, parts), without(parts, copied)
}

// ruleParts words each thing that a copyist could get wrong by itself.
func ruleParts(g puzzles.Grid) (parts []string) {
	rules := g.Rules()
	if rules.Diagonals {
		parts = append(parts, "the diagonals")
	}
	if rules.Windows {
		parts = append(parts, "the windows")
	}
	regions := make([][]puzzles.Cell, g.Shape().Size())
	for cell, region := range rules.Regions {
		regions[region-'1'] = append(regions[region-'1'], g.Shape().Cell(cell))
	}
	for _, region := range regions {
		if region != nil {
			parts = append(parts, fmt.Sprint("a region ", region))
		}
	}
	for _, cage := range rules.Cages {
		parts = append(parts, fmt.Sprintf("a cage of %d in %v", cage.Sum, cage.Cells))
	}
	for _, thermo := range rules.Thermos {
		parts = append(parts, fmt.Sprint("a thermo ", thermo))
	}
	for _, arrow := range rules.Arrows {
		parts = append(parts, fmt.Sprintf("an arrow from %v through %v", arrow.Circle, arrow.Cells))
	}
	return parts
}
