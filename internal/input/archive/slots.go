package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// assignSlots gives each row a slot: its own, the target's, the one that its hint tells, or the only one.
// It returns each slot's position in a day.
func (l *Loaded) assignSlots(target Target) (map[string]int, error) {
	position := map[string]int{}
	for _, r := range l.rows {
		name := cmp.Or(r.slot, target.Slot, r.hintedSlot(target.Slots))
		if name == "" && len(target.Slots) > 1 {
			return nil, r.errNoSlot()
		}
		at := 0
		if name != "" {
			at = findSlot(target.Slots, name)
		}
		if at >= 0 {
			slot := target.Slots[at]
			isStandard := cmp.Or(slot.Recipe.Variant, puzzles.VariantStandard) == puzzles.VariantStandard
			r.inStandardSlot = isStandard && r.isOnlyNamedFor(slot)
			r.slot = slot.Name
			position[r.slot] = at
			continue
		}
		r.slot = strings.ToLower(name)
		if _, known := position[r.slot]; !known {
			l.note("the series has no slot %.40q now; its puzzles are stored under that name, from %s on",
				r.slot, r.source)
			position[r.slot] = len(target.Slots)
		}
	}
	return position, nil
}

func (r *row) errNoSlot() error {
	if r.hint != "" && !r.hintIsPath {
		return fmt.Errorf("%s has %.40q, which is no slot, and the series has several", r.source, r.hint)
	}
	return fmt.Errorf("%s names no slot, and the series has several", r.source)
}

// isOnlyNamedFor reports whether a row's slot and hint have no words but those of a slot's name and label.
func (r *row) isOnlyNamedFor(slot series.Slot) bool {
	known := wordsOf(slot.Name + " " + slot.Label)
	isOther := func(word string) bool { return !slices.Contains(known, word) }
	return !slices.ContainsFunc(wordsOf(r.slot+" "+r.hint), isOther)
}

// wordsOf returns the runs of letters in a name, in lower case.
func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

// findSlot returns the index of the slot with a name or label, or -1.
func findSlot(slots []series.Slot, name string) int {
	return slices.IndexFunc(slots, func(slot series.Slot) bool {
		return strings.EqualFold(slot.Name, strings.ReplaceAll(name, " ", "-")) || strings.EqualFold(slot.Label, name)
	})
}

// hintedSlot returns the slot that a row's level or key names, or else its file or its nearest folder, or "".
func (r *row) hintedSlot(slots []series.Slot) string {
	if r.hint == "" {
		return ""
	}
	for _, name := range slices.Backward(strings.Split(r.hint, "/")) {
		if at := findSlot(slots, name); at >= 0 && name != "" {
			return slots[at].Name
		}
		if found := slotInName(slots, name); found != "" && r.hintIsPath {
			return found
		}
	}
	return ""
}

// slotInName returns the longest name of a slot that stands among a file name's words, or "".
func slotInName(slots []series.Slot, name string) (found string) {
	spaced := func(text string) string {
		return " " + strings.Join(word.FindAllString(strings.ToLower(text), -1), " ") + " "
	}
	name = spaced(name)
	for _, slot := range slots {
		if len(slot.Name) > len(found) && strings.Contains(name, spaced(slot.Name)) {
			found = slot.Name
		}
	}
	return found
}
