package format

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// So few cells could be an id or a piece of a larger puzzle, so a 4×4 is read only where it is plain.

// smallGrid reads 16 cells that are all blanks or digits up to 4, and else gives the zero Grid.
func smallGrid(cells []string) (grid puzzles.Grid) {
	if len(cells) != puzzles.Shape4.Cells() {
		return grid
	}
	grid = puzzles.NewGrid(puzzles.Shape4)
	for i, cell := range cells {
		if isClueCell(cell) && cell <= "4" {
			grid.Set(i, int(cell[0]-'0'))
		} else if !isBlankCell(cell) {
			return puzzles.Grid{}
		}
	}
	return grid
}

func (r run) isSmallGrid() bool {
	return !slices.Contains(r.cells, "") && smallGrid(r.cells).Clues() > 0
}

// smallRows reads a 4×4 from one row, or from four whose clues do not clash.
func smallRows(rows []run) (grid puzzles.Grid, used int) {
	if rows[0].isSmallGrid() {
		return smallGrid(rows[0].cells), 1
	}
	rows = leading(rows, func(r run) bool { return len(r.cells) == 4 })
	if len(rows) == 0 || len(rows)%4 != 0 {
		return grid, 0
	}
	grid = smallGrid(slices.Concat(rows[0].cells, rows[1].cells, rows[2].cells, rows[3].cells))
	if grid.Clues() == 0 || countClashes(grid) > 0 {
		return puzzles.Grid{}, 0
	}
	return grid, 4
}
