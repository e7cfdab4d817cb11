// Package bitboard is the generator's fast solver for 9×9 puzzles. It gives
// verdicts and records no steps.
//
// Each technique only ever removes candidates, and what it could remove stays
// removable, by it or by a cheaper one, whatever is removed first. So a level's
// techniques end in the same position in any order. That frees this solver to
// apply every instance at once, on a bit per cell and digit, and still agree with
// package logic, which takes one step at a time and is the definition.
package bitboard

// Board is a position under solving.
type Board struct {
	// places holds where each digit, from 0, stands or may go. The tenth is
	// always empty, and fills the fifth vector register.
	places [10]Set
	// placed holds the cells that singles have filled, and wanted those after
	// which solving may stop.
	placed, wanted Set
	// solvable is set if the clues are known to have a solution.
	solvable bool
}

// Digits holds the cells in which each digit stands.
type Digits [9]Set

// Load sets the board to those cells of digits that are among the clues.
func (b *Board) Load(digits *Digits, clues Set) {
	open := everyCell.Without(clues)
	for d := range digits {
		b.places[d] = digits[d].Or(open)
	}
	b.placed, b.wanted, b.solvable = Set{}, everyCell, false
}

// StopAt promises that the clues have a solution, and lets solving end as soon as these cells are filled.
func (b *Board) StopAt(wanted Set) { b.wanted, b.solvable = wanted, true }

// Done reports whether the wanted cells, by default all, are filled.
func (b *Board) Done() bool { return b.wanted.Without(b.placed).Empty() }

// Open returns the cells that are not filled.
func (b *Board) Open() Set { return everyCell.Without(b.placed) }

// Candidates returns a cell's digits as bits, 1<<d for the digit d counted from 1.
func (b *Board) Candidates(cell int) uint16 { return Holders(&b.places, cell) << 1 }

// CandidateCount counts the candidates of all cells, one for a filled cell.
func (b *Board) CandidateCount() (n int) {
	for _, places := range b.places[:9] {
		n += places.Count()
	}
	return n
}

// SeesAllOthers reports whether the clues show every digit but its own to each of the cells.
func (d *Digits) SeesAllOthers(clues, cells Set) bool {
	for cell := range cells.All {
		seen, digits := clues.And(geometry.peers[cell]), uint64(0)
		for i := range d {
			digits += min(seen.lo&d[i].lo|seen.hi&d[i].hi, 1)
		}
		if digits < 8 {
			return false
		}
	}
	return true
}

// tally returns the cells with at least two, three and four candidates.
func (b *Board) tally() (two, three, four Set) {
	var one Set
	for _, places := range b.places[:9] {
		four = four.Or(three.And(places))
		three = three.Or(two.And(places))
		two = two.Or(one.And(places))
		one = one.Or(places)
	}
	return two, three, four
}

// remove takes a digit out of some cells, and reports whether it was in any.
func (b *Board) remove(d int, cells Set) bool {
	changed := b.places[d].Meets(cells)
	b.places[d] = b.places[d].Without(cells)
	return changed
}

// Broken reports whether solving has met a contradiction. The solver does not stop
// for one, since a puzzle dug from a full grid has none, but its traces remain.
func (b *Board) Broken() bool {
	var one, two Set
	for _, x := range b.places[:9] {
		two = two.Or(one.And(x))
		one = one.Or(x)
		fixed := x.And(b.placed)
		rows, cols, boxes := housesOf(x)
		fixedRows, fixedCols, fixedBoxes := housesOf(fixed)
		if rows.And(cols).And(boxes) != everyCell {
			return true // the digit has no place in some house
		}
		// Each placed digit brings three houses of nine cells, unless it shares one with another.
		if fixedRows.Count()+fixedCols.Count()+fixedBoxes.Count() != 27*fixed.Count() {
			return true
		}
	}
	return one != everyCell || two.Meets(b.placed)
}
