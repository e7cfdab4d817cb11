package puzzles

import "slices"

var thermoKind = kind{
	name:       VariantThermo,
	codePrefix: "R",
	key:        "thermos",
	sentence:   "Digits rise along a thermometer, from its bulb to its tip.",
	arithmetic: true,
	in:         func(r Rules) bool { return len(r.Thermos) > 0 },
	check:      checkThermos,
	copy:       copyThermos,
	sort:       func(r *Rules, _ Shape) { slices.SortFunc(r.Thermos, compareCellLists) },
	shapes:     []Shape{Shape9},
	floor:      floorWithLines,
	normalize:  normalizeLines,
}

func checkThermos(r Rules, shape Shape) error {
	if err := checkLineCount(r); err != nil {
		return err
	}
	for i, thermo := range r.Thermos {
		if err := checkCells(shape, "thermo", i, thermo, 2, shape.Size()); err != nil {
			return err
		}
	}
	return nil
}

func copyThermos(to *Rules, from Rules, _ Shape, image func(Cell) Cell) {
	for _, thermo := range from.Thermos {
		to.Thermos = append(to.Thermos, imagesOf(thermo, image))
	}
}
