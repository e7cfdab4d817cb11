package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

var (
	// ErrCalendarDiffers means that a calendar setting disagrees with the one stored with the series.
	ErrCalendarDiffers = errors.New("the config disagrees with the stored calendar")
	// ErrRenumber is an ErrCalendarDiffers that Reconfigure cannot settle.
	ErrRenumber error = kindError{
		"first_day and first_number never change, as that would renumber the days",
		ErrCalendarDiffers,
	}
)

// overlay returns base with the keys that are set.
func overlay(base store.Calendar, s series.Calendar) store.Calendar {
	if s.FirstDay != nil {
		base.FirstDay = s.FirstDay.Time()
	}
	override(&base.FirstNumber, s.FirstNumber)
	override(&base.Timezone, s.Timezone)
	override(&base.ReleaseOffset, s.ReleaseOffset)
	override(&base.ReviewRequired, s.ReviewRequired)
	override(&base.Weekdays, (*string)(s.Weekdays))
	if s.DaysOff != nil {
		base.DaysOff = s.DaysOff.String()
	}
	return base
}

func override[T any](value, with *T) {
	if with != nil {
		*value = *with
	}
}

// Calendar is the calendar in force.
type Calendar struct {
	calendar.Calendar
	// ReviewRequired means that only approved days are released.
	ReviewRequired bool
}

// calendarOf returns a calendar on which the stored days keep their dates.
func calendarOf(c store.Calendar, days []store.Issue) (Calendar, error) {
	zone, err := calendar.LoadZone(c.Timezone)
	return Calendar{
		Calendar: calendar.Calendar{
			FirstDay:      calendar.DateOf(c.FirstDay),
			FirstNumber:   c.FirstNumber,
			Zone:          zone,
			ReleaseOffset: c.ReleaseOffset,
			Weekdays:      calendar.Weekdays(c.Weekdays),
			DaysOff:       calendar.DaysOffOf(c.DaysOff),
		}.With(issuesOf(days)...),
		ReviewRequired: c.ReviewRequired,
	}, err
}

func issuesOf(days []store.Issue) []calendar.Issue {
	issues := make([]calendar.Issue, len(days))
	for i, day := range days {
		issues[i] = calendar.Issue{Number: day.Number, Date: calendar.DateOf(day.Date)}
	}
	return issues
}

// dateAt returns the date that it is in the series' zone.
func (c Calendar) dateAt(now time.Time) calendar.Date { return calendar.DateOf(now.In(c.Zone)) }

// Horizon returns the last day that a fill keeps: that of so many dates ahead, or the next issue if that lies further
// off.
func (c Calendar) Horizon(now time.Time, daysAhead int) int {
	last := c.Number(c.dateAt(now).Add(daysAhead))
	if c.Weekdays != "" || !c.DaysOff.IsZero() {
		return max(last, c.Today(now)+1)
	}
	return last
}

// stored returns the calendar as the database has it.
func (c Calendar) stored() store.Calendar {
	return store.Calendar{
		FirstDay:       c.FirstDay.Time(),
		FirstNumber:    c.FirstNumber,
		Timezone:       c.Zone.String(),
		ReleaseOffset:  c.ReleaseOffset,
		ReviewRequired: c.ReviewRequired,
		Weekdays:       string(c.Weekdays),
		DaysOff:        c.DaysOff.String(),
	}
}

// strayRelease says how a day that can still be moved departs from the calendar, or returns "".
// Besides an edit by hand, a change in the zone's rules since the day was made does that.
func (c Calendar) strayRelease(day store.Day) string {
	switch due := c.ReleaseAt(day.Number); {
	case day.GoneOut():
	case !day.ReleaseAt.Equal(due):
		return fmt.Sprintf("it goes out at %s, and the calendar says %s",
			day.ReleaseAt.Format(time.RFC3339), due.Format(time.RFC3339))
	case day.Held && (day.Approved || !c.ReviewRequired):
		return "it is held back, though it needs no approval"
	case !day.Held && !day.Approved && c.ReviewRequired:
		return "it will go out without the approval that it needs"
	}
	return ""
}

// Calendar returns the stored calendar or, if no day has been written, the one that would be stored.
// It fails with ErrCalendarDiffers if the settings disagree with the stored one.
func (p *Pipeline) Calendar(ctx context.Context) (Calendar, error) {
	return p.calendarUnder(ctx, p.settings.Calendar, p.settings.Calendar)
}

// calendarUnder is Calendar with the settings that a stored calendar must agree with, and those for a new one.
func (p *Pipeline) calendarUnder(ctx context.Context, ifStored, ifNew series.Calendar) (Calendar, error) {
	kept, err := p.store.Calendar(ctx)
	if errors.Is(err, store.ErrNotFound) {
		cal, err := calendarOf(overlay(store.Calendar{FirstNumber: 1, Timezone: "UTC"}, ifNew), nil)
		if err == nil && ifNew.FirstDay == nil {
			cal.FirstDay = cal.dateAt(p.opts.Now())
		}
		return cal, err
	}
	if err != nil {
		return Calendar{}, fmt.Errorf("read the calendar: %w", err)
	}
	if differences := compareCalendars(kept, overlay(kept, ifStored)); len(differences) > 0 {
		return Calendar{}, refuseDifferences(differences)
	}
	days, err := p.store.Issues(ctx)
	if err != nil {
		return Calendar{}, fmt.Errorf("read the calendar: %w", err)
	}
	return calendarOf(kept, days)
}

// Difference is a calendar key whose configured value is not the stored one.
type Difference struct {
	Key, Stored, Configured string
}

// fixed reports whether the key is one that never changes.
func (d Difference) fixed() bool { return d.Key == "first_day" || d.Key == "first_number" }

func compareCalendars(stored, configured store.Calendar) []Difference {
	var differences []Difference
	was, is := calendarKeys(stored), calendarKeys(configured)
	for i, key := range was {
		if key != is[i] {
			differences = append(differences, Difference{Key: key[0], Stored: key[1], Configured: is[i][1]})
		}
	}
	return differences
}

// calendarKeys lists a calendar's keys and values as a config file has them.
func calendarKeys(c store.Calendar) [][2]string {
	review := "optional"
	if c.ReviewRequired {
		review = "required"
	}
	return [][2]string{
		{"first_day", c.FirstDay.Format(time.DateOnly)},
		{"first_number", fmt.Sprint(c.FirstNumber)},
		{"timezone", c.Timezone},
		{"release_offset", c.ReleaseOffset.String()},
		{"review", review},
		{"publishes", cmp.Or(c.Weekdays, "mon-sun")},
		{"days_off", "[" + c.DaysOff + "]"},
	}
}

func refuseDifferences(differences []Difference) error {
	text, kind := ErrCalendarDiffers.Error()+":", ErrCalendarDiffers
	for _, d := range differences {
		text += fmt.Sprintf("\n  %s is %s in the config and %s in the database", d.Key, d.Configured, d.Stored)
		if d.fixed() {
			kind = ErrRenumber
		}
	}
	if errors.Is(kind, ErrRenumber) {
		text += "\n" + ErrRenumber.Error()
	}
	return kindError{text, kind}
}
