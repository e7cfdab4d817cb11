package logic

import "github.com/gridpress/gridpress/puzzles"

// board is a position with its pencil marks. Copying it gives one to try things on.
type board struct {
	*geometry
	marks   [maxCells]set   // the candidates; none for a filled cell
	placed  [maxCells]uint8 // the digits; 0 for an empty cell
	open    cellSet         // the empty cells, kept only under a variant's rules
	missing [maxHouses]set  // the digits that each house lacks
	empty   int
	clash   bool
	// step is where a technique writes its finding, so that searching allocates nothing.
	step *Step
	// focus narrows a search to one step's source; 0 is none.
	focus int
	memo  *memo
}

// memo keeps the outcome of the last look at each sum, with the candidates that it
// saw. A step changes few cells, so most looks need not be made again.
type memo struct {
	cages      []cageFillings
	idleGroups []groupState
	idleArrows [][maxSize + 1]set
}

func newBoard(g puzzles.Grid) *board {
	// One allocation holds the board, its step, and the lists of a typical step.
	memory := &struct {
		board
		step       Step
		cells      [maxSize]int
		digits     [3]int
		houses     [2]House
		placements [1]Candidate
	}{}
	b := &memory.board
	b.geometry, b.step = geometryOf(g), &memory.step
	memory.step = Step{
		shape: b.shape, variant: b.rules != "",
		Cells: memory.cells[:], Digits: memory.digits[:], Houses: memory.houses[:], Placements: memory.placements[:],
	}
	for h := range b.houses {
		b.missing[h] = b.digits
	}
	b.empty = b.cells
	if b.rules != "" {
		b.open = areaOf(b.rows).members
		b.memo = &memo{
			cages:      make([]cageFillings, len(b.cages)),
			idleArrows: make([][maxSize + 1]set, len(b.arrows)),
		}
	}
	for cell := range b.cells {
		if digit := g.At(cell); digit != 0 {
			b.clash = b.clash || !b.unseen(cell).has(digit)
			b.fill(cell, digit)
		}
	}
	for cell := range b.cells {
		if b.placed[cell] == 0 {
			b.marks[cell] = b.unseen(cell)
		}
	}
	return b
}

// unseen returns the digits that stand in none of a cell's peers.
func (b *board) unseen(cell int) set {
	h := &b.housesOf[cell]
	digits := b.missing[h[0]] & b.missing[h[1]] & b.missing[h[2]]
	for _, peer := range b.farPeers[cell] {
		digits &^= only(int(b.placed[peer]))
	}
	return digits
}

// options returns a cell's candidates, or its digit if it is filled.
func (b *board) options(cell int) set { return b.marks[cell] | only(int(b.placed[cell]))&^1 }

// candidatesIn returns the digits that any of the cells has as a candidate.
func (b *board) candidatesIn(cells cellSet) (digits set) {
	for cell := range cells.all {
		digits |= b.marks[cell]
	}
	return digits
}

func (b *board) fill(cell, digit int) {
	b.placed[cell], b.marks[cell] = uint8(digit), 0
	b.empty--
	for _, h := range &b.housesOf[cell] {
		b.missing[h] &^= only(digit)
	}
	if b.memo != nil {
		b.open = b.open.without(cellSet{}.with(cell))
		for _, h := range b.within[cell][3:] {
			b.missing[h] &^= only(digit)
		}
	}
}

func (b *board) place(c Candidate) {
	b.fill(c.Cell, c.Digit)
	others := ^only(c.Digit)
	for _, peer := range b.peers[c.Cell] {
		b.marks[peer] &= others
	}
}

func (b *board) apply(s *Step) {
	for _, c := range s.Placements {
		b.place(c)
	}
	for _, c := range s.Eliminations {
		b.marks[c.Cell] &^= only(c.Digit)
	}
}

// solved checks the sums and the order too: on a puzzle with no solution, singles can fill the grid against them.
func (b *board) solved() bool {
	total := func(cells []int) (sum int) {
		for _, cell := range cells {
			sum += int(b.placed[cell])
		}
		return sum
	}
	solved := b.empty == 0 && !b.clash
	for _, c := range b.cages {
		solved = solved && total(c.cells) == c.sum
	}
	for _, arrow := range b.arrows {
		solved = solved && total(arrow[1:]) == total(arrow[:1])
	}
	for _, thermo := range b.thermos {
		for i, cell := range thermo[1:] {
			solved = solved && b.placed[thermo[i]] < b.placed[cell]
		}
	}
	return solved
}

// places returns the positions within a house where a digit can go.
func (b *board) places(h *house, digit int) set {
	var places set
	for position, cell := range h.cells {
		// This is hot, so it has no branch. The masks spare the compiler its checks on a shift.
		hasDigit := (b.marks[cell] >> (digit & 15)) & 1
		places |= hasDigit << (position & 15)
	}
	return places
}

// cellsByDigit returns the cells in which each digit is a candidate.
func (b *board) cellsByDigit() (where [maxSize + 1]cellSet) {
	for cell, marks := range b.marks[:b.cells] {
		for digit := range marks.all {
			where[digit] = where[digit].with(cell)
		}
	}
	return where
}

// seeingAll returns those of some cells that see every one of the others.
func (g *geometry) seeingAll(some, others cellSet) cellSet {
	for cell := range others.all {
		some = some.and(g.sees[cell])
		if some.none() {
			break
		}
	}
	return some
}

// eliminateFrom is eliminate for one digit in several cells.
func (b *board) eliminateFrom(cells cellSet, digit int) {
	for cell := range cells.all {
		b.eliminate(cell, only(digit))
	}
}

// eliminate adds to the step those of the digits that are candidates of a cell.
func (b *board) eliminate(cell int, digits set) {
	for digit := range (b.marks[cell] & digits).all {
		b.step.Eliminations = append(b.step.Eliminations, Candidate{cell, digit})
	}
}

// contradiction finds a cell with no candidate, or a digit with no place in a house.
func (b *board) contradiction() (Contradiction, bool) {
	for cell := range b.cells {
		if b.placed[cell] == 0 && b.marks[cell] == 0 {
			return Contradiction{Cell: cell}, true
		}
	}
	for i := range b.houses {
		unplaceable := b.missing[i]
		for _, cell := range b.houses[i].cells {
			unplaceable &^= b.marks[cell]
		}
		if unplaceable != 0 {
			return Contradiction{Digit: unplaceable.first(), House: b.houses[i].House}, true
		}
	}
	return Contradiction{}, false
}
