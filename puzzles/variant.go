package puzzles

import (
	"slices"
	"strings"
)

// Variant is a kind of puzzle or, for mixed rules, several kinds joined with "+".
type Variant string

// The kinds. VariantStandard is the default.
const (
	VariantStandard Variant = "standard"
	VariantDiagonal Variant = "diagonal"
	VariantWindoku  Variant = "windoku"
	VariantJigsaw   Variant = "jigsaw"
	VariantKiller   Variant = "killer"
	VariantThermo   Variant = "thermo"
	VariantArrow    Variant = "arrow"
)

// Variants lists the kinds, the standard one first.
func Variants() []Variant {
	names := make([]Variant, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	return names
}

// ParseVariant returns the single kind of that name.
func ParseVariant(name string) (Variant, error) { return parseName("variant", name, Variants()) }

// Has reports whether a kind is the variant, or one of its mix.
func (v Variant) Has(kind Variant) bool {
	for part := range strings.SplitSeq(string(v), "+") {
		if part == string(kind) {
			return true
		}
	}
	return false
}

// Kinds lists the variant, or the kinds of its mix.
func (v Variant) Kinds() []Variant {
	return slices.DeleteFunc(Variants(), func(kind Variant) bool { return !v.Has(kind) })
}

// Sentence states in English what the variant asks of a solver, a sentence for each of its kinds.
func (v Variant) Sentence() string {
	var sentences []string
	for _, k := range kinds {
		if v.Has(k.name) || v == "" && k.name == VariantStandard {
			sentences = append(sentences, k.sentence)
		}
	}
	return strings.Join(sentences, " ")
}
