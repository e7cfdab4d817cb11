package bitboard

import "math/bits"

// wings applies XY-Wings or, if the pivot holds z too, XYZ-Wings.
func (b *Board) wings(pivotHoldsZ bool) (changed bool) {
	two, three, four := b.tally()
	pairs, x := two.Without(three), b.places
	pivots := pairs
	if pivotHoldsZ {
		pivots = three.Without(four)
	}
	var marks [81]uint16
	for d := range 9 {
		for cell := range x[d].And(pairs.Or(pivots)).All {
			marks[cell] |= 1 << d
		}
	}
	for pivot := range pivots.All {
		pincers := pairs.And(geometry.peers[pivot])
		for rest := pincers; !rest.Empty(); {
			var first int
			first, rest = rest.Take()
			for second := range rest.All {
				z := marks[first] & marks[second]
				if marks[pivot]&^z != marks[first]^marks[second] || bits.OnesCount16(z) != 1 {
					continue
				}
				targets := geometry.peers[first].And(geometry.peers[second])
				if pivotHoldsZ {
					targets = targets.And(geometry.peers[pivot])
				}
				changed = b.remove(bits.TrailingZeros16(z), targets) || changed
			}
		}
	}
	return changed
}
