package houses

import (
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
)

// techniques has nil for one that another of its level covers.
var techniques = map[puzzles.Technique]func(*Board){
	puzzles.LastFreeCell:   nil,
	puzzles.NakedSingle:    (*Board).nakedSingles,
	puzzles.HiddenSingle:   (*Board).hiddenSingles,
	puzzles.Pointing:       (*Board).intersections,
	puzzles.Claiming:       nil,
	puzzles.NakedPair:      func(b *Board) { b.subsets(2, 0) },
	puzzles.HiddenPair:     nil,
	puzzles.NakedTriple:    func(b *Board) { b.subsets(3, 2) },
	puzzles.HiddenTriple:   func(b *Board) { b.subsets(0, 3) },
	puzzles.XWing:          nil,
	puzzles.Swordfish:      (*Board).fish,
	puzzles.XYWing:         (*Board).xyWings,
	puzzles.LawOfLeftovers: (*Board).lawOfLeftovers,
	puzzles.CommonPeer:     (*Board).commonPeers,

	puzzles.CageCombination:   (*Board).cageCombinations,
	puzzles.CageDigit:         (*Board).cageDigits,
	puzzles.RuleOf45:          ruleOf45(1, 1, 1),
	puzzles.WideRuleOf45:      ruleOf45(1, 1, maxSize),
	puzzles.InniesOuties:      ruleOf45(2, 3, maxSize),
	puzzles.LargeInniesOuties: ruleOf45(4, 5, maxSize),
}

func (b *Board) nakedSingles() {
	found := b.open
	for _, cells := range &b.wrong {
		found = found.Without(cells)
	}
	b.fill(found)
}

func (b *Board) hiddenSingles() {
	var found set
	for cell := range b.open.All {
		for _, h := range b.housesOf[cell] {
			if !h.Meets(b.wrong[b.digits[cell]]) {
				found = found.Or(bitboard.Cell(cell))
			}
		}
	}
	b.fill(found)
}

// intersections need try only the houses that meet in a digit's true place, which is always among its places.
func (b *Board) intersections() {
	for cell := range b.open.All {
		wrong := b.wrong[b.digits[cell]]
		for _, base := range b.housesOf[cell] {
			places := wrong.And(base)
			for _, cover := range b.housesOf[cell] {
				if places.Without(cover).Empty() {
					wrong = wrong.Without(cover.Without(base))
				}
			}
		}
		b.wrong[b.digits[cell]] = wrong
	}
}

func (b *Board) commonPeers() {
	for cell := range b.open.All {
		digit := b.digits[cell]
		for _, h := range b.housesOf[cell] {
			seeAll := b.peers[cell]
			for place := range b.wrong[digit].And(h).All {
				seeAll = seeAll.And(b.peers[place])
			}
			b.strike(digit, seeAll)
		}
	}
}

func (b *Board) lawOfLeftovers() {
	var found set
	for _, sides := range b.leftovers {
		if !sides[0].Or(sides[1]).Meets(b.changed) {
			continue
		}
		for i, this := range sides {
			for digit := uint8(1); int(digit) <= b.size; digit++ {
				other, places := sides[1-i], b.wrong[digit].Or(b.own[digit])
				if !places.Meets(other) {
					b.strike(digit, this)
				} else if b.own[digit].Without(b.open).Meets(other) && places.And(this).Count() == 1 {
					found = found.Or(places.And(this))
				}
			}
		}
	}
	b.fill(found.And(b.open))
}

// graph has an edge from each node to those that it could be mistaken for. A set of nodes that no
// edge leaves is locked: nothing outside can take its place, so the edges into it are wrong.
type graph [maxSize + 1]uint16

// locked returns, for each node, the members of those locked sets of up to n nodes that it is not in.
func (g *graph) locked(n int) (barred graph) {
	for node, edges := range g {
		if edges == 0 || bits.OnesCount16(edges) >= n {
			continue
		}
		reached, seen := edges|1<<node, uint16(1)<<node
		for reached != seen && bits.OnesCount16(reached) <= n {
			next := bits.TrailingZeros16(reached &^ seen)
			reached, seen = reached|g[next], seen|1<<next
		}
		if reached != seen {
			continue
		}
		for other := range barred {
			if reached>>other&1 == 0 {
				barred[other] |= reached
			}
		}
	}
	return barred
}

func (g *graph) reversed() (r graph) {
	for node, edges := range g {
		for ; edges != 0; edges &= edges - 1 {
			r[bits.TrailingZeros16(edges)] |= 1 << node
		}
	}
	return r
}

// lockedEitherWay returns the edges that locked sets rule out, along the edges or against them.
func (g *graph) lockedEitherWay(along, against int) (wrong graph) {
	if along > 0 {
		wrong = g.locked(along)
	}
	if against > 0 {
		reversed := g.reversed()
		if barred := reversed.locked(against); barred != (graph{}) {
			for node, edges := range barred.reversed() {
				wrong[node] |= edges
			}
		}
	}
	for node := range wrong {
		wrong[node] &= g[node]
	}
	return wrong
}

// subsets names a house's cells by their true digits, so that their wrong candidates are the edges.
func (b *Board) subsets(naked, hidden int) {
	marks := b.wrongMarks()
	for i := range b.houses {
		h := &b.houses[i]
		if !h.members.Meets(b.changed) || h.members.And(b.open).Count() < 4 {
			continue
		}
		var g graph
		for digit := 1; digit <= b.size; digit++ {
			g[digit] = marks[h.owner[digit]]
		}
		for node, edges := range g.lockedEitherWay(naked, hidden) {
			for ; edges != 0; edges &= edges - 1 {
				b.strike(uint8(bits.TrailingZeros16(edges)), bitboard.Cell(int(h.owner[node])))
			}
		}
	}
}

// fish names the rows by the columns in which they have a digit, so that its wrong places are the edges.
func (b *Board) fish() {
	for digit := uint8(1); int(digit) <= b.size; digit++ {
		var g graph
		for cell := range b.wrong[digit].All {
			row, col := cell/b.size, cell%b.size
			trueCol := int(b.houses[row].owner[digit]) % b.size
			g[trueCol] |= 1 << col
		}
		for node, edges := range g.lockedEitherWay(3, 3) {
			for ; edges != 0; edges &= edges - 1 {
				// The node stands for the row that has the digit in that column.
				rowStart := int(b.houses[b.size+node].owner[digit]) - node
				b.strike(digit, bitboard.Cell(rowStart+bits.TrailingZeros16(edges)))
			}
		}
	}
}

func (b *Board) xyWings() {
	marks := b.wrongMarks()
	var pairs set
	for cell := range b.open.All {
		marks[cell] |= 1 << b.digits[cell]
		if bits.OnesCount16(marks[cell]) == 2 {
			pairs = pairs.Or(bitboard.Cell(cell))
		}
	}
	for pivot := range pairs.All {
		for first := range pairs.And(b.peers[pivot]).All {
			for second := range pairs.And(b.peers[pivot]).All {
				if marks[first]^marks[second] == marks[pivot] {
					z := uint8(bits.TrailingZeros16(marks[first] & marks[second]))
					b.strike(z, b.peers[first].And(b.peers[second]))
				}
			}
		}
	}
}
