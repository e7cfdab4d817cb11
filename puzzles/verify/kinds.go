package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// kindChecks is what this package checks of a kind other than the standard one.
type kindChecks struct {
	// breach returns a rule of the kind that the givens themselves break, or nil.
	// A kind that only has houses needs none, as findClash covers them.
	breach func(puzzles.Grid) *SolutionsError
	// layout holds a generated puzzle to the look that the kind promises. It is nil if the look is fixed.
	layout func(context.Context, *Puzzle) error
}

var checksOfKind = map[puzzles.Variant]kindChecks{
	puzzles.VariantDiagonal: {},
	puzzles.VariantWindoku:  {},
	puzzles.VariantJigsaw:   {layout: checkRegions},
	puzzles.VariantKiller:   {breach: findCageBreach, layout: checkCages},
	puzzles.VariantThermo:   {breach: findThermoBreach, layout: checkThermos},
	puzzles.VariantArrow:    {breach: findArrowBreach, layout: checkArrows},
}

// checkLayout holds a generated variant to what its kind promises.
func (p *Puzzle) checkLayout(ctx context.Context) error {
	if p.recipe.Variant == "" {
		return nil
	}
	checks, known := checksOfKind[p.recipe.Variant]
	if !known {
		return fmt.Errorf("the layout of a generated %s puzzle cannot be checked", p.recipe.Variant)
	}
	if checks.layout != nil {
		if err := checks.layout(ctx, p); err != nil {
			return err
		}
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
