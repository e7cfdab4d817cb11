package puzzles

import "slices"

// boxCols is the width of a box in the shapes that are searched here.
const boxCols = 3

// Canonical returns a text that two grids share exactly when one turns into the
// other by relabelling digits, permuting rows within bands, columns within stacks,
// bands or stacks, or transposing (9×9 only). It is the least such grid in
// reading order, with an empty cell before every digit.
//
// A variant is the same only under the eight turns and flips, with relabelling
// where it has no cage, thermo or arrow, and its text ends in its rules. There are
// so few 4×4s that each is only itself.
//
// A 9×9 has 3,359,232 arrangements, but few can be the least. Its first row must
// have its clues as far right as any row's can be, which leaves a row or two and
// some dozens of column orders. Under each, rows are chosen from the top, digits
// are labelled as they first appear, and a branch ends at the first cell that
// exceeds the best grid so far.
func (g Grid) Canonical() string {
	if g.rules != nil {
		return g.canonicalVariant()
	}
	if g.Shape() == Shape4 {
		return g.String()
	}
	s := canonicalSearch{size: int(g.size), bandRows: g.Shape().BoxRows()}
	views := s.views(g)
	sparsest := uint(1) << maxSize
	for v := range views {
		for row := range s.size {
			sparsest = min(sparsest, s.packedRight(&views[v][row]))
		}
	}
	s.firstRowClues = sparsest
	for v := range views {
		s.rows = &views[v]
		for s.firstRow = range s.size {
			if s.packedRight(&s.rows[s.firstRow]) == sparsest {
				s.chooseColumn(0, 0)
			}
		}
	}
	least := Grid{size: g.size}
	for row := range s.size {
		copy(least.cells[row*s.size:], s.best[row][:s.size])
	}
	return least.String()
}

type gridRows [maxSize][maxSize]uint8

// labelling maps a digit to its new name. Entry 0 stays 0, for an empty cell.
type labelling struct {
	of   [maxSize + 1]uint8
	used uint8
}

type canonicalSearch struct {
	size, bandRows int
	rows           *gridRows
	firstRow       int
	firstRowClues  uint // a bit for each clue of the least first row, leftmost highest
	columns        [maxSize]int
	best           gridRows
	bestRows       int // how many rows of best are known
}

// views returns the grid, and its transpose where the boxes are square.
func (s *canonicalSearch) views(g Grid) []gridRows {
	views := make([]gridRows, 2)
	for cell := range g.Shape().Cells() {
		row, col := cell/s.size, cell%s.size
		views[0][row][col], views[1][col][row] = g.cells[cell], g.cells[cell]
	}
	if s.bandRows != boxCols {
		return views[:1]
	}
	return views
}

// packedRight returns a row's clue bits after moving its clues as far right as they go.
func (s *canonicalSearch) packedRight(row *[maxSize]uint8) uint {
	var counts [maxSize / boxCols]int
	for col, digit := range row {
		counts[col/boxCols] += int(min(digit, 1))
	}
	slices.Sort(counts[:])
	var clues uint
	for _, n := range counts {
		clues = clues<<boxCols | (1<<n - 1)
	}
	return clues
}

// choices returns the range of lines that may come at a position: any at the
// start of a group, else those of the group that the previous line began.
func (s *canonicalSearch) choices(position, previous, perGroup int) (from, to int) {
	if position%perGroup == 0 {
		return 0, s.size
	}
	from = previous / perGroup * perGroup
	return from, from + perGroup
}

func (s *canonicalSearch) chooseColumn(position int, taken uint) {
	if position == s.size {
		s.tryRow(0, s.firstRow, 0, labelling{})
		return
	}
	wantClue := s.firstRowClues>>(s.size-1-position)&1 == 1
	from, to := s.choices(position, s.columns[max(position-1, 0)], boxCols)
	for col := from; col < to; col++ {
		if taken>>col&1 == 0 && (s.rows[s.firstRow][col] != 0) == wantClue {
			s.columns[position] = col
			s.chooseColumn(position+1, taken|1<<col)
		}
	}
}

// tryRow puts a row at a position and, unless that exceeds the best, goes on below it.
func (s *canonicalSearch) tryRow(position, row int, taken uint, labels labelling) {
	best := &s.best[position]
	better := position >= s.bestRows
	for i, col := range s.columns[:s.size] {
		digit := s.rows[row][col]
		if digit != 0 && labels.of[digit] == 0 {
			labels.used++
			labels.of[digit] = labels.used
		}
		label := labels.of[digit]
		if !better && label > best[i] {
			return
		}
		better = better || label < best[i]
		best[i] = label
	}
	if better {
		s.bestRows = position + 1
	}
	taken |= 1 << row
	from, to := s.choices(position+1, row, s.bandRows)
	for next := from; next < to; next++ {
		if taken>>next&1 == 0 {
			s.tryRow(position+1, next, taken, labels)
		}
	}
}
