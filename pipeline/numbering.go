package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// number gives each of an archive's days its number, in order, and returns the calendar that they make with
// the series. It refuses all of them if any does not fit, as a wrong number would last for ever.
func (im *importer) number(ctx context.Context, archive Archive) (Calendar, []ArchivedDay, error) {
	days := slices.SortedStableFunc(
		slices.Values(archive.Days),
		func(a, b ArchivedDay) int { return cmp.Or(a.Number-b.Number, a.Date.Sub(b.Date)) },
	)
	if first, last := days[0].Number, days[len(days)-1].Number; first < 0 || last > calendar.MaxNumber {
		return Calendar{}, nil, fmt.Errorf(
			"the archive has days from %d to %d: want numbers from 0 to %d",
			first,
			last,
			calendar.MaxNumber,
		)
	}
	cal, calendarErr := im.calendarUnder(
		ctx,
		im.settings.Calendar,
		orArchive(im.settings.Calendar, archive, days, im.opts.Now()),
	)
	stored, readErr := im.store.Readiness(ctx)
	known, err := im.store.Issues(ctx)
	if err = cmp.Or(calendarErr, readErr, err); err != nil {
		return Calendar{}, nil, err
	}
	for _, day := range stored {
		im.stored = append(im.stored, day.Number)
	}
	today := cal.dateAt(im.opts.Now())
	for i, day := range days {
		days[i].Released = day.Released || archive.Predates && day.Date.Sub(today) < 0
	}
	launch := calendar.Issue{Number: cal.FirstNumber, Date: cal.Date(cal.FirstNumber)}
	if i := slices.IndexFunc(
		days,
		func(day ArchivedDay) bool { return day.Date.Sub(cal.FirstDay) >= 0 },
	); len(stored) == 0 && i >= 0 &&
		days[i].Date.Sub(launch.Date) < 0 &&
		(archive.Unnumbered || days[i].Number == launch.Number) {
		launch.Date = days[i].Date // the first issue came out on a date that the rule leaves off
	}
	if archive.Unnumbered {
		if err := im.countIssues(cal, launch, days); err != nil {
			return Calendar{}, nil, fmt.Errorf("nothing was imported, as %w", err)
		}
	}
	fixed := issuesOf(known)
	// An export of this very series knows better than the present rule when its first issue was.
	if own := archive.Calendar; own.FirstDay == nil || *own.FirstDay != cal.FirstDay {
		fixed = append(fixed, launch)
	}
	if misfits := im.misfits(cal, fixed, days); len(misfits) > 0 {
		return Calendar{}, nil, fmt.Errorf(
			"%w\nnothing was imported: mend the archive, or import into an empty series with "+
				"first_day and first_number left out or agreeing",
			errors.Join(misfits...),
		)
	}
	cal.Calendar = cal.With(archivedIssues(days)...)
	return cal, days, nil
}

func (d ArchivedDay) issue() calendar.Issue { return calendar.Issue{Number: d.Number, Date: d.Date} }

func archivedIssues(days []ArchivedDay) []calendar.Issue {
	issues := make([]calendar.Issue, len(days))
	for i, day := range days {
		issues[i] = day.issue()
	}
	return issues
}

// named words a day for an error.
func (d ArchivedDay) named() string {
	return strings.TrimPrefix(fmt.Sprintf("%s: day %d is on %v", d.Source, d.Number, d.Date), ": ")
}

// orArchive fills the keys that are left out from an archive and its days, which are in order.
func orArchive(s series.Calendar, archive Archive, days []ArchivedDay, now time.Time) series.Calendar {
	own, earliest := archive.Calendar, days[0]
	s.Timezone = cmp.Or(s.Timezone, own.Timezone)
	s.ReleaseOffset = cmp.Or(s.ReleaseOffset, own.ReleaseOffset, commonOffset(s, days))
	s.ReviewRequired, s.Weekdays, s.DaysOff = cmp.Or(
		s.ReviewRequired,
		own.ReviewRequired,
	), cmp.Or(
		s.Weekdays,
		own.Weekdays,
	), cmp.Or(
		s.DaysOff,
		own.DaysOff,
	)
	// An export that begins later than its series did makes no missed days of those before it.
	if s.FirstDay == nil && s.FirstNumber == nil && own.FirstNumber != nil && *own.FirstNumber >= earliest.Number {
		s.FirstDay, s.FirstNumber = own.FirstDay, own.FirstNumber
	}
	if zone, err := calendar.LoadZone(
		*cmp.Or(s.Timezone, new("UTC")),
	); err == nil && archive.Predates &&
		s.FirstDay == nil {
		today := calendar.DateOf(now.In(zone))
		if past := daysBefore(
			days,
			today,
		); past > 0 &&
			(s.FirstNumber == nil || archive.Unnumbered && past < *s.FirstNumber) {
			s.FirstDay = &today
		}
	}
	if archive.Unnumbered {
		s.FirstDay = cmp.Or(s.FirstDay, &earliest.Date)
		s.FirstNumber = cmp.Or(s.FirstNumber, new(1+daysBefore(days, *s.FirstDay)))
		return s
	}
	rule := overlay(store.Calendar{}, s)
	numbering := calendar.Calendar{
		FirstDay:    earliest.Date,
		FirstNumber: earliest.Number,
		Weekdays:    calendar.Weekdays(rule.Weekdays),
		DaysOff:     calendar.DaysOffOf(rule.DaysOff),
	}.With(archivedIssues(days)...)
	if s.FirstDay == nil {
		s.FirstNumber = cmp.Or(s.FirstNumber, &earliest.Number)
		s.FirstDay = new(numbering.Date(*s.FirstNumber))
	}
	s.FirstNumber = cmp.Or(s.FirstNumber, new(max(0, numbering.Number(s.FirstDay.Add(-1))+1)))
	return s
}

// commonOffset returns the release offset that all the days have in the settings' zone, or nil.
func commonOffset(s series.Calendar, days []ArchivedDay) *time.Duration {
	zone, err := calendar.LoadZone(*cmp.Or(s.Timezone, new("UTC")))
	if err != nil {
		return nil
	}
	offsetOf := func(day ArchivedDay) time.Duration {
		_, east := day.ReleaseAt.In(zone).Zone()
		return day.ReleaseAt.Add(time.Duration(east) * time.Second).Sub(day.Date.Time())
	}
	offset, err := calendar.ParseOffset(offsetOf(days[0]).String())
	if err != nil || slices.ContainsFunc(days, func(day ArchivedDay) bool { return offsetOf(day) != offset }) {
		return nil
	}
	return &offset
}

// misfits names the days whose numbers do not rise with their dates, among themselves or among the series' fixed issues.
func (im *importer) misfits(cal Calendar, fixed []calendar.Issue, days []ArchivedDay) (misfits []error) {
	const most = 100
	slices.SortFunc(fixed, func(a, b calendar.Issue) int { return a.Number - b.Number })
	today := cal.dateAt(im.opts.Now())
	onward := cal.With(
		archivedIssues(
			slices.DeleteFunc(slices.Clone(days), func(day ArchivedDay) bool { return day.Date.Sub(today) > 0 }),
		)...)
	for i := 0; i < len(days) && len(misfits) < most; i++ {
		day := days[i]
		at, same := slices.BinarySearchFunc(
			fixed,
			day.Number,
			func(issue calendar.Issue, number int) int { return issue.Number - number },
		)
		fits := same && fixed[at].Date == day.Date ||
			!same && (at == 0 || fixed[at-1].Precedes(day.issue())) &&
				(at == len(fixed) || day.issue().Precedes(fixed[at]))
		switch {
		case i > 0 && days[i-1].issue() != day.issue() && !days[i-1].issue().Precedes(day.issue()):
			misfits = append(misfits, fmt.Errorf("%s, which cannot follow this: %s", day.named(), days[i-1].named()))
		case !fits:
			misfits = append(
				misfits,
				fmt.Errorf("%s in the archive and on %v in this series", day.named(), cal.Date(day.Number)),
			)
		case len(im.stored) > 0 && onward.Date(day.Number) != day.Date: // only the past may have gaps
			misfits = append(
				misfits,
				fmt.Errorf("%s in the archive and on %v in this series", day.named(), onward.Date(day.Number)),
			)
		}
	}
	return misfits
}
