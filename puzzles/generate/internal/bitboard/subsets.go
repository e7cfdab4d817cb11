package bitboard

import "math/bits"

// Few combinations of digits make a subset, and a mispredicted branch costs more
// than twenty operations. So each search first shortlists combinations without
// branching, then screens those on all houses at once, and looks at single houses last.

// combination is some digits, a bit each, and the cells that matter for them.
type combination struct {
	cells, anyOfThem Set
	digits           uint
}

// nakedPairs looks, for each two digits, at the cells that hold just those.
func (b *Board) nakedPairs() bool {
	two, three, _ := b.tally()
	pairs, x, list, n := two.Without(three), &b.places, &b.shortlist, uint(0)
	for i := range 8 {
		withFirst := pairs.And(x[i])
		for j := i + 1; j < 9; j++ {
			cells := withFirst.And(x[j])
			list[n&127] = combination{cells, x[i].Or(x[j]), 1<<i | 1<<j}
			n += atLeast(cells, 2)
		}
	}
	return b.lockShortlisted(list[:n], 2)
}

// nakedTriples looks, for each three digits, at the cells that hold no other.
func (b *Board) nakedTriples() bool {
	two, _, four := b.tally()
	x, list, n := &b.places, &b.shortlist, uint(0)
	var after [10]Set // the cells that have a digit from this one up
	for d := 8; d >= 0; d-- {
		after[d] = after[d+1].Or(x[d])
	}
	for i, beforeI := 0, two.Without(four); i < 7; i, beforeI = i+1, beforeI.Without(x[i]) {
		for j, beforeJ := i+1, beforeI; j < 8; j, beforeJ = j+1, beforeJ.Without(x[j]) {
			either, digits := x[i].Or(x[j]), uint(1)<<i|1<<j
			for k, beforeK := j+1, beforeJ; k < 9; k, beforeK = k+1, beforeK.Without(x[k]) {
				cells := beforeK.Without(after[k+1])
				list[n&127] = combination{cells, either.Or(x[k]), digits | 1<<k}
				n += atLeast(cells, 3)
			}
		}
	}
	return b.lockShortlisted(list[:n], 3)
}

// atLeast is 1 if the set has n cells or more, else 0.
func atLeast(s Set, n int) uint { return uint(n-1-s.Count()) >> (bits.UintSize - 1) }

func (b *Board) lockShortlisted(list []combination, n int) (changed bool) {
	for i := range list {
		c := &list[i]
		others := c.anyOfThem.Without(c.cells)
		if !b.solvable {
			others = c.anyOfThem // a house may have too many such cells, and nothing else to lose
		}
		if rows, cols, boxes := housesWith(c.cells, n); rows.Or(cols).Or(boxes).Meets(others) {
			changed = b.lockCells(c.cells, n, c.digits) || changed
		}
	}
	return changed
}

// housesWith returns the rows, columns and boxes that have at least n cells of x, for n of 2 or 3.
func housesWith(x Set, n int) (rows, cols, boxes Set) {
	rows.lo, boxes.lo = rowsAndBoxesWith(x.lo, uint64(n))
	rows.hi, boxes.hi = rowsAndBoxesWith(x.hi, uint64(n))
	// Add up each column in binary, first within bands and then across.
	onesLo, twosLo := fullAdder(x.lo, x.lo>>9, x.lo>>18)
	onesHi, twosHi := fullAdder(x.hi, x.hi>>9, x.hi>>18)
	ones, carry := fullAdder(onesLo, onesLo>>32, onesHi)
	twos, fours := fullAdder(twosLo, twosLo>>32, twosHi)
	enough := fours | twos | carry
	if n == 3 {
		enough = fours | twos&carry | ones&enough
	}
	down := enough & 0o777 * downBand
	return rows, Set{down * lanes, down}, boxes
}

func fullAdder(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | c&(a|b) }

// rowsAndBoxesWith adds up each triad, then the triads of each row and box.
// A box's sum has three bits, so it notes a four and goes on with the remainder.
func rowsAndBoxesWith(x, n uint64) (rows, boxes uint64) {
	const firstTriad = 7 * rowFirsts
	triads := x&triadFirsts + x>>1&triadFirsts + x>>2&triadFirsts
	full := (triads&firstTriad + triads>>3&firstTriad + triads>>6&firstTriad + rowLasts - n*rowFirsts) & rowLasts
	upper := (triads + triads>>9) & topRow
	whole := upper&triadLows + triads>>18&topRow
	box := (upper | whole | (whole&triadLows + (4-n)*triadFirsts)) & (triadLasts & topRow)
	return full<<1 - full>>8, (box<<1 - box>>2) * downBand
}

// lockCells clears n digits from the rest of each house that has n of the cells.
func (b *Board) lockCells(cells Set, n int, digits uint) (changed bool) {
	for rest, left := cells, cells.Count(); left >= n; left-- {
		var cell int
		cell, rest = rest.Take()
		for _, house := range &geometry.housesOf[cell] {
			inside := house.And(cells).Count()
			if inside < n {
				continue
			}
			if inside == n { // with more, all lose the digits, which shows the contradiction
				house = house.Without(cells)
			}
			for ds := digits; ds != 0; ds &= ds - 1 {
				changed = b.remove(bits.TrailingZeros(ds), house) || changed
			}
		}
	}
	return changed
}

// hiddenPairs looks, for each two digits, at the houses where both have the same two places.
func (b *Board) hiddenPairs() (changed bool) {
	_, three, _ := b.tally()
	x := b.places
	// Where each digit is one of two in its row, column and box, in a cell with something to lose.
	var inRow, inCol, inBox [9]Set
	for d := range inRow {
		rows, cols, boxes := housesWith(x[d], 3)
		rich := x[d].And(three)
		inRow[d], inCol[d], inBox[d] = rich.Without(rows), rich.Without(cols), rich.Without(boxes)
	}
	var list [64]struct{ i, j uint8 }
	n := uint(0)
	for i := range uint8(8) {
		for j := i + 1; j < 9; j++ {
			shared := inRow[i].And(inRow[j]).Or(inCol[i].And(inCol[j])).Or(inBox[i].And(inBox[j]))
			list[n&63].i, list[n&63].j = i, j
			n += uint(min(shared.lo|shared.hi, 1))
		}
	}
	for _, pair := range list[:n] {
		i, j := pair.i, pair.j
		either := x[i].Or(x[j])
		rows, cols, boxes := housesOf(either.Without(x[i].And(x[j])))
		for cell := range inRow[i].Without(rows).Or(inCol[i].Without(cols)).Or(inBox[i].Without(boxes)).All {
			for _, house := range &geometry.housesOf[cell] {
				if cells := house.And(either); cells.Count() == 2 {
					changed = b.lockDigits(cells, 1<<i|1<<j) || changed
				}
			}
		}
	}
	return changed
}

// hiddenTriples looks, in each house, at the digits that have two or three places.
func (b *Board) hiddenTriples() (changed bool) {
	for _, house := range &geometry.houses {
		// With fewer than seven open cells, the others form a naked subset.
		if house = house.Without(b.placed); house.Count() < 7 {
			continue
		}
		var places [9]Set
		for d := range places {
			places[d] = b.places[d].And(house)
		}
		eachLockedSet(&places, 3, func(digits uint, cells Set) {
			changed = b.lockDigits(cells, digits) || changed
		})
	}
	return changed
}

// lockDigits clears all other digits from the cells.
func (b *Board) lockDigits(cells Set, digits uint) (changed bool) {
	for others := 0o777 &^ digits; others != 0; others &= others - 1 {
		changed = b.remove(bits.TrailingZeros(others), cells) || changed
	}
	return changed
}

// eachLockedSet finds the n sets, two or three, of at least two bits each, whose union has n bits.
func eachLockedSet(sets *[9]Set, n int, found func(members uint, union Set)) {
	var small [10]int
	count := 0
	for i, s := range sets {
		if small[count] = i; uint(s.Count()-2) <= uint(n-2) {
			count++
		}
	}
	for a, i := range small[:count] {
		for c, j := range small[a+1 : count] {
			union := sets[i].Or(sets[j])
			switch {
			case union.Count() > n:
			case n == 2:
				found(1<<i|1<<j, union)
			default:
				for _, k := range small[a+c+2 : count] {
					if all := union.Or(sets[k]); all.Count() == 3 {
						found(1<<i|1<<j|1<<k, all)
					}
				}
			}
		}
	}
}
