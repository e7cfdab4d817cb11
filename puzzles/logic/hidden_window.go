package logic

import (
	"github.com/gridpress/gridpress/puzzles"
)

// unmarkedWindows are a windoku's five hidden houses. Rows 2 to 4 hold each digit
// three times and their two windows take two, so their other nine cells hold each
// once. So it is with rows 6 to 8, with the columns, and with the nine cells that remain.
var unmarkedWindows = func() []cellSet {
	var byThird [9]cellSet
	third := [maxSize]int{0, 1, 1, 1, 0, 2, 2, 2, 0}
	for cell := range maxCells {
		i := 3*third[cell/maxSize] + third[cell%maxSize]
		byThird[i] = byThird[i].with(cell)
	}
	return []cellSet{byThird[0], byThird[1], byThird[2], byThird[3], byThird[6]}
}()

// hiddenWindows finds a digit that stands in a hidden house, and so leaves the rest
// of it, or that has one place there, which can then hold no other.
func hiddenWindows(b *board, yield visit) bool {
	if !b.variant.Has(puzzles.VariantWindoku) {
		return true
	}
	for _, window := range unmarkedWindows {
		held := b.sideOf(window)
		for cell := range window.all {
			standsHere := held.placed &^ b.marks[cell]
			onlyHere := ^held.twice
			for digit := range (b.options(cell) & (standsHere | onlyHere)).all {
				s := b.step.begin()
				b.eliminate(cell, ^only(digit))
				for other := range window.all {
					if other != cell {
						b.eliminate(other, only(digit))
					}
				}
				s.Cells = window.appendTo(s.Cells)
				s.Others = append(s.Others, cell)
				s.Digits = append(s.Digits, digit)
				if !b.offer(yield) {
					return false
				}
			}
		}
	}
	return true
}

func hiddenWindowReason(w wording) string {
	return w.Say("step.hidden-window", "cells", w.cells(), "digit", w.Digits[0], "others", w.others())
}
