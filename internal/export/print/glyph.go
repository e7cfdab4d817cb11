package print

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// unitsPerEm is the grid on which glyphs are read and embedded, fine enough for rounding not to show.
const unitsPerEm = 2048

// glyph is a character's shape, in ems from the start of its baseline, with y growing downwards.
// Every format draws from it, so they agree, whatever kind of font it came from.
type glyph struct {
	advance  float64
	contours [][]node
	// damaged means that the font has no outline for it that can be read.
	damaged bool
}

// node is a point of a closed contour. A control point, of a quadratic curve, lies between two that are not.
type node struct {
	x, y    float64
	control bool
}

func between(a, b node, t float64) node { return node{x: a.x + t*(b.x-a.x), y: a.y + t*(b.y-a.y)} }

func loadGlyph(f *font.Face, id font.GID) *glyph {
	em := float64(f.Upem())
	outline, ok := f.GlyphDataOutline(id)
	g := &glyph{advance: float64(f.HorizontalAdvance(id)) / em, damaged: !ok}
	for _, segment := range outline.Segments {
		var at [3]node
		for i, point := range segment.Args {
			at[i] = node{x: float64(point.X) / em, y: -float64(point.Y) / em}
		}
		if segment.Op == opentype.SegmentOpMoveTo || len(g.contours) == 0 {
			g.contours = append(g.contours, []node{at[0]})
			continue
		}
		contour := &g.contours[len(g.contours)-1]
		switch segment.Op {
		case opentype.SegmentOpLineTo:
			*contour = append(*contour, at[0])
		case opentype.SegmentOpQuadTo:
			*contour = append(*contour, node{at[0].x, at[0].y, true}, at[1])
		default:
			from := (*contour)[len(*contour)-1]
			*contour = append(*contour, quadratics(from, at[0], at[1], at[2], 2)...)
		}
	}
	return g
}

// quadratics follows a cubic curve, by halving it so many times. It leaves out the start.
func quadratics(a, b, c, d node, halvings int) []node {
	if halvings == 0 {
		control := between(between(a, b, 1.5), between(d, c, 1.5), 0.5)
		return []node{{control.x, control.y, true}, d}
	}
	ab, bc, cd := between(a, b, 0.5), between(b, c, 0.5), between(c, d, 0.5)
	left, right := between(ab, bc, 0.5), between(bc, cd, 0.5)
	middle := between(left, right, 0.5)
	return append(quadratics(a, ab, left, middle, halvings-1), quadratics(middle, right, cd, d, halvings-1)...)
}

// embolden moves each edge away from the ink, whose side the sign of the area tells.
func (g *glyph) embolden(by float64) {
	if by == 0 {
		return
	}
	area := 0.0
	for _, contour := range g.contours {
		for i, a := range contour {
			b := contour[(i+1)%len(contour)]
			area += a.x*b.y - b.x*a.y
		}
	}
	by = math.Copysign(by, area)
	for _, contour := range g.contours {
		old := slices.Clone(contour)
		for i := range contour {
			inX, inY := heading(old, i, len(old)-1)
			outX, outY := heading(old, i, 1)
			mitre := by / max(1-inX*outX-inY*outY, 0.5) // which is cut short at a sharp corner
			contour[i].x += (outY - inY) * mitre
			contour[i].y -= (outX - inX) * mitre
		}
	}
}

// heading returns the direction from a node to the next one, by steps, that lies elsewhere.
func heading(contour []node, from, step int) (x, y float64) {
	for n := range len(contour) {
		to := contour[(from+n*step)%len(contour)]
		x, y = to.x-contour[from].x, to.y-contour[from].y
		if length := math.Hypot(x, y); length > 0 {
			return x / length, y / length
		}
	}
	return 0, 0
}

// bounds holds the outline.
func (g *glyph) bounds() rect {
	if len(g.contours) == 0 {
		return rect{}
	}
	low, high := g.contours[0][0], g.contours[0][0]
	for _, contour := range g.contours {
		for _, n := range contour {
			low.x, low.y, high.x, high.y = min(low.x, n.x), min(low.y, n.y), max(high.x, n.x), max(high.y, n.y)
		}
	}
	return rect{low.x, low.y, high.x - low.x, high.y - low.y}
}

// pen draws polygons. Its y grows downwards.
type pen interface {
	MoveTo(x, y float32)
	LineTo(x, y float32)
	ClosePath()
}

// curvePen draws letters too.
type curvePen interface {
	pen
	QuadTo(cx, cy, x, y float32)
}

// trace draws the outlines of a text, with its place and size multiplied by scale.
func (t text) trace(p curvePen, scale float64) {
	for _, c := range t.face.shape(t.line).clusters {
		for _, g := range c.glyphs {
			at := func(n node) (x, y float32) {
				return float32((t.x + (g.x+n.x)*t.size) * scale), float32((t.y + (g.y+n.y)*t.size) * scale)
			}
			for _, contour := range g.contours {
				traceContour(p, contour, at)
			}
		}
	}
}

func traceContour(p curvePen, contour []node, at func(node) (x, y float32)) {
	p.MoveTo(at(contour[0]))
	for i, n := range contour[1:] {
		if before := contour[i]; before.control {
			controlX, controlY := at(before)
			x, y := at(n)
			p.QuadTo(controlX, controlY, x, y)
		} else if !n.control {
			p.LineTo(at(n))
		}
	}
	p.ClosePath()
}
