package puzzles

import (
	"fmt"
	"strconv"
	"strings"
)

// CodeSeeds is the number of seeds that have a code. Daily puzzles take theirs
// from above it, so that no code leads to one.
const CodeSeeds = 1_000_000_000

var levelLetters = map[Level]string{
	Gentle: "G", Easy: "E", Medium: "M", Hard: "H", Expert: "X", Evil: "V", Master: "A", Diabolical: "D", Extreme: "Z",
}

// codePrefix is the level's letter, after those of the kind and the ladder, and before any size but 9.
func (r Recipe) codePrefix() string {
	prefix := r.Variant.kind().codePrefix + r.Ladder.table().codePrefix + levelLetters[r.Level]
	if r.Shape != Shape9 {
		prefix += strconv.Itoa(r.Shape.Size())
	}
	return prefix
}

// coded is the recipe that r's prefix and seed stand for. Today's prefixes mean version 1 for ever.
func (r Recipe) coded() (Recipe, error) {
	plain := Recipe{Version: 1, Seed: r.Seed, Shape: r.Shape, Ladder: r.Ladder, Level: r.Level, Variant: r.Variant}
	return plain.Normalize()
}

// Code returns the recipe's short name, such as "H-172560". Only a recipe with
// default options and a seed below CodeSeeds has one.
func (r Recipe) Code() (string, bool) {
	r, err := r.Normalize()
	if err != nil || r.Seed >= CodeSeeds {
		return "", false
	}
	if plain, err := r.coded(); err != nil || plain != r {
		return "", false
	}
	return r.codePrefix() + "-" + strconv.FormatUint(r.Seed, 10), true
}

// ParseCode returns the recipe that a code names. Letter case does not matter.
func ParseCode(code string) (Recipe, error) {
	prefix, number, _ := strings.Cut(strings.ToUpper(strings.TrimSpace(code)), "-")
	seed, err := strconv.ParseUint(number, 10, 64)
	if err != nil || seed >= CodeSeeds {
		return Recipe{}, fmt.Errorf(
			"%.40q is not a code: want a prefix, a dash and a number below a billion, such as H-172560",
			code)
	}
	for _, ladder := range ladderNames() {
		for _, level := range ladder.Levels() {
			for _, k := range kinds {
				for _, shape := range k.shapes {
					r := Recipe{Seed: seed, Shape: shape, Ladder: ladder, Level: level, Variant: k.name}
					if r.codePrefix() == prefix {
						return r.coded()
					}
				}
			}
		}
	}
	var letters []string
	for _, k := range ruleKinds {
		letters = append(letters, k.codePrefix)
	}
	return Recipe{}, fmt.Errorf("unknown code prefix %.10q: want G, E, M, H or X "+
		"(TE, TM, TH, TX or TV on the tiers ladder; PA, PD or PZ on extended), "+
		"with a 6 after it for a mini or a 4 for a 4×4, and %s before it for a variant",
		prefix, listNames(letters, "or"))
}
