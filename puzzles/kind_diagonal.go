package puzzles

var diagonalKind = kind{
	name:       VariantDiagonal,
	codePrefix: "D",
	key:        "diagonals",
	sentence:   "Both long diagonals also hold each digit once.",
	in:         func(r Rules) bool { return r.Diagonals },
	copy:       func(to *Rules, from Rules, _ Shape, _ func(Cell) Cell) { to.Diagonals = from.Diagonals },
	shapes:     []Shape{Shape9, Shape6},
	floor:      floorWithHouses,
}
