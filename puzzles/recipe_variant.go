package puzzles

import (
	"slices"
)

// normalizeVariant leaves the standard kind unnamed, as recipes stored before there were others have it.
func (r *Recipe) normalizeVariant() error {
	if r.Variant == "" || r.Variant == VariantStandard {
		r.Variant = ""
		return r.checkSmallest()
	}
	if _, err := ParseVariant(string(r.Variant)); err != nil {
		return refuse("variant", "%v", err)
	}
	switch {
	case r.Pattern != "":
		return refuse("pattern", "a pattern serves standard puzzles only: leave it out for %s", r.Variant)
	case r.Method != Dig:
		return refuse("method", "the method %s serves standard puzzles only: leave it out for %s", r.Method, r.Variant)
	case !slices.Contains(r.Variant.kind().shapes, r.Shape):
		return refuse("size", "there is no %v %s: ask for size 9", r.Shape, r.Variant)
	case r.Variant.kind().normalize != nil:
		return r.Variant.kind().normalize(r)
	}
	return nil
}

// checkSmallest refuses the levels that no 4×4 has: naked singles finish them all.
func (r *Recipe) checkSmallest() error {
	if lowest := r.Ladder.Levels()[0]; r.Shape == Shape4 && r.Level != lowest {
		return refuse("level", "every 4×4 is %s on the %s ladder: ask for that level", lowest, r.Ladder)
	}
	return nil
}

// floor is the level's default. A variant's rule stands in for some of the clues.
func (r *Recipe) floor() int { return r.Variant.kind().floor(r, r.Ladder.Floor(r.Shape, r.Level)) }

// fewestClues is the least that could give one solution.
func (r *Recipe) fewestClues() int {
	switch {
	case r.Variant == "":
		return r.Shape.fewestClues()
	case r.Variant.kind().arithmetic:
		return 0
	default:
		return r.Shape.Size() - 1 // two digits that are never given could trade places
	}
}
