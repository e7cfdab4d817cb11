package bitboard

import "math/bits"

// xyWings looks at each cell with two candidates as a pivot.
func (b *Board) xyWings() (changed bool) {
	two, three, _ := b.tally()
	pairs, places := two.Without(three), b.places
	for pivot := range pairs.All {
		own := Holders(&places, pivot)
		x, y := places[bits.TrailingZeros16(own)], places[bits.Len16(own)-1]
		pincers := pairs.And(geometry.peers[pivot])
		withX, withY := pincers.And(x).Without(y), pincers.And(y).Without(x)
		var shared uint64 // bit z is set if both kinds of pincer have z: min is 1 only if neither word is 0
		for z := 8; z >= 0; z-- {
			xz, yz := withX.And(places[z]), withY.And(places[z])
			shared = shared<<1 + min(xz.lo|xz.hi, yz.lo|yz.hi, 1)
		}
		for ; shared != 0; shared &= shared - 1 {
			z := bits.TrailingZeros64(shared)
			xz, yz := withX.And(places[z]), withY.And(places[z])
			changed = b.remove(z, peersOfAny(xz).And(peersOfAny(yz))) || changed
		}
	}
	return changed
}

// xyzWings looks at each cell with three candidates as a pivot, with each of them as z.
func (b *Board) xyzWings() (changed bool) {
	two, three, four := b.tally()
	pairs, places := two.Without(three), b.places
	for pivot := range three.Without(four).All {
		own, peers := Holders(&places, pivot), geometry.peers[pivot]
		x := bits.TrailingZeros16(own)
		y := bits.TrailingZeros16(own & (own - 1))
		z := bits.Len16(own) - 1
		for range 3 {
			withZ := pairs.And(peers).And(places[z])
			if withX, withY := withZ.And(places[x]), withZ.And(places[y]); !withX.Empty() && !withY.Empty() {
				changed = b.remove(z, peers.And(peersOfAny(withX)).And(peersOfAny(withY))) || changed
			}
			x, y, z = y, z, x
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
