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
	// combinations has the sets of digits that fill the cage, of which there are found.
	combinations [maxCombinations]set
	found        int
}

// fillingsOf returns the fillings of the i-th cage. They are kept until a cell loses a digit that one of them has.
func (b *board) fillingsOf(i int) *cageFillings {
	c, f := &b.cages[i], &b.memo.cages[i]
	same := f.n > 0
	for j, cell := range c.cells {
		options := b.options(cell)
		same = same && options&^f.options[j] == 0 && f.allowed[j]&^options == 0
		f.options[j] = options
	}
	if !same {
		f.n = len(c.cells)
		f.find(c.sum)
	}
	return f
}

// FillCage narrows the options of n cells, 1<<d for the digit d, to the ways in which different digits make a sum.
// It also returns the digits that are in all of those.
func FillCage(options [maxSize]uint16, n, sum int) (allowed [maxSize]uint16, needed uint16) {
	f := cageFillings{n: n, options: convert[set](options)}
	f.find(sum)
	return convert[uint16](f.allowed), uint16(f.needed)
}

func (f *cageFillings) find(sum int) {
	f.allowed, f.needed, f.found = [maxSize]set{}, between(1, maxSize), 0
	var outcomes [1 << maxSize]int8
	var room [maxCombinations]set
	f.complete(0, 0, f.likely(sum, room[:0]), &outcomes)
}

// maxCombinations is the most ways in which some number of different digits make one sum.
const maxCombinations = 12

// combinationsFor has the sets of different digits, by their number and their sum.
var combinationsFor = func() (table [maxSize + 1][maxSize*(maxSize+1)/2 + 1][]set) {
	for digits := set(0); digits < only(maxSize+1); digits += only(1) {
		sum := 0
		for digit := range digits.all {
			sum += digit
		}
		table[digits.count()][sum] = append(table[digits.count()][sum], digits)
	}
	return table
}()

// likely appends the combinations for a sum that have a digit for each cell, and a cell for each digit.
func (f *cageFillings) likely(sum int, list []set) []set {
	if sum >= len(combinationsFor[f.n]) {
		return list
	}
	for _, digits := range combinationsFor[f.n][sum] {
		var covered set
		fitsAll := true
		for _, options := range f.options[:f.n] {
			covered |= options
			fitsAll = fitsAll && options&digits != 0
		}
		if fitsAll && digits&^covered == 0 {
			list = append(list, digits)
		}
	}
	return list
}

// complete reports whether the cells from the i-th on can make one of some combinations out of the used digits.
// outcomes remembers the answer for each set of used digits: 1 for yes, -1 for no, and 0 if it is not yet known.
func (f *cageFillings) complete(i int, used set, combinations []set, outcomes *[1 << maxSize]int8) bool {
	if i == f.n {
		f.needed &= used
		f.combinations[f.found] = used
		f.found++
		return true
	}
	var fitting set
	for _, digits := range combinations {
		if used&^digits == 0 {
			fitting |= digits
		}
	}
	completes := false
	for untried := f.options[i] & fitting &^ used; untried != 0; untried &= untried - 1 {
		digit := untried & -untried
		outcome := &outcomes[(used|digit)>>1]
		if *outcome == 0 {
			*outcome = -1
			if f.complete(i+1, used|digit, combinations, outcomes) {
				*outcome = 1
			}
		}
		if *outcome > 0 {
			f.allowed[i] |= digit
			completes = true
		}
	}
	return completes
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
	for _, combination := range f.combinations[:f.found] {
		s.combinations = append(s.combinations, combination&^placed)
	}
	return s
}
