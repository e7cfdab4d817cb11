package rating

import "math/bits"

// fact is a candidate that is on, as the cell's digit, or off. Its lowest bit is set for on.
type fact int16

const facts = 2 * cells * size

func on(cell, digit int) fact  { return fact(2*(cell*size+digit) + 1) }
func off(cell, digit int) fact { return on(cell, digit).not() }
func (f fact) not() fact       { return f ^ 1 }
func (f fact) isOn() bool      { return f&1 != 0 }
func (f fact) cell() int       { return int(f) / 2 / size }
func (f fact) digit() int      { return int(f) / 2 % size }

// implied returns what a fact says of a candidate that it is linked to: that is off if the fact is on,
// and on if it is off.
func (f fact) implied(cell, digit int) fact { return on(cell, digit) ^ (f & 1) }

type factSet [(facts + 63) / 64]uint64

func (s *factSet) add(f fact)      { s[f/64] |= 1 << (f % 64) }
func (s *factSet) has(f fact) bool { return s[f/64]>>(f%64)&1 != 0 }

func (s *factSet) keep(other *factSet) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s *factSet) all(yield func(fact) bool) {
	for i, rest := range s {
		for ; rest != 0; rest &= rest - 1 {
			if !yield(fact(64*i + bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}

// links says which inferences a chain may use. Any may turn a digit off in the cells that see it on.
type links struct {
	// inCell turns a cell's other digits off, and its last one on. inHouse turns a digit's last place on.
	inCell, inHouse bool
}

// byCell is the cause of a fact that is on as the last candidate of its cell. Any other such cause is a house.
const byCell = houses

// follow offers imply each fact that one leads to, with its cause, until imply returns false.
func (m *marks) follow(f fact, l links, imply func(next fact, cause int) bool) bool {
	cell, digit := f.cell(), f.digit()
	if others := m.digits[cell] &^ only(digit); l.inCell && (f.isOn() || others.count() == 1) {
		for other := range others.all() {
			if !imply(f.implied(cell, other), byCell) {
				return false
			}
		}
	}
	for _, s := range &grid.locations[cell] {
		if others := m.places[s.house][digit] &^ only(s.place); f.isOn() || l.inHouse && others.count() == 1 {
			for place := range others.all() {
				if !imply(f.implied(grid.cellsOf[s.house][place], digit), s.house) {
					return false
				}
			}
		}
	}
	return true
}

// lengthPrice is what a chain costs beyond its kind, given how many facts it rests on.
func lengthPrice(support int) (added price) {
	for ceiling := 4; support-2 > ceiling; added++ {
		ceiling += ceiling / (2 + int(added)%2) // 4, 6, 8, 12, 16, 24…
	}
	return added
}

// conclusions gathers what the chains prove. Those that are no costlier than the rating so far, or than
// the cheapest, are all taken at once.
type conclusions struct {
	*board
	least  price
	prices [facts]price
}

// wants reports whether a conclusion of some price could be taken.
func (c *conclusions) wants(cost price) bool { return c.least == 0 || cost <= max(c.least, c.rating) }

func (c *conclusions) offer(conclusion fact, cost price) {
	if c.wants(cost) && (c.prices[conclusion] == 0 || cost < c.prices[conclusion]) {
		c.prices[conclusion] = cost
		if c.least == 0 || cost < c.least {
			c.least = cost
		}
	}
}

func (c *conclusions) take() price {
	for i, cost := range &c.prices {
		if cost == 0 || !c.wants(cost) {
			continue
		}
		if f := fact(i); f.isOn() {
			c.place(f.cell(), f.digit())
		} else {
			c.drop(f.cell(), f.digit())
		}
	}
	return c.least
}
