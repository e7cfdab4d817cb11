package bitboard

// intersectionsPortable applies pointing and claiming to every digit. With each band folded
// onto one row, a triad is a box. A column alone in its triad points, and leaves the other
// bands; one that no other band has claims its box, whose other columns go.
func (b *Board) intersectionsPortable() (changed bool) {
	for d, x := range b.places[:9] {
		var cols Set
		cols.lo, _ = columns(x.lo)
		cols.hi, _ = columns(x.hi)
		pointing := cols.Without(Set{crowdedTriads(cols.lo), crowdedTriads(cols.hi)})
		claiming := cols.Without(cols.otherBands())
		claimedBoxes := Set{wholeTriads(claiming.lo), wholeTriads(claiming.hi)}
		down := pointing.otherBands().Or(claimedBoxes.Without(claiming))
		ruledOut := Set{down.lo*downBand | acrossBands(x.lo), down.hi*downBand | acrossBands(x.hi)}
		changed = b.remove(d, ruledOut) || changed
	}
	return changed
}

// acrossBands returns the cells that pointing and claiming along rows rule out.
// A triad points if no other row of its box has the digit, and claims if its row has no other.
func acrossBands(x uint64) uint64 {
	triads := wholeTriads(x)
	_, twice := columns(triads)
	pointing := triads &^ (twice * downBand)
	claiming := triads &^ crowdedRows(triads&triadFirsts)
	claimed, _ := columns(claiming)
	return wholeRows(pointing)&^pointing | claimed*downBand&^claiming
}
