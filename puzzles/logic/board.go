package logic

import "github.com/gridpress/gridpress/puzzles"

// board is a position with its pencil marks. Copying it gives one to try things on.
type board struct {
	*geometry
	marks   [maxCells]set // the candidates; none for a filled cell
	filled  [maxCells]bool
	missing [maxHouses]set // the digits that each house lacks
	empty   int
	clash   bool
	// step is where a technique writes its finding, so that searching allocates nothing.
	step *Step
}

func newBoard(g puzzles.Grid) *board {
	memory := &struct {
		board
		step       Step
		cells      [maxSize]int
		digits     [3]int
		houses     [2]House
		placements [1]Candidate
	}{}
	b := &memory.board
	b.geometry, b.step = geometryOf(g.Shape()), &memory.step
	memory.step = Step{
		shape: b.shape, Cells: memory.cells[:], Digits: memory.digits[:], Houses: memory.houses[:], Placements: memory.placements[:],
	}
	for h := range b.houses {
		b.missing[h] = b.digits
	}
	b.empty = b.cells
	for cell := range b.cells {
		if digit := g.At(cell); digit != 0 {
			b.clash = b.clash || !b.unseen(cell).has(digit)
			b.fill(cell, digit)
		}
	}
	for cell := range b.cells {
		if !b.filled[cell] {
			b.marks[cell] = b.unseen(cell)
		}
	}
	return b
}

// unseen returns the digits that stand in none of a cell's houses.
func (b *board) unseen(cell int) set {
	h := &b.housesOf[cell]
	return b.missing[h[0]] & b.missing[h[1]] & b.missing[h[2]]
}

func (b *board) fill(cell, digit int) {
	b.filled[cell], b.marks[cell] = true, 0
	b.empty--
	for _, h := range &b.housesOf[cell] {
		b.missing[h] &^= only(digit)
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

func (b *board) solved() bool { return b.empty == 0 && !b.clash }

// places returns the positions within a house where a digit can go.
func (b *board) places(h *house, digit int) set {
	var places set
	for position, cell := range h.cells {
		places |= b.marks[cell] >> (digit & 15) & 1 << (position & 15)
	}
	return places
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
		if !b.filled[cell] && b.marks[cell] == 0 {
			return Contradiction{Cell: cell}, true
		}
	}
	for i := range b.houses {
		homeless := b.missing[i]
		for _, cell := range b.houses[i].cells {
			homeless &^= b.marks[cell]
		}
		if homeless != 0 {
			return Contradiction{Digit: homeless.first(), House: b.houses[i].House}, true
		}
	}
	return Contradiction{}, false
}
