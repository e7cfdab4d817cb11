package picture

import (
	"slices"
	"strconv"

	"github.com/gridpress/gridpress/puzzles"
)

// Cage shows its sum in the first of its cells, which is its top left one.
type Cage struct {
	Sum   int   `json:"sum"`
	Cells []int `json:"cells"`
}

// SumSize is the height of a cage's sum. Notes keep below it.
const SumSize = 0.28

// SumAt is where a sum's baseline begins, from the corner of its cell.
var SumAt = Point{0.07, 0.29}

const (
	// dashLength is that of a cage's dashes, and of the gaps between them.
	dashLength = 0.07
	cageInset  = 0.09
)

// SumPlace returns SumSize and SumAt, enlarged to the picture's MinSumSize.
func (p Picture) SumPlace() (size float64, at Point) {
	size = max(SumSize, p.MinSumSize)
	return size, Point{SumAt.X, SumAt.Y + 0.8*(size-SumSize)}
}

func cagesOf(shape puzzles.Shape, rules puzzles.Rules) (cages []Cage) {
	for _, cage := range rules.Cages {
		cages = append(cages, Cage{cage.Sum, indexes(shape, cage.Cells...)})
	}
	return cages
}

func (p Picture) cageMarks() (marks []Mark) {
	for _, cage := range p.Cages {
		for _, side := range p.outline(cage) {
			marks = append(marks, Mark{Role: Dashes, Points: side, Width: 0.022})
		}
	}
	return marks
}

// outline returns the straight sides of a cage, set in from its cells' edges, and broken off for its sum.
func (p Picture) outline(cage Cage) (sides [][]Point) {
	corner := p.Corner(cage.Cells[0])
	size, at := p.SumPlace()
	sumWidth := 0.56 * size * float64(len(strconv.Itoa(cage.Sum)))
	afterSum := Point{corner.X + at.X + 0.03 + sumWidth, corner.Y + at.Y + 0.05}
	for _, upright := range []bool{false, true} {
		for line := range p.Size {
			for _, outward := range []int{-1, 1} {
				for _, side := range p.sidesOn(cage, upright, line, outward) {
					if side[0] == corner.plus(Point{1, 1}, cageInset) && upright {
						side[0].Y = afterSum.Y
					} else if side[0] == corner.plus(Point{1, 1}, cageInset) {
						side[0].X = afterSum.X
					}
					sides = append(sides, side)
				}
			}
		}
	}
	return sides
}

// sidesOn returns a cage's sides within one row, or if upright one column, that face the line before it
// or the one after.
func (p Picture) sidesOn(cage Cage, upright bool, line, outward int) (sides [][]Point) {
	within := func(line, along int) bool {
		if upright {
			line, along = along, line
		}
		return p.region(line, along) != 0 && slices.Contains(cage.Cells, line*p.Size+along)
	}
	// A side stops short where the cage ends, and runs on where the cage turns outward.
	inset := func(beyond int) float64 {
		if within(line, beyond) {
			return -cageInset
		}
		return cageInset
	}
	level := float64(line) + cageInset
	if outward > 0 {
		level = float64(line+1) - cageInset
	}
	onEdge := func(along int) bool { return within(line, along) && !within(line+outward, along) }
	for from, to := range runs(p.Size, onEdge) {
		a, b := Point{float64(from) + inset(from-1), level}, Point{float64(to) - inset(to), level}
		if upright {
			a, b = Point{a.Y, a.X}, Point{b.Y, b.X}
		}
		sides = append(sides, []Point{a, b})
	}
	return sides
}

func (t terminal) drawSums() {
	for _, cage := range t.Cages {
		t.write(cage.Cells[0], -1, -1, strconv.Itoa(cage.Sum))
	}
}
