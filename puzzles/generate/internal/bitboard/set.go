package bitboard

import "math/bits"

// Set is a set of cells in four lanes of 32 bits, as a vector register holds it.
// Each of the first three is a band: three rows of nine bits.
type Set struct{ lo, hi uint64 }

// Masks for a word of two lanes.
const (
	lanes     = 1 | 1<<32
	bandCells = (1<<27 - 1) * lanes
	topRow    = 0o777 * lanes
	downBand  = 1 | 1<<9 | 1<<18 // times a top row, copies it to the band's other rows
	rowFirsts = downBand * lanes
	rowLasts  = rowFirsts << 8
	rowLows   = rowLasts - rowFirsts
	// A triad is the three cells that a row shares with a box.
	triadFirsts = 0o111 * rowFirsts
	triadLasts  = triadFirsts << 2
	triadLows   = triadLasts - triadFirsts
)

var everyCell = Set{bandCells, bandCells & (1<<32 - 1)}

// Cell returns the set of one cell, numbered from 0 in reading order.
func Cell(cell int) Set { return geometry.cell[cell] }

// Or returns the union.
func (s Set) Or(t Set) Set { return Set{s.lo | t.lo, s.hi | t.hi} }

// And returns the intersection.
func (s Set) And(t Set) Set { return Set{s.lo & t.lo, s.hi & t.hi} }

// Without returns the difference.
func (s Set) Without(t Set) Set { return Set{s.lo &^ t.lo, s.hi &^ t.hi} }

// Empty reports whether the set has no cell.
func (s Set) Empty() bool { return s.lo|s.hi == 0 }

// Meets reports whether the sets share a cell.
func (s Set) Meets(t Set) bool { return s.lo&t.lo|s.hi&t.hi != 0 }

// Count returns the number of cells.
func (s Set) Count() int { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// Take returns the first cell of a set that is not empty, and the rest.
func (s Set) Take() (int, Set) {
	if s.lo != 0 {
		bit := bits.TrailingZeros64(s.lo)
		// The second lane begins at bit 32, but at cell 27.
		return bit - 5*(bit>>5), Set{s.lo & (s.lo - 1), s.hi}
	}
	return 54 + bits.TrailingZeros64(s.hi), Set{0, s.hi & (s.hi - 1)}
}

// All yields the cells in reading order.
func (s Set) All(yield func(int) bool) {
	for !s.Empty() {
		var cell int
		cell, s = s.Take()
		if !yield(cell) {
			return
		}
	}
}

// Holders returns which of ten sets have a cell, 1<<i for the i-th.
func Holders(sets *[10]Set, cell int) (holders uint16) {
	at := geometry.cell[cell]
	for i := 9; i >= 0; i-- {
		holders = holders<<1 | uint16(min(sets[i].lo&at.lo|sets[i].hi&at.hi, 1))
	}
	return holders
}

// otherBands gives each lane the union of the other two.
func (s Set) otherBands() Set {
	return Set{bits.RotateLeft64(s.lo, 32) | s.hi*lanes, (s.lo | s.lo>>32) & (1<<32 - 1)}
}

// The helpers below work on every row or triad of a word at once. Adding all ones
// to the low bits of such a field carries into its last bit if any of them is set.
// The bit above that last one, less the field's first bit, is then the whole field.

// wholeRows widens each bit to its row.
func wholeRows(x uint64) uint64 {
	last := (x&rowLows + rowLows | x) & rowLasts
	return last<<1 - last>>8
}

// wholeTriads widens each bit to its triad.
func wholeTriads(x uint64) uint64 {
	last := (x&triadLows + triadLows | x) & triadLasts
	return last<<1 - last>>2
}

// crowdedRows returns the rows that have two bits or more: taking 1 from each row clears
// its lowest bit. An empty row borrows from the next, which then may seem crowded.
func crowdedRows(x uint64) uint64 { return wholeRows(x & (x - rowFirsts)) }

// crowdedTriads returns the triads of the top rows that have two bits or more.
func crowdedTriads(x uint64) uint64 { return wholeTriads(x & (x - triadFirsts&topRow)) }

// columns folds each band onto its top row: the columns with a bit, and those with two or more.
func columns(x uint64) (once, twice uint64) {
	b, c := x>>9, x>>18
	return (x | b | c) & topRow, (x&b | c&(x|b)) & topRow
}

// housesOf returns the rows, the columns and the boxes that have a cell of x.
func housesOf(x Set) (rows, cols, boxes Set) {
	lo, _ := columns(x.lo)
	hi, _ := columns(x.hi)
	down := (lo | lo>>32 | hi) & 0o777 * downBand
	rows = Set{wholeRows(x.lo), wholeRows(x.hi)}
	cols = Set{down * lanes, down}
	boxes = Set{wholeTriads(lo) * downBand, wholeTriads(hi) * downBand}
	return rows, cols, boxes
}

type tables struct {
	cell, peers [81]Set
	houses      [27]Set // rows, columns, boxes
	housesOf    [81][3]Set
}

var geometry = newTables()

func newTables() (t tables) {
	houses := func(cell int) [3]int { return [3]int{cell / 9, 9 + cell%9, 18 + cell/27*3 + cell%9/3} }
	for cell := range 81 {
		if cell < 54 {
			t.cell[cell].lo = 1 << (cell + cell/27*5)
		} else {
			t.cell[cell].hi = 1 << (cell - 54)
		}
		for _, h := range houses(cell) {
			t.houses[h] = t.houses[h].Or(t.cell[cell])
		}
	}
	for cell := range 81 {
		for i, h := range houses(cell) {
			t.housesOf[cell][i] = t.houses[h]
			t.peers[cell] = t.peers[cell].Or(t.houses[h]).Without(t.cell[cell])
		}
	}
	return t
}
