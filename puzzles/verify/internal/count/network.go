package count

import (
	"context"
	"math/bits"
)

// network counts under any rules. Each rule is a constraint that narrows the digits
// of its cells, and a cell that changes wakes the constraints on it. When all are
// quiet, the search tries the digits of one cell in turn.
type network struct {
	Result
	size        int
	constraints []constraint
	watchers    [81]flags
	// apart has the cells that must differ from each cell.
	apart [81]cells
	awake flags
	// failures is how often the constraints on each cell have met a dead end.
	failures [81]uint32
	work     int
}

// domains has the digits that each cell may still take, bit d-1 for the digit d.
type domains [81]uint16

const maxConstraints = 512

// flags has a bit for each constraint.
type flags [maxConstraints / 64]uint64

// workLimit is how many narrowings a count may take, which is a few seconds' worth.
// Raising it changes no count; lowering it would refuse puzzles that are stored.
const workLimit = 30_000_000

func (n *network) add(kind kind, sum int, members []uint8) {
	id := len(n.constraints)
	c := constraint{kind: kind, sum: sum, cells: members}
	for _, cell := range members {
		c.set = c.set.or(oneCell(int(cell)))
		n.watchers[cell][id/64] |= 1 << (id % 64)
	}
	if kind == house || kind == cage {
		for _, cell := range members {
			n.apart[cell] = n.apart[cell].or(c.set).without(oneCell(int(cell)))
		}
	}
	n.constraints = append(n.constraints, c)
	n.awake[id/64] |= 1 << (id % 64)
}

func (n *network) count(ctx context.Context, digits [81]byte, limit int) (Result, error) {
	var d domains
	for cell, digit := range digits[:n.size*n.size] {
		d[cell] = 1<<n.size - 1
		if digit != 0 {
			d[cell] = 1 << (digit - 1)
		}
	}
	n.work = limit
	if err := n.explore(ctx, &d); err != nil {
		return Result{}, err
	}
	if n.work < 0 && !n.enough() {
		return Result{}, ErrLimit
	}
	return n.Result, nil
}

func (n *network) explore(ctx context.Context, d *domains) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if !n.settle(d) {
		return nil
	}
	cell := n.branchCell(d)
	if cell < 0 {
		text := make([]byte, n.size*n.size)
		for cell := range text {
			text[cell] = '0' + byte(bits.Len16(d[cell]))
		}
		n.Result.add(text)
		return nil
	}
	for rest := d[cell]; rest != 0 && !n.enough() && n.work >= 0; rest &= rest - 1 {
		guess := *d
		n.keep(&guess, uint8(cell), rest&-rest)
		if err := n.explore(ctx, &guess); err != nil {
			return err
		}
	}
	return nil
}

// settle runs the waking constraints, the earliest and cheapest first. It returns false at a dead end.
func (n *network) settle(d *domains) bool {
	for word := 0; word < len(n.awake); {
		if n.awake[word] == 0 {
			word++
			continue
		}
		c := &n.constraints[64*word+bits.TrailingZeros64(n.awake[word])]
		n.awake[word] &= n.awake[word] - 1
		n.work--
		if !n.narrow(c, d) {
			for _, cell := range c.cells {
				n.failures[cell]++
			}
			n.awake = flags{}
			return false
		}
		word = 0
	}
	return true
}

// keep leaves a cell only some digits, and reports whether it has any left.
func (n *network) keep(d *domains, cell uint8, digits uint16) bool {
	if d[cell]&^digits != 0 {
		d[cell] &= digits
		for word := range (len(n.constraints) + 63) / 64 {
			n.awake[word] |= n.watchers[cell][word]
		}
	}
	return d[cell] != 0
}

// branchCell picks the open cell with the most failures for its number of digits, or -1.
func (n *network) branchCell(d *domains) int {
	best, highest := -1, uint64(0)
	for cell, digits := range d[:n.size*n.size] {
		if options := uint64(bits.OnesCount16(digits)); options > 1 {
			if score := uint64(n.failures[cell]+1) << 16 / (options * options); score > highest {
				best, highest = cell, score
			}
		}
	}
	return best
}
