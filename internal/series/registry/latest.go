package registry

import (
	"context"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// latestIssues is two weeks of a daily series.
const latestIssues = 14

// likeLatestDays gives a series whose settings were never stored the slots of its latest issues, unless those are the
// default ones.
func likeLatestDays(ctx context.Context, db *store.Store, s series.Settings) (series.Settings, error) {
	issues, err := db.Issues(ctx)
	if err != nil || len(issues) == 0 {
		return s, err
	}
	cal, err := db.Calendar(ctx)
	if err != nil {
		return s, err
	}
	last := issues[len(issues)-1].Number
	var days []store.Day
	for day, err := range db.Days(ctx, store.Range{From: last - latestIssues + 1, To: last}) {
		if err != nil {
			return s, err
		}
		if len(day.Slots) > 0 {
			days = append(days, day)
		}
	}
	slots := slotsOf(days)
	if len(days) == 0 || slices.EqualFunc(slots, series.DefaultSlots(s.Plan.Ladder), isLikeDefault) {
		return s, nil
	}
	s.Origin = series.FromDays
	s.Plan.Calendar.Weekdays = new(calendar.Weekdays(cal.Weekdays))
	s.Plan.Slots = slots
	return s, nil
}

// isLikeDefault reports whether a slot that slotsOf gave is the same as a default one.
func isLikeDefault(slot, defaultSlot series.Slot) bool {
	recipe, _ := defaultSlot.Recipe.Normalize() // a default is valid
	recipe.Version, recipe.MinClues = 0, 0
	isSameEveryDay := len(slot.Levels) == 0 && len(slot.Weekdays) == 0
	return slot.Name == defaultSlot.Name && slot.Recipe == recipe && isSameEveryDay
}

// slotsOf returns slots that make such days. A slot goes by its commonest recipe, so that no special lasts for ever.
func slotsOf(days []store.Day) (slots []series.Slot) {
	lastOn := map[time.Weekday]store.Day{}
	counts := map[store.Slot]int{}
	for _, day := range days {
		lastOn[day.Date.Weekday()] = day
		for _, slot := range day.Slots {
			counts[withoutLevel(slot)]++
		}
	}
	seen := map[string]bool{}
	for _, day := range slices.Backward(days) {
		for _, slot := range lastOn[day.Date.Weekday()].Slots {
			if seen[slot.Name] {
				continue
			}
			seen[slot.Name] = true
			commonest := withoutLevel(slot)
			for other, count := range counts {
				if other.Name == slot.Name && count > counts[commonest] {
					commonest = other
				}
			}
			found := series.Slot{Name: slot.Name, Label: commonest.Label, Recipe: commonest.Recipe}
			found.Recipe.Level = slot.Recipe.Level
			slots = append(slots, byWeekday(found, lastOn))
		}
	}
	return slots
}

// withoutLevel leaves what a slot has in common on all weekdays. Its level may vary, and with it the fewest clues.
func withoutLevel(slot store.Slot) store.Slot {
	recipe := slot.Recipe
	if recipe.MinClues == recipe.Ladder.Floor(recipe.Shape, recipe.Level) {
		recipe.MinClues = 0
	}
	recipe.Level, recipe.Tidy = "", false
	return store.Slot{Name: slot.Name, Label: slot.Label, Recipe: recipe}
}

// byWeekday gives a slot the weekdays and the levels that it last had. A weekday with no day says nothing.
func byWeekday(slot series.Slot, lastOn map[time.Weekday]store.Day) series.Slot {
	slot.Levels = map[time.Weekday]puzzles.Level{}
	for weekday := range time.Weekday(7) {
		day, known := lastOn[weekday]
		had, ran := day.Slot(slot.Name)
		if ran || !known {
			slot.Weekdays = append(slot.Weekdays, weekday)
		}
		if ran && had.Recipe.Level != slot.Recipe.Level {
			slot.Levels[weekday] = had.Recipe.Level
		}
	}
	if len(slot.Weekdays) == 7 {
		slot.Weekdays = nil
	}
	return slot
}
