package importer

import (
	"fmt"
	"slices"
	"sort"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// countIssues numbers days that are in order of date. The stored days and the launch are known, and keep their
// numbers. Each run of days between two of them is counted apart.
func (im *importer) countIssues(cal pipeline.Calendar, launch calendar.Issue, days []ArchivedDay) error {
	known := make([]calendar.Issue, len(im.stored))
	for i, number := range im.stored {
		known[i] = calendar.Issue{Number: number, Date: cal.Date(number)}
	}
	if at, stored := slices.BinarySearch(im.stored, launch.Number); !stored {
		known = slices.Insert(known, at, launch)
	}
	var before *calendar.Issue
	joined := false // the archive has the latest known issue too
	for _, next := range known {
		run := days[:daysBefore(days, next.Date)]
		if err := countBetween(cal, before, next, run); err != nil {
			return err
		}
		before, days = &next, days[len(run):]
		joined = len(days) > 0 && days[0].Date == next.Date
		if joined {
			days[0].Number = next.Number
			days = days[1:]
		}
	}
	return im.countOn(cal, *before, joined, days)
}

// countOn numbers the days after the last known issue. Past days count on in a row, as a gap in an archive is a day
// off. Coming days go by the calendar, and so does the first day, unless the archive has the last known issue too.
func (im *importer) countOn(cal pipeline.Calendar, last calendar.Issue, joined bool, days []ArchivedDay) error {
	today := im.Today(cal)
	for i := range days {
		day, rule := &days[i], ruleAfter(cal, last)
		isPast := day.Date.Sub(today) <= 0
		switch {
		case !isPast && !rule.Publishes(day.Date):
			return fmt.Errorf("%s is dated %v, which has no issue", day.Source, day.Date)
		case isPast && (joined || i > 0):
			day.Number = last.Number + 1
		default:
			day.Number = rule.Number(day.Date.Add(-1)) + 1
		}
		last = day.issue()
	}
	return nil
}

// ruleAfter returns the dates that the series' rule alone gives to the issues after one.
func ruleAfter(cal pipeline.Calendar, issue calendar.Issue) calendar.Calendar {
	return calendar.Calendar{
		FirstDay:    issue.Date.Add(1),
		FirstNumber: issue.Number + 1,
		Weekdays:    cal.Weekdays,
		DaysOff:     cal.DaysOff,
	}
}

// countBetween numbers the days that lie before a known issue, and after another if there is one.
func countBetween(cal pipeline.Calendar, before *calendar.Issue, next calendar.Issue, run []ArchivedDay) error {
	first := next.Number - len(run)
	switch {
	case len(run) == 0:
		return nil
	case before == nil && first < 0:
		return fmt.Errorf("the archive has %d days before day %d, too many to count back: "+
			"give a column of numbers, or begin the series with a higher first_number", len(run), next.Number)
	case before == nil || first == before.Number+1:
		for i := range run {
			run[i].Number = first + i
		}
		return nil
	}
	// The days do not take up all the numbers between. Only a calendar that gives each number a date can place them.
	rule := ruleAfter(cal, *before)
	ruleFits := rule.Number(next.Date.Add(-1))+1 == next.Number
	for i, day := range run {
		if !ruleFits || !rule.Publishes(day.Date) {
			return fmt.Errorf("the number of %v (%s) cannot be told from day %d on %v and day %d on %v: "+
				"give a column of numbers", day.Date, day.Source, before.Number, before.Date, next.Number, next.Date)
		}
		run[i].Number = rule.Number(day.Date)
	}
	return nil
}

func daysBefore(days []ArchivedDay, date calendar.Date) int {
	return sort.Search(len(days), func(i int) bool { return days[i].Date.Sub(date) >= 0 })
}
