package puzzles

import (
	"cmp"
	"fmt"
	"slices"
)

// Arrow is a line of Cells whose digits add up to the one in its Circle.
type Arrow struct {
	Circle Cell   `json:"circle"`
	Cells  []Cell `json:"cells"`
}

var arrowKind = kind{
	name:       VariantArrow,
	codePrefix: "A",
	key:        "arrows",
	sentence: "The digits along an arrow add up to the digit in its circle, " +
		"and may repeat where the other rules allow.",
	arithmetic: true,
	in:         func(r Rules) bool { return len(r.Arrows) > 0 },
	check:      checkArrows,
	copy:       copyArrows,
	sort:       sortArrows,
	shapes:     []Shape{Shape9},
	floor:      floorWithLines,
	normalize:  normalizeLines,
}

func checkArrows(r Rules, shape Shape) error {
	if err := checkLineCount(r); err != nil {
		return err
	}
	for i, arrow := range r.Arrows {
		if arrow.Circle == (Cell{}) {
			return fmt.Errorf("arrow %d has no circle", i+1)
		}
		cells := append([]Cell{arrow.Circle}, arrow.Cells...)
		if err := checkCells(shape, "arrow", i, cells, 2, shape.Size()+1); err != nil {
			return err
		}
	}
	return nil
}

func copyArrows(to *Rules, from Rules, _ Shape, image func(Cell) Cell) {
	for _, arrow := range from.Arrows {
		to.Arrows = append(to.Arrows, Arrow{image(arrow.Circle), imagesOf(arrow.Cells, image)})
	}
}

func sortArrows(r *Rules, _ Shape) {
	slices.SortFunc(r.Arrows, func(a, b Arrow) int {
		return cmp.Or(compareCells(a.Circle, b.Circle), compareCellLists(a.Cells, b.Cells))
	})
}
