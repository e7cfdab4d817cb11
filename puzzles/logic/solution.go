package logic

import (
	"context"

	"github.com/gridpress/gridpress/puzzles"
)

// onlySolution solves a puzzle of any level: by the classic techniques, and by guessing where they run out. The
// verifier has a quicker counter, but it imports this package, and the two must share no code.
func onlySolution(ctx context.Context, givens puzzles.Grid) (puzzles.Grid, error) {
	start := newBoard(givens)
	techniques := lookUp(nil, puzzles.Classic.TechniquesFor(start.variant, puzzles.Beyond)...)
	solution, found := givens, 0
	var search func(b board)
	search = func(b board) {
		if b.clash || found > 1 || ctx.Err() != nil {
			return
		}
		b.advance(techniques)
		if b.solved() {
			found++
			for cell, digit := range b.placed[:b.cells] {
				solution.Set(cell, int(digit))
			}
		}
		if b.empty == 0 {
			return
		}
		cell := b.tightestCell()
		for digit := range b.marks[cell].all {
			guess := b
			guess.place(Candidate{cell, digit})
			search(guess)
		}
	}
	search(*start)
	if err := ctx.Err(); err != nil {
		return puzzles.Grid{}, err
	}
	if found != 1 {
		return puzzles.Grid{}, ErrImproper
	}
	return solution, nil
}

// tightestCell returns the empty cell with the fewest candidates. The board must have one.
func (b *board) tightestCell() int {
	tightest := -1
	for cell := range b.cells {
		if b.placed[cell] == 0 && (tightest < 0 || b.marks[cell].count() < b.marks[tightest].count()) {
			tightest = cell
		}
	}
	return tightest
}
