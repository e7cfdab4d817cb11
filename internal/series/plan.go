package series

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
)

// MaxDaysAhead is the most days past today that a fill will keep.
const MaxDaysAhead = 3660

// Plan is the part of a series' settings that shapes its days.
type Plan struct {
	Calendar Calendar
	// DaysAhead is how many days after today a fill keeps.
	DaysAhead int
	// Ladder grades slots and imported puzzles that name none. The default is puzzles.Classic.
	Ladder puzzles.Ladder
	// Slots are the puzzles of a day not yet made. The default is DefaultSlots of the ladder.
	Slots []Slot
	// Candidates is how many puzzles a slot picks its own from, by effort, unless it sets
	// a number itself. With 0 or 1 it takes the first that is made.
	Candidates int
	// WeeklyRamp makes each slot's effort climb from Monday to Sunday.
	WeeklyRamp bool
	// Specials change the puzzles of some dates. Where two set the same thing, the later wins.
	Specials []Special
	// Spoilers say when readers get answers and hints.
	Spoilers Spoilers
}

// Calendar holds the calendar's keys. One that is nil takes the stored value or, before the first day is
// written, its default: today, 1, UTC, no offset, optional review and an issue on every date.
type Calendar struct {
	FirstDay       *calendar.Date
	FirstNumber    *int
	Timezone       *string
	ReleaseOffset  *time.Duration
	ReviewRequired *bool
	Weekdays       *calendar.Weekdays
	DaysOff        *calendar.DaysOff
}

// PlanError is a fault in one slot or special, or in the slots as a whole.
type PlanError struct {
	// Slot and Special count from 1. At most one is set.
	Slot, Special int
	Err           error
}

func (e *PlanError) Error() string { return e.Err.Error() }
func (e *PlanError) Unwrap() error { return e.Err }

// SlotsOrDefault returns the plan's slots, or the ladder's if it has none.
func (p Plan) SlotsOrDefault() []Slot {
	if len(p.Slots) == 0 {
		return DefaultSlots(cmp.Or(p.Ladder, puzzles.Classic))
	}
	return p.Slots
}

// HasSlot reports whether the plan has a slot of that name, on any weekday.
func (p Plan) HasSlot(name string) bool {
	return slices.ContainsFunc(p.SlotsOrDefault(), func(slot Slot) bool { return slot.Name == name })
}

// PublishesOn reports whether the plan allows an issue on a weekday.
func (p Plan) PublishesOn(weekday time.Weekday) bool {
	return p.Calendar.Weekdays == nil || p.Calendar.Weekdays.Has(weekday)
}

// Lineup is a plan that has been checked. It says which slots each date has.
type Lineup struct {
	Plan
	// Week holds each weekday's slots, before specials and effort targets.
	Week [7][]DaySlot
}

// NewLineup checks a plan. A fault in its slots or specials is a *PlanError.
func NewLineup(plan Plan) (Lineup, error) {
	if plan.DaysAhead < 0 || plan.DaysAhead > MaxDaysAhead {
		return Lineup{}, fmt.Errorf("days_ahead is %d: want 0 to %d", plan.DaysAhead, MaxDaysAhead)
	}
	if err := plan.Spoilers.check(); err != nil {
		return Lineup{}, fmt.Errorf("solutions: %w", err)
	}
	ladder, err := puzzles.ParseLadder(string(cmp.Or(plan.Ladder, puzzles.Classic)))
	if err != nil {
		return Lineup{}, err
	}
	plan.Ladder = ladder
	l := Lineup{Plan: plan}
	var names []string
	for i, slot := range plan.SlotsOrDefault() {
		if err := CheckSlotName(slot.Name, names); err != nil {
			return Lineup{}, &PlanError{Slot: i + 1, Err: err}
		}
		names = append(names, slot.Name)
		if err := l.addToWeek(slot); err != nil {
			return Lineup{}, &PlanError{Slot: i + 1, Err: fmt.Errorf("slot %s: %w", slot.Name, err)}
		}
	}
	for weekday := range time.Weekday(7) {
		if plan.PublishesOn(weekday) && len(l.Week[weekday]) == 0 {
			return Lineup{}, &PlanError{Err: fmt.Errorf(
				"no slot runs on %v, and every day needs one: add one, or leave the weekday out of publishes", weekday)}
		}
	}
	for i, special := range plan.Specials {
		if err := special.check(l.Week); err != nil {
			return Lineup{}, &PlanError{Special: i + 1, Err: err}
		}
	}
	return l, nil
}

func (l *Lineup) addToWeek(slot Slot) error {
	for weekday := range time.Weekday(7) {
		if !l.PublishesOn(weekday) || !slot.runsOn(weekday) {
			continue
		}
		turns, err := slot.everyTurn(weekday, l.Plan)
		if err != nil {
			return err
		}
		l.Week[weekday] = append(l.Week[weekday], turns[0])
	}
	return nil
}

// Forms returns every form that one of the plan's slots takes, over the weekdays and its turns.
func (l Lineup) Forms(slot Slot) (forms []DaySlot) {
	for weekday := range time.Weekday(7) {
		if l.PublishesOn(weekday) && slot.runsOn(weekday) {
			turns, _ := slot.everyTurn(weekday, l.Plan) // NewLineup has checked them
			forms = append(forms, turns...)
		}
	}
	return forms
}

// UsualOn returns the slots of a date before specials. turn counts issues from the first.
//
// A day that was missed under an earlier rule may fall on a weekday that has no issue now.
// It takes the slots of the next weekday that has one.
func (l Lineup) UsualOn(date calendar.Date, turn int) []DaySlot {
	for len(l.Week[date.Weekday()]) == 0 {
		date = date.Add(1)
	}
	slots := slices.Clone(l.Week[date.Weekday()])
	for _, configured := range l.Slots {
		if i := IndexOf(slots, configured.Name); i >= 0 && configured.turns() > 1 {
			slots[i], _ = configured.on(date.Weekday(), turn, l.Plan) // NewLineup has checked it
		}
	}
	return slots
}

// SlotsOn is UsualOn with the date's specials.
func (l Lineup) SlotsOn(date calendar.Date, turn int) []DaySlot {
	slots := l.UsualOn(date, turn)
	for _, special := range l.Specials {
		if !special.fallsOn(date) {
			continue
		}
		for i, slot := range slots {
			// NewLineup has refused each special that suits no slot. One may still miss on
			// some weekdays, as a technique does on a day with a lower level.
			if changed, touched, err := special.apply(slot); touched && err == nil {
				slots[i] = changed
			}
		}
	}
	return slots
}

// MissedSpecials says why each yearly special on a date does not suit the slots of this year's weekday.
func (l Lineup) MissedSpecials(date calendar.Date) (reasons []error) {
	for _, special := range l.Specials {
		if !special.fallsOn(date) {
			continue
		}
		special.Date = date.String()
		if err := special.check(l.Week); err != nil {
			reasons = append(reasons, err)
		}
	}
	return reasons
}
