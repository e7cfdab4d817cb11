package logic

// fish finds n rows in which a digit's places lie in only n columns. It can go
// nowhere else in those columns. The same holds with rows and columns exchanged.
// Two lines make an X-Wing, three a Swordfish, four a Jellyfish.
func fish(b *board, n int, yield visit) bool {
	for digit := range b.digits.all {
		if !fishOn(b, n, digit, b.rows, b.columns, yield) ||
			!fishOn(b, n, digit, b.columns, b.rows, yield) {
			return false
		}
	}
	return true
}

func fishOn(b *board, n, digit int, bases, covers []house, yield visit) bool {
	var places [maxSize + 1]set
	for i := range bases {
		places[i] = b.places(&bases[i], digit)
	}
	return lockedSets(&places, n, func(inBase, inCover set) bool {
		s := b.step.begin()
		s.Digits = append(s.Digits, digit)
		for i := range inBase.all {
			s.Houses = append(s.Houses, bases[i].House)
			for position := range places[i].all {
				s.Cells = append(s.Cells, bases[i].cells[position])
			}
		}
		for i := range inCover.all {
			s.Houses = append(s.Houses, covers[i].House)
			for position, cell := range covers[i].cells {
				if !inBase.has(position) {
					b.eliminate(cell, only(digit))
				}
			}
		}
		return b.offer(yield)
	})
}

func fishReason(w wording) string {
	bases, covers := w.houseHalves()
	return w.Say("step.fish", "bases", bases, "covers", covers, "digit", w.Digits[0])
}
