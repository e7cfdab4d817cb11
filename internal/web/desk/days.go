package desk

import (
	"slices"
	"strings"
	"sync"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// dayView is a date of the calendar, be its day stored or not.
type dayView struct {
	store.Day
	Stored, Today bool
	// State is draft, approved, released or overdue for a stored day, else missing, later, before or off.
	State     string
	SlotViews []slotView
	// Notes are the editors', oldest first.
	Notes []store.Event
	// Misfit is set by flagMisfits.
	Misfit *misfit
	last   store.Event
}

// slotView is one slot of a day.
type slotView struct {
	store.Puzzle
	// Lost means that the slot has no puzzle.
	Lost bool
	effortCheck
	// Times are the readers', if there are any.
	Times *results.Tally
	slot  store.Slot
}

// StateName words the state.
func (d dayView) StateName() string {
	switch d.State {
	case "later":
		return "Not made yet"
	case "before":
		return "Before the series"
	case "off":
		return "No issue"
	case "overdue":
		return "Overdue draft"
	}
	return capital(d.State)
}

// Gone reports whether readers have the day, or will within a minute.
func (d dayView) Gone() bool { return d.GoneOut() }

// Sealed reports whether only a correction can change the day's puzzles.
func (d dayView) Sealed() bool { return d.Seal() != "" }

// Outliers counts the puzzles whose effort is far from their slot's.
func (d dayView) Outliers() (count int) {
	for _, c := range d.SlotViews {
		if c.Outlier != "" {
			count++
		}
	}
	return count
}

// HasSlot reports whether the day still has a slot.
func (d dayView) HasSlot(name string) bool {
	_, ok := d.Slot(name)
	return ok
}

// FellBack reports whether a puzzle was made to a looser recipe than its slot's.
func (d dayView) FellBack() bool {
	return slices.ContainsFunc(d.Puzzles, func(p store.Puzzle) bool { return p.Fallback != "" })
}

func (d dayView) slotView(slot string) (slotView, bool) {
	i := slices.IndexFunc(d.SlotViews, func(c slotView) bool { return c.Slot == slot })
	if i < 0 {
		return slotView{}, false
	}
	return d.SlotViews[i], true
}

// dayList is consecutive days.
type dayList []dayView

// readDays reads the dates of a span, and judges their puzzles' effort.
func (v *visit) readDays(span calendar.Span) (dayList, error) {
	medians := sync.OnceValues(v.medianEfforts)
	days := make(dayList, span.Len())
	for i := range days {
		number := span.From + i
		days[i] = dayView{
			Day:   store.Day{Number: number, Date: v.calendar.Date(number).Time()},
			Today: v.calendar.Date(number) == v.date,
			State: v.absence(number),
		}
	}
	for day, err := range v.store.Days(v.ctx, store.Range(span)) {
		if err != nil {
			return nil, err
		}
		view := &days[day.Number-span.From]
		view.Day, view.Stored, view.State = day, true, v.state(day)
		view.ReleaseAt = day.ReleaseAt.In(v.calendar.Zone)
		for _, slot := range day.Slots {
			puzzle, found := day.Puzzle(slot.Name)
			puzzle.Day, puzzle.Slot, puzzle.Label = day.Number, slot.Name, slot.Label
			checked, err := checkEffort(slot, puzzle, medians)
			if err != nil {
				return nil, err
			}
			view.SlotViews = append(view.SlotViews,
				slotView{Puzzle: puzzle, Lost: !found, effortCheck: checked, slot: slot})
		}
	}
	v.addTimes(days)
	events, err := v.store.History(v.ctx, store.Range(span))
	for _, event := range events {
		view := &days[event.Day-span.From]
		view.last = event
		if event.Action == "note" {
			view.Notes = append(view.Notes, event)
		}
	}
	if v.isSetter() {
		for i := range days {
			v.hideFromSetter(&days[i])
		}
	}
	return days, err
}

// readDates is readDays for so many dates, with the days off among them.
func (v *visit) readDates(first calendar.Date, count int) (dayList, error) {
	issues, err := v.readDays(v.calendar.Between(first, first.Add(count-1)))
	days := make(dayList, count)
	for i := range days {
		date := first.Add(i)
		days[i] = dayView{Day: store.Day{Date: date.Time()}, Today: date == v.date, State: "off"}
	}
	for _, issue := range issues {
		days[calendar.DateOf(issue.Date).Sub(first)] = issue
	}
	return days, err
}

// HasNumber reports whether the date has an issue, or will.
func (d dayView) HasNumber() bool { return d.State != "before" && d.State != "off" }

// pathDay reads the stored day that the URL names.
func (v *visit) pathDay() (dayView, error) {
	number, err := v.requireNumber(v.r.PathValue("day"))
	if err != nil {
		return dayView{}, err
	}
	days, err := v.readDays(calendar.Span{From: number, To: number})
	if err != nil {
		return dayView{}, err
	}
	if !days[0].Stored {
		return dayView{}, notFoundf("day %d, %s, has not been made", number, days[0].Date.Format("2 January 2006"))
	}
	return days[0], nil
}

// pathSlot reads the day and slot that the URL names.
func (v *visit) pathSlot() (dayView, slotView, error) {
	day, err := v.pathDay()
	if err != nil {
		return day, slotView{}, err
	}
	c, ok := day.slotView(v.r.PathValue("slot"))
	if !ok {
		return day, c, notFoundf("day %d has no slot %.40q", day.Number, v.r.PathValue("slot"))
	}
	return day, c, nil
}

func (v *visit) absence(number int) string {
	switch {
	case number < v.calendar.FirstNumber:
		return "before"
	case v.config.Retired || number > v.calendar.Horizon(v.opts.Now(), max(1, v.config.Plan.DaysAhead)):
		return "later"
	}
	return "missing"
}

// state shows a waiting day as a draft, until its time has passed.
func (v *visit) state(day store.Day) string {
	switch state := day.State(); {
	case state != store.StateWaiting:
		return state
	case day.ReleaseAt.Before(v.opts.Now()):
		return "overdue"
	}
	return store.StateDraft
}

// First returns the earliest date.
func (s dayList) First() dayView { return s[0] }

// Last returns the latest date.
func (s dayList) Last() dayView { return s[len(s)-1] }

// Dates names the list's dates briefly, as in "4–10 January 2027".
func (s dayList) Dates() string {
	const whole = "2 January 2006"
	first, last := s.First().Date, s.Last().Date
	switch {
	case first.Equal(last):
		return last.Format(whole)
	case first.Year() != last.Year():
		return first.Format(whole) + " – " + last.Format(whole)
	case first.Month() != last.Month():
		return first.Format("2 January") + " – " + last.Format(whole)
	}
	return first.Format("2") + "–" + last.Format(whole)
}

// seen is what a form carries of the days that its page showed.
type seen struct{ Stamps, ReviewStamps string }

// Seen names all that the list shows of its days.
func (s dayList) Seen() seen {
	var stamps, reviewStamps []string
	for _, day := range s {
		if day.Stored {
			stamps, reviewStamps = append(stamps, day.Stamp()), append(reviewStamps, day.ReviewStamp())
		}
	}
	return seen{strings.Join(stamps, " "), strings.Join(reviewStamps, " ")}
}

// SeenWith is Seen for a day, and any others.
func (d dayView) SeenWith(others ...dayView) seen { return append(dayList{d}, others...).Seen() }

// withOwnLocksSeen counts a day as seen if its last event is this editor's own lock. Without JavaScript, a download that
// locks leaves the old page in place, and a second download from that page must not be refused as a conflict.
func (s dayList) withOwnLocksSeen(edit pipeline.Edit) pipeline.Edit {
	for _, day := range s {
		if edit.SeenReview != nil && day.last.Action == "lock" && day.last.Editor == edit.Editor {
			edit.SeenReview = append(edit.SeenReview, day.ReviewStamp())
		}
	}
	return edit
}

// slots lists each slot of the list once, in the days' order.
func (s dayList) slots() (slots []store.Slot) {
	for _, day := range s {
		for _, slot := range day.Slots {
			if !slices.ContainsFunc(slots, func(known store.Slot) bool { return known.Name == slot.Name }) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}
