package generate

import (
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

const maxCells = 81

// digits is a grid's cells in reading order, 0 for an empty one.
type digits [maxCells]uint8

// grid writes those of the digits that stand in the cells into an empty grid.
func (d *digits) grid(g puzzles.Grid, cells bitboard.Set) puzzles.Grid {
	for cell := range cells.All {
		g.Set(cell, int(d[cell]))
	}
	return g
}

// layout is what the searches need to know of a shape.
type layout struct {
	shape     puzzles.Shape
	everyCell bitboard.Set
	housesOf  [maxCells][3]uint8
	sides     [maxCells]bitboard.Set // the cells that share a side with each
	peers     [maxCells]bitboard.Set // and those that share a house
	groups    map[puzzles.Symmetry][]group
}

// largestGroup is the most cells in a group, as under a quarter turn.
const largestGroup = 4

// group is the cells that come and go together under a symmetry.
type group struct {
	cells bitboard.Set
	size  int
}

var layouts = map[puzzles.Shape]*layout{
	puzzles.Shape4: newLayout(puzzles.Shape4),
	puzzles.Shape6: newLayout(puzzles.Shape6),
	puzzles.Shape9: newLayout(puzzles.Shape9),
}

func newLayout(shape puzzles.Shape) *layout {
	l := &layout{shape: shape, groups: map[puzzles.Symmetry][]group{}}
	for cell := range shape.Cells() {
		row, col, box := shape.Locate(cell)
		l.housesOf[cell] = [3]uint8{uint8(row), uint8(9 + col), uint8(18 + box)}
		l.everyCell = l.everyCell.Or(bitboard.Cell(cell))
		for _, peer := range logic.Peers(puzzles.NewGrid(shape), cell) {
			l.peers[cell] = l.peers[cell].Or(bitboard.Cell(peer))
		}
		// A Cell counts from 1 and row and col from 0, so these are the cells above and to the left.
		for _, next := range []puzzles.Cell{{Row: row, Col: col + 1}, {Row: row + 1, Col: col}} {
			if other := shape.Index(next); next.Row > 0 && next.Col > 0 {
				l.sides[cell] = l.sides[cell].Or(bitboard.Cell(other))
				l.sides[other] = l.sides[other].Or(bitboard.Cell(cell))
			}
		}
	}
	symmetries := []puzzles.Symmetry{
		puzzles.Rotate180, puzzles.Rotate90, puzzles.Mirror, puzzles.BothMirrors, puzzles.Diagonal, puzzles.NoSymmetry,
	}
	for _, symmetry := range symmetries {
		for rest := l.everyCell; !rest.Empty(); {
			var cells bitboard.Set
			for cell, _ := rest.Take(); !cells.Meets(bitboard.Cell(cell)); cell = symmetry.Image(shape, cell) {
				cells = cells.Or(bitboard.Cell(cell))
			}
			l.groups[symmetry] = append(l.groups[symmetry], group{cells, cells.Count()})
			rest = rest.Without(cells)
		}
	}
	return l
}

// backtracker fills a grid by plain search.
type backtracker struct {
	*layout
	digits digits
	used   [32]uint16 // by house, bit d for the digit d
	all    uint16
}

// allDigits has bit d for each digit d of a shape.
func allDigits(shape puzzles.Shape) uint16 { return 1<<(shape.Size()+1) - 2 }

func newBacktracker(l *layout) backtracker {
	return backtracker{layout: l, all: allDigits(l.shape)}
}

func (b *backtracker) free(cell int) uint16 {
	h := &b.housesOf[cell]
	return b.all &^ (b.used[h[0]&31] | b.used[h[1]&31] | b.used[h[2]&31])
}

// toggle writes a digit into an empty cell, or takes it out again.
func (b *backtracker) toggle(cell int, digit uint8) {
	h, bit := &b.housesOf[cell], uint16(1)<<(digit&15)
	b.digits[cell] ^= digit
	b.used[h[0]&31] ^= bit
	b.used[h[1]&31] ^= bit
	b.used[h[2]&31] ^= bit
}

// randomSolution fills the cells in reading order with random free digits, and backs up at a dead end.
func randomSolution(l *layout, rng *random) digits {
	b, cells := newBacktracker(l), l.shape.Cells()
	var untried [maxCells + 1]uint16
	untried[0] = b.all
	for cell := 0; ; {
		for untried[cell] == 0 {
			cell--
			b.toggle(cell, b.digits[cell])
		}
		digit := rng.digit(untried[cell])
		untried[cell] &^= 1 << digit
		b.toggle(cell, digit)
		cell++
		if cell == cells {
			return b.digits
		}
		untried[cell] = b.free(cell)
	}
}

// completable reports whether the open cells can be filled. It leaves the grid as it was.
func (b *backtracker) completable(open bitboard.Set) bool {
	if open.Empty() {
		return true
	}
	best, fewest := 0, maxCells
	for cell := range open.All {
		if n := bits.OnesCount16(b.free(cell)); n < fewest {
			best, fewest = cell, n
			if n < 2 {
				break
			}
		}
	}
	return b.completableWith(open, best, b.free(best))
}

// completableWith reports whether the open cells can be filled with one of the options in a cell.
func (b *backtracker) completableWith(open bitboard.Set, cell int, options uint16) (found bool) {
	for ; options != 0 && !found; options &= options - 1 {
		digit := uint8(bits.TrailingZeros16(options))
		b.toggle(cell, digit)
		found = b.completable(open.Without(bitboard.Cell(cell)))
		b.toggle(cell, digit)
	}
	return found
}
