package picture

import (
	"slices"
)

// Role says what a mark is. Each medium gives it a tone.
type Role string

// The roles, in the order in which they are painted.
const (
	Tint   Role = "tint"
	Thermo Role = "thermo"
	Arrow  Role = "arrow"
	Dashes Role = "dashes"
)

// Mark is a line through Points or, with a Radius, a circle around the one point. It is filled if it has no Width.
type Mark struct {
	Role          Role
	Points        []Point
	Width, Radius float64
}

// Marks returns what the rules add to the grid, in the order of painting. It all lies under the digits.
func (p Picture) Marks() []Mark {
	return slices.Concat(p.tintMarks(), p.thermoMarks(), p.diagonalMarks(), p.arrowMarks(), p.cageMarks())
}

func (p Picture) centres(cells []int) (line []Point) {
	for _, cell := range cells {
		line = append(line, p.centre(cell))
	}
	return line
}
