package verify

import (
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// findBreach returns the first rule that the givens themselves break, or nil.
func findBreach(g puzzles.Grid) *SolutionsError {
	if e := findClash(g); e != nil {
		return e
	}
	for _, kind := range puzzles.Variants() {
		if find := checksOfKind[kind].breach; find != nil {
			if e := find(g); e != nil {
				return e
			}
		}
	}
	return nil
}

func newBreach(g puzzles.Grid, cells []puzzles.Cell, format string, args ...any) *SolutionsError {
	e := &SolutionsError{reason: "no solution: " + fmt.Sprintf(format, args...)}
	for _, c := range cells {
		e.Cells = append(e.Cells, g.Shape().Index(c))
	}
	return e
}

// missesSum reports whether the givens in some cells pass a sum, or fill the cells and fall short of it.
func missesSum(g puzzles.Grid, cells []puzzles.Cell, want int) bool {
	digits, sum := givenIn(g, cells)
	return sum > want || sum < want && len(digits) == len(cells)
}

func hasRepeat(digits []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(digits)))) < len(digits)
}

func givenIn(g puzzles.Grid, cells []puzzles.Cell) (digits []int, sum int) {
	for _, c := range cells {
		if digit := g.At(g.Shape().Index(c)); digit != 0 {
			digits = append(digits, digit)
			sum += digit
		}
	}
	return digits, sum
}

// findClash finds the first given that repeats an earlier one in a house.
func findClash(g puzzles.Grid) *SolutionsError {
	shape := g.Shape()
	for b := range shape.Cells() {
		for a := range b {
			if g.At(a) == 0 || g.At(a) != g.At(b) {
				continue
			}
			for house, cells := range logic.Houses(g) {
				if slices.Contains(cells, a) && slices.Contains(cells, b) {
					first, second := shape.Cell(a), shape.Cell(b)
					return newBreach(g, []puzzles.Cell{first, second},
						"%d stands twice in %v, in %v and %v", g.At(a), house, first, second)
				}
			}
		}
	}
	return nil
}
