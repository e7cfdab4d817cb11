package public

import (
	"slices"
	"sync"

	"github.com/gridpress/gridpress/puzzles"
)

// cycles is a cheap stand-in for a full grid's canonical form, which only seldom takes two grids for one. Any two
// rows, columns or digits define a permutation. No disguise changes the lengths of its cycles, only which pair has
// them.
func cycles(g puzzles.Grid) string {
	const size = 9
	var rows, cols, digits [size][size]int // each maps a place along it to a digit, or for a digit a row to a column
	for cell := range size * size {
		row, col, digit := cell/size, cell%size, max(g.At(cell)-1, 0)
		rows[row][col], cols[col][row], digits[digit][row] = digit, digit, col
	}
	var lengths [2][size + 1]byte // how many cycles there are of each length: of lines, and of digits
	for a := range size {
		for b := range a {
			countCycles(&lengths[0], rows[a], rows[b])
			countCycles(&lengths[0], cols[a], cols[b])
			countCycles(&lengths[1], digits[a], digits[b])
		}
	}
	return string(lengths[0][:]) + string(lengths[1][:])
}

func countCycles(counts *[10]byte, from, to [9]int) {
	var next [9]int
	for i := range from {
		next[from[i]] = to[i]
	}
	var seen [9]bool
	for start := range next {
		length := 0
		for at := start; !seen[at]; at = next[at] {
			seen[at], length = true, length+1
		}
		counts[length]++
	}
}

// cellSet has a bit for each cell of a 6×6 or a 4×4.
type cellSet uint64

// nested reports whether one set holds the other.
func nested(a, b cellSet) bool { return a&b == a || a&b == b }

// smallForm is a solved 6×6 or 4×4 whose digits are labelled in the order in which they first come.
type smallForm [36]byte

// arrange returns a small puzzle's form and its clues, once cell i has moved to where order[j] == i.
func arrange(givens, solution puzzles.Grid, order []int) (form smallForm, clues cellSet) {
	var labels [7]byte
	var used byte
	for to, from := range order {
		digit := solution.At(from)
		if labels[digit] == 0 {
			used++
			labels[digit] = used
		}
		form[to] = labels[digit]
		if givens.At(from) != 0 {
			clues |= 1 << to
		}
	}
	return form, clues
}

// arrangements lists, for each small shape, every order of its cells that keeps rows, columns and boxes whole.
// The first leaves the grid as it is.
var arrangements = map[puzzles.Shape]func() [][]int{
	puzzles.Shape4: sync.OnceValue(func() [][]int { return arrangementsOf(puzzles.Shape4) }),
	puzzles.Shape6: sync.OnceValue(func() [][]int { return arrangementsOf(puzzles.Shape6) }),
}

// arrangementsOf transposes a 6×6 too. That stands its boxes on end, which a jigsaw allows.
func arrangementsOf(shape puzzles.Shape) (orders [][]int) {
	size := shape.Size()
	colOrders := lineOrders(size, shape.BoxCols())
	for _, rows := range lineOrders(size, shape.BoxRows()) {
		for _, cols := range colOrders {
			straight, transposed := make([]int, size*size), make([]int, size*size)
			for cell := range straight {
				row, col := rows[cell/size], cols[cell%size]
				straight[cell], transposed[cell] = row*size+col, col*size+row
			}
			orders = append(orders, straight, transposed)
		}
	}
	return orders
}

// lineOrders lists the orders of so many lines in which the lines of each band stay together.
func lineOrders(lines, perBand int) (orders [][]int) {
	var extend func(order []int)
	extend = func(order []int) {
		if len(order) == lines {
			orders = append(orders, slices.Clone(order))
			return
		}
		for line := range lines {
			beginsBand := len(order)%perBand == 0
			if !slices.Contains(order, line) && (beginsBand || line/perBand == order[len(order)-1]/perBand) {
				extend(append(order, line))
			}
		}
	}
	extend(nil)
	return orders
}
