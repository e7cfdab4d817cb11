package bitboard

// singlesPortable fills naked singles, and hidden ones if asked, in rounds, until
// the wanted cells are filled or a round fills no new one. A round finds every
// single of every digit, then clears their houses and their cells.
func (b *Board) singlesPortable(hidden bool) {
	for {
		var found [9]Set
		var all Set
		undecided, _, _ := b.tally()
		for d := range found {
			x := b.places[d]
			found[d] = x
			if x.Meets(undecided) {
				crowded := undecided
				if hidden {
					crowded = crowded.Without(aloneInAHouse(x))
				}
				found[d] = x.Without(crowded)
				rows, cols, boxes := housesOf(found[d])
				b.places[d] = x.Without(rows.Or(cols).Or(boxes))
			}
			all = all.Or(found[d])
		}
		for d := range found {
			b.places[d] = b.places[d].Without(all).Or(found[d])
		}
		progress := !all.Without(b.placed).Empty()
		b.placed = b.placed.Or(all)
		if !progress || b.Done() {
			return
		}
	}
}

// aloneInAHouse covers those of a digit's places that are its only one in a row, column or box.
// A place alone in its band's part of a column is alone in the column if no other band has
// that column, and in the box if no other column of the box has one: shared is where both fail.
func aloneInAHouse(x Set) Set {
	var once, twice Set
	once.lo, twice.lo = columns(x.lo)
	once.hi, twice.hi = columns(x.hi)
	shared := once.otherBands().And(Set{crowdedTriads(once.lo), crowdedTriads(once.hi)})
	alone := once.Without(twice.Or(shared))
	return Set{alone.lo*downBand | ^crowdedRows(x.lo), alone.hi*downBand | ^crowdedRows(x.hi)}
}
