package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// maxMisfits is how many wrongly numbered days are named.
const maxMisfits = 100

// number gives each of an archive's days its number, in order, and returns the calendar that they make with
// the series. It refuses all of them if any does not fit, as a wrong number would last for ever.
func (im *importer) number(ctx context.Context, archive Archive) (pipeline.Calendar, []ArchivedDay, error) {
	days := archive.Days
	slices.SortStableFunc(days, func(a, b ArchivedDay) int { return cmp.Or(a.Number-b.Number, a.Date.Sub(b.Date)) })
	if first, last := days[0].Number, days[len(days)-1].Number; first < 0 || last > calendar.MaxNumber {
		return pipeline.Calendar{}, nil, fmt.Errorf("the archive has days from %d to %d: want numbers from 0 to %d",
			first, last, calendar.MaxNumber)
	}
	cal, err := im.Calendar(ctx, newSeriesCalendar(im.Settings.Calendar, archive, days, im.Now()))
	if err != nil {
		return cal, nil, err
	}
	fixed, err := im.readStored(ctx)
	if err != nil {
		return cal, nil, err
	}
	if archive.Predates {
		today := im.Today(cal)
		for i, day := range days {
			days[i].Released = day.Released || day.Date.Sub(today) < 0
		}
	}
	launch := im.launch(cal, days, archive.Unnumbered)
	if archive.Unnumbered {
		if err := im.countIssues(cal, launch, days); err != nil {
			return cal, nil, fmt.Errorf("nothing was imported, as %w", err)
		}
	}
	// An export of this very series knows better than the present rule when its first issue was.
	if own := archive.Calendar; own.FirstDay == nil || *own.FirstDay != cal.FirstDay {
		fixed = append(fixed, launch)
	}
	if misfits := im.misfits(cal, fixed, days); len(misfits) > 0 {
		return cal, nil, fmt.Errorf("%w\nnothing was imported: mend the archive, or import into an empty series "+
			"with first_day and first_number left out or agreeing", errors.Join(misfits...))
	}
	cal.Calendar = cal.With(issuesOf(days)...)
	return cal, days, nil
}

// readStored notes which days are stored, and returns the issues that fix the calendar.
func (im *importer) readStored(ctx context.Context) ([]calendar.Issue, error) {
	days, err := im.Store.Readiness(ctx)
	if err != nil {
		return nil, err
	}
	for _, day := range days {
		im.stored = append(im.stored, day.Number)
	}
	stored, err := im.Store.Issues(ctx)
	issues := make([]calendar.Issue, len(stored))
	for i, issue := range stored {
		issues[i] = calendar.Issue{Number: issue.Number, Date: calendar.DateOf(issue.Date)}
	}
	return issues, err
}

// launch returns the series' first issue. The archive may show that it came out on what is now a day off.
func (im *importer) launch(cal pipeline.Calendar, days []ArchivedDay, unnumbered bool) calendar.Issue {
	launch := calendar.Issue{Number: cal.FirstNumber, Date: cal.Date(cal.FirstNumber)}
	i := slices.IndexFunc(days, func(day ArchivedDay) bool { return day.Date.Sub(cal.FirstDay) >= 0 })
	if len(im.stored) > 0 || i < 0 {
		return launch
	}
	if first := days[i]; first.Date.Sub(launch.Date) < 0 && (unnumbered || first.Number == launch.Number) {
		launch.Date = first.Date
	}
	return launch
}

func issuesOf(days []ArchivedDay) []calendar.Issue {
	issues := make([]calendar.Issue, len(days))
	for i, day := range days {
		issues[i] = day.issue()
	}
	return issues
}

// describe words a day for an error.
func (d ArchivedDay) describe() string {
	return strings.TrimPrefix(fmt.Sprintf("%s: day %d is on %v", d.Source, d.Number, d.Date), ": ")
}

// misfits names the days whose numbers do not rise with their dates, among themselves or among the fixed issues.
func (im *importer) misfits(cal pipeline.Calendar, fixed []calendar.Issue, days []ArchivedDay) (misfits []error) {
	const otherDate = "%s in the archive and on %v in this series"
	slices.SortFunc(fixed, func(a, b calendar.Issue) int { return a.Number - b.Number })
	today := im.Today(cal)
	past := slices.DeleteFunc(issuesOf(days), func(issue calendar.Issue) bool { return issue.Date.Sub(today) > 0 })
	withPast := cal.With(past...)
	for i, day := range days {
		switch {
		case len(misfits) == maxMisfits:
			return misfits
		case i > 0 && days[i-1].issue() != day.issue() && !days[i-1].issue().Precedes(day.issue()):
			misfits = append(misfits,
				fmt.Errorf("%s, which cannot follow this: %s", day.describe(), days[i-1].describe()))
		case !fitsAmong(fixed, day.issue()):
			misfits = append(misfits, fmt.Errorf(otherDate, day.describe(), cal.Date(day.Number)))
		case len(im.stored) > 0 && withPast.Date(day.Number) != day.Date: // only the past may have gaps
			misfits = append(misfits, fmt.Errorf(otherDate, day.describe(), withPast.Date(day.Number)))
		}
	}
	return misfits
}

// fitsAmong reports whether an issue is one of some that are in order, or has room between its neighbours there.
func fitsAmong(fixed []calendar.Issue, issue calendar.Issue) bool {
	at, found := slices.BinarySearchFunc(fixed, issue, func(a, b calendar.Issue) int { return a.Number - b.Number })
	if found {
		return fixed[at].Date == issue.Date
	}
	followsEarlier := at == 0 || fixed[at-1].Precedes(issue)
	precedesLater := at == len(fixed) || issue.Precedes(fixed[at])
	return followsEarlier && precedesLater
}
