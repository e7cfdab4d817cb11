package bitboard

// wings applies XY-Wings or, if the pivot holds z too, XYZ-Wings.
func (b *Board) wings(pivotHoldsZ bool) (changed bool) {
	two, three, four := b.tally()
	pairs, places := two.Without(three), b.places
	for z := range 9 {
		pivots, withZ := pairs.Without(places[z]), pairs.And(places[z])
		if pivotHoldsZ {
			pivots = three.Without(four).And(places[z])
		}
		// A pivot must see pincers with two different digits beside z.
		var once, twice Set
		var pincers [9]Set
		for x := range pincers {
			if pincers[x] = withZ.And(places[x]); x != z {
				seeing := pivots.And(places[x]).And(peersOfAny(pincers[x]))
				once, twice = once.Or(seeing), twice.Or(once.And(seeing))
			}
		}
		for pivot := range twice.All {
			targets := places[z]
			if pivotHoldsZ {
				targets = targets.And(geometry.peers[pivot])
			}
			for x := range pincers {
				if x != z && places[x].Meets(geometry.cell[pivot]) {
					targets = targets.And(peersOfAny(pincers[x].And(geometry.peers[pivot])))
				}
			}
			changed = b.remove(z, targets) || changed
		}
	}
	return changed
}

// peersOfAny returns the cells that see one or more of the cells.
func peersOfAny(cells Set) (peers Set) {
	for cell := range cells.All {
		peers = peers.Or(geometry.peers[cell])
	}
	return peers
}
