package logic

import "github.com/gridpress/gridpress/puzzles"

// EffortModel is the version of the model behind Effort. Store it with an estimate.
const EffortModel = 1

// Effort estimates the minutes that a typical player needs for a puzzle with one solution.
func Effort(givens, solution puzzles.Grid) float64 {
	b, seconds := newBoard(givens), 0.0
	for b.empty > 0 {
		open := b.instances(singles)
		seconds += float64(b.empty) / float64(len(open)+1)
		for cell := range b.cells {
			if len(open) == 0 && !b.filled[cell] || len(open) > 0 && open[0].Cells[0] == cell {
				b.place(Candidate{cell, solution.At(cell)})
				break
			}
		}
	}
	return seconds / 60
}
