package series

import (
	"cmp"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// DaySlot is a slot as one day has it, with that day's level and targets. Its JSON is stored with the day.
type DaySlot struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Recipe has no seed and no version. It always has a shape, a ladder and a level.
	Recipe puzzles.Recipe `json:"recipe"`
	// Title goes to each puzzle that is generated for the slot.
	Title string `json:"title,omitempty"`
	// Candidates is the least size of the pool from which a puzzle near EffortTarget
	// is picked. Both are 0 where the first puzzle made is taken.
	Candidates   int     `json:"candidates,omitempty"`
	EffortTarget float64 `json:"effort_target,omitempty"`
	// EffortMin and EffortMax, where set, keep the slot steady, and clear of its neighbours. So do RatingMin and
	// RatingMax.
	EffortMin float64 `json:"effort_min,omitempty"`
	EffortMax float64 `json:"effort_max,omitempty"`
	RatingMin float64 `json:"rating_min,omitempty"`
	RatingMax float64 `json:"rating_max,omitempty"`
	// Turn is the technique whose turn it is. Minutes is the publisher's own target, which EffortTarget meets as
	// calibrated then.
	Turn    puzzles.Technique `json:"turn,omitempty"`
	Minutes float64           `json:"minutes,omitempty"`
}

// Takes reports whether a kind of puzzle belongs in the slot: its own, or a mix that has it.
func (s DaySlot) Takes(variant puzzles.Variant) bool {
	return cmp.Or(variant, puzzles.VariantStandard).Has(cmp.Or(s.Recipe.Variant, puzzles.VariantStandard))
}

// IndexOf returns the place of the slot of that name, or -1.
func IndexOf(slots []DaySlot, name string) int {
	return slices.IndexFunc(slots, func(slot DaySlot) bool { return slot.Name == name })
}
