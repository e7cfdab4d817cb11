package puzzles

// kind is all that this package knows of one kind of puzzle. Each has a file, kind_NAME.go.
type kind struct {
	name       Variant
	codePrefix string
	// key is the kind's name in the rules' JSON.
	key string
	// sentence says what the kind asks of a solver.
	sentence string
	// arithmetic is set if the rule speaks of the digits' values. Then they cannot be relabelled,
	// and the rule alone can fix a solution, with no clue.
	arithmetic bool

	// in reports whether some rules have this kind.
	in func(r Rules) bool
	// check finds what is wrong with the kind's part of some rules. It is nil if nothing can be.
	check func(r Rules, shape Shape) error
	// copy writes the kind's part of some rules into others, with every cell at its image. They share no memory.
	copy func(to *Rules, from Rules, shape Shape, image func(Cell) Cell)
	// sort gives that part its canonical form. It is nil if there is only one form.
	sort func(r *Rules, shape Shape)

	// shapes are those that the generator makes.
	shapes []Shape
	// floor is a recipe's default least number of clues, given that of a standard puzzle of its level.
	floor func(r *Recipe, standard int) int
	// normalize refuses the options that the kind cannot meet, and fills in its own defaults. It may be nil.
	normalize func(r *Recipe) error
}

// kinds is in the order in which a mix names them, which is stored: add to its end.
var kinds = []*kind{&standardKind, &diagonalKind, &windokuKind, &jigsawKind, &killerKind, &thermoKind, &arrowKind}

// ruleKinds are all but the standard one, which has no part in Rules.
var ruleKinds = kinds[1:]

var standardKind = kind{
	name:     VariantStandard,
	sentence: "Every row, column and box holds each digit once.",
	shapes:   []Shape{Shape9, Shape6, Shape4},
	floor:    func(_ *Recipe, standard int) int { return standard },
}

// kind is the standard one unless v names another single kind.
func (v Variant) kind() *kind {
	for _, k := range ruleKinds {
		if k.name == v {
			return k
		}
	}
	return &standardKind
}

// floorWithHouses is the floor of a kind whose houses stand in for a few clues.
func floorWithHouses(r *Recipe, standard int) int { return max(0, standard-r.Shape.Size()/2) }
