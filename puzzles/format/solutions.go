package format

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// isFull looks at two cells first, which settles it for most puzzles.
func isFull(grid puzzles.Grid) bool {
	return grid.At(0) != 0 && grid.At(1) != 0 && grid.Clues() == grid.Shape().Cells()
}

// changedClues counts the clues of grid that later lacks.
func changedClues(grid, later puzzles.Grid) (n int) {
	for cell := range grid.Shape().Cells() {
		if digit := grid.At(cell); digit != 0 && digit != later.At(cell) {
			n++
		}
	}
	return n
}

// continues reports whether later is grid with more digits filled in.
func continues(grid, later puzzles.Grid) bool {
	if grid.Shape() != later.Shape() || changedClues(grid, later) > 0 {
		return false
	}
	return grid.Clues() > 0 && later.Clues() > grid.Clues()
}

// solutionFor returns solution if it could be one for grid, and else the zero Grid.
func solutionFor(grid, solution puzzles.Grid) puzzles.Grid {
	if solution.Shape() != grid.Shape() || !isFull(solution) {
		return puzzles.Grid{}
	}
	return solution
}

// addGrid adds one of the grids that stand together in a line or an object. A full
// grid beside a puzzle is its solution, and a fuller one is a player's position.
func addGrid(entries []Entry, next Entry) []Entry {
	if len(entries) == 0 {
		return append(entries, next)
	}
	switch last := &entries[len(entries)-1]; {
	case !isFull(last.Grid) && solutionFor(last.Grid, next.Grid).Shape() != 0:
		last.Solution = next.Grid
	case continues(next.Grid, last.Grid):
		last.Grid, last.Solution = next.Grid, solutionFor(next.Grid, last.Grid)
	case !continues(last.Grid, next.Grid):
		return append(entries, next)
	}
	return entries
}

// parseRuns reads the whole puzzles of one line, and gives the fault of a damaged one.
func parseRuns(runs []run) (entries []Entry, fault error) {
	isPuzzlesFault := false // and not that of a long id or a solution
	for _, r := range runs {
		grid, err := parseCells(r.cells, r.about.Line)
		if err == nil && r.uneven {
			const reason = "the cells come in groups of unequal length: look for a dropped and an added one"
			err = badPuzzle(r.about.Line, reason)
		}
		if err == nil {
			entry := r.about
			entry.Grid = grid
			entries = addGrid(entries, entry)
		} else if !isPuzzlesFault {
			fault = err
			isPuzzlesFault = len(r.cells) > 70 && count(r.cells, isClueCell) < len(r.cells)-minPuzzleCells
		}
	}
	// Beside a damaged run, a full grid is only its solution, and 36 cells may be a piece of it.
	isLargePuzzle := func(e Entry) bool { return e.Grid.Shape() == puzzles.Shape9 && !isFull(e.Grid) }
	if fault != nil && !slices.ContainsFunc(entries, isLargePuzzle) {
		return nil, fault
	}
	if !isPuzzlesFault {
		return entries, nil
	}
	return entries, fault
}

// countClashes counts the times that a digit is repeated in a row, a column, or a box or region.
func countClashes(grid puzzles.Grid) (clashes int) {
	var seen [3][9][10]bool // by kind of house, house and digit
	shape, regions := grid.Shape(), grid.Rules().Regions
	for cell := range shape.Cells() {
		row, col, box := shape.Locate(cell)
		if regions != "" {
			box = int(regions[cell] - '1')
		}
		digit := grid.At(cell)
		for kind, house := range [...]int{row, col, box} {
			if digit != 0 && seen[kind][house][digit] {
				clashes++
			}
			seen[kind][house][digit] = true
		}
	}
	return clashes
}

// isSolutionOf reports whether a full grid agrees with so many clues that it is meant as the puzzle's solution.
func isSolutionOf(puzzle, full puzzles.Grid) bool {
	return continues(puzzle, full) && (puzzle.Clues() > 7 || puzzle.Shape() == puzzles.Shape4)
}

// recentPuzzles are those of a text so far, by which a full grid is known for a solution.
type recentPuzzles struct {
	grids         [64]puzzles.Grid // a ring; a damaged puzzle is the zero Grid
	count         int
	skippedDigits int // in the headings since the last puzzle
}

func (r *recentPuzzles) last() puzzles.Grid { return r.grids[r.count%len(r.grids)] }

// replaceLast records the last puzzle again, once its rules are known.
func (r *recentPuzzles) replaceLast(grid puzzles.Grid) { r.grids[r.count%len(r.grids)] = grid }

// add reports whether an entry is to be passed on, as a puzzle or as the fault of a solution.
func (r *recentPuzzles) add(next Entry) (isNew bool, fault error) {
	skippedDigits := r.skippedDigits
	r.skippedDigits = 0
	isNew = true
	if grid, last := next.Grid, r.last(); isFull(grid) {
		puzzle, isSolution := r.puzzleOf(grid)
		switch {
		case isSolution && fitsRules(grid, puzzle):
			return false, nil
		case isSolution:
			fault = badPuzzle(next.Line, "this solution is not its puzzle's, as it repeats a digit: "+
				"look for a mistyped digit, or a rule that is stated only in words")
		case r.count > 0 && last.Shape() == 0: // the solution of a damaged puzzle
			isNew = false
		case skippedDigits >= minPuzzleCells:
			fault = badPuzzle(next.Line,
				"a full grid, after digits that make no puzzle: give the clues as rows, with 0 or . for blanks")
		case last.Shape() == grid.Shape() && !isFull(last) && last.Clues() >= 8*max(1, changedClues(last, grid)):
			fault = badPuzzle(next.Line,
				"this solution differs from the clues of the puzzle before it: correct one of the two")
		}
	}
	r.count++
	r.replaceLast(next.Grid)
	return isNew, fault
}

// puzzleOf returns the puzzle that a full grid is meant to solve. After another full grid, there is none.
func (r *recentPuzzles) puzzleOf(full puzzles.Grid) (puzzles.Grid, bool) {
	last := r.last()
	if isFull(last) {
		return puzzles.Grid{}, false
	}
	for _, puzzle := range r.grids {
		if isSolutionOf(puzzle, full) && (puzzle.Shape() != puzzles.Shape4 || puzzle == last || puzzle.Clues() > 7) {
			return puzzle, true
		}
	}
	return puzzles.Grid{}, false
}

// fitsRules reports whether a full grid repeats no digit in the houses of a puzzle.
func fitsRules(full, puzzle puzzles.Grid) bool {
	ruled, err := full.WithRules(puzzle.Rules())
	return err == nil && countClashes(ruled) == 0
}
