package logic

// addends are cells that must make a sum. Unlike a cage's, their digits may
// repeat, except in cells that see each other.
type addends struct {
	n       int
	options [maxSize]set
	sees    [maxSize]set // positions among the addends
}

func (b *board) addendsOf(cells []int) addends {
	a := addends{n: len(cells)}
	for i, cell := range cells {
		a.options[i] = b.options(cell)
		for j, other := range cells {
			if b.sees[cell].has(other) {
				a.sees[i] |= only(j)
			}
		}
	}
	return a
}

// FillSum narrows the options of n cells, 1<<d for the digit d, to the ways in which they make a sum.
// sees has, for each, the positions of the others that cannot have its digit.
func FillSum(options, sees [maxSize]uint16, n, sum int) [maxSize]uint16 {
	a := addends{n: n, options: convert[set](options), sees: convert[set](sees)}
	var allowed [maxSize]set
	a.allow(sum, &allowed)
	return convert[uint16](allowed)
}

// allow adds to allowed each cell's digits in some way of making the sum, and reports whether there is a way.
func (a *addends) allow(sum int, allowed *[maxSize]set) bool {
	if !a.fill(a.options, 0, sum, allowed) {
		return false
	}
	for i := range a.n {
		for digit := range a.options[i].all {
			if supposed := a.options; !allowed[i].has(digit) {
				a.settle(&supposed, i, digit)
				a.fill(supposed, 0, sum, allowed)
			}
		}
	}
	return true
}

// fill looks for one way for the cells from the i-th on to make a sum, and adds it to allowed.
func (a *addends) fill(options [maxSize]set, i, sum int, allowed *[maxSize]set) bool {
	if i == a.n {
		return true
	}
	least, most := 0, 0
	for _, digits := range options[i+1 : a.n] {
		if digits == 0 {
			return false
		}
		least, most = least+digits.first(), most+digits.last()
	}
	for digit := range (options[i] & between(sum-most, sum-least)).all {
		rest := options
		a.settle(&rest, i, digit)
		if a.fill(rest, i+1, sum-digit, allowed) {
			allowed[i] |= only(digit)
			return true
		}
	}
	return false
}

func (a *addends) settle(options *[maxSize]set, i, digit int) {
	options[i] = only(digit)
	for j := range a.sees[i].all {
		options[j] &^= only(digit)
	}
}
