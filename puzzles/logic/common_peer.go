package logic

// commonPeers finds a cell that sees all of a digit's places in a house. It cannot have
// that digit. Among plain boxes this is only pointing or claiming, but a bent region
// lets a cell see one place along its row, another along its column and a third in its region.
func commonPeers(b *board, yield visit) bool {
	for i := range b.houses {
		h := &b.houses[i]
		for digit := range b.missing[i].all {
			seeAll, places := b.open, b.places(h, digit)
			for position := range places.all {
				seeAll = seeAll.and(b.sees[h.cells[position]])
			}
			if places == 0 || !b.candidatesIn(seeAll).has(digit) {
				continue
			}
			s := b.step.begin()
			s.Houses = append(s.Houses, h.House)
			s.Digits = append(s.Digits, digit)
			for position := range places.all {
				s.Cells = append(s.Cells, h.cells[position])
			}
			b.eliminateFrom(seeAll, digit)
			if !yield(s) {
				return false
			}
		}
	}
	return true
}

func commonPeerReason(w wording) string {
	return w.Say("step.common-peer", "house", w.house(0), "digit", w.Digits[0], "cells", w.cells())
}
