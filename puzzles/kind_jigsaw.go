package puzzles

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

var jigsawKind = kind{
	name:       VariantJigsaw,
	codePrefix: "J",
	key:        "regions",
	sentence:   "Every row, column and outlined region holds each digit once.",
	in:         func(r Rules) bool { return r.Regions != "" },
	check:      checkRegions,
	copy:       copyRegions,
	sort:       sortRegions,
	shapes:     []Shape{Shape9, Shape6},
	floor:      jigsawFloor,
}

func checkRegions(r Rules, shape Shape) error {
	if n := utf8.RuneCountInString(r.Regions); n != shape.Cells() {
		return fmt.Errorf("the regions have %d cells, want %d", n, shape.Cells())
	}
	var regions [maxSize][]Cell
	for cell, mark := range r.Regions {
		if mark < '1' || mark > '0'+rune(shape) {
			return fmt.Errorf("the regions have %q at %s: want a digit from 1 to %d",
				mark, shape.CellName(cell), shape.Size())
		}
		regions[mark-'1'] = append(regions[mark-'1'], shape.Cell(cell))
	}
	for i, cells := range regions {
		if len(cells) > 0 && len(cells) != shape.Size() {
			return ruleError("region-size", cells[0], map[string]any{"count": len(cells), "size": shape.Size()},
				fmt.Errorf("region %d, which begins at %v, has %d cells, want %d",
					i+1, cells[0], len(cells), shape.Size()))
		}
	}
	for i, cells := range regions[:shape.Size()] {
		if apart, found := cutOff(cells); found {
			return ruleError("region-pieces", apart, nil,
				fmt.Errorf("region %d is in pieces: %v is cut off from %v", i+1, apart, cells[0]))
		}
	}
	return nil
}

// cutOff returns a cell that no path from side to side joins to the first.
func cutOff(cells []Cell) (Cell, bool) {
	cells = slices.Clone(cells)
	joined := 1 // so many cells at the front are known to be joined
	for i := 0; i < joined; i++ {
		for j := joined; j < len(cells); j++ {
			rows, cols := cells[i].Row-cells[j].Row, cells[i].Col-cells[j].Col
			if shareSide := rows*rows+cols*cols == 1; shareSide {
				cells[joined], cells[j] = cells[j], cells[joined]
				joined++
			}
		}
	}
	if joined < len(cells) {
		return cells[joined], true
	}
	return Cell{}, false
}

func copyRegions(to *Rules, from Rules, shape Shape, image func(Cell) Cell) {
	regions := []byte(from.Regions)
	for cell := range regions {
		regions[shape.Index(image(shape.Cell(cell)))] = from.Regions[cell]
	}
	to.Regions = string(regions)
}

// sortRegions numbers the regions as they appear, and leaves them out if they are the usual boxes.
func sortRegions(r *Rules, shape Shape) {
	r.Regions = relabelled(r.Regions)
	if r.Regions == shape.boxes() {
		r.Regions = ""
	}
}

// boxes gives the usual boxes in the form of Rules.Regions.
func (s Shape) boxes() string {
	text := make([]byte, s.Cells())
	for cell := range text {
		_, _, box := s.Locate(cell)
		text[cell] = '1' + byte(box)
	}
	return string(text)
}

func jigsawFloor(r *Recipe, standard int) int {
	if r.Shape != Shape9 {
		return floorWithHouses(r, standard)
	}
	// With fewer than 23, an expert one turns up no more often, and each try takes longer.
	return max(23, standard-4)
}
