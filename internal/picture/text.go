package picture

import (
	"slices"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// Text draws a grid for a terminal, as lines of equal width. A variant needs room between its cells,
// and has a key below.
func Text(grid puzzles.Grid) []string {
	if grid.RulesText() == "" {
		return compact(grid)
	}
	p := Of(grid)
	t := terminal{Picture: p, cageOf: map[[2]int]int{}}
	for range 2*p.Size + 1 {
		t.rows = append(t.rows, []rune(strings.Repeat(" ", 4*p.Size+1)))
	}
	for i, cage := range p.Cages {
		for _, cell := range cage.Cells {
			t.cageOf[[2]int{cell / p.Size, cell % p.Size}] = i + 1
		}
	}
	for row := range p.Size + 1 {
		for col := range p.Size + 1 {
			t.drawCorner(row, col)
		}
	}
	for cell, mark := range grid.String() {
		t.write(cell, 0, 0, string(mark))
	}
	t.drawTints()
	t.drawLines()
	t.drawSums()
	var lines []string
	for _, row := range t.rows {
		lines = append(lines, string(row))
	}
	for _, line := range p.key(grid.Shape()) {
		lines = append(lines, line+strings.Repeat(" ", max(0, 4*p.Size+1-len([]rune(line)))))
	}
	return lines
}

func compact(grid puzzles.Grid) []string {
	shape, cells := grid.Shape(), grid.String()
	size, width := shape.Size(), shape.BoxCols()
	rule := func(left, joint, right string) string {
		box := strings.Repeat("─", 2*width+1)
		return left + strings.Repeat(box+joint, size/width-1) + box + right
	}
	lines := []string{rule("┌", "┬", "┐")}
	for row := range size {
		if row > 0 && row%shape.BoxRows() == 0 {
			lines = append(lines, rule("├", "┼", "┤"))
		}
		line := ""
		for col := range size {
			if col%width == 0 {
				line += "│ "
			}
			line += string(cells[row*size+col]) + " "
		}
		lines = append(lines, line+"│")
	}
	return append(lines, rule("└", "┴", "┘"))
}

// terminal gives each cell four columns and two rows, with its top and left edges.
type terminal struct {
	Picture
	rows   [][]rune
	cageOf map[[2]int]int
}

// write puts text so many rows and columns from a cell's digit.
func (t terminal) write(cell, down, right int, text string) {
	copy(t.rows[2*(cell/t.Size)+1+down][4*(cell%t.Size)+2+right:], []rune(text))
}

// edge is what lies between two cells.
type edge int

const (
	noEdge edge = iota
	cageEdge
	regionEdge
	crossedRegionEdge // a region's, with a cage across it
)

var (
	levelEdges   = map[edge]string{noEdge: "   ", cageEdge: "╌╌╌", regionEdge: "━━━", crossedRegionEdge: "╸ ╺"}
	uprightEdges = map[edge]rune{noEdge: ' ', cageEdge: '╎', regionEdge: '┃', crossedRegionEdge: ' '}
	// heavyCorners is indexed by the regions' edges that meet there: 1 for up, 2 right, 4 down and 8 left.
	heavyCorners = []rune(" ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋")
)

func (t terminal) edge(row, col, otherRow, otherCol int) edge {
	cage, other := t.cageOf[[2]int{row, col}], t.cageOf[[2]int{otherRow, otherCol}]
	twoRegions := t.region(row, col) != t.region(otherRow, otherCol)
	switch {
	case twoRegions && cage == other && cage != 0:
		return crossedRegionEdge
	case twoRegions:
		return regionEdge
	case cage != other:
		return cageEdge
	default:
		return noEdge
	}
}

// drawCorner draws the top left corner of a cell, and the edges that lead right and down from it.
func (t terminal) drawCorner(row, col int) {
	up, right := t.edge(row-1, col-1, row-1, col), t.edge(row-1, col, row, col)
	down, left := t.edge(row, col-1, row, col), t.edge(row-1, col-1, row, col-1)
	edges := []edge{up, right, down, left}
	heavy := 0
	for i, e := range edges {
		if e == regionEdge || e == crossedRegionEdge {
			heavy |= 1 << i
		}
	}
	corner := heavyCorners[heavy]
	if heavy == 0 && slices.Contains(edges, cageEdge) {
		corner = '+'
	}
	t.rows[2*row][4*col] = corner
	if col < t.Size {
		copy(t.rows[2*row][4*col+1:], []rune(levelEdges[right]))
	}
	if row < t.Size {
		t.rows[2*row+1][4*col] = uprightEdges[down]
	}
}

// around writes a mark on each side of a cell's digit.
func (t terminal) around(cell int, left, right string) {
	t.write(cell, 0, -1, left)
	t.write(cell, 0, 1, right)
}
