package logic

// hiddenSingles finds a digit with one place left in a house. Boxes come before
// rows and columns, because that is where people look first.
func hiddenSingles(b *board, yield visit) bool {
	return hiddenSinglesIn(b, b.blocks, yield) && hiddenSinglesIn(b, b.lines, yield)
}

func hiddenSinglesIn(b *board, houses []house, yield visit) bool {
	for i := range houses {
		h := &houses[i]
		var once, twice set
		for _, cell := range h.cells {
			twice |= once & b.marks[cell]
			once |= b.marks[cell]
		}
		for digit := range (once &^ twice).all {
			cell := h.cells[b.places(h, digit).first()]
			s := b.single(cell, digit)
			s.Houses = append(s.Houses, h.House)
			for _, other := range h.cells {
				if other != cell && b.placed[other] == 0 && b.unseen(other).has(digit) {
					s.AfterEliminations = true
				}
			}
			if !yield(s) {
				return false
			}
		}
	}
	return true
}

func hiddenSingleReason(w wording) string {
	key := "step.hidden-single"
	if w.AfterEliminations {
		key = "step.hidden-single.after"
	}
	return w.Say(key, "cell", w.cell(0), "digit", w.Digits[0], "house", w.house(0))
}
