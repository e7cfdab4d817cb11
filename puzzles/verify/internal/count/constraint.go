package count

import "math/bits"

type kind uint8

const (
	house  kind = iota // every digit once
	cage               // different digits with a sum
	total              // any digits with a sum
	thermo             // rising digits
	arrow              // the first digit is the sum of the others
)

// longest is the most cells in a constraint: a circle and an arrow of nine.
const longest = 10

// constraint is one rule over some cells. Narrowing may leave digits that cannot
// be, but always fails once the cells have one digit each and break the rule.
type constraint struct {
	kind  kind
	sum   int
	cells []uint8
	set   cells
}

func (n *network) narrow(c *constraint, d *domains) bool {
	switch c.kind {
	case house:
		return n.narrowDistinct(c, d, 1<<n.size-1, 1<<n.size-1)
	case cage:
		return n.narrowCage(c, d)
	case thermo:
		return n.narrowThermo(c, d)
	default:
		return n.narrowSum(c, d)
	}
}

// narrowDistinct holds cells to different digits, all of them allowed and the needed ones among them.
func (n *network) narrowDistinct(c *constraint, d *domains, allowed, needed uint16) bool {
	var fixed, once, twice uint16
	for _, cell := range c.cells {
		digits := d[cell]
		if digits&(digits-1) == 0 {
			if fixed&digits != 0 {
				return false
			}
			fixed |= digits
		}
		twice |= once & digits
		once |= digits
	}
	if needed&^once != 0 || fixed&^allowed != 0 {
		return false
	}
	for _, cell := range c.cells {
		digits := d[cell]
		if digits&(digits-1) == 0 {
			continue
		}
		if alone := digits & needed &^ twice; alone&(alone-1) != 0 {
			return false
		} else if alone != 0 {
			digits = alone
		}
		if !n.keep(d, cell, digits&allowed&^fixed) {
			return false
		}
	}
	return true
}

// combinations lists the sets of different digits by their number and their sum.
var combinations = func() (table [longest + 1][46][]uint16) {
	for digits := range uint16(1 << 9) {
		sum := 0
		for rest := digits; rest != 0; rest &= rest - 1 {
			sum += bits.TrailingZeros16(rest) + 1
		}
		table[bits.OnesCount16(digits)][sum] = append(table[bits.OnesCount16(digits)][sum], digits)
	}
	return table
}()

// narrowCage keeps the combinations that hold the fixed digits and offer each open cell another.
func (n *network) narrowCage(c *constraint, d *domains) bool {
	if c.sum < 0 || c.sum > 45 {
		return false
	}
	var fixed, offered uint16
	open := make([]uint16, 0, longest)
	for _, cell := range c.cells {
		offered |= d[cell]
		if d[cell]&(d[cell]-1) == 0 {
			fixed |= d[cell]
		} else {
			open = append(open, d[cell])
		}
	}
	allowed, needed := uint16(0), offered
	for _, digits := range combinations[len(c.cells)][c.sum] {
		fits := digits&^offered == 0 && fixed&^digits == 0
		for i := 0; fits && i < len(open); i++ {
			fits = open[i]&digits&^fixed != 0
		}
		if fits {
			allowed, needed = allowed|digits, needed&digits
		}
	}
	if allowed == 0 || !n.narrowDistinct(c, d, allowed, needed) {
		return false
	}
	if fewOpen := len(open) == 2 || len(open) == 3; fewOpen && !n.narrowSum(c, d) {
		return false
	}
	return n.shutOut(c, d, needed&^fixed)
}

// shutOut takes each digit that a cage needs from the cells that see all of its places there.
func (n *network) shutOut(c *constraint, d *domains, needed uint16) bool {
	for ; needed != 0; needed &= needed - 1 {
		digit, others, found := needed&-needed, cells{}, false
		for _, cell := range c.cells {
			if d[cell]&digit == 0 {
				continue
			}
			if !found {
				others, found = n.apart[cell], true
			}
			others = others.and(n.apart[cell])
		}
		for !others.none() {
			var cell int
			cell, others = others.take()
			if !n.keep(d, uint8(cell), ^digit) {
				return false
			}
		}
	}
	return true
}

func (n *network) narrowThermo(c *constraint, d *domains) bool {
	for i, cell := range c.cells[1:] {
		before := d[c.cells[i]]
		lowest := before & -before
		higher := -lowest << 1 // all the bits above it
		if !n.keep(d, cell, higher) {
			return false
		}
	}
	for i := len(c.cells) - 1; i > 0; i-- {
		highest := uint16(1) << (bits.Len16(d[c.cells[i]]) - 1)
		if lower := highest - 1; !n.keep(d, c.cells[i-1], lower) {
			return false
		}
	}
	return true
}

// narrowSum keeps a digit if the cells before it can make some sum that it and the
// cells after it can complete. Sets of sums are bits, so adding a digit is a shift.
func (n *network) narrowSum(c *constraint, d *domains) bool {
	addends, wanted := c.cells, uint64(1)<<c.sum
	if c.kind == arrow {
		addends, wanted = c.cells[1:], uint64(d[c.cells[0]])<<1
	}
	reached := [longest + 1]uint64{1}
	for i, cell := range addends {
		for rest := d[cell]; rest != 0; rest &= rest - 1 {
			reached[i+1] |= reached[i] << (bits.TrailingZeros16(rest) + 1)
		}
	}
	wanted &= reached[len(addends)]
	if wanted == 0 {
		return false
	}
	if c.kind == arrow && !n.keep(d, c.cells[0], uint16(wanted>>1)) {
		return false
	}
	for i := len(addends) - 1; i >= 0; i-- {
		var kept uint16
		var before uint64
		for rest := d[addends[i]]; rest != 0; rest &= rest - 1 {
			if sums := wanted >> (bits.TrailingZeros16(rest) + 1) & reached[i]; sums != 0 {
				kept, before = kept|rest&-rest, before|sums
			}
		}
		n.keep(d, addends[i], kept)
		wanted = before
	}
	return true
}
