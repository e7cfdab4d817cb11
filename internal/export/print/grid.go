package print

import (
	"slices"
	"strconv"

	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/puzzles"
)

const (
	// prize shades the cells that a reader sends in. It lies over any tint, and under the other marks.
	prize picture.Role = "prize"
	// minCagedCell is the least cell in which a solution shows its cages and lines. In a smaller one they hide digits.
	minCagedCell = 6.0
	// maxSumSize is the most of a cell's height that a cage's sum may take, where it must be enlarged.
	maxSumSize = 0.34
)

// defaultTones are light enough for a digit to stand out on newsprint, where ink spreads.
var defaultTones = map[picture.Role]float64{
	picture.Tint: 0.14, prize: 0.36, picture.Thermo: 0.27, picture.Arrow: 0.55, picture.Dashes: 1,
}

// tones gives each role in a grid its tone. The house's tint goes to the lowest layer of shading that the grid has,
// and a layer that lies on another is darker, so that it still shows.
func (p press) tones(marks []picture.Mark) map[picture.Role]float64 {
	if p.tint == 0 {
		return defaultTones
	}
	const darker = 0.15
	tones := map[picture.Role]float64{
		picture.Arrow:  max(defaultTones[picture.Arrow], p.tint+2*darker),
		picture.Dashes: 1,
	}
	tone := p.tint
	for _, role := range []picture.Role{picture.Tint, picture.Thermo, prize} {
		if slices.ContainsFunc(marks, func(m picture.Mark) bool { return m.Role == role }) {
			tones[role] = tone
			tone += darker
		}
	}
	return tones
}

// gridLines are the measures of a grid: its inner rules, its frame, and a cell.
type gridLines struct{ thin, thick, cell float64 }

func (p press) gridLines(side float64, size int) gridLines {
	rough := side / float64(size)
	thick := max(0.088*rough, 1.05*pt, 2.2*p.minLine)
	return gridLines{thin: max(0.02*rough, p.minLine), thick: thick, cell: (side - thick) / float64(size)}
}

// holdsSums reports whether cells are large enough for cages' sums in the smallest type allowed.
func (p press) holdsSums(cell float64) bool { return maxSumSize*cell >= p.minType }

// gridDrawer draws one grid.
type gridDrawer struct {
	*drawing
	gridLines
	frame rect
	look  picture.Picture
}

// grid draws a grid whose frame lies just inside a square. It shows the digits of shown, the givens in bold.
func (d *drawing) grid(x, y, side float64, givens, shown puzzles.Grid, shaded []int) {
	if d.wordsOnly {
		return
	}
	look := picture.Of(givens)
	lines := d.gridLines(side, look.Size)
	isSolution := shown != givens
	if isSolution && (lines.cell < minCagedCell || !d.holdsSums(lines.cell)) {
		look.Cages, look.Thermos, look.Arrows = nil, nil, nil
	}
	look.MinSumSize = d.minType / lines.cell

	g := gridDrawer{drawing: d, gridLines: lines, frame: rect{x, y, side, side}, look: look}
	g.rules(givens.Variant())
	g.marks(shaded)
	g.sums()
	g.digits(givens, shown)
}

// at turns a place in cells into one on the page.
func (g gridDrawer) at(p picture.Point) picture.Point {
	return picture.Point{X: g.frame.x + g.thick/2 + p.X*g.cell, Y: g.frame.y + g.thick/2 + p.Y*g.cell}
}

func (g gridDrawer) rules(variant puzzles.Variant) {
	inner := g.frame.width - g.thick
	for i := 1; i < g.look.Size; i++ {
		corner := g.at(picture.Point{X: float64(i), Y: float64(i)})
		g.bar(g.frame.x+g.thick/2, corner.Y-g.thin/2, inner, g.thin)
		g.bar(corner.X-g.thin/2, g.frame.y+g.thick/2, g.thin, inner)
	}

	borderWeight := g.thick
	if len(g.look.Cages) > 0 { // lighter, to leave white between a border and the cage beside it
		borderWeight = max(0.6*g.thick, 0.75*pt, 1.8*g.minLine)
	} else if variant.Has(puzzles.VariantJigsaw) { // heavier, as the eye cannot guess the regions
		borderWeight = 1.3 * g.thick
	}
	for _, border := range g.look.Borders() {
		weight := borderWeight
		isFrame := min(border[1].X, border[1].Y) == 0 || max(border[0].X, border[0].Y) == float64(g.look.Size)
		if isFrame {
			weight = g.thick
		}
		// A border that is heavier than the frame must not pierce it.
		from, to := g.at(border[0]), g.at(border[1])
		left, top := max(g.frame.x, from.X-weight/2), max(g.frame.y, from.Y-weight/2)
		right, bottom := min(g.frame.right(), to.X+weight/2), min(g.frame.bottom(), to.Y+weight/2)
		g.bar(left, top, right-left, bottom-top)
	}
}

func (g gridDrawer) marks(shaded []int) {
	marks := g.look.Marks()
	tints := 0
	for tints < len(marks) && marks[tints].Role == picture.Tint {
		tints++
	}
	for _, cell := range shaded {
		corner := g.look.Corner(cell)
		marks = slices.Insert(marks, tints, picture.Mark{Role: prize, Points: rect{corner.X, corner.Y, 1, 1}.corners()})
	}
	tones := g.tones(marks)
	for _, mark := range marks {
		g.mark(mark, tones[mark.Role])
	}
}

// mark joins shapes of one tone, so that no seam shows between them.
func (g gridDrawer) mark(mark picture.Mark, tone float64) {
	if len(g.shapes) == 0 || g.shapes[len(g.shapes)-1].tone != tone {
		g.shapes = append(g.shapes, shape{tone: tone})
	}
	last := &g.shapes[len(g.shapes)-1]
	for _, polygon := range mark.Polygons(g.minLine / g.cell) {
		for i, point := range polygon {
			polygon[i] = g.at(point)
		}
		last.polygons = append(last.polygons, polygon)
	}
}

func (g gridDrawer) sums() {
	size, offset := g.look.SumPlace()
	for _, cage := range g.look.Cages {
		corner := g.at(g.look.Corner(cage.Cells[0]))
		s := style{g.fonts.sansBold, size * g.cell}
		g.write(s, corner.X+offset.X*g.cell, corner.Y+offset.Y*g.cell, strconv.Itoa(cage.Sum))
	}
}

func (g gridDrawer) digits(givens, shown puzzles.Grid) {
	fill, middle := 0.66, 0.5
	if len(g.look.Cages)+len(g.look.Arrows) > 0 {
		fill = 0.56
	} else if g.cell < 4 { // small digits need all the room there is
		fill = 0.76
	}
	if len(g.look.Cages) > 0 { // an enlarged sum pushes them down
		sumSize, _ := g.look.SumPlace()
		middle += sumSize - picture.SumSize
	}
	size := max(fill*g.cell, g.minType)
	zero := g.fonts.sans.shape("0").clusters[0].glyphs[0].bounds()
	baseline := middle*g.cell - (zero.y+zero.height/2)*size
	for cell := range givens.Shape().Cells() {
		if shown.At(cell) == 0 {
			continue
		}
		s := style{g.fonts.sans, size}
		if givens.At(cell) != 0 {
			s.face = g.fonts.sansBold
		}
		corner := g.at(g.look.Corner(cell))
		g.writeCentred(s, corner.X+g.cell/2, corner.Y+baseline, strconv.Itoa(shown.At(cell)))
	}
}

func (s shape) trace(p pen, scale float64) {
	for _, polygon := range s.polygons {
		p.MoveTo(float32(polygon[0].X*scale), float32(polygon[0].Y*scale))
		for _, point := range polygon[1:] {
			p.LineTo(float32(point.X*scale), float32(point.Y*scale))
		}
		p.ClosePath()
	}
}

// grey is the tone as a level of light.
func (s shape) grey() uint8 { return uint8(255*(1-s.tone) + 0.5) }
