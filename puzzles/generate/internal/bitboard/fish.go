package bitboard

import "math/bits"

// fish applies X-Wings (n = 2) or Swordfish (n = 3).
func (b *Board) fish(n int) (changed bool) {
	for d := range 9 {
		open := b.places[d].Without(b.placed)
		lines := 9 - b.places[d].And(b.placed).Count()
		// The other lines form a fish the other way round. If it is smaller, it
		// has been found already, and if it is as large, one direction will do.
		if lines < 2*n {
			continue
		}
		var rows, cols [9]Set
		for r := range 3 {
			rows[r].lo, rows[3+r].lo, rows[6+r].lo = open.lo>>(9*r)&0o777, open.lo>>(32+9*r)&0o777, open.hi>>(9*r)&0o777
		}
		eachLockedSet(&rows, n, func(base uint, cover Set) {
			changed = b.remove(d, linesOf(9, uint(cover.lo)).Without(linesOf(0, base))) || changed
		})
		if lines == 2*n {
			continue
		}
		for r, row := range &rows {
			for x := row.lo; x != 0; x &= x - 1 {
				cols[bits.TrailingZeros64(x)].lo |= 1 << r
			}
		}
		eachLockedSet(&cols, n, func(base uint, cover Set) {
			changed = b.remove(d, linesOf(0, uint(cover.lo)).Without(linesOf(9, base))) || changed
		})
	}
	return changed
}

// linesOf returns the cells of some rows (first = 0) or columns (first = 9).
func linesOf(first int, lines uint) (cells Set) {
	for ; lines != 0; lines &= lines - 1 {
		cells = cells.Or(geometry.houses[first+bits.TrailingZeros(lines)])
	}
	return cells
}
