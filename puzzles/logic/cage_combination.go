package logic

import (
	"fmt"
	"strings"
)

// cageCombinations finds a candidate that is in no way of filling its cage with
// different digits that make the sum.
func cageCombinations(b *board, yield visit) bool {
	for i, to := b.searchRange(len(b.cages)); i < to; i++ {
		f := b.fillingsOf(i)
		if f.allowed == f.options {
			continue
		}
		b.beginCage(i, f)
		for j, cell := range b.cages[i].cells {
			b.eliminate(cell, ^f.allowed[j])
		}
		if !b.offer(yield) {
			return false
		}
	}
	return true
}

// combinationsToName keeps a sentence short.
const combinationsToName = 6

func cageCombinationReason(s Step) string {
	switch n := len(s.combinations); {
	case len(s.Cells) == 1:
		return s.cageTask()
	case n == 0:
		return s.cageTask() + ", and no combination can be fitted to their candidates"
	case n > combinationsToName:
		return fmt.Sprintf("%s, and only %d combinations can be fitted to their candidates", s.cageTask(), n)
	}
	sum := func(digits []int) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(digits), "[]"), " ", "+") }
	return fmt.Sprintf("%s, and only %s can be fitted to their candidates",
		s.cageTask(), list(s.Combinations(), sum, "or"))
}

// cageTask says what a cage's open cells must do.
func (s Step) cageTask() string {
	if s.Sum.Placed == 0 {
		return fmt.Sprintf("the cage in %s must make %d", s.names(s.Cells), s.Sum.Open)
	}
	return fmt.Sprintf("%s must make %d to complete a cage of %d", s.names(s.Cells), s.Sum.Open, s.Sum.Cages)
}
