package model

import (
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// The ways in which a cell's digit can be a single. The first three are also its houses.
const (
	inBox = iota
	inRow
	inColumn
	naked
	ways
)

// cellSet has a bit for each cell.
type cellSet [2]uint64

func (s *cellSet) add(cell int)    { s[cell>>6&1] |= 1 << (cell & 63) }
func (s *cellSet) remove(cell int) { s[cell>>6&1] &^= 1 << (cell & 63) }
func (s cellSet) count() int       { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

func (s cellSet) and(t cellSet) cellSet { return cellSet{s[0] & t[0], s[1] & t[1]} }
func (s cellSet) or(t cellSet) cellSet  { return cellSet{s[0] | t[0], s[1] | t[1]} }

// nth returns the set's n-th cell, from 0.
func (s cellSet) nth(n int) int {
	word, offset := s[0], 0
	if low := bits.OnesCount64(word); n >= low {
		word, offset, n = s[1], 64, n-low
	}
	for range n {
		word &= word - 1
	}
	return offset + bits.TrailingZeros64(word)
}

// facts are what stays the same through a puzzle's playthroughs.
type facts struct {
	solution [81]uint8
	housesOf [81][3]uint8
	peers    [81]cellSet
	owner    [27][10]uint8 // the cell in which a house has a digit
}

// position keeps count of open singles as candidates go. Since the solution is
// known, each single belongs to a cell, and opens when its last rival is gone: another
// candidate of that cell, or another place for its digit in one of its houses.
type position struct {
	*facts
	empty  int
	marks  [81]uint16  // the wrong candidates of each cell
	wrong  [10]cellSet // the same, by digit
	rivals [81][ways]uint8
	open   [ways]cellSet
	free   cellSet
}

// wayIn gives the way of a hidden single in a house. Those in diagonals and windows are met as obstacles.
var wayIn = map[logic.HouseKind]int{logic.Box: inBox, logic.Region: inBox, logic.Row: inRow, logic.Column: inColumn}

func (f *facts) learn(givens, solution puzzles.Grid) {
	for house, cells := range logic.Houses(givens) {
		way, known := wayIn[house.Kind]
		if !known {
			continue
		}
		id, members := 9*way+house.Index, cellSet{}
		for _, cell := range cells {
			f.solution[cell] = uint8(solution.At(cell))
			f.housesOf[cell][way] = uint8(id)
			f.owner[id][f.solution[cell]] = uint8(cell)
			members.add(cell)
		}
		for _, cell := range cells {
			f.peers[cell] = f.peers[cell].or(members)
		}
	}
	if givens.Variant() == puzzles.VariantStandard {
		return
	}
	for cell := range givens.Shape().Cells() {
		for _, peer := range logic.Peers(givens, cell) {
			f.peers[cell].add(peer)
		}
	}
}

func newPosition(givens, solution puzzles.Grid) position {
	shape, p := givens.Shape(), position{facts: new(facts)}
	p.learn(givens, solution)
	candidates := logic.Reduce(givens, nil)
	for cell := range shape.Cells() {
		p.marks[cell] = candidates.Candidates(cell) &^ (1 << p.solution[cell])
		for marks := p.marks[cell]; marks != 0; marks &= marks - 1 {
			digit := bits.TrailingZeros16(marks)
			p.wrong[digit].add(cell)
			p.rivals[cell][naked]++
			for way, house := range p.housesOf[cell] {
				p.rivals[p.owner[house][digit]][way]++
			}
		}
	}
	for cell := range shape.Cells() {
		if givens.At(cell) == 0 {
			p.free.add(cell)
			p.empty++
		}
		for way, rivals := range p.rivals[cell] {
			if rivals == 0 {
				p.open[way].add(cell)
			}
		}
	}
	return p
}

func (p *position) moment() Moment {
	count := func(way int) uint8 { return uint8(p.open[way].and(p.free).count()) }
	return Moment{uint8(p.empty), count(inBox), count(inRow) + count(inColumn), count(naked)}
}

func (p *position) easiestSingles() cellSet {
	if open := p.open[inBox].and(p.free); open != (cellSet{}) {
		return open
	}
	if open := p.open[inRow].or(p.open[inColumn]).and(p.free); open != (cellSet{}) {
		return open
	}
	return p.open[naked].and(p.free)
}

func (p *position) place(cell int) {
	p.free.remove(cell)
	p.empty--
	for p.marks[cell] != 0 {
		p.strike(cell, bits.TrailingZeros16(p.marks[cell]))
	}
	digit := int(p.solution[cell])
	for i, word := range p.peers[cell].and(p.wrong[digit]) {
		for ; word != 0; word &= word - 1 {
			p.strike(64*i+bits.TrailingZeros64(word), digit)
		}
	}
}

// eliminate strikes candidates, and reports whether any was still there.
func (p *position) eliminate(candidates []logic.Candidate) (struck bool) {
	for _, c := range candidates {
		if p.marks[c.Cell]>>c.Digit&1 == 1 {
			p.strike(c.Cell, c.Digit)
			struck = true
		}
	}
	return struck
}

func (p *position) strike(cell, digit int) {
	p.marks[cell] &^= 1 << digit
	p.wrong[digit].remove(cell)
	p.dropRival(cell, naked)
	for way, house := range &p.housesOf[cell] {
		p.dropRival(int(p.owner[house][digit]), way)
	}
}

func (p *position) dropRival(cell, way int) {
	p.rivals[cell][way]--
	last := (uint64(p.rivals[cell][way]) - 1) >> 63 // no branch: it could not be predicted
	p.open[way][cell>>6&1] |= last << (cell & 63)
}
