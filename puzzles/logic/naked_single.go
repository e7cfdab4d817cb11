package logic

import "fmt"

// nakedSingles finds a cell with one candidate left.
func nakedSingles(b *board, yield visit) bool {
	for cell, marks := range b.marks[:b.cells] {
		if marks.count() != 1 {
			continue
		}
		s := b.single(cell, marks.first())
		s.AfterEliminations = b.unseen(cell) != marks
		if !yield(s) {
			return false
		}
	}
	return true
}

func nakedSingleReason(s Step) string {
	switch {
	case s.AfterEliminations:
		return fmt.Sprintf("after the earlier eliminations, %d is the only candidate left in %s",
			s.Digits[0], s.cell(0))
	case s.variant:
		return fmt.Sprintf("%s is %d, as every other digit stands in a cell that it may not repeat",
			s.cell(0), s.Digits[0])
	default:
		return fmt.Sprintf("%s is %d, as every other digit is in its row, column or box", s.cell(0), s.Digits[0])
	}
}
