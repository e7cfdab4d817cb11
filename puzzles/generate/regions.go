package generate

import (
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

var jigsawMaker = variantMaker{
	draw:       func(s *search) bool { return s.fillUnder(randomRegions(s.layout, &s.rng)) },
	attempt:    (*search).dig,
	needsRule:  (*search).needsRegions,
	budget:     housesBudget,
	onlyHouses: true,
}

// needsRegions reports whether a draft is no puzzle as a Latin square, nor with boxes in place of its regions.
// With boxes, the clues nearly always clash.
func (s *search) needsRegions(d draft) bool {
	s.verdicts++
	plain := s.withoutRules(d)
	rowsAndColumns := func(kind logic.HouseKind) bool { return kind != logic.Box }
	return s.hasAnotherSolution(plain, rowsAndColumns) && logic.Reduce(plain, nil).Broken
}

// regions is a jigsaw's layout.
type regions struct {
	of    [maxCells]uint8
	cells [9]bitboard.Set
}

// randomRegions starts from the boxes, and trades cells between neighbours until none
// is plain. Each trade is repeated half a turn away, which keeps the layout symmetric.
func randomRegions(l *layout, rng *random) puzzles.Rules {
	var r regions
	cells := l.shape.Cells()
	for cell := range cells {
		_, _, box := l.shape.Locate(cell)
		r.of[cell] = uint8(box)
		r.cells[box] = r.cells[box].Or(bitboard.Cell(cell))
	}
	for trades := 0; trades < cells/4 || r.hasPlain(l); {
		if r.trade(l, rng) {
			trades++
		}
	}
	text := make([]byte, cells)
	for cell := range text {
		text[cell] = '1' + r.of[cell]
	}
	return puzzles.Rules{Regions: string(text)}
}

// trade gives a random cell to a neighbouring region, and takes one back, unless that tears a region.
func (r *regions) trade(l *layout, rng *random) bool {
	given := rng.below(l.shape.Cells())
	from := r.of[given]
	across := l.sides[given].Without(r.cells[from])
	if across.Empty() {
		return false
	}
	to, next := r.of[rng.cell(across)], *r
	next.move(l, given, to)
	border := l.around(next.cells[from]).And(next.cells[to]).Without(bitboard.Cell(given))
	if border.Empty() {
		return false
	}
	next.move(l, rng.cell(border), from)
	for region, cells := range next.cells {
		if cells != r.cells[region] && (cells.Count() != l.shape.Size() || !l.connected(cells)) {
			return false
		}
	}
	// The middle cell of a 9×9 is its own twin, so it stays in the region that is.
	if middle := l.shape.Cells() / 2; l.shape.Size()%2 == 1 && next.of[middle] != r.of[middle] {
		return false
	}
	*r = next
	return true
}

func (r *regions) move(l *layout, cell int, to uint8) {
	for range 2 {
		at := bitboard.Cell(cell)
		r.cells[r.of[cell]] = r.cells[r.of[cell]].Without(at)
		r.of[cell], r.cells[to] = to, r.cells[to].Or(at)
		cell = puzzles.Rotate180.Image(l.shape, cell)
		to = uint8(l.shape.Size()) - 1 - to
	}
}

// hasPlain reports whether a region is a rectangle, which is a box or a straight line.
func (r *regions) hasPlain(l *layout) bool {
	size := l.shape.Size()
	for _, cells := range r.cells[:size] {
		top, bottom, left, right := size, 0, size, 0
		for cell := range cells.All {
			top = min(top, cell/size)
			bottom = max(bottom, cell/size)
			left = min(left, cell%size)
			right = max(right, cell%size)
		}
		if (bottom-top+1)*(right-left+1) == size {
			return true
		}
	}
	return false
}

// around returns the cells that share a side with any of some cells.
func (l *layout) around(cells bitboard.Set) (sides bitboard.Set) {
	for cell := range cells.All {
		sides = sides.Or(l.sides[cell])
	}
	return sides
}

func (l *layout) connected(cells bitboard.Set) bool {
	first, _ := cells.Take()
	for edge := bitboard.Cell(first); !edge.Empty(); edge = l.around(edge).And(cells) {
		cells = cells.Without(edge)
	}
	return cells.Empty()
}
