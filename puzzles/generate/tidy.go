package generate

import (
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
)

// clueRows has a bit for each clue of a 9×9, a row to a word, with an empty row above and below.
type clueRows [11]uint16

// Neatness scores how deliberate the places of a 9×9's clues look: lines, slopes and mirror images count for it, and
// lone clues and blots against. Tidy recipes depend on it, so it never changes.
func Neatness(g puzzles.Grid) int { return rowsOf(g, orders[0]).neatness() }

func rowsOf(g puzzles.Grid, columns [9]int) (rows clueRows) {
	for row := range 9 {
		for to, from := range columns {
			rows[1+row] |= uint16(min(g.At(9*row+from), 1)) << to
		}
	}
	return rows
}

func (rows clueRows) neatness() (score int) {
	count := bits.OnesCount16
	for i := 1; i <= 9; i++ {
		above, row, below := rows[i-1], rows[i], rows[i+1]
		beside := above | below
		lines := count(row&(row<<1)&(row>>1)) + count(row&above&below)
		slopes := count(row&(above<<1)&(below>>1)) + count(row&(above>>1)&(below<<1))
		pairs := count(row&(row<<1)) + count(row&below)
		lone := count(row &^ (beside | (beside|row)<<1 | (beside|row)>>1))
		blots := count(row & below & ((row & below) << 1))
		score += 2*lines + 3*slopes + pairs + count(row&rows[10-i]) - 3*lone - 7*blots
	}
	return score
}

// orders are the twelve ways to reorder nine lines that keep both the bands and a half turn, leaving
// out their mirror images.
var orders = func() (all [][9]int) {
	for _, o := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		for _, middle := range []int{3, 5} {
			all = append(all, [9]int{o[0], o[1], o[2], middle, 4, 8 - middle, 8 - o[2], 8 - o[1], 8 - o[0]})
		}
	}
	return all
}()

// tidy gives a puzzle the neatest of its orders of rows and columns. It is the same puzzle, so its level holds.
func tidy(p *Result, moves []Move) {
	bestRows := orders[0]
	bestColumns := orders[0]
	best := Neatness(p.Givens)
	for _, columns := range orders {
		unordered := rowsOf(p.Givens, columns)
		for _, order := range orders {
			var rows clueRows
			for i, from := range order {
				rows[1+i] = unordered[1+from]
			}
			if score := rows.neatness(); score > best {
				bestRows, bestColumns, best = order, columns, score
			}
		}
	}
	var movedTo [maxCells]int
	givens, solution := p.Givens, p.Solution
	for cell := range movedTo {
		from := 9*bestRows[cell/9] + bestColumns[cell%9]
		movedTo[from] = cell
		p.Givens.Set(cell, givens.At(from))
		p.Solution.Set(cell, solution.At(from))
	}
	for _, move := range moves {
		for i, cell := range move.Cells {
			move.Cells[i] = movedTo[cell]
		}
	}
}
