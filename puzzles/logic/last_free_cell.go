package logic

// lastFreeCells finds a house with one empty cell, which takes the one digit that it lacks.
func lastFreeCells(b *board, yield visit) bool {
	for i, missing := range b.missing[:len(b.houses)] {
		if !missing.single() {
			continue
		}
		h := &b.houses[i]
		for _, cell := range h.cells {
			if b.marks[cell] != missing {
				continue
			}
			s := b.single(cell, missing.first())
			s.Houses = append(s.Houses, h.House)
			if !yield(s) {
				return false
			}
		}
	}
	return true
}

func lastFreeCellReason(w wording) string {
	return w.Say("step.last-free-cell", "cell", w.cell(0), "digit", w.Digits[0], "house", w.house(0))
}
