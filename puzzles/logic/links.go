package logic

import (
	"cmp"
	"slices"
)

// pair is the only two places of a digit in a house: a strong link.
type pair struct {
	house    *house
	from, to int
}

// appendPairs lists a digit's pairs in some houses, each in both directions.
func appendPairs(pairs []pair, houses []house, places cellSet) []pair {
	for i := range houses {
		if two := places.and(houses[i].members); two.count() == 2 {
			first := two.first()
			second := two.without(cellSet{}.with(first)).first()
			pairs = append(pairs, pair{&houses[i], first, second}, pair{&houses[i], second, first})
		}
	}
	return pairs
}

// excludes reports whether two candidates cannot both be right: a weak link.
func (g *geometry) excludes(x, y Candidate) bool {
	if x.Cell == y.Cell {
		return x.Digit != y.Digit
	}
	return x.Digit == y.Digit && g.sees[x.Cell].has(y.Cell)
}

// isStrong reports whether two candidates are the last of a cell, or of a digit in a house.
func (b *board) isStrong(x, y Candidate) bool {
	if x.Cell == y.Cell {
		return b.marks[x.Cell] == only(x.Digit)|only(y.Digit)
	}
	return slices.ContainsFunc(b.within[x.Cell], func(id uint8) bool {
		h := &b.houses[id]
		return h.members.has(y.Cell) && b.places(h, x.Digit).count() == 2
	})
}

// writeChain begins the step of candidates that strong and weak links join in turn, with a strong one
// at each end. One of the ends is right, so whatever either would rule out is eliminated.
func (b *board) writeChain(chain ...Candidate) *Step {
	s := b.step.begin()
	for i, c := range chain {
		if !slices.Contains(s.Cells, c.Cell) {
			s.Cells = append(s.Cells, c.Cell)
		}
		if !slices.Contains(s.Digits, c.Digit) {
			s.Digits = append(s.Digits, c.Digit)
		}
		if i > 0 {
			s.Links = append(s.Links, Link{chain[i-1], c, i%2 == 1})
		}
	}
	x, y := chain[0], chain[len(chain)-1]
	if x.Cell == y.Cell {
		b.eliminate(x.Cell, ^(only(x.Digit) | only(y.Digit)))
	}
	if x.Digit == y.Digit {
		b.eliminateFrom(b.sees[x.Cell].and(b.sees[y.Cell]), x.Digit)
	} else if b.sees[x.Cell].has(y.Cell) {
		b.eliminate(x.Cell, only(y.Digit))
		b.eliminate(y.Cell, only(x.Digit))
	}
	return s
}

// linkKinds says which links a chain may use, beside weak ones between cells that see each other.
type linkKinds struct {
	strongInHouse, strongInCell, weakInCell bool
	// sameEnds keeps to chains that begin and end on one digit.
	sameEnds bool
}

// linkGraph has a node for each candidate with a strong link, as no other can be part of a chain.
type linkGraph struct {
	*board
	where        [maxSize + 1]cellSet
	nodes        []Candidate
	strong, weak [][]int16

	// The last search reached these nodes as right ones, nearest first. A right node is reached from
	// a wrong one, and that from an earlier right one.
	reached              []reach
	fromWrong, fromRight []int16
}

type reach struct{ node, strongLinks int16 }

const unreached = -1

func newLinkGraph(b *board, kinds linkKinds) *linkGraph {
	g := &linkGraph{board: b, where: b.cellsByDigit(), nodes: make([]Candidate, 0, 128)}
	var partners [maxSize + 1][maxCells]cellSet
	if kinds.strongInHouse {
		for digit := range b.digits.all {
			for _, p := range appendPairs(make([]pair, 0, 2*maxHouses), b.houses, g.where[digit]) {
				partners[digit][p.from] = partners[digit][p.from].with(p.to)
			}
		}
	}
	var (
		ids    [maxCells][maxSize + 1]int16
		digits [maxCells]set
		cells  [maxSize + 1]cellSet
	)
	twoValued := func(cell int) bool { return kinds.strongInCell && b.marks[cell].count() == 2 }
	for cell, marks := range b.marks[:b.cells] {
		for digit := range marks.all {
			if twoValued(cell) || !partners[digit][cell].none() {
				ids[cell][digit] = int16(len(g.nodes))
				g.nodes = append(g.nodes, Candidate{cell, digit})
				digits[cell] |= only(digit)
				cells[digit] = cells[digit].with(cell)
			}
		}
	}
	memory := make([]int16, 0, 8*len(g.nodes))
	neighbours := func(c Candidate, inCell bool, elsewhere cellSet) []int16 {
		from := len(memory)
		if inCell {
			for digit := range (digits[c.Cell] &^ only(c.Digit)).all {
				memory = append(memory, ids[c.Cell][digit])
			}
		}
		for cell := range elsewhere.all {
			memory = append(memory, ids[cell][c.Digit])
		}
		return memory[from:]
	}
	g.strong = make([][]int16, len(g.nodes))
	g.weak = make([][]int16, len(g.nodes))
	for i, c := range g.nodes {
		g.strong[i] = neighbours(c, twoValued(c.Cell), partners[c.Digit][c.Cell])
		g.weak[i] = neighbours(c, kinds.weakInCell, cells[c.Digit].and(b.sees[c.Cell]))
	}
	g.fromWrong = make([]int16, len(g.nodes))
	g.fromRight = make([]int16, len(g.nodes))
	return g
}

// search supposes that a node is wrong, and follows the links breadth first.
func (g *linkGraph) search(start int16) {
	for i := range g.nodes {
		g.fromWrong[i], g.fromRight[i] = unreached, unreached
	}
	g.reached = g.reached[:0]
	ruleOut := func(wrong int16, by reach) {
		g.fromRight[wrong] = by.node
		for _, right := range g.strong[wrong] {
			if g.fromWrong[right] == unreached {
				g.fromWrong[right] = wrong
				g.reached = append(g.reached, reach{right, by.strongLinks + 1})
			}
		}
	}
	ruleOut(start, reach{node: start})
	for i := 0; i < len(g.reached); i++ {
		for _, wrong := range g.weak[g.reached[i].node] {
			if g.fromRight[wrong] == unreached {
				ruleOut(wrong, g.reached[i])
			}
		}
	}
}

// chainTo returns the last search's way from its start to a right node.
func (g *linkGraph) chainTo(start, right int16) (chain []Candidate) {
	for {
		wrong := g.fromWrong[right]
		chain = append(chain, g.nodes[right], g.nodes[wrong])
		if wrong == start {
			slices.Reverse(chain)
			return chain
		}
		right = g.fromRight[wrong]
	}
}

// bothExclude reports whether writeChain would eliminate anything between two ends.
func (g *linkGraph) bothExclude(x, y Candidate) bool {
	switch {
	case x.Digit == y.Digit:
		return !g.where[x.Digit].and(g.sees[x.Cell]).and(g.sees[y.Cell]).none()
	case x.Cell == y.Cell:
		return g.marks[x.Cell].count() > 2
	default:
		return g.sees[x.Cell].has(y.Cell) && (g.marks[x.Cell].has(y.Digit) || g.marks[y.Cell].has(x.Digit))
	}
}

// chains offers the shortest chain between each two ends that eliminate something, shortest first.
func chains(b *board, kinds linkKinds, yield visit) bool {
	type ends struct {
		start int16
		reach
	}
	var found []ends
	g := newLinkGraph(b, kinds)
	for i, x := range g.nodes {
		start := int16(i)
		g.search(start)
		for _, end := range g.reached {
			y := g.nodes[end.node]
			endsFit := x.Digit == y.Digit || !kinds.sameEnds
			// A chain holds in both directions, so one is enough.
			if end.node >= start && endsFit && g.bothExclude(x, y) {
				found = append(found, ends{start, end})
			}
		}
	}
	slices.SortFunc(found, func(x, y ends) int {
		return int(cmp.Or(x.strongLinks-y.strongLinks, x.start-y.start, x.node-y.node))
	})
	for _, f := range found {
		g.search(f.start)
		if !yield(b.writeChain(g.chainTo(f.start, f.node)...)) {
			return false
		}
	}
	return true
}
