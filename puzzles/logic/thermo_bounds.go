package logic

// thermoBounds finds a candidate on a thermo that is no higher than the least that
// the cell before it can be, or no lower than the most that the cell after it can.
func thermoBounds(b *board, yield visit) bool {
	for i, to := b.searchRange(len(b.thermos)); i < to; i++ {
		thermo := b.thermos[i]
		var allowed [maxSize]set
		for j, least := 0, 0; j < len(thermo); j++ {
			allowed[j] = b.options(thermo[j]) & between(least+1, maxSize)
			least = allowed[j].first()
		}
		narrows := false
		for j, most := len(thermo)-1, maxSize+1; j >= 0; j-- {
			allowed[j] &= between(1, most-1)
			most = allowed[j].last()
			narrows = narrows || b.marks[thermo[j]]&^allowed[j] != 0
		}
		if !narrows {
			continue
		}
		s := b.beginAt(i)
		s.Cells = append(s.Cells, thermo...)
		for j, cell := range thermo {
			b.eliminate(cell, ^allowed[j])
		}
		if !yield(s) {
			return false
		}
	}
	return true
}

func thermoBoundsReason(w wording) string { return w.Say("step.thermo-bounds", "cells", w.cells()) }
