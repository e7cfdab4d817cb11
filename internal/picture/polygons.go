package picture

import (
	"math"
	"slices"
)

// Polygons returns the ink of a mark, for a medium that can only fill. They may overlap, and all turn the same way.
// No line comes out finer than finest.
func (m Mark) Polygons(finest float64) (polygons [][]Point) {
	half := max(m.Width, finest) / 2
	switch {
	case m.Radius > 0 && m.Width == 0:
		return [][]Point{circle(m.Points[0], m.Radius)}
	case m.Radius > 0:
		hole := circle(m.Points[0], m.Radius-half)
		slices.Reverse(hole)
		return [][]Point{append(circle(m.Points[0], m.Radius+half), hole...)}
	case m.Width == 0:
		return [][]Point{slices.Clone(m.Points)}
	case m.Role == Dashes:
		return dashes(m.Points[0], m.Points[1], half)
	}
	for i, point := range m.Points {
		polygons = append(polygons, circle(point, half))
		if i > 0 {
			polygons = append(polygons, band(m.Points[i-1], point, half))
		}
	}
	return polygons
}

// dashes stretches the pattern a little, so that it begins and ends with a dash, and corners are whole.
func dashes(from, to Point, half float64) (polygons [][]Point) {
	onward := towards(from, to)
	length := math.Hypot(to.X-from.X, to.Y-from.Y) + 2*half
	count := math.Round((length/dashLength + 1) / 2)
	dash := length / (2*count - 1)
	for i := range int(count) {
		start := from.plus(onward, 2*dash*float64(i)-half)
		polygons = append(polygons, band(start, start.plus(onward, dash), half))
	}
	return polygons
}

func band(from, to Point, half float64) []Point {
	onward := towards(from, to)
	across := Point{-onward.Y, onward.X}
	return []Point{from.plus(across, -half), to.plus(across, -half), to.plus(across, half), from.plus(across, half)}
}

func circle(centre Point, radius float64) (points []Point) {
	corners := 12 + int(100*radius)
	for i := range corners + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points = append(points, centre.plus(Point{cos, sin}, radius))
	}
	return points
}
