package bitboard

import "math/bits"

// nakedPairs looks, for each two digits, at the cells that hold just those.
func (b *Board) nakedPairs() (changed bool) {
	two, three, _ := b.tally()
	pairs := two.Without(three)
	if !b.mayHaveNakedPair(pairs) {
		return false
	}
	x := b.places
	for i := range 8 {
		withFirst := pairs.And(x[i])
		for j := i + 1; j < 9; j++ {
			if cells := withFirst.And(x[j]); cells.Count() >= 2 {
				changed = b.lockCells(cells, 2, 1<<i|1<<j) || changed
			}
		}
	}
	return changed
}

// nakedTriples looks, for each three digits, at the cells that hold no other.
func (b *Board) nakedTriples() (changed bool) {
	two, three, four := b.tally()
	pairs, triples := two.Without(three), three.Without(four)
	if !b.mayHaveNakedTriple(pairs, triples) {
		return false
	}
	x := b.places
	for i := range 7 {
		for j := i + 1; j < 8; j++ {
			both := x[i].And(x[j])
			complete, lackingOne := both.And(pairs), both.And(triples).Or(x[i].Or(x[j]).And(pairs))
			for k := j + 1; k < 9; k++ {
				if cells := complete.Or(lackingOne.And(x[k])); cells.Count() >= 3 {
					changed = b.lockCells(cells, 3, 1<<i|1<<j|1<<k) || changed
				}
			}
		}
	}
	return changed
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
	if !b.mayHaveHiddenPair(three) {
		return false
	}
	x := b.places
	for i := range 8 {
		for j := i + 1; j < 9; j++ {
			both, either := x[i].And(x[j]), x[i].Or(x[j])
			if !both.Meets(three) {
				continue
			}
			rows, cols, boxes := housesOf(either.Without(both))
			for cell := range both.And(three).Without(rows.And(cols).And(boxes)).All {
				for _, house := range &geometry.housesOf[cell] {
					if cells := house.And(either); cells.Count() == 2 {
						changed = b.lockDigits(cells, 1<<i|1<<j) || changed
					}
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
		house = house.Without(b.placed)
		if house.Count() < 7 {
			continue
		}
		var cells [9]Set
		var places [9]uint16 // by digit, a bit for each of cells
		for i := 0; !house.Empty(); i++ {
			var cell int
			cell, house = house.Take()
			cells[i] = geometry.cell[cell]
			for d, marks := 0, b.Candidates(cell); d < 9; d++ {
				places[d] |= marks >> (d + 1) & 1 << i
			}
		}
		eachLockedSet(&places, 3, func(digits, positions uint) {
			for ; positions != 0; positions &= positions - 1 {
				changed = b.lockDigits(cells[bits.TrailingZeros(positions)], digits) || changed
			}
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
func eachLockedSet(sets *[9]uint16, n int, found func(members, union uint)) {
	var small uint
	for i := 8; i >= 0; i-- {
		size := bits.OnesCount16(sets[i])
		// Shifts in a 1 if 2 <= size <= n: only then are both sides negative, and the sign bit set.
		small += small + uint((1-size)&(size-n-1))>>(bits.UintSize-1)
	}
	for left := bits.OnesCount(small); left >= n; left-- {
		i := bits.TrailingZeros(small)
		small &= small - 1
		for seconds := small; seconds != 0; {
			j := bits.TrailingZeros(seconds)
			seconds &= seconds - 1
			union := uint(sets[i] | sets[j])
			if bits.OnesCount(union) > n {
				continue
			}
			if n == 2 {
				found(1<<i|1<<j, union)
				continue
			}
			for thirds := seconds; thirds != 0; thirds &= thirds - 1 {
				k := bits.TrailingZeros(thirds)
				if all := union | uint(sets[k]); bits.OnesCount(all) == 3 {
					found(1<<i|1<<j|1<<k, all)
				}
			}
		}
	}
}
