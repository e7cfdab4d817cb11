package count

import "context"

// nine is a 9×9 position, and the deductions that need no guess.
type nine struct {
	open cells // the cells without a digit
	// possible is where each digit may yet go. Anything in it that is not open,
	// be it a cell that has since been filled or the stale bit, marks the digit as
	// due to be narrowed.
	possible [9]cells
	placed   [9]cells
}

// stale lies above the 54 cells of top, so it is never open.
const stale = 1 << 63

func countNine(ctx context.Context, digits [81]byte) (Result, error) {
	var given [10]cells
	for cell, digit := range digits[:topCells] {
		given[digit].top |= 1 << (cell & 63)
	}
	for cell, digit := range digits[topCells:] {
		given[digit].bottom |= 1 << (cell & 63)
	}
	n := nine{open: given[0]}
	for d := range n.possible {
		n.possible[d] = given[0]
		if !n.put(d, given[d+1]) {
			return Result{}, nil
		}
	}
	var s search
	if err := s.explore(ctx, &n); err != nil {
		return Result{}, err
	}
	return s.Result, nil
}

// put places a digit in some cells and clears their rows; narrowing does the rest.
// It returns false if two of the cells share a row.
func (n *nine) put(d int, at cells) bool {
	rows := cells{rowsOf(at.top), rowsOf(at.bottom)}
	n.placed[d] = n.placed[d].or(at)
	n.open = n.open.without(at)
	n.possible[d] = n.possible[d].without(rows).or(cells{top: stale})
	return rows.size() == 9*at.size() // each cell brought a row of its own
}

// narrowDigits applies the band and stack rule to each digit that is due, and places
// it where it is alone in a row. It returns false if one cannot fit.
func (n *nine) narrowDigits() bool {
	open := n.open
	for d, quiet := 0, 0; quiet < 9; d, quiet = d+1, quiet+1 {
		if d >= 9 {
			d = 0
		}
		if n.possible[d].without(open).none() {
			continue
		}
		quiet = -1
		x := n.possible[d].and(open).or(n.placed[d])
		a := narrowBand(x.top & band)
		b := narrowBand(x.top >> 27)
		c := narrowBand(x.bottom)
		// Each nine bits of stacks are one stack's table: three columns for each of the three bands.
		// The look-up returns a band's survivors every nine bits, so shifting the stacks by 0, 3
		// and 6 makes those nine bits of cols the band's columns, which everyRow copies to its rows.
		stacks := stacksOf(a) | stacksOf(b)<<3 | stacksOf(c)<<6
		left := table.stackCols[stacks&511]
		middle := table.stackCols[stacks>>9&511]
		right := table.stackCols[stacks>>18&511]
		if left == 0 || middle == 0 || right == 0 {
			return false
		}
		cols := uint64(left | middle<<3 | right<<6)
		banded := cells{a | b<<27, c}
		x = banded.and(cells{(cols&row | cols>>9&row<<27) * everyRow, cols >> 18 * everyRow})

		// The band rule leaves no row empty, so singles are read from before the stack rule.
		// What that rule removes marks the digit stale, and the next pass finds the singles it left.
		alone := cells{aloneInRow(banded.top, firstOfRow), aloneInRow(banded.bottom, everyRow)}.and(x)
		if !n.placed[d].without(x).none() {
			return false
		}
		n.placed[d] = n.placed[d].or(alone)
		open = open.without(alone)
		n.possible[d] = x.and(open)
		if x != banded {
			n.possible[d].top |= stale
		}
	}
	n.open = open
	return true
}

// settle narrows digits and fills cells that have one digit left, until neither
// helps. It returns the cells that have two digits left, and false at a dead end.
func (n *nine) settle() (cells, bool) {
	for n.narrowDigits() {
		var one, two, three cells // cells with at least so many digits
		for _, p := range &n.possible {
			three = three.or(two.and(p))
			two = two.or(one.and(p))
			one = one.or(p)
		}
		if one != n.open {
			break
		}
		forced := one.without(two)
		if forced.none() {
			return two.without(three), true
		}
		for d := range n.possible {
			if at := n.possible[d].and(forced); !at.none() && !n.put(d, at) {
				return cells{}, false
			}
		}
	}
	return cells{}, false
}
