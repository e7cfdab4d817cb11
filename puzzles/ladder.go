package puzzles

import (
	"fmt"
	"slices"
)

// Level is the lowest band of a ladder whose techniques, with all below them,
// finish a puzzle. It means something only together with its ladder.
type Level string

// The levels of all ladders.
const (
	Gentle Level = "gentle"
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
	Expert Level = "expert"
	Evil   Level = "evil"

	Master     Level = "master"
	Diabolical Level = "diabolical"
	Extreme    Level = "extreme"

	// Beyond is the level of a puzzle that its ladder cannot finish.
	Beyond Level = "beyond"
)

// Ladder is a scale of levels, each of which adds techniques to those below.
type Ladder string

// The ladders. Classic is the default.
const (
	Classic Ladder = "classic"
	Tiers   Ladder = "tiers"
	// Extended is Classic with three more levels on top.
	Extended Ladder = "extended"
)

// floor4 is the floor of a 4×4, which has only the lowest level.
const floor4 = 6

// band is a level of a ladder. The tables are in technique.go.
type band struct {
	level Level
	// floor9 and floor6 are the default least numbers of clues of a 9×9 and a 6×6.
	floor9, floor6 int
	adds           []Technique
}

type ladderTable struct {
	name       Ladder
	codePrefix string
	bands      []band
}

// table is empty for an unknown ladder.
func (l Ladder) table() ladderTable {
	for _, t := range ladders {
		if t.name == l {
			return t
		}
	}
	return ladderTable{}
}

func ladderNames() []Ladder {
	names := make([]Ladder, 0, len(ladders))
	for _, t := range ladders {
		names = append(names, t.name)
	}
	return names
}

// ParseLadder returns the ladder of that name.
func ParseLadder(name string) (Ladder, error) {
	return parseName("ladder", name, ladderNames())
}

// Levels lists the ladder's levels, lowest first, without Beyond.
func (l Ladder) Levels() []Level {
	bands := l.table().bands
	levels := make([]Level, len(bands))
	for i, b := range bands {
		levels[i] = b.level
	}
	return levels
}

// ParseLevel returns the ladder's level of that name. "beginner" stands for Gentle.
func (l Ladder) ParseLevel(name string) (Level, error) {
	levels := l.Levels()
	if len(levels) == 0 {
		_, err := ParseLadder(string(l))
		return "", err
	}
	if name == "beginner" && slices.Contains(levels, Gentle) {
		return Gentle, nil
	}
	level, err := parseName("level", name, levels)
	if err != nil {
		for _, other := range ladderNames() {
			if slices.Contains(other.Levels(), Level(name)) {
				return "", fmt.Errorf("%w on the %s ladder; the %s ladder has it", err, l, other)
			}
		}
		return "", fmt.Errorf("%w on the %s ladder", err, l)
	}
	return level, nil
}

// Techniques lists what a level may use on a standard puzzle, cheapest first. Beyond gets the whole ladder.
func (l Ladder) Techniques(level Level) []Technique { return l.TechniquesFor(VariantStandard, level) }

// TechniquesFor lists what a level may use under any rules: those of a variant come among the standard ones.
func (l Ladder) TechniquesFor(variant Variant, level Level) []Technique {
	techniques, table := make([]Technique, 0, 32), l.table()
	for _, b := range table.bands {
		techniques = append(techniques, b.adds...)
		if variant != VariantStandard {
			for _, t := range variantTechniques {
				if table.levelFor(t.level) == b.level && variant.Has(t.rule) {
					techniques = append(techniques, t.name)
				}
			}
		}
		if b.level == level {
			break
		}
	}
	return slices.Clone(techniques) // so that the one with spare capacity stays on the stack
}

// levelFor lets a ladder with no gentle take its techniques into the lowest band.
func (t ladderTable) levelFor(level Level) Level {
	if level == Gentle {
		return t.bands[0].level
	}
	return level
}

// LevelOf returns the level that adds a technique, or Beyond if the ladder lacks it.
func (l Ladder) LevelOf(technique Technique) Level {
	table := l.table()
	for _, b := range table.bands {
		if slices.Contains(b.adds, technique) {
			return b.level
		}
	}
	for _, t := range variantTechniques {
		if t.name == technique && table.name != "" {
			return table.levelFor(t.level)
		}
	}
	return Beyond
}

// Floor is the default least number of clues of a generated standard puzzle; 0 is no floor.
func (l Ladder) Floor(shape Shape, level Level) int {
	for _, b := range l.table().bands {
		if b.level != level {
			continue
		}
		switch shape {
		case Shape4:
			return floor4
		case Shape6:
			return b.floor6
		default:
			return b.floor9
		}
	}
	return 0
}

// Advanced reports whether the level is one of those that Extended has above Expert.
func (l Level) Advanced() bool { return l == Master || l == Diabolical || l == Extreme }
