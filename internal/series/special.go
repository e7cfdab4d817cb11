package series

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
)

// Special gives a date's puzzles a pattern, a technique or a title.
type Special struct {
	// Date is YYYY-MM-DD, or MM-DD for every year.
	Date string `json:"Date"`
	// Slot names the one slot to change. Without it, the pattern goes to every standard slot of
	// its size, the technique to the 9×9s of its level, and the title to the slots
	// that get either, or to all if there is neither.
	Slot    string            `json:"Slot"`
	Pattern puzzles.Pattern   `json:"Pattern"`
	Require puzzles.Technique `json:"Require"`
	Title   string            `json:"Title"`
}

func (s Special) fallsOn(date calendar.Date) bool {
	return s.Date == date.String() || s.Date == date.String()[len("YYYY-"):]
}

// apply returns the slot as the special leaves it, and whether the special is meant for it.
func (s Special) apply(slot DaySlot) (_ DaySlot, touched bool, err error) {
	if s.Slot != "" && s.Slot != slot.Name {
		return slot, false, nil
	}
	named, recipe := s.Slot != "", slot.Recipe
	touched = s.Pattern == "" && s.Require == ""
	if s.Pattern != "" && (named || s.Pattern.Shape() == recipe.Shape && recipe.Variant == "") {
		recipe.Pattern, touched = s.Pattern, true
	}
	if s.Require != "" &&
		(named || recipe.Shape == puzzles.Shape9 && recipe.Ladder.LevelOf(s.Require) == recipe.Level) {
		recipe.Require, touched = s.Require, true
	}
	recipe, err = recipe.Normalize()
	slot.Recipe, slot.Title = Unseeded(recipe), cmp.Or(s.Title, slot.Title)
	return slot, touched, err
}

// check refuses a special of which some part would never take effect.
func (s Special) check(week [7][]DaySlot) error {
	slots := slices.Concat(week[:]...)
	if date, err := calendar.ParseDate(s.Date); err == nil {
		slots = week[date.Weekday()]
	} else if _, err := time.Parse("01-02", s.Date); err != nil {
		return fmt.Errorf("a special's date is %.40q: want YYYY-MM-DD, or MM-DD for every year", s.Date)
	}
	if s == (Special{Date: s.Date, Slot: s.Slot}) {
		return errors.New("the special changes nothing: give it a pattern, a technique to require or a title")
	}
	if s.Slot != "" && !slices.ContainsFunc(slots, func(slot DaySlot) bool { return slot.Name == s.Slot }) {
		return fmt.Errorf("%s has no slot %.40q", s.Date, s.Slot)
	}
	if s.Pattern != "" {
		if err := (Special{Slot: s.Slot, Pattern: s.Pattern}).suitsAny(
			slots,
			"pattern",
			"no slot has the pattern's size",
		); err != nil {
			return err
		}
	}
	if s.Require != "" {
		unsuited := fmt.Sprintf("no 9×9 slot has the level of %s: name the slot", s.Require)
		if err := (Special{Slot: s.Slot, Require: s.Require}).suitsAny(slots, "require", unsuited); err != nil {
			return err
		}
	}
	return text.Check("the title", s.Title, text.MaxName)
}

func (s Special) suitsAny(slots []DaySlot, field, unsuited string) error {
	var refusal error = &puzzles.RecipeError{Field: field, Reason: unsuited}
	for _, slot := range slots {
		_, touched, err := s.apply(slot)
		if touched && err == nil {
			return nil
		}
		if touched {
			refusal = fmt.Errorf("slot %s: %w", slot.Name, err)
		}
	}
	return refusal
}
