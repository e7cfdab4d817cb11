// Package houses grades minis, killers and the variants whose rules are all houses, for a generator
// that knows the solution. Tests hold it equal to package logic, which is the definition.
//
// It keeps only the wrong candidates, a set of cells for each digit. A cell is a naked
// single once it is in none of these sets, and a hidden one once its digit's set misses
// one of its houses. No technique's outcome depends on the order of its instances,
// so each applies all that it finds.
package houses

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

const maxSize = 9

type set = bitboard.Set

// Board is a full grid under its rules, and a position on the way to it.
type Board struct {
	size      int
	digits    *[maxSize * maxSize]uint8
	everyCell set
	own       [maxSize + 1]set // the cells of each digit
	houses    []house          // the rows first, then the columns
	housesOf  [maxSize * maxSize][]set
	peers     [maxSize * maxSize]set
	leftovers [][2]set
	memory    [maxSize * maxSize][5]set

	cages    []cage
	fillings map[addends]filling
	// groups are the innies and outies of the first areasSeen sum areas.
	groups    []sumArea
	areasSeen int

	position
	// changed has the cells that differ from when the technique in hand last looked.
	changed set
}

type position struct {
	open  set
	wrong [maxSize + 1]set
}

// since returns the cells that have been filled or have lost a candidate.
func (p *position) since(before *position) set {
	cells := before.open.Without(p.open)
	for digit := range p.wrong {
		cells = cells.Or(before.wrong[digit].Without(p.wrong[digit]))
	}
	return cells
}

type house struct {
	members set
	owner   [maxSize + 1]uint8 // the cell of each digit
}

// Use sets the full grid, and an empty one with its rules.
func (b *Board) Use(digits *[maxSize * maxSize]uint8, blank puzzles.Grid) {
	b.size = blank.Shape().Size()
	b.digits = digits
	b.houses = b.houses[:0]
	b.leftovers = b.leftovers[:0]
	clear(b.fillings)
	b.everyCell, b.own = set{}, [maxSize + 1]set{}
	for cell, digit := range digits[:blank.Shape().Cells()] {
		b.everyCell = b.everyCell.Or(bitboard.Cell(cell))
		b.own[digit] = b.own[digit].Or(bitboard.Cell(cell))
		b.housesOf[cell], b.peers[cell] = b.memory[cell][:0], set{}
	}
	for _, cells := range logic.Houses(blank) {
		h := house{members: setOf(cells)}
		for _, cell := range cells {
			h.owner[digits[cell]] = uint8(cell)
			b.housesOf[cell] = append(b.housesOf[cell], h.members)
			b.peers[cell] = b.peers[cell].Or(h.members).Without(bitboard.Cell(cell))
		}
		b.houses = append(b.houses, h)
	}
	for inner, outer := range logic.Leftovers(blank) {
		b.leftovers = append(b.leftovers, [2]set{setOf(inner), setOf(outer)})
	}
}

func setOf(cells []int) (s set) {
	for _, cell := range cells {
		s = s.Or(bitboard.Cell(cell))
	}
	return s
}

// Solve applies a ladder to some clues until the wanted cells are filled or nothing
// applies. It returns the highest band that helped, or from, and the cells left open.
func (b *Board) Solve(ladder Ladder, clues, wanted bitboard.Set, from int) (band int, open bitboard.Set) {
	b.open, band = b.everyCell, from
	for digit := 1; digit <= b.size; digit++ {
		b.wrong[digit] = b.everyCell.Without(b.own[digit])
	}
	b.fill(clues)
	for i := range ladder {
		ladder[i].unseen = b.everyCell
	}
	for i := 0; i < len(ladder) && b.open.Meets(wanted); {
		before := b.position
		b.changed, ladder[i].unseen = ladder[i].unseen, set{}
		ladder[i].apply(b)
		if b.position == before {
			i++
			continue
		}
		changed := b.since(&before)
		for j := range ladder {
			ladder[j].unseen = ladder[j].unseen.Or(changed)
		}
		band, i = max(band, ladder[i].band), 0
	}
	return band, b.open
}

func (b *Board) fill(cells set) {
	b.open = b.open.Without(cells)
	for cell := range cells.All {
		b.strike(b.digits[cell], b.peers[cell])
	}
	for digit := range b.wrong {
		b.wrong[digit] = b.wrong[digit].And(b.open)
	}
}

func (b *Board) strike(digit uint8, cells set) { b.wrong[digit] = b.wrong[digit].Without(cells) }

// wrongMarks returns each cell's wrong candidates, bit d for the digit d.
func (b *Board) wrongMarks() (marks [maxSize * maxSize]uint16) {
	for digit, cells := range b.wrong {
		for cell := range cells.All {
			marks[cell] |= 1 << digit
		}
	}
	return marks
}

// Ladder is the techniques of a level, cheapest first.
type Ladder []rung

type rung struct {
	apply  func(*Board)
	band   int
	unseen set
}

// NewLadder returns those of a recipe's level. If this package lacks one, it stops before it, and is not whole.
func NewLadder(r puzzles.Recipe) (ladder Ladder, whole bool) {
	for _, name := range r.Ladder.TechniquesFor(r.Variant, r.Level) {
		apply, known := techniques[name]
		if !known {
			return ladder, false
		}
		if apply != nil {
			ladder = append(ladder, rung{apply: apply, band: slices.Index(r.Ladder.Levels(), r.Ladder.LevelOf(name))})
		}
	}
	return ladder, true
}
