package logic

// nakedSubsets finds n cells of a house that have only n candidates between them.
// Those digits can go nowhere else in the house.
func nakedSubsets(b *board, n int, yield visit) bool {
	for i := range b.houses {
		h := &b.houses[i]
		var candidates [maxSize + 1]set
		for position, cell := range h.cells {
			candidates[position] = b.marks[cell]
		}
		more := lockedSets(&candidates, n, func(positions, digits set) bool {
			s := b.step.begin()
			s.Houses = append(s.Houses, h.House)
			s.Digits = digits.appendTo(s.Digits)
			for position, cell := range h.cells {
				if positions.has(position) {
					s.Cells = append(s.Cells, cell)
				} else {
					b.eliminate(cell, digits)
				}
			}
			return b.offer(yield)
		})
		if !more {
			return false
		}
	}
	return true
}

func nakedSubsetReason(w wording) string {
	return w.Say("step.naked", "house", w.house(0), "cells", w.cells(), "digits", w.And(digitNames(w.Digits)))
}
