package registry

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// likeLatestDays gives a series whose settings were never stored the slots of its last two weeks, unless those are the
// default ones.
func likeLatestDays(ctx context.Context, db *store.Store, s series.Settings) (series.Settings, error) {
	issues, err := db.Issues(ctx)
	if err != nil || len(issues) == 0 {
		return s, err
	}
	cal, err := db.Calendar(ctx)
	last := issues[len(issues)-1].Number
	var days []store.Day
	for day, dayErr := range db.Days(ctx, store.Range{From: last - 13, To: last}) {
		err = cmp.Or(err, dayErr)
		if len(day.Slots) > 0 {
			days = append(days, day)
		}
	}
	if err != nil || len(days) == 0 {
		return s, err
	}
	like := s
	like.Origin, like.Plan.Calendar.Weekdays = series.FromDays, new(calendar.Weekdays(cal.Weekdays))
	like.Plan.Slots = slotsOf(days)
	if slices.EqualFunc(like.Plan.Slots, series.DefaultSlots(s.Plan.Ladder), func(a, b series.Slot) bool {
		usual, _ := b.Recipe.Normalize()
		usual.Version, usual.MinClues = 0, 0
		return a.Name == b.Name && a.Recipe == usual && len(a.Levels)+len(a.Weekdays) == 0
	}) {
		return s, nil
	}
	return like, nil
}

// slotsOf returns slots that make such days. A slot goes by its commonest recipe, so that no special lasts for ever.
func slotsOf(days []store.Day) (slots []series.Slot) {
	lastOn, counts, seen := map[time.Weekday]store.Day{}, map[store.Slot]int{}, map[string]bool{}
	plain := func(slot store.Slot) store.Slot {
		if r := &slot.Recipe; r.MinClues == r.Ladder.Floor(r.Shape, r.Level) {
			r.MinClues = 0
		}
		slot.Recipe.Level, slot.Recipe.Tidy = "", false
		return store.Slot{Name: slot.Name, Label: slot.Label, Recipe: slot.Recipe}
	}
	for _, day := range days {
		lastOn[day.Date.Weekday()] = day
		for _, slot := range day.Slots {
			counts[plain(slot)]++
		}
	}
	for _, day := range slices.Backward(days) {
		for _, slot := range lastOn[day.Date.Weekday()].Slots {
			if seen[slot.Name] {
				continue
			}
			seen[slot.Name] = true
			usual := plain(slot)
			for other, count := range counts {
				if other.Name == slot.Name && count > counts[usual] {
					usual = other
				}
			}
			usual.Recipe.Level = slot.Recipe.Level
			slots = append(
				slots,
				byWeekday(series.Slot{Name: slot.Name, Label: usual.Label, Recipe: usual.Recipe}, lastOn),
			)
		}
	}
	return slots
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
