package verify

import (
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

func explain(g puzzles.Grid, found Solutions) error {
	if found.Count > 1 {
		return explainSeveral(g.Shape(), found)
	}
	e := explainNone(g)
	if fitsUpright(g) {
		e.reason += "; it fits with boxes 3 tall and 2 wide, but ours are 2 tall and 3 wide: exchange its rows and columns"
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
		if e.Cells = append(e.Cells, cell); len(names) < cellsToName {
			names = append(names, fmt.Sprintf("%s (%c or %c)", shape.CellName(cell), found.First[cell], found.Second[cell]))
		}
	}
	e.reason = "two or more solutions, which differ in " + strings.Join(names, ", ")
	if more := len(e.Cells) - len(names); more > 0 {
		e.reason += fmt.Sprintf(" and %d more cells", more)
	}
	return e
}

func explainNone(g puzzles.Grid) *SolutionsError {
	shape := g.Shape()
	if a, b, house, found := findClash(g); found {
		return &SolutionsError{Cells: []int{a, b}, reason: fmt.Sprintf("no solution: %d stands twice in %v, in %s and %s",
			g.At(a), house, shape.CellName(a), shape.CellName(b))}
	}
	e := &SolutionsError{reason: "no solution, though no two digits clash: "}
	// The fewer techniques it takes to reach the dead end, the easier it is to see.
	for _, techniques := range [][]puzzles.Technique{nil, puzzles.Tiers.Techniques(puzzles.Easy), puzzles.AllTechniques()} {
		r := logic.Reduce(g, techniques)
		if !r.Broken {
			continue
		}
		if techniques != nil {
			e.reason += "solving leads to a dead end, where "
		}
		e.reason += r.Contradiction.Text(shape)
		if r.Contradiction.Digit == 0 {
			e.Cells = []int{r.Contradiction.Cell}
		}
		return e
	}
	e.reason += "every way of filling it meets a dead end"
	return e
}

func findClash(g puzzles.Grid) (a, b int, house logic.House, found bool) {
	shape := g.Shape()
	for b = range shape.Cells() {
		for a = range b {
			if g.At(a) == 0 || g.At(a) != g.At(b) {
				continue
			}
			rowA, colA, boxA := shape.Locate(a)
			switch rowB, colB, boxB := shape.Locate(b); {
			case rowA == rowB:
				return a, b, logic.House{Kind: logic.Row, Index: rowA}, true
			case colA == colB:
				return a, b, logic.House{Kind: logic.Column, Index: colA}, true
			case boxA == boxB:
				return a, b, logic.House{Kind: logic.Box, Index: boxA}, true
			}
		}
	}
	return 0, 0, logic.House{}, false
}

// fitsUpright reports whether a 6×6 is a sound puzzle once its boxes are turned on end.
func fitsUpright(g puzzles.Grid) bool {
	shape := g.Shape()
	if shape.BoxRows() == shape.BoxCols() {
		return false
	}
	turned := puzzles.NewGrid(shape)
	for cell := range shape.Cells() {
		turned.Set(puzzles.Diagonal.Image(shape, cell), g.At(cell))
	}
	found, err := Count(turned.String())
	return err == nil && found.Count > 0
}
