package puzzles

import "fmt"

var windokuKind = kind{
	name:       VariantWindoku,
	codePrefix: "W",
	key:        "windows",
	sentence:   "The four shaded windows also hold each digit once.",
	in:         func(r Rules) bool { return r.Windows },
	check:      checkWindows,
	copy:       func(to *Rules, from Rules, _ Shape, _ func(Cell) Cell) { to.Windows = from.Windows },
	shapes:     []Shape{Shape9},
	floor:      floorWithHouses,
}

func checkWindows(_ Rules, shape Shape) error {
	if shape != Shape9 {
		return fmt.Errorf("a %v has no room for windows: want a 9×9", shape)
	}
	return nil
}
