package bitboard

// trials removes the first candidate from which singles lead to a contradiction.
func (b *Board) trials() bool {
	places, placed, wanted := b.places, b.placed, b.wanted
	b.wanted = everyCell
	// What a harmless supposition leads to is harmless too, and needs no trial.
	var harmless Digits
	for d := range harmless {
		for cell := range places[d].Without(placed).All {
			at := geometry.cell[cell]
			if harmless[d].Meets(at) {
				continue
			}
			b.lockDigits(at, 1<<d)
			b.singles(true)
			broken := b.Broken()
			for e := range harmless {
				harmless[e] = harmless[e].Or(b.places[e].And(b.placed))
			}
			b.places, b.placed = places, placed
			if broken {
				b.wanted = wanted
				return b.remove(d, at)
			}
		}
	}
	b.wanted = wanted
	return false
}
