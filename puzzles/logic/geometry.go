package logic

import "github.com/gridpress/gridpress/puzzles"

const (
	maxSize   = 9
	maxCells  = maxSize * maxSize
	maxHouses = 3 * maxSize
)

// house is a House with its cells, in reading order.
type house struct {
	House
	id    int // its index in geometry.houses
	cells []int
}

// geometry is a shape as data, so that each technique is written once for both.
type geometry struct {
	shape       puzzles.Shape
	size, cells int
	digits      set
	// houses are the rows, then the columns, then the boxes; the others are parts of it.
	houses, rows, columns, lines, boxes []house

	housesOf [maxCells][3]uint8 // row, column and box
	peers    [maxCells][]uint8
	sees     [maxCells][maxCells]bool
}

var geometry6, geometry9 = newGeometry(puzzles.Shape6), newGeometry(puzzles.Shape9)

func geometryOf(shape puzzles.Shape) *geometry {
	if shape == puzzles.Shape6 {
		return geometry6
	}
	return geometry9
}

func newGeometry(shape puzzles.Shape) *geometry {
	size := shape.Size()
	g := &geometry{shape: shape, size: size, cells: shape.Cells(), digits: only(size+1) - 2}
	for _, kind := range []HouseKind{Row, Column, Box} {
		for index := range size {
			g.houses = append(g.houses, house{House: House{kind, index}, id: len(g.houses)})
		}
	}
	g.rows, g.columns = g.houses[:size], g.houses[size:2*size]
	g.lines, g.boxes = g.houses[:2*size], g.houses[2*size:]
	for cell := range g.cells {
		row, col, box := shape.Locate(cell)
		for i, h := range []*house{&g.rows[row], &g.columns[col], &g.boxes[box]} {
			h.cells = append(h.cells, cell)
			g.housesOf[cell][i] = uint8(h.id)
		}
	}
	for cell := range g.cells {
		for other := range g.cells {
			a, b := g.housesOf[cell], g.housesOf[other]
			if cell != other && (a[0] == b[0] || a[1] == b[1] || a[2] == b[2]) {
				g.sees[cell][other] = true
				g.peers[cell] = append(g.peers[cell], uint8(other))
			}
		}
	}
	return g
}

// houseOf returns the row, column or box of a cell.
func (g *geometry) houseOf(cell int, kind HouseKind) *house {
	switch kind {
	case Row:
		return &g.houses[g.housesOf[cell][0]]
	case Column:
		return &g.houses[g.housesOf[cell][1]]
	default:
		return &g.houses[g.housesOf[cell][2]]
	}
}

func (g *geometry) contains(h *house, cell int) bool {
	return int(g.housesOf[cell][h.id/g.size]) == h.id
}
