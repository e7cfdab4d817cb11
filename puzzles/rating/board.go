package rating

import (
	"iter"
	"math/bits"
)

const (
	size, cells = 9, 81
	// Houses are numbered boxes first, then rows, then columns.
	houses, firstRow, firstColumn = 27, 9, 18
)

// set is digits, or places in a house, each counted from 0.
type set uint16

const allDigits, allPlaces set = 1<<size - 1, 1<<size - 1

func only(i int) set             { return 1 << i }
func (s set) has(i int) bool     { return s>>i&1 != 0 }
func (s set) count() int         { return bits.OnesCount16(uint16(s)) }
func (s set) first() int         { return bits.TrailingZeros16(uint16(s)) }
func (s set) within(of set) bool { return s&^of == 0 }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// area is a set of cells.
type area [2]uint64

func (a area) with(cell int) area  { a[cell/64] |= 1 << (cell % 64); return a }
func (a area) has(cell int) bool   { return a[cell/64]>>(cell%64)&1 != 0 }
func (a area) and(b area) area     { return area{a[0] & b[0], a[1] & b[1]} }
func (a area) or(b area) area      { return area{a[0] | b[0], a[1] | b[1]} }
func (a area) without(b area) area { return area{a[0] &^ b[0], a[1] &^ b[1]} }
func (a area) count() int          { return bits.OnesCount64(a[0]) + bits.OnesCount64(a[1]) }

func (a area) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for half, rest := range a {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(64*half + bits.TrailingZeros64(rest)) {
					return
				}
			}
		}
	}
}

// location is a cell's place in one of its houses.
type location struct{ house, place int }

// geometry says how cells and houses lie.
type geometry struct {
	cellsOf   [houses][size]int
	areaOf    [houses]area
	locations [cells][3]location
	peers     [cells]area
}

var grid = func() (g geometry) {
	for cell := range cells {
		row, col := cell/size, cell%size
		box, placeInBox := row/3*3+col/3, row%3*3+col%3
		g.locations[cell] = [3]location{{box, placeInBox}, {firstRow + row, col}, {firstColumn + col, row}}
		for _, s := range g.locations[cell] {
			g.cellsOf[s.house][s.place] = cell
			g.areaOf[s.house] = g.areaOf[s.house].with(cell)
		}
	}
	for cell, locations := range g.locations {
		for _, l := range locations {
			g.peers[cell] = g.peers[cell].or(g.areaOf[l.house]).without(area{}.with(cell))
		}
	}
	return g
}()

// marks are the candidates, by cell, by house and by digit.
type marks struct {
	digits [cells]set
	places [houses][size]set
	where  [size]area
}

func (m *marks) drop(cell, digit int) {
	m.digits[cell] &^= only(digit)
	m.where[digit] = m.where[digit].without(area{}.with(cell))
	for _, s := range &grid.locations[cell] {
		m.places[s.house][digit] &^= only(s.place)
	}
}

type board struct {
	marks
	empty int
	// rating is the costliest price so far.
	rating price
}

func newBoard(givens string) *board {
	b := &board{empty: cells}
	for cell := range cells {
		b.digits[cell] = allDigits
		for digit := range size {
			b.where[digit] = b.where[digit].with(cell)
			b.places[cell%houses][digit] = allPlaces
		}
	}
	for cell, mark := range givens {
		if mark != '.' {
			b.place(cell, int(mark-'1'))
		}
	}
	return b
}

func (b *board) place(cell, digit int) {
	if b.digits[cell].has(digit) {
		b.remove(area{}.with(cell), b.digits[cell])
		b.remove(grid.peers[cell], only(digit))
		b.empty--
	}
}

// remove reports whether the cells had any of the digits.
func (b *board) remove(from area, digits set) (removed bool) {
	for digit := range digits.all() {
		for cell := range from.and(b.where[digit]).all() {
			b.drop(cell, digit)
			removed = true
		}
	}
	return removed
}

func (b *board) digitsIn(house int) (digits [size]set) {
	for place, cell := range grid.cellsOf[house] {
		digits[place] = b.digits[cell]
	}
	return digits
}

// cellsAt turns places of a house into cells.
func cellsAt(house int, places set) (at area) {
	for place := range places.all() {
		at = at.with(grid.cellsOf[house][place])
	}
	return at
}

// seenByAll returns the cells that see each of some cells.
func seenByAll(some area) area {
	seen := area{1<<64 - 1, 1<<(cells-64) - 1}
	for cell := range some.all() {
		seen = seen.and(grid.peers[cell])
	}
	return seen
}

// locked yields each choice of n sets that have only n members between them, with those members.
// The sets in must are always chosen. Any other can be only if it has two members or more.
func locked(sets *[size]set, n int, must set) iter.Seq2[set, set] {
	return func(yield func(chosen, members set) bool) {
		var members set
		for i := range must.all() {
			members |= sets[i]
		}
		chooseLocked(sets, n, 0, must, members, yield)
	}
}

func chooseLocked(sets *[size]set, n, from int, chosen, members set, yield func(set, set) bool) bool {
	if chosen.count() == n {
		return members.count() != n || yield(chosen, members)
	}
	for i := from; i < size; i++ {
		if chosen.has(i) || sets[i].count() < 2 || (members|sets[i]).count() > n {
			continue
		}
		if !chooseLocked(sets, n, i+1, chosen|only(i), members|sets[i], yield) {
			return false
		}
	}
	return true
}
