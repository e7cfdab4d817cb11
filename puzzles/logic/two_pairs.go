package logic

import (
	"slices"
)

// skyscrapers finds two parallel lines with two places each for a digit, where one place of each
// lies on the same crossing line. Those cannot both have it, so one of the other two does.
func skyscrapers(b *board, yield visit) bool {
	return twoPairs(b, yield, func(p, q pair) bool {
		aligned := func(x, y int) bool { return x/b.size == y/b.size || x%b.size == y%b.size }
		return p.house.Kind == q.house.Kind && aligned(p.to, q.from) && !aligned(p.from, q.to) // or it is an X-Wing
	})
}

// kites finds a row and a column with two places each for a digit, where one place of each lies
// in the same box, or other block. Those cannot both have it, so one of the other two does.
func kites(b *board, yield visit) bool {
	return twoPairs(b, yield, func(p, q pair) bool {
		blocks := b.within[p.to][2:] // all but its row and its column
		hasOtherEnd := func(id uint8) bool { return b.houses[id].members.has(q.from) }
		return p.house.Kind != q.house.Kind && slices.ContainsFunc(blocks, hasOtherEnd)
	})
}

// twoPairs finds the shortest X-Chains: a pair in one line, whose end sees the start of a pair in a later one.
func twoPairs(b *board, yield visit, fit func(p, q pair) bool) bool {
	where := b.cellsByDigit()
	for digit := range b.digits.all {
		pairs := appendPairs(make([]pair, 0, 4*maxSize), b.lines, where[digit])
		for i, p := range pairs {
			for _, q := range pairs[i+1:] {
				if p.from == q.from || p.from == q.to || p.to == q.to || !b.sees[p.to].has(q.from) || !fit(p, q) {
					continue
				}
				s := b.writeChain(
					Candidate{p.from, digit}, Candidate{p.to, digit},
					Candidate{q.from, digit}, Candidate{q.to, digit},
				)
				s.Houses = append(s.Houses, p.house.House, q.house.House)
				if !b.offer(yield) {
					return false
				}
			}
		}
	}
	return true
}

func twoPairsReason(w wording) string {
	return w.Say("step.two-pairs", "digit", w.Digits[0],
		"house", w.house(0), "a", w.cell(0), "b", w.cell(1),
		"other", w.house(1), "c", w.cell(2), "d", w.cell(3))
}
