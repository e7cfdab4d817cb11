package bitboard

import "math/bits"

// fish applies X-Wings (n = 2) or Swordfish (n = 3).
func (b *Board) fish(n int) (changed bool) {
	for d := range 9 {
		open := b.places[d].Without(b.placed)
		lines := 9 - b.places[d].And(b.placed).Count()
		// If n open rows keep the digit within n columns, the other lines-n columns keep it
		// within the other rows: a fish that removes the same cells. If that is smaller, it
		// has been found already, and if it is as large, one direction will do.
		if lines < 2*n {
			continue
		}
		var rows, cols [9]uint16
		for r := range 3 {
			rows[r] = uint16(open.lo>>(9*r)) & 0o777
			rows[3+r] = uint16(open.lo>>(32+9*r)) & 0o777
			rows[6+r] = uint16(open.hi>>(9*r)) & 0o777
		}
		eachLockedSet(&rows, n, func(base, cover uint) {
			changed = b.remove(d, linesOf(9, cover).Without(linesOf(0, base))) || changed
		})
		if lines == 2*n {
			continue
		}
		for c := range cols {
			// A band's cells of the column are now bits 0, 9 and 18. The product adds copies
			// shifted by 0, 8 and 16: bits 0 9 18, 8 17 26 and 16 25 34. No two meet, so nothing
			// carries, and bits 16, 17 and 18 are the three rows in order.
			const gather = 1 | 1<<8 | 1<<16
			lo, hi := open.lo>>c&rowFirsts, open.hi>>c&rowFirsts
			cols[c] = uint16(uint32(lo)*gather>>16&7 | uint32(lo>>32)*gather>>13&0o70 | uint32(hi)*gather>>10&0o700)
		}
		eachLockedSet(&cols, n, func(base, cover uint) {
			changed = b.remove(d, linesOf(0, cover).Without(linesOf(9, base))) || changed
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
