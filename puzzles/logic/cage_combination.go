package logic

import (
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

func cageCombinationReason(w wording) string {
	combinations := w.Combinations()
	switch {
	case len(w.Cells) == 1:
		return w.cageTask()
	case len(combinations) > combinationsToName:
		return w.Sentences(w.cageTask(), w.Say("step.combinations.many", "count", len(combinations)))
	}
	var sums []string
	for _, digits := range combinations {
		sums = append(sums, strings.Join(digitNames(digits), "+"))
	}
	return w.Sentences(w.cageTask(), w.Say("step.combinations", "combinations", w.Or(sums)))
}

// cageTask says what a cage's open cells must add up to.
func (w wording) cageTask() string {
	key := "step.cage"
	if w.Sum.Placed > 0 {
		key = "step.cage.rest"
	}
	return w.Say(key, "cells", w.cells(), "sum", w.Sum.Cages, "open", w.Sum.Open)
}
