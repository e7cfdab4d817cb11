package puzzles

import (
	"fmt"
	"slices"
	"strings"
)

// Cage is cells whose digits differ and add up to Sum.
type Cage struct {
	Sum   int    `json:"sum"`
	Cells []Cell `json:"cells"`
}

var killerKind = kind{
	name:       VariantKiller,
	codePrefix: "K",
	key:        "cages",
	sentence:   "The digits in a dashed cage add up to its small number, and none repeats within it.",
	arithmetic: true,
	in:         func(r Rules) bool { return len(r.Cages) > 0 },
	check:      checkCages,
	copy:       copyCages,
	sort:       sortCages,
	shapes:     []Shape{Shape9, Shape6},
	floor:      killerFloor,
	normalize:  normalizeKiller,
}

func checkCages(r Rules, shape Shape) error {
	var cageOf [maxCells]*Cage
	for i := range r.Cages {
		cage := &r.Cages[i]
		if err := checkCells(shape, "cage", i, cage.Cells, 1, shape.Size()); err != nil {
			return err
		}
		for _, c := range cage.Cells {
			if other := cageOf[shape.Index(c)]; other != nil {
				return ruleError("two-cages", c, nil,
					fmt.Errorf("%v is in two cages, %s and %s", c, other.describe(), cage.describe()))
			}
			cageOf[shape.Index(c)] = cage
		}
		n := len(cage.Cells)
		least := n * (n + 1) / 2           // the sum of the n lowest digits
		most := least + n*(shape.Size()-n) // and of the n highest
		if cage.Sum < least || cage.Sum > most {
			return ruleError("cage-sum", cage.Cells[0], map[string]any{"sum": cage.Sum, "least": least, "most": most},
				fmt.Errorf("the cage of %s is impossible: its cells can add up to %d at least and %d at most",
					cage.describe(), least, most))
		}
	}
	return nil
}

func (c Cage) describe() string {
	names := make([]string, len(c.Cells))
	for i, cell := range c.Cells {
		names[i] = cell.String()
	}
	return fmt.Sprintf("%d (%s)", c.Sum, strings.Join(names, " "))
}

func copyCages(to *Rules, from Rules, _ Shape, image func(Cell) Cell) {
	to.Cages = make([]Cage, len(from.Cages))
	for i, cage := range from.Cages {
		to.Cages[i] = Cage{cage.Sum, imagesOf(cage.Cells, image)}
	}
}

func sortCages(r *Rules, _ Shape) {
	for _, cage := range r.Cages {
		slices.SortFunc(cage.Cells, compareCells)
	}
	slices.SortFunc(r.Cages, func(a, b Cage) int { return compareCellLists(a.Cells, b.Cells) })
}

func killerFloor(r *Recipe, standard int) int {
	if r.Level == Gentle {
		return standard / 2
	}
	return 0
}

// normalizeKiller refuses the options on clues from easy up, where a killer has none.
func normalizeKiller(r *Recipe) error {
	if r.Level == Gentle {
		return nil
	}
	var field string
	switch {
	case r.MinClues > 1 || r.MinClues < 0:
		field = "min_clues"
	case r.MaxClues != 0:
		field = "max_clues"
	case r.RelaxSymmetry:
		field = "relax_symmetry"
	case r.Symmetry != Rotate180:
		field = "symmetry"
	default:
		r.MinClues = 0
		return nil
	}
	return refuse(field,
		"a killer has no givens from easy up, and its cages always have half-turn symmetry: leave out %s", field)
}
