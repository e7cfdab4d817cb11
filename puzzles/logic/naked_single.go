package logic

// nakedSingles finds a cell with one candidate left.
func nakedSingles(b *board, yield visit) bool {
	for cell, marks := range b.marks[:b.cells] {
		if marks.count() != 1 {
			continue
		}
		s := b.single(cell, marks.first())
		s.AfterEliminations = b.unseen(cell) != marks
		if !yield(s) {
			return false
		}
	}
	return true
}

func nakedSingleReason(w wording) string {
	key := "step.naked-single"
	if w.AfterEliminations {
		key = "step.naked-single.after"
	} else if w.variant {
		key = "step.naked-single.variant"
	}
	return w.Say(key, "cell", w.cell(0), "digit", w.Digits[0])
}
