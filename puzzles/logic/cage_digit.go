package logic

// cageDigits finds a digit that is in every way of filling a cage. A cell that
// sees all of its places in the cage cannot have it.
func cageDigits(b *board, yield visit) bool {
	for i, to := b.searchRange(len(b.cages)); i < to; i++ {
		f := b.fillingsOf(i)
		if f.found == 0 {
			continue
		}
		for digit := range f.needed.all {
			seeAll, places := b.open, cellSet{}
			for _, cell := range b.cages[i].cells {
				if b.marks[cell].has(digit) {
					seeAll = seeAll.and(b.sees[cell])
					places = places.with(cell)
				}
			}
			if places.none() || !b.candidatesIn(seeAll).has(digit) {
				continue
			}
			s := b.beginCage(i, f)
			s.Digits = append(s.Digits, digit)
			s.Others = places.appendTo(s.Others)
			for cell := range seeAll.all {
				b.eliminate(cell, only(digit))
			}
			if !b.offer(yield) {
				return false
			}
		}
	}
	return true
}

func cageDigitReason(w wording) string {
	places := w.Or(w.cellNames(w.Others))
	return w.Sentences(w.cageTask(), w.Say("step.cage-digit", "digit", w.Digits[0], "cells", places))
}
