package count

import "slices"

// longestTotal is the most cells in a sum that may repeat digits. A longer one seldom narrows anything.
const longestTotal = 6

// addRemainders adds the sums that follow from laying cages over whole houses.
// They change no count, but without them a killer takes thousands of times as long.
func (n *network) addRemainders() {
	given := slices.Clone(n.constraints)
	size, boxes := n.size, given[2*n.size:3*n.size]
	for _, lines := range [][]constraint{given[:size], given[size : 2*size]} {
		for from := range lines {
			for to := from + 1; to <= size; to++ {
				n.addRemainder(given, lines[from:to]...)
			}
		}
	}
	for a := range boxes {
		n.addRemainder(given, boxes[a])
		for b := range a {
			n.addRemainder(given, boxes[a], boxes[b])
			for c := range b {
				n.addRemainder(given, boxes[a], boxes[b], boxes[c])
			}
		}
	}
}

// addRemainder takes houses that share no cell. It adds the sum of what the cages
// within leave of them and, if cages cover them, of what those have beyond them.
func (n *network) addRemainder(given []constraint, houses ...constraint) {
	var area, covered cells
	sum := 0
	for _, h := range houses {
		area, sum = area.or(h.set), sum+h.sum
	}
	left, leftSum, beyondSum := area, sum, -sum
	for i := range given {
		c := &given[i]
		if c.kind != cage || c.set.and(area).none() || !c.set.and(covered).none() {
			continue
		}
		covered, beyondSum = covered.or(c.set), beyondSum+c.sum
		if c.set.without(area).none() {
			left, leftSum = left.without(c.set), leftSum-c.sum
		}
	}
	n.addSum(left, leftSum)
	if area.without(covered).none() {
		n.addSum(covered.without(area), beyondSum)
	}
}

func (n *network) addSum(set cells, sum int) {
	if set.none() || set.size() >= n.size || len(n.constraints) == maxConstraints ||
		slices.ContainsFunc(n.constraints, func(c constraint) bool { return c.set == set && c.sum == sum }) {
		return
	}
	kind, members := cage, []uint8(nil)
	for rest := set; !rest.none(); {
		var cell int
		cell, rest = rest.take()
		members = append(members, uint8(cell))
		if !rest.without(n.apart[cell]).none() {
			kind = total
		}
	}
	if kind == cage || len(members) <= longestTotal {
		n.add(kind, max(sum, 0), members)
	}
}
