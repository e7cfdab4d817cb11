package pipeline

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// Status says how far ahead the series is safe. Its lists hold day numbers, in order.
type Status struct {
	// Today is the number of the day on Date or, on a day off, of the latest before it.
	Today int
	Date  calendar.Date
	// Launched is false before the first day, when Today is the number of no issue.
	Launched bool
	// DaysReady counts the days in a row, from today on, that need nothing more to go out.
	DaysReady int
	// DaysSafe counts the dates, from today on, before the first issue that cannot go out. Days off count, and those
	// before a launch.
	DaysSafe int
	// Missing are the absent days from the first day to the last that Fill keeps, or to tomorrow.
	Missing []int
	// Unapproved days wait for a required approval. Incomplete days have lost a puzzle.
	Unapproved, Incomplete []int
	// FellBack days, from today on and not approved, have a puzzle that was made to a looser recipe than its slot's.
	// Unsuited drafts were made for another date, and the next fill remakes them.
	FellBack, Unsuited []int
	// Urgent are the missing, unapproved and incomplete days from the first day to tomorrow, or to the last that is
	// already due. All is well if there are none.
	Urgent []int
	// LastRun is nil before the first run, and LastSuccess zero before the first good one ends.
	LastRun     *store.Run
	LastSuccess time.Time
}

// Status looks at the whole series.
func (p *Pipeline) Status(ctx context.Context) (Status, error) {
	cal, err := p.Calendar(ctx)
	if err != nil {
		return Status{}, err
	}
	stored, err := p.store.Readiness(ctx)
	if err != nil {
		return Status{}, fmt.Errorf("read the days: %w", err)
	}
	status := Status{Today: cal.Today(p.opts.Now()), Date: cal.dateAt(p.opts.Now())}
	status.Launched = status.Today >= cal.FirstNumber
	lastUrgent := cal.Number(status.Date.Add(1))
	for !cal.ReleaseAt(lastUrgent + 1).After(p.opts.Now()) { // a release_offset of over a day
		lastUrgent++
	}
	status.survey(stored, cal.FirstNumber, lastUrgent, max(lastUrgent, cal.Horizon(p.opts.Now(), p.settings.DaysAhead)))
	status.DaysSafe = max(0, cal.Date(max(status.Today, cal.FirstNumber)+status.DaysReady).Sub(status.Date))

	last, err := p.store.LastRun(ctx)
	if err == nil {
		status.LastRun = &last
		last, goodErr := p.store.LastGoodRun(ctx)
		status.LastSuccess, err = last.FinishedAt, goodErr
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Status{}, fmt.Errorf("read the runs: %w", err)
	}
	return status, nil
}

func (s *Status) survey(stored []store.Readiness, firstNumber, lastUrgent, horizon int) {
	ready := make(map[int]bool, len(stored))
	for _, day := range stored {
		ready[day.Number] = !day.Held && !day.Incomplete
		if day.Held {
			s.Unapproved = append(s.Unapproved, day.Number)
		}
		if day.FellBack && day.Number >= s.Today {
			s.FellBack = append(s.FellBack, day.Number)
		}
		if day.Unsuited {
			s.Unsuited = append(s.Unsuited, day.Number)
		}
		if day.Incomplete {
			s.Incomplete = append(s.Incomplete, day.Number)
		}
	}
	for number := firstNumber; number <= horizon; number++ {
		isReady, isStored := ready[number]
		if !isStored {
			s.Missing = append(s.Missing, number)
		}
		if !isReady && number <= lastUrgent {
			s.Urgent = append(s.Urgent, number)
		}
	}
	for ready[max(s.Today, firstNumber)+s.DaysReady] {
		s.DaysReady++
	}
}
