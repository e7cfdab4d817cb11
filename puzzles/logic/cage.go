package logic

// cage is no house, as it need not hold every digit. Its cells are peers.
type cage struct {
	cells   []int
	members cellSet
	sum     int
}

// cageFillings is what the ways to fill a cage have in common. They are found
// digit by digit, and which digits are used so far is all that the rest depends on.
type cageFillings struct {
	n       int
	options [maxSize]set
	// allowed is each cell's digits in some filling, and needed the digits that are in all.
	allowed [maxSize]set
	needed  set
	// combinations are the sets of digits that fill the cage.
	combinations []set
}

// fillingsOf returns the fillings of the i-th cage. They are kept until its cells change.
func (b *board) fillingsOf(i int) *cageFillings {
	c, f := &b.cages[i], &b.memo.cages[i]
	same := f.n > 0
	for j, cell := range c.cells {
		options := b.options(cell)
		same = same && f.options[j] == options
		f.options[j] = options
	}
	if !same {
		f.n = len(c.cells)
		f.allowed = [maxSize]set{}
		f.needed = b.digits
		f.combinations = f.combinations[:0]
		var outcomes [1 << maxSize]int8
		f.complete(0, 0, c.sum, &outcomes)
	}
	return f
}

// complete reports whether the cells from the i-th on can make a sum without the used digits.
// outcomes remembers the answer for each set of used digits: 1 for yes, -1 for no, and 0 if it is not yet known.
func (f *cageFillings) complete(i int, used set, sum int, outcomes *[1 << maxSize]int8) bool {
	outcome := &outcomes[used>>1]
	if *outcome != 0 {
		return *outcome > 0
	}
	*outcome = -1
	if i == f.n {
		f.needed &= used
		f.combinations = append(f.combinations, used)
		*outcome = 1
		return true
	}
	rest := f.n - i - 1
	least := rest * (rest + 1) / 2      // the sum of the lowest digits that the other cells could take
	most := least + rest*(maxSize-rest) // and of the highest
	fitting := between(sum-most, sum-least)
	for digit := range (f.options[i] & fitting &^ used).all {
		if f.complete(i+1, used|only(digit), sum-digit, outcomes) {
			f.allowed[i] |= only(digit)
			*outcome = 1
		}
	}
	return *outcome > 0
}

// beginCage begins a step on the i-th cage, with its open cells and the combinations for those.
func (b *board) beginCage(i int, f *cageFillings) *Step {
	s := b.beginAt(i)
	var placed set
	s.Sum.Cages = b.cages[i].sum
	for _, cell := range b.cages[i].cells {
		if digit := int(b.placed[cell]); digit != 0 {
			placed |= only(digit)
			s.Sum.Placed += digit
		} else {
			s.Cells = append(s.Cells, cell)
		}
	}
	s.Sum.Open = s.Sum.Cages - s.Sum.Placed
	for _, combination := range f.combinations {
		s.combinations = append(s.combinations, combination&^placed)
	}
	return s
}
