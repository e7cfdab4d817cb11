package public

import (
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/store"
)

const oneDay = 24 * time.Hour

// Due is when a puzzle's answer comes out. The zero Due is never.
type Due struct {
	At time.Time
	// Date is that of the issue that it comes with, as its midnight in UTC.
	Date time.Time
}

// Never reports whether the answer never comes out.
func (d Due) Never() bool { return d.At.IsZero() }

func (d Due) by(now time.Time) bool { return !d.Never() && !d.At.After(now) }

// release is when a day was due, and when it really went out.
type release struct {
	date, dueAt, nextAt time.Time
	// outAt is in the series' zone.
	outAt time.Time
}

func releaseOf(day store.Day) release {
	out := day.OutAt
	if out.IsZero() { // it waits for an approval, so it goes out no sooner than both of these
		out = later(day.ReleaseAt, day.ReadAt)
	}
	return release{
		date:   day.Date,
		dueAt:  day.ReleaseAt,
		nextAt: day.NextReleaseAt,
		outAt:  out.In(day.ReadAt.Location()),
	}
}

// dueOf counts a rule from the moment that a day really went out. It is the twin of gridpress.solution_at in SQL.
// A delay counts dates in the series' zone, so that a change of the clocks does not part an answer from its issue.
func dueOf(rule series.SolutionRule, r release) Due {
	if rule == series.SolutionsNever {
		return Due{}
	}
	outDate := r.date.Add(r.outAt.Sub(r.dueAt).Truncate(oneDay))
	after := func(days int) Due { return Due{r.outAt.AddDate(0, 0, days).UTC(), outDate.AddDate(0, 0, days)} }
	due := after(rule.Delay())
	if !rule.WaitsForNextIssue() {
		return due
	}

	gap := max(1, int(r.nextAt.Sub(r.dueAt).Round(oneDay)/oneDay))
	next := Due{r.nextAt, r.date.AddDate(0, 0, gap)}
	if !r.outAt.Before(r.nextAt) { // the next issue came first, so readers get as long as they would have had
		next = after(gap)
	}
	return Due{later(due.At, next.At), later(due.Date, next.Date)}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
