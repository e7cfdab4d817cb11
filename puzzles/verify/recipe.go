package verify

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/rating"
)

// checkRecipe holds a graded puzzle to all that its recipe asks for.
func (p *Puzzle) checkRecipe(ctx context.Context) error {
	r, shape, clues := &p.recipe, p.givens.Shape(), p.givens.Clues()
	variant := cmp.Or(r.Variant, puzzles.VariantStandard)
	switch {
	case shape != r.Shape:
		return fmt.Errorf("the puzzle is %v, but its recipe says %v", shape, r.Shape)
	case p.givens.Variant() != variant:
		return fmt.Errorf("the puzzle is %s, but its recipe says %s", p.givens.Variant(), variant)
	case p.ladder != r.Ladder || p.level != r.Level:
		return fmt.Errorf("the puzzle is %s on the %s ladder, but its recipe says %s on %s",
			p.level, p.ladder, r.Level, r.Ladder)
	case clues < r.MinClues:
		return fmt.Errorf("the puzzle has %d clues, below its recipe's floor of %d", clues, r.MinClues)
	case r.MaxClues != 0 && clues > r.MaxClues:
		return fmt.Errorf("the puzzle has %d clues, above its recipe's ceiling of %d", clues, r.MaxClues)
	case r.Style == puzzles.BreakIn && !logic.BreaksIn(p.givens, r.Ladder):
		return fmt.Errorf(
			"the puzzle takes a step above singles after its third digit, which its recipe's style %s forbids",
			r.Style)
	case !r.RelaxSymmetry && !r.Symmetry.Holds(p.givens):
		return fmt.Errorf("the clues lack their recipe's %s symmetry", r.Symmetry)
	case r.Require != "" && !logic.Requires(p.givens, r.Ladder, r.Level, r.Require):
		return fmt.Errorf("the puzzle can be finished without %s, which its recipe requires", r.Require)
	}
	for cell := range len(r.Pattern) {
		if r.Pattern.Has(cell) != (p.givens.At(cell) != 0) {
			return fmt.Errorf("the clues leave their recipe's pattern at %s", shape.CellName(cell))
		}
	}
	if r.MinRating != 0 || r.MaxRating != 0 {
		rated, err := rating.Of(ctx, p.givens)
		switch {
		case err != nil:
			return err
		case rated < r.MinRating:
			return fmt.Errorf("the puzzle rates %s, below its recipe's %.1f", rating.Text(rated), r.MinRating)
		case r.MaxRating != 0 && rated > r.MaxRating:
			return fmt.Errorf("the puzzle rates %s, above its recipe's %.1f", rating.Text(rated), r.MaxRating)
		}
	}
	return p.checkLayout(ctx)
}
