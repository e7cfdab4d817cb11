package logic

import (
	"hash/maphash"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridpress/gridpress/puzzles"
)

const (
	maxSize  = 9
	maxCells = maxSize * maxSize
	// maxHouses counts rows, columns, boxes, two diagonals and four windows.
	maxHouses = 3*maxSize + 6
)

// house is a House with its cells, in reading order.
type house struct {
	House
	id      int // its index in geometry.houses
	cells   []int
	members cellSet
}

// geometry is a shape and its rules as data, so that each technique is written once for all.
type geometry struct {
	shape       puzzles.Shape
	rules       string
	variant     puzzles.Variant
	size, cells int
	digits      set
	// houses are the rows, the columns, the boxes or regions, then any diagonals and
	// windows. The others are parts of it; blocks are all that are not lines.
	houses, rows, columns, lines, blocks []house
	// overlap is the most cells that two houses share.
	overlap int

	housesOf [maxCells][3]uint8 // row, column, and box or region
	within   [maxCells][]uint8  // those, then the cell's other houses
	sees     [maxCells]cellSet
	peers    [maxCells][]uint8
	// farPeers are those outside the three houses that every cell has.
	farPeers [maxCells][]uint8

	cages           []cage
	leftovers       []leftover
	thermos, arrows [][]int // from the bulb, or the circle

	// These give the sum groups of single houses, and those followed by the groups of all other areas. A killer's
	// search tries dozens of layouts, and many are finished without either.
	houseGroups, allGroups func() []sumGroup
}

// Houses yields each house of a puzzle with its cells: the rows, the columns, the
// boxes or regions, then any diagonals and windows. The cells must not be changed.
func Houses(g puzzles.Grid) iter.Seq2[House, []int] {
	return func(yield func(House, []int) bool) {
		for _, h := range geometryOf(g).houses {
			if !yield(h.House, h.cells) {
				return
			}
		}
	}
}

// Peers returns the cells that share a house or a cage with a cell, and so cannot have its digit.
func Peers(g puzzles.Grid, cell int) []int { return geometryOf(g).sees[cell].appendTo(nil) }

var (
	standardGeometries = [...]*geometry{
		puzzles.Shape4: newGeometry(puzzles.NewGrid(puzzles.Shape4)),
		puzzles.Shape6: newGeometry(puzzles.NewGrid(puzzles.Shape6)),
		puzzles.Shape9: newGeometry(puzzles.NewGrid(puzzles.Shape9)),
	}
	// recentGeometries spares a search from deriving the same rules for every verdict.
	recentGeometries [64]atomic.Pointer[geometry]
	recentSeed       = maphash.MakeSeed()
)

func geometryOf(grid puzzles.Grid) *geometry {
	rules := grid.RulesText()
	if grid.Shape() == 0 {
		return standardGeometries[puzzles.Shape9]
	}
	if rules == "" {
		return standardGeometries[grid.Shape()]
	}
	slot := &recentGeometries[maphash.String(recentSeed, rules)%uint64(len(recentGeometries))]
	g := slot.Load()
	if g == nil || g.rules != rules || g.shape != grid.Shape() {
		g = newGeometry(grid)
		slot.Store(g)
	}
	return g
}

func newGeometry(grid puzzles.Grid) *geometry {
	shape, rules := grid.Shape(), grid.Rules()
	g := &geometry{
		shape: shape, rules: grid.RulesText(), variant: grid.Variant(),
		size: shape.Size(), cells: shape.Cells(), digits: only(shape.Size()+1) - 2,
	}
	g.addHouses(rules)
	for _, c := range rules.Cages {
		cells := g.indices(c.Cells...)
		g.cages = append(g.cages, cage{cells, cellSetOf(cells), c.Sum})
	}
	for _, thermo := range rules.Thermos {
		g.thermos = append(g.thermos, g.indices(thermo...))
	}
	for _, arrow := range rules.Arrows {
		g.arrows = append(g.arrows, append(g.indices(arrow.Circle), g.indices(arrow.Cells...)...))
	}
	g.addPeers()
	g.houseGroups = sync.OnceValue(func() []sumGroup { return sumGroupsOf(g, 1) })
	g.allGroups = sync.OnceValue(func() []sumGroup { return sumGroupsOf(g, maxSize) })
	if rules.Regions != "" {
		g.leftovers = leftoversOf(g)
	}
	return g
}

func (g *geometry) indices(cells ...puzzles.Cell) []int {
	indices := make([]int, len(cells))
	for i, c := range cells {
		indices[i] = g.shape.Index(c)
	}
	return indices
}

func (g *geometry) addHouses(rules puzzles.Rules) {
	g.houses = make([]house, 0, maxHouses)
	cells, within := make([]int, maxHouses*maxSize), make([][6]uint8, g.cells)
	add := func(kind HouseKind, count int) []house {
		for index := range count {
			id := len(g.houses)
			g.houses = append(g.houses, house{House: House{kind, index}, id: id, cells: cells[id*maxSize:][:0:g.size]})
		}
		return g.houses[len(g.houses)-count:]
	}
	g.rows = add(Row, g.size)
	g.columns = add(Column, g.size)
	var boxes, diagonals, windows []house
	if rules.Regions == "" {
		boxes = add(Box, g.size)
	} else {
		boxes = add(Region, g.size)
	}
	if rules.Diagonals {
		diagonals = add(Diagonal, 2)
	}
	if rules.Windows {
		windows = add(Window, 4)
	}
	g.lines, g.blocks = g.houses[:2*g.size], g.houses[2*g.size:]
	for cell := range g.cells {
		g.within[cell] = within[cell][:0]
		join := func(h *house) {
			h.cells = append(h.cells, cell)
			h.members = h.members.with(cell)
			g.within[cell] = append(g.within[cell], uint8(h.id))
		}
		row, col, box := g.shape.Locate(cell)
		if rules.Regions != "" {
			box = int(rules.Regions[cell] - '1')
		}
		join(&g.rows[row])
		join(&g.columns[col])
		join(&boxes[box])
		if rules.Diagonals && row == col {
			join(&diagonals[0])
		}
		if rules.Diagonals && row+col == g.size-1 {
			join(&diagonals[1])
		}
		if rules.Windows && row%4 != 0 && col%4 != 0 {
			join(&windows[row/4*2+col/4])
		}
		g.housesOf[cell] = [3]uint8(g.within[cell])
	}
}

func (g *geometry) addPeers() {
	for _, c := range g.cages {
		for _, cell := range c.cells {
			g.sees[cell] = c.members
		}
	}
	memory := make([]uint8, 0, 28*g.cells)
	list := func(cells cellSet) []uint8 {
		from := len(memory)
		for cell := range cells.all {
			memory = append(memory, uint8(cell))
		}
		return slices.Clip(memory[from:])
	}
	for cell := range g.cells {
		var near cellSet
		for i, id := range g.within[cell] {
			g.sees[cell] = g.sees[cell].or(g.houses[id].members).without(cellSet{}.with(cell))
			if i < len(g.housesOf[cell]) {
				near = near.or(g.houses[id].members)
			}
		}
		g.peers[cell] = list(g.sees[cell])
		g.farPeers[cell] = list(g.sees[cell].without(near))
	}
	for _, block := range g.blocks {
		for _, other := range g.houses[:block.id] {
			g.overlap = max(g.overlap, block.members.and(other.members).count())
		}
	}
}

// area is some houses that share no cell.
type area struct {
	houses  []house
	members cellSet
}

// runs returns every run of neighbouring rows, or columns, short of the whole grid. Shorter ones come first.
func (g *geometry) runs() []area {
	areas := make([]area, 0, g.size*(g.size+1))
	for n := 1; n < g.size; n++ {
		for _, lines := range [][]house{g.rows, g.columns} {
			for from := 0; from+n <= g.size; from++ {
				areas = append(areas, areaOf(lines[from:from+n]))
			}
		}
	}
	return areas
}

func areaOf(houses []house) area {
	a := area{houses: houses}
	for i := range houses {
		a.members = a.members.or(houses[i].members)
	}
	return a
}

func (a area) appendTo(names []House) []House {
	for i := range a.houses {
		names = append(names, a.houses[i].House)
	}
	return names
}
