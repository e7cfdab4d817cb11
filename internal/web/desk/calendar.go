package desk

import (
	"net/http"
	"slices"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

const calendarWeeks = 4

type weekView struct {
	Days dayList
	actionForms
	Slots []store.Slot
	// Unmade is the last date of the week that a fill could make, if any.
	Unmade *dayView
	// Here is the page that shows the week.
	Here           string
	Earlier, Later calendar.Date
}

type calendarView struct {
	Weeks []weekView
	attention
	ReviewRequired bool
	// Remake is the form for the drafts that differ from the config, if any do.
	Remake         *spanForm
	Drafts         int
	Outliers       int
	Here           string
	Earlier, Later calendar.Date
}

func (v *visit) newWeek(days dayList, here string) weekView {
	week := weekView{Days: days, actionForms: days.actionForms(here), Slots: days.slots(), Here: here}
	for i, day := range days {
		if !day.Stored && day.HasNumber() && day.Number >= v.today && !v.config.Retired {
			week.Unmade = &days[i]
		}
	}
	monday := calendar.DateOf(days[0].Date)
	week.Earlier, week.Later = monday.Add(-7), monday.Add(7)
	return week
}

func (v *visit) calendarPage() error {
	first, err := v.dateOf(v.field("from"), v.current())
	if err != nil {
		return err
	}
	first = first.Monday()
	days, err := v.readDates(first, 7*calendarWeeks)
	if err != nil {
		return err
	}
	page := calendarView{
		ReviewRequired: v.calendar.ReviewRequired, Here: v.root + "/?from=" + first.String(),
		Earlier: first.Add(-7 * calendarWeeks), Later: first.Add(7 * calendarWeeks),
	}
	page.attention, err = v.attention(days)
	if err != nil {
		return err
	}
	if outdated := page.Outdated; len(outdated) > 0 {
		page.Remake = &spanForm{From: outdated[0], To: outdated[len(outdated)-1], Seen: days.Seen(), Back: page.Here}
	}
	for week := range slices.Chunk(days, 7) {
		page.Weeks = append(page.Weeks, v.newWeek(week, page.Here))
	}
	for _, day := range days {
		if day.Stored && !day.Released {
			page.Outliers += day.Outliers()
			if !day.Approved {
				page.Drafts++
			}
		}
	}
	return v.render(http.StatusOK, "calendar", "Calendar", page)
}

func (v *visit) weekPage() error {
	date, err := v.dateOf(v.r.PathValue("day"), v.date)
	if err != nil {
		return err
	}
	days, err := v.readDates(date.Monday(), 7)
	if err != nil {
		return err
	}
	if err := v.flagMisfits(days); err != nil {
		return err
	}
	week := v.newWeek(days, v.root+"/weeks/"+date.Monday().String())
	return v.render(http.StatusOK, "week", "Week of "+days[0].Date.Format("2 January"), week)
}
