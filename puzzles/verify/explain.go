package verify

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// SolutionsError says why a puzzle does not have exactly one solution.
type SolutionsError struct {
	// Count is 0, or 2 for two or more.
	Count int
	// Cells are where to look, counted from 0: where two solutions differ, two
	// givens that clash, or a dead end.
	Cells []int

	reason string
}

func (e *SolutionsError) Error() string { return e.reason }

const cellsToName = 8

func explain(ctx context.Context, g puzzles.Grid, found Solutions) error {
	if found.Count > 1 {
		return explainSeveral(g.Shape(), found)
	}
	e, err := explainNone(ctx, g)
	if err != nil {
		return err
	}
	if fitsUpright(ctx, g) {
		e.reason += "; it fits with boxes 3 tall and 2 wide, but ours are 2 tall and 3 wide: " +
			"exchange its rows and columns"
	}
	return e
}

func explainSeveral(shape puzzles.Shape, found Solutions) *SolutionsError {
	e := &SolutionsError{Count: found.Count}
	var names []string
	for cell := range shape.Cells() {
		if found.First[cell] == found.Second[cell] {
			continue
		}
		e.Cells = append(e.Cells, cell)
		if len(names) < cellsToName {
			names = append(names,
				fmt.Sprintf("%s (%c or %c)", shape.CellName(cell), found.First[cell], found.Second[cell]))
		}
	}
	e.reason = "two or more solutions, which differ in " + strings.Join(names, ", ")
	if more := len(e.Cells) - len(names); more > 0 {
		e.reason += fmt.Sprintf(" and %d more cells", more)
	}
	return e
}

func explainNone(ctx context.Context, g puzzles.Grid) (*SolutionsError, error) {
	if e := findBreach(g); e != nil {
		return e, nil
	}
	e := &SolutionsError{reason: "no solution, though no two digits clash: "}
	easy := puzzles.Tiers.TechniquesFor(g.Variant(), puzzles.Easy)
	all := puzzles.Tiers.TechniquesFor(g.Variant(), puzzles.Beyond)
	if g.Variant() == puzzles.VariantStandard {
		// Naked singles go first here, as on the classic ladder. The order decides which dead end is named.
		all = append(puzzles.Classic.Techniques(puzzles.Easy), all...)
	}
	// The fewer techniques it takes to reach the dead end, the easier it is to see.
	for _, techniques := range [][]puzzles.Technique{nil, easy, all} {
		r, err := logic.ReduceContext(ctx, g, techniques)
		if err != nil {
			return nil, err
		}
		if !r.Broken {
			continue
		}
		if techniques != nil {
			e.reason += "solving leads to a dead end, where "
		}
		e.reason += r.Contradiction.Text(g.Shape())
		if r.Contradiction.Digit == 0 {
			e.Cells = []int{r.Contradiction.Cell}
		}
		return e, nil
	}
	e.reason += "every way of filling it meets a dead end"
	return e, nil
}

// fitsUpright reports whether a 6×6 is a sound puzzle once its boxes are turned on end.
func fitsUpright(ctx context.Context, g puzzles.Grid) bool {
	shape := g.Shape()
	if shape.BoxRows() == shape.BoxCols() || g.Variant() != puzzles.VariantStandard {
		return false
	}
	turned := puzzles.NewGrid(shape)
	for cell := range shape.Cells() {
		turned.Set(puzzles.Diagonal.Image(shape, cell), g.At(cell))
	}
	found, err := CountSolutions(ctx, turned.String(), "")
	return err == nil && found.Count > 0
}
