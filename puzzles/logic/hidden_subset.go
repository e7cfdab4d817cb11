package logic

// hiddenSubsets finds n digits that have only n places between them in a house.
// Those cells can hold no other digit.
func hiddenSubsets(b *board, n int, yield visit) bool {
	for i := range b.houses {
		h := &b.houses[i]
		var places [maxSize + 1]set
		for digit := range b.missing[i].all {
			places[digit] = b.places(h, digit)
		}
		more := lockedSets(&places, n, func(digits, positions set) bool {
			s := b.step.begin()
			s.Houses = append(s.Houses, h.House)
			s.Digits = digits.appendTo(s.Digits)
			for position := range positions.all {
				s.Cells = append(s.Cells, h.cells[position])
				b.eliminate(h.cells[position], ^digits)
			}
			return b.offer(yield)
		})
		if !more {
			return false
		}
	}
	return true
}

func hiddenSubsetReason(w wording) string {
	return w.Say("step.hidden", "house", w.house(0), "cells", w.cells(), "digits", w.And(digitNames(w.Digits)))
}
