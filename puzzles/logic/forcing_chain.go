package logic

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// forcingChains finds candidates whose consequences, which may branch and meet again, leave a cell
// or a digit with no option. Each candidate is followed breadth first, and those whose
// contradiction rests on the fewest moves come first.
func forcingChains(b *board, yield visit) bool {
	var found [][]Move
	n, where := &net{board: b}, b.cellsByDigit()
	for cell, marks := range b.marks[:b.cells] {
		for digit := range marks.all {
			n.left, n.where = b.marks, where
			if n.fails(Candidate{cell, digit}) {
				found = append(found, n.proof())
			}
		}
	}
	slices.SortStableFunc(found, func(x, y []Move) int { return len(x) - len(y) })
	for _, chain := range found {
		chain[0].Technique = puzzles.ForcingChain
		end, _ := followChain(*b, chain)
		if !yield(b.writeForcing(shorten(b, chain, end))) {
			return false
		}
	}
	return true
}

// net holds the consequences of one supposition. A move is known by its cell.
type net struct {
	*board
	left  [maxCells]set
	where [maxSize + 1]cellSet
	// moves are those forced so far, and restsOn has for each the moves that force it, with itself.
	moves   []Candidate
	forced  cellSet
	restsOn [maxCells]cellSet
	// eliminatedBy has the move that ruled out each candidate.
	eliminatedBy [maxCells][maxSize + 1]uint8
	// blame has the moves of the shortest contradiction, once there is one.
	blame cellSet
}

func (n *net) fails(supposition Candidate) bool {
	n.moves, n.forced, n.blame = n.moves[:0], cellSet{}, cellSet{}
	n.force(supposition, cellSet{})
	for i := 0; i < len(n.moves) && n.blame.none(); i++ {
		m := n.moves[i]
		for digit := range (n.left[m.Cell] &^ only(m.Digit)).all {
			n.strike(m.Cell, digit, m.Cell)
		}
		for cell := range n.where[m.Digit].and(n.sees[m.Cell]).all {
			n.strike(cell, m.Digit, m.Cell)
		}
	}
	return !n.blame.none()
}

func (n *net) force(c Candidate, causes cellSet) {
	n.moves = append(n.moves, c)
	n.forced = n.forced.with(c.Cell)
	n.restsOn[c.Cell] = causes.with(c.Cell)
}

// strike rules out a candidate, and sees what that leaves of its cell and of its digit's houses.
func (n *net) strike(cell, digit, by int) {
	n.left[cell] &^= only(digit)
	n.where[digit] = n.where[digit].without(cellSet{}.with(cell))
	n.eliminatedBy[cell][digit] = uint8(by)
	if left := n.left[cell]; left == 0 || left.single() && !n.forced.has(cell) {
		var causes cellSet
		for lost := range (n.marks[cell] &^ left).all {
			causes = causes.or(n.restsOn[n.eliminatedBy[cell][lost]])
		}
		if left == 0 {
			n.contradict(causes)
		} else {
			n.force(Candidate{cell, left.first()}, causes)
		}
	}
	for _, id := range n.within[cell] {
		h := &n.houses[id]
		left := n.where[digit].and(h.members)
		if left.count() > 1 || !left.and(n.forced).none() {
			continue
		}
		var causes cellSet
		for _, lost := range h.cells {
			if n.marks[lost].has(digit) && !left.has(lost) {
				causes = causes.or(n.restsOn[n.eliminatedBy[lost][digit]])
			}
		}
		if left.none() {
			n.contradict(causes)
		} else {
			n.force(Candidate{left.first(), digit}, causes)
		}
	}
}

func (n *net) contradict(causes cellSet) {
	if n.blame.none() || causes.count() < n.blame.count() {
		n.blame = causes
	}
}

func (n *net) proof() []Move {
	chain := make([]Move, 0, n.blame.count())
	for _, m := range n.moves {
		if n.blame.has(m.Cell) {
			chain = append(chain, Move{Candidate: m})
		}
	}
	return chain
}

// writeForcing gives the step of a chain that followChain has explained. A weak link leads from a move to each
// candidate that must go for a later move, or for the contradiction. Where one alone must go, a strong
// link leads on from it.
func (b *board) writeForcing(chain []Move, end Contradiction) *Step {
	s, first := b.step.begin(), chain[0]
	s.Technique = puzzles.ForcingChain
	s.Cells = append(s.Cells, first.Cell)
	s.Digits = append(s.Digits, first.Digit)
	s.Chain = append(s.Chain, chain...)
	s.Contradiction = end
	strike := func(rivals []Candidate, earlier []Move) {
		for _, rival := range rivals {
			by := slices.IndexFunc(earlier, func(m Move) bool { return b.excludes(m.Candidate, rival) })
			if by >= 0 && !slices.Contains(s.Links, Link{earlier[by].Candidate, rival, false}) {
				s.Links = append(s.Links, Link{earlier[by].Candidate, rival, false})
			}
		}
	}
	for i, m := range chain[1:] {
		rivals := slices.DeleteFunc(b.choices(m.Cell, m.Digit, m.House), func(c Candidate) bool {
			return c == m.Candidate
		})
		strike(rivals, chain[:i+1])
		if len(rivals) == 1 {
			s.Links = append(s.Links, Link{rivals[0], m.Candidate, true})
		}
	}
	strike(b.choices(end.Cell, end.Digit, end.House), chain)
	b.eliminate(first.Cell, only(first.Digit))
	return s
}

// choices returns a digit's candidates in a house or, with no house, those of a cell.
func (b *board) choices(cell, digit int, in House) (candidates []Candidate) {
	if in == (House{}) {
		for d := range b.marks[cell].all {
			candidates = append(candidates, Candidate{cell, d})
		}
		return candidates
	}
	h := &b.houses[slices.IndexFunc(b.houses, func(h house) bool { return h.House == in })]
	for position := range b.places(h, digit).all {
		candidates = append(candidates, Candidate{h.cells[position], digit})
	}
	return candidates
}
