package generate

import (
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// filler completes a grid over any houses. Filling in reading order can wander for
// minutes in a jigsaw, so it takes the tightest cell first, and gives up early:
// many layouts have no solution at all, and another is cheap.
type filler struct {
	rng      *random
	cells    int
	all      uint16
	houses   [][]int
	housesOf [maxCells]uint64
	// unlike is a full grid that does not count as a solution.
	unlike  digits
	guesses int
}

// guessesPerFill is several times what a fill takes when it goes well.
const guessesPerFill = 200

// filling is a grid on the way. A filled cell has no marks.
type filling struct {
	digits digits
	marks  [maxCells]uint16
	// touched has the houses that lost a candidate since they were looked at.
	touched uint64
}

// newFiller takes those houses of a grid whose kinds are wanted.
func newFiller(g puzzles.Grid, rng *random, wanted func(logic.HouseKind) bool) *filler {
	f := &filler{rng: rng, cells: g.Shape().Cells(), all: allDigits(g.Shape()), houses: make([][]int, 0, 33)}
	for house, cells := range logic.Houses(g) {
		if !wanted(house.Kind) {
			continue
		}
		for _, cell := range cells {
			f.housesOf[cell] |= 1 << len(f.houses)
		}
		f.houses = append(f.houses, cells)
	}
	return f
}

func anyHouse(logic.HouseKind) bool { return true }

// fill returns a random solution of some clues, if it finds one.
func (f *filler) fill(clues puzzles.Grid) (digits, bool) {
	var start filling
	for cell := range f.cells {
		start.marks[cell] = f.all
	}
	for cell := range f.cells {
		if digit := uint8(clues.At(cell)); digit != 0 {
			if start.marks[cell]>>digit&1 == 0 {
				return digits{}, false
			}
			f.place(&start, cell, digit)
		}
	}
	f.guesses = guessesPerFill
	return f.search(&start)
}

func (f *filler) place(g *filling, cell int, digit uint8) {
	g.digits[cell], g.marks[cell] = digit, 0
	g.touched |= f.housesOf[cell]
	for houses := f.housesOf[cell]; houses != 0; houses &= houses - 1 {
		for _, peer := range f.houses[bits.TrailingZeros64(houses)] {
			hadDigit := uint64(g.marks[peer] >> digit & 1) // 1 or 0, which spares a branch
			g.touched |= f.housesOf[peer] * hadDigit
			g.marks[peer] &^= 1 << digit
		}
	}
}

// settle places singles, and returns false at a dead end.
func (f *filler) settle(g *filling) bool {
	for g.touched != 0 {
		house := f.houses[bits.TrailingZeros64(g.touched)]
		g.touched &= g.touched - 1
		var placed, once, twice uint16
		for _, cell := range house {
			placed |= 1 << g.digits[cell]
			twice |= once & g.marks[cell]
			once |= g.marks[cell]
		}
		if f.all&^(placed|once) != 0 {
			return false
		}
		for _, cell := range house {
			marks := g.marks[cell]
			if marks&^twice != 0 {
				marks &^= twice
			}
			if marks == 0 && g.digits[cell] == 0 {
				return false
			}
			if bits.OnesCount16(marks) == 1 {
				f.place(g, cell, uint8(bits.TrailingZeros16(marks)))
			}
		}
	}
	return true
}

func (f *filler) search(g *filling) (digits, bool) {
	if !f.settle(g) {
		return digits{}, false
	}
	tightest, fewest := -1, maxCells
	for cell, marks := range g.marks[:f.cells] {
		if n := bits.OnesCount16(marks); n > 0 && n < fewest {
			tightest, fewest = cell, n
		}
	}
	if tightest < 0 {
		return g.digits, g.digits != f.unlike
	}
	for untried := g.marks[tightest]; untried != 0 && f.guesses > 0; {
		digit, guess := f.rng.digit(untried), *g
		untried &^= 1 << digit
		f.guesses--
		f.place(&guess, tightest, digit)
		if solution, ok := f.search(&guess); ok {
			return solution, true
		}
	}
	return digits{}, false
}
