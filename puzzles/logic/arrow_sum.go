package logic

// arrowSums finds a candidate, in a circle or on its arrow, that is in no way of
// making the arrow add up to the circle.
func arrowSums(b *board, yield visit) bool {
	for i, to := b.searchRange(len(b.arrows)); i < to; i++ {
		arrow := b.arrows[i]
		var state [maxSize + 1]set
		for j, cell := range arrow {
			state[j] = b.options(cell)
		}
		if state == b.memo.idleArrows[i] {
			continue
		}
		s := b.beginAt(i)
		s.Cells = append(s.Cells, arrow...)
		var allowed [maxSize]set
		shaft := b.addendsOf(arrow[1:])
		for sum := range state[0].all {
			if !shaft.allow(sum, &allowed) {
				b.eliminate(arrow[0], only(sum))
			}
		}
		for j, cell := range arrow[1:] {
			b.eliminate(cell, ^allowed[j])
		}
		if len(s.Eliminations) == 0 {
			b.memo.idleArrows[i] = state
		} else if !yield(s) {
			return false
		}
	}
	return true
}

func arrowSumReason(w wording) string {
	return w.Say("step.arrow-sum", "circle", w.cell(0), "shaft", w.And(w.cellNames(w.Cells[1:])))
}
