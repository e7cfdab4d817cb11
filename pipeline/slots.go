package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

const maxSlotName = 64

// Slot is a place in each day, as the publisher configures it.
type Slot struct {
	// Name goes into ids, URLs and file names. Label is for readers; the default is made from the name.
	Name, Label string
	// Recipe says what kind of puzzle belongs there. Its seed and version are ignored.
	Recipe puzzles.Recipe
}

// DefaultSlots returns a 9×9 for each level of the ladder, and two minis.
func DefaultSlots(ladder puzzles.Ladder) []Slot {
	var slots []Slot
	for _, level := range ladder.Levels() {
		slots = append(slots, Slot{Name: string(level), Recipe: puzzles.Recipe{Shape: puzzles.Shape9, Ladder: ladder, Level: level}})
	}
	for _, level := range []puzzles.Level{puzzles.Gentle, puzzles.Easy} {
		recipe := puzzles.Recipe{Shape: puzzles.Shape6, Ladder: ladder, Level: level}
		if ladder == puzzles.Tiers {
			// All singles are one level there, so only the clue floors tell the minis apart.
			recipe.Level, recipe.MinClues = puzzles.Easy, puzzles.Classic.Floor(puzzles.Shape6, level)
		}
		slots = append(slots, Slot{Name: "mini-" + string(level), Recipe: recipe})
	}
	return slots
}

// slotsOn returns the slots that a day on that date is made for.
func (p *Pipeline) slotsOn(_ calendar.Date) []store.Slot {
	slots := make([]store.Slot, len(p.settings.Slots))
	for i, slot := range p.settings.Slots {
		slots[i] = store.Slot{Name: slot.Name, Label: slot.Label, Recipe: slot.Recipe}
	}
	return slots
}

func normalizeSlots(configured []Slot, ladder puzzles.Ladder) ([]Slot, error) {
	if len(configured) == 0 {
		configured = DefaultSlots(ladder)
	}
	var slots []Slot
	var names []string
	for _, slot := range configured {
		if err := CheckSlotName(slot.Name, names); err != nil {
			return nil, err
		}
		slot.Recipe.Ladder = cmp.Or(slot.Recipe.Ladder, ladder)
		recipe, err := slot.Recipe.Normalize()
		if err == nil {
			err = checkText("the label", slot.Label, maxName)
		}
		if err != nil {
			return nil, fmt.Errorf("slot %s: %w", slot.Name, err)
		}
		slot.Label, slot.Recipe = cmp.Or(slot.Label, labelFor(slot.Name)), unseeded(recipe)
		slots, names = append(slots, slot), append(names, slot.Name)
	}
	return slots, nil
}

// unseeded strips a recipe of what belongs to one puzzle, so that a reroll uses the generator of its own time.
func unseeded(recipe puzzles.Recipe) puzzles.Recipe {
	recipe.Version, recipe.Seed = 0, 0
	return recipe
}

// CheckSlotName refuses a name that is unsafe in a URL or a file name, or that is among those
// taken. Letter case does not tell names apart, as some file systems ignore it.
func CheckSlotName(name string, taken []string) error {
	unsafe := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	if name == "" || len(name) > maxSlotName || name[0] == '-' || strings.ContainsFunc(name, unsafe) {
		return fmt.Errorf("%.40q cannot name a slot: want up to %d letters, digits, - and _, with no - first; a label may be any text",
			name, maxSlotName)
	}
	if slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }) {
		return fmt.Errorf("duplicate slot name %q: give each slot its own", name)
	}
	return nil
}

// labelFor turns "mini-easy" into "Mini easy".
func labelFor(name string) string {
	label := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	label[0] = unicode.ToUpper(label[0])
	return string(label)
}
