package calendar

import (
	"slices"
	"sort"
	"strings"
	"time"
)

// Issue is a day's number with its date.
type Issue struct {
	Number int
	Date   Date
}

// Precedes reports whether a later issue leaves a date for each number between the two.
func (i Issue) Precedes(later Issue) bool {
	return i.Number < later.Number && later.Date.Sub(i.Date) >= later.Number-i.Number
}

// Weekdays is a set of weekdays, such as "mon,wed". The empty one stands for all seven.
type Weekdays string

// WeekdaysOf returns the set of those weekdays.
func WeekdaysOf(weekdays ...time.Weekday) Weekdays {
	var names []string
	for i := range time.Weekday(7) {
		if weekday := (time.Monday + i) % 7; slices.Contains(weekdays, weekday) {
			names = append(names, shortNames[weekday])
		}
	}
	if len(names) == 7 {
		return ""
	}
	return Weekdays(strings.Join(names, ","))
}

var shortNames = [...]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// Has reports whether a weekday is in the set.
func (w Weekdays) Has(weekday time.Weekday) bool {
	return w == "" || strings.Contains(string(w), shortNames[weekday])
}

// Publishes reports whether the weekdays and the days off give a date an issue. A stored day may depart from that.
func (c Calendar) Publishes(date Date) bool { return c.count(date.Add(-1), date) == 1 }

// count returns how many dates after one, and up to another, have an issue.
func (c Calendar) count(after, through Date) (issues int) {
	days := through.Sub(after)
	for i := 1; i <= 7; i++ {
		if c.Weekdays.Has(after.Add(i).Weekday()) {
			issues += (days - i + 7) / 7 // how often that weekday comes round
		}
	}
	for _, off := range c.DaysOff.between(after, through) {
		if c.Weekdays.Has(off.Weekday()) {
			issues--
		}
	}
	return issues
}

// everyDate reports whether the weekdays and the days off leave no date out.
func (c Calendar) everyDate() bool { return c.Weekdays == "" && c.DaysOff.IsZero() }

// step returns the date so many issues after another, or before it if that is negative.
func (c Calendar) step(from Date, issues int) Date {
	if issues == 0 || c.everyDate() {
		return from.Add(issues)
	}
	if issues > 0 {
		farEnough := func(days int) bool { return c.count(from, from.Add(days)) >= issues }
		return from.Add(least(issues, farEnough))
	}
	back := -issues
	farEnough := func(days int) bool { return c.count(from.Add(-days-1), from.Add(-1)) >= back }
	return from.Add(-least(back, farEnough))
}

// least returns the least number for which holds is true, given that it stays true from there. It looks
// near a guess first.
func least(guess int, holds func(int) bool) int {
	const furthest = 1 << 40
	low, high := guess, guess
	for reach := 1; holds(low) && reach < furthest; reach *= 2 {
		low, high = low-reach, low
	}
	for reach := 1; !holds(high) && reach < furthest; reach *= 2 {
		low, high = high, high+reach
	}
	return low + sort.Search(high-low, func(i int) bool { return holds(low + i) })
}

// fixedAround returns the last fixed issue up to a number and the first beyond it, or nil.
func (c Calendar) fixedAround(number int) (before, after *Issue) {
	i := sort.Search(len(c.fixed), func(i int) bool { return c.fixed[i].Number > number })
	if i > 0 {
		before = &c.fixed[i-1]
	}
	if i < len(c.fixed) {
		after = &c.fixed[i]
	}
	return before, after
}

// With returns the calendar with issues that keep their dates whatever its rule says, as stored days do.
// Each must precede the next. The numbers after one are counted on from it.
func (c Calendar) With(issues ...Issue) Calendar {
	fixed := slices.Concat(issues, c.fixed) // the new ones first, so that they win where a number comes twice
	slices.SortStableFunc(fixed, func(a, b Issue) int { return a.Number - b.Number })
	c.fixed = slices.CompactFunc(fixed, func(a, b Issue) bool { return a.Number == b.Number })

	// A daily series that never missed a date needs none: counting from its first day gives them all.
	departs := func(issue Issue) bool { return issue.Date != c.FirstDay.Add(issue.Number-c.FirstNumber) }
	if c.everyDate() && !slices.ContainsFunc(c.fixed, departs) {
		c.fixed = nil
	}
	return c
}

// First returns the first issue as the rule has it: on the first date from FirstDay that publishes.
func (c Calendar) First() Issue { return Issue{c.FirstNumber, c.step(c.FirstDay.Add(-1), 1)} }

// Date returns the date of the day with that number.
func (c Calendar) Date(number int) Date {
	before, after := c.fixedAround(number)
	// The first issue counts as fixed too, if those on either side of it leave it room.
	first := c.First()
	if (before == nil || before.Precedes(first)) && (after == nil || first.Precedes(*after)) {
		if number >= first.Number {
			before = &first
		} else {
			after = &first
		}
	}
	if before == nil {
		return c.step(after.Date, number-after.Number)
	}
	date := c.step(before.Date, number-before.Number)
	if after != nil && !(Issue{number, date}).Precedes(*after) { // under an earlier rule, issues were closer
		return after.Date.Add(number - after.Number)
	}
	return date
}

// Number returns the number of the day on that date or, if it has no issue, of the latest before it.
func (c Calendar) Number(date Date) int {
	isLater := func(number int) bool { return c.Date(number).Sub(date) > 0 }
	return least(c.FirstNumber+date.Sub(c.FirstDay), isLater) - 1
}
