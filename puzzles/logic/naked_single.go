package logic

import "github.com/gridpress/gridpress/puzzles"

// nakedSingles finds a cell with one candidate left.
func nakedSingles(b *board, yield visit) bool {
	for cell, marks := range b.marks[:b.cells] {
		if marks.count() != 1 {
			continue
		}
		s := b.single(puzzles.NakedSingle, cell, marks.first())
		s.AfterEliminations = b.unseen(cell) != marks
		if !yield(s) {
			return false
		}
	}
	return true
}
