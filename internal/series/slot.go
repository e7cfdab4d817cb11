package series

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/puzzles"
)

const maxSlotName = 64

// MaxPool is the most candidates that a slot may pick from.
const MaxPool = 1000

// Slot is a place in each day, as the publisher configures it.
type Slot struct {
	// Name goes into ids, URLs and file names.
	Name string `json:"Name"`
	// Label is for readers. The default is made from the name.
	Label string `json:"Label"`
	// Recipe says what kind of puzzle belongs there. Its seed and version are ignored.
	Recipe puzzles.Recipe `json:"Recipe"`
	// Levels replaces the recipe's level on some weekdays.
	Levels map[time.Weekday]puzzles.Level `json:"Levels"`
	// Weekdays, if any are given, are the only ones on which the slot runs.
	Weekdays []time.Weekday `json:"Weekdays"`
	// Candidates, if set, replaces that of the Plan.
	Candidates int `json:"Candidates"`
	// Minutes is the target on each weekday that has one.
	Minutes map[time.Weekday]float64 `json:"Minutes,omitempty"`
	// Requires and Patterns, if given, replace the recipe's, and are taken in turn from issue to issue.
	Requires []puzzles.Technique `json:"Requires,omitempty"`
	Patterns []puzzles.Pattern   `json:"Patterns,omitempty"`
}

func (s Slot) runsOn(weekday time.Weekday) bool {
	return len(s.Weekdays) == 0 || slices.Contains(s.Weekdays, weekday)
}

// turns is after how many issues both lists begin again at the latest.
func (s Slot) turns() int { return max(1, len(s.Requires)) * max(1, len(s.Patterns)) }

// DefaultSlots returns a 9×9 for each level of the ladder, and two minis.
func DefaultSlots(ladder puzzles.Ladder) []Slot {
	var slots []Slot
	for _, level := range slices.DeleteFunc(ladder.Levels(), puzzles.Level.Advanced) {
		slots = append(
			slots,
			Slot{Name: string(level), Recipe: puzzles.Recipe{Shape: puzzles.Shape9, Ladder: ladder, Level: level}},
		)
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

// everyTurn returns each form that the slot takes on a weekday.
func (s Slot) everyTurn(weekday time.Weekday, plan Plan) ([]DaySlot, error) {
	forms := make([]DaySlot, s.turns())
	for turn := range forms {
		form, err := s.on(weekday, turn, plan)
		if err != nil {
			return nil, err
		}
		forms[turn] = form
	}
	return forms, nil
}

// on returns the slot as a day on that weekday stores it. turn counts issues from the first.
func (s Slot) on(weekday time.Weekday, turn int, plan Plan) (DaySlot, error) {
	recipe := s.Recipe
	recipe.Ladder = cmp.Or(recipe.Ladder, plan.Ladder)
	recipe.Level = cmp.Or(s.Levels[weekday], recipe.Level)
	if recipe.Level == "" && len(s.Levels) > 0 {
		reason := fmt.Sprintf("it has no level for %v: give one, or list its weekdays", weekday)
		return DaySlot{}, &puzzles.RecipeError{Field: "level", Reason: reason}
	}

	pool := cmp.Or(s.Candidates, plan.Candidates)
	if pool < 0 || pool > MaxPool {
		return DaySlot{}, fmt.Errorf("candidates is %d: want 1 to %d", pool, MaxPool)
	}
	minutes := s.Minutes[weekday]
	if minutes < 0 || (minutes > 0 && s.Candidates == 1) {
		const reason = "minutes must be above 0, and needs more than one candidate to pick from"
		return DaySlot{}, &puzzles.RecipeError{Field: "minutes", Reason: reason}
	}
	if minutes > 0 {
		pool = max(pool, 2)
	}

	recipe.Require = inTurn(s.Requires, turn, recipe.Require)
	recipe.Pattern = inTurn(s.Patterns, turn, recipe.Pattern)
	recipe.Tidy = recipe.Tidy || pool > 1
	recipe, err := recipe.Normalize()
	if err != nil {
		return DaySlot{}, err
	}
	slot := DaySlot{Name: s.Name, Label: cmp.Or(s.Label, LabelFor(s.Name)), Recipe: Unseeded(recipe), Minutes: minutes}
	if pool > 1 {
		slot.Candidates = pool
	}
	return slot, text.Check("the label", s.Label, text.MaxName)
}

func inTurn[T any](list []T, turn int, otherwise T) T {
	if len(list) == 0 {
		return otherwise
	}
	return list[(turn%len(list)+len(list))%len(list)]
}

// Unseeded strips a recipe of what belongs to one puzzle, so that a reroll uses the generator of its own time.
func Unseeded(recipe puzzles.Recipe) puzzles.Recipe {
	recipe.Version, recipe.Seed = 0, 0
	return recipe
}

// CheckSlotName refuses a name that is unsafe in a URL or a file name, or that is among those
// taken. Letter case does not tell names apart, as some file systems ignore it.
func CheckSlotName(name string, taken []string) error {
	unsafe := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	if name == "" || len(name) > maxSlotName || name[0] == '-' || strings.ContainsFunc(name, unsafe) {
		return fmt.Errorf(
			"%.40q cannot name a slot: want up to %d letters, digits, - and _, with no - first; "+
				"a label may be any text",
			name,
			maxSlotName,
		)
	}
	if slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }) {
		return fmt.Errorf("duplicate slot name %q: give each slot its own", name)
	}
	return nil
}

// LabelFor turns "mini-easy" into "Mini easy".
func LabelFor(name string) string {
	label := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	label[0] = unicode.ToUpper(label[0])
	return string(label)
}
