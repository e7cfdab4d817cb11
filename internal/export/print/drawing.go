package print

import "github.com/gridpress/gridpress/internal/picture"

// pt is a typographer's point. All lengths are in mm, from the top left corner.
const pt = 25.4 / 72

// press is what a house, or a print service, asks of everything that is drawn.
type press struct {
	// minLine is the finest rule, and minType the smallest type.
	minLine, minType float64
	// tint is the tone of shaded areas, or 0 for the default of each.
	tint float64
}

// newsprint is the default: 0.3 pt is the finest rule that it holds.
var newsprint = press{minLine: 0.3 * pt}

// drawing is a page or a bare grid, all in black ink. Its shapes lie under its bars and texts.
type drawing struct {
	press
	fonts         *fonts
	width, height float64
	shapes        []shape
	bars          []rect
	texts         []text
	bookmark      string
	// wordsOnly leaves the grids out, for a page that nobody will see.
	wordsOnly bool
}

// shape is polygons of one tone, from 0 for paper to 1 for solid black.
type shape struct {
	tone     float64
	polygons [][]picture.Point
}

type rect struct{ x, y, width, height float64 }

func (r rect) right() float64  { return r.x + r.width }
func (r rect) bottom() float64 { return r.y + r.height }
func (r rect) middle() float64 { return r.x + r.width/2 }

// corners go clockwise from the top left.
func (r rect) corners() []picture.Point {
	return []picture.Point{
		{X: r.x, Y: r.y},
		{X: r.right(), Y: r.y},
		{X: r.right(), Y: r.bottom()},
		{X: r.x, Y: r.bottom()},
	}
}

// bar draws a black rectangle, no finer than the press can hold.
func (d *drawing) bar(x, y, width, height float64) {
	d.bars = append(d.bars, rect{x, y, max(width, d.minLine), max(height, d.minLine)})
}
