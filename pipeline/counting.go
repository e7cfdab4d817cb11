package pipeline

import (
	"fmt"
	"slices"
	"sort"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

// countIssues numbers days that are in order of date. The stored days and the launch are known, and keep their numbers.
// Each run of days between two of them is counted apart.
func (im *importer) countIssues(cal Calendar, launch calendar.Issue, days []ArchivedDay) error {
	known := make([]calendar.Issue, len(im.stored))
	for i, number := range im.stored {
		known[i] = calendar.Issue{Number: number, Date: cal.Date(number)}
	}
	if at, stored := slices.BinarySearch(im.stored, launch.Number); !stored {
		known = slices.Insert(known, at, launch)
	}
	var before *calendar.Issue
	joined := false // the archive has the day before, too
	for _, next := range known {
		run := days[:daysBefore(days, next.Date)]
		if err := countBetween(cal, before, next, run); err != nil {
			return err
		}
		before, days = &next, days[len(run):]
		if joined = len(days) > 0 && days[0].Date == next.Date; joined {
			days[0].Number, days = next.Number, days[1:]
		}
	}
	// Past days after the last one count on, as a gap in an archive is a day off. Coming ones go by the calendar.
	today := cal.dateAt(im.opts.Now())
	for i, last := 0, *before; i < len(days); i, joined = i+1, true {
		day, onward := &days[i], cal.after(last)
		day.Number = last.Number + 1
		if past := day.Date.Sub(today) <= 0; !past && !onward.Publishes(day.Date) {
			return fmt.Errorf("%s is dated %v, which has no issue", day.Source, day.Date)
		} else if !past || !joined {
			day.Number = onward.Number(day.Date.Add(-1)) + 1
		}
		last = day.issue()
	}
	return nil
}

// after returns the dates that the series' rule alone gives to the issues after one.
func (c Calendar) after(issue calendar.Issue) calendar.Calendar {
	return calendar.Calendar{
		FirstDay:    issue.Date.Add(1),
		FirstNumber: issue.Number + 1,
		Weekdays:    c.Weekdays,
		DaysOff:     c.DaysOff,
	}
}

// countBetween numbers the days that lie before a known issue, and after another if there is one.
func countBetween(cal Calendar, before *calendar.Issue, next calendar.Issue, run []ArchivedDay) error {
	first := next.Number - len(run)
	switch {
	case len(run) == 0:
		return nil
	case before == nil && first < 0:
		return fmt.Errorf(
			"the archive has %d days before day %d, too many to count back: give a column of numbers, or begin the series with a higher first_number",
			len(run),
			next.Number,
		)
	case before == nil || first == before.Number+1:
		for i := range run {
			run[i].Number = first + i
		}
		return nil
	}
	// The days do not take up all the numbers between. Only a calendar that gives each number a date can place them.
	rule := cal.after(*before)
	for i, day := range run {
		if run[i].Number = rule.Number(
			day.Date,
		); !rule.Publishes(day.Date) ||
			rule.Number(next.Date.Add(-1))+1 != next.Number {
			return fmt.Errorf(
				"the number of %v (%s) cannot be told from day %d on %v and day %d on %v: give a column of numbers",
				day.Date,
				day.Source,
				before.Number,
				before.Date,
				next.Number,
				next.Date,
			)
		}
	}
	return nil
}

func daysBefore(days []ArchivedDay, date calendar.Date) int {
	return sort.Search(len(days), func(i int) bool { return days[i].Date.Sub(date) >= 0 })
}
