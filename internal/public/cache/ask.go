package cache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

const (
	// momentLength is how long answers are shared: long enough that a crowd costs the database
	// next to nothing, and too short for an editor to see a correction lag.
	momentLength = 20 * time.Millisecond
	queryTimeout = 5 * time.Second
	// patience is how long a request waits for the database if there is an earlier answer to give instead.
	// Once that has run out, later requests wait less, until the database answers again.
	patience, minPatience = 400 * time.Millisecond, 40 * time.Millisecond
)

// clock is the database's time as one request sees it.
type clock struct {
	store.Outlook
	// read is no later, by our own clock, than the reading of the database's, so a release is never seen late.
	read time.Time
	// stale means that the database cannot be asked just now.
	stale bool
}

// at returns the clock as it has run on by our own.
func (c clock) at(instant time.Time) clock {
	c.Now, c.read = c.Now.Add(max(0, instant.Sub(c.read))), instant
	return c
}

// holdsAt reports whether what was read under this clock may still be given out: for a moment, and never past a
// release.
func (c clock) holdsAt(instant time.Time) bool {
	return instant.Sub(c.read) < momentLength && (c.NextRelease.IsZero() || c.at(instant).Now.Before(c.NextRelease))
}

// answer is what the database last said to some question.
type answer struct {
	value any
	clock
}

// question is something to ask the database. One that has no key worth keeping gets no earlier answer in an outage.
type question[T any] struct {
	key    string
	forget bool
	load   func(context.Context, clock) (T, error)
}

// ask puts a question to the database once for all who ask in the same moment. If the database fails or is
// slow, it gives the last answer, marked stale. It never guesses: a day is released only once the database has said so.
func ask[T any](d *Days, q question[T]) (T, clock, error) {
	arrived, key := d.now(), d.prefix+q.key
	last, seen := d.answers.Get(key)
	for !seen || !last.holdsAt(arrived) {
		var impatient <-chan time.Time
		if seen && d.stalled.Load() {
			impatient = time.After(minPatience)
		} else if seen {
			impatient = time.After(patience)
		}
		result := singleflight.Result{Err: context.DeadlineExceeded}
		select {
		case result = <-d.flights.DoChan(key, func() (any, error) { return fetch(d, q) }):
		case <-impatient:
		}
		fresh, _ := result.Val.(answer)
		absent := errors.Is(result.Err, store.ErrNotFound)
		d.stalled.Store(result.Err != nil && !absent)
		switch {
		case result.Err == nil:
			last, seen = fresh, true
		case errors.Is(result.Err, store.ErrNewerSchema): // a later release may withhold what we have seen
			d.answers.Purge()
			return *new(T), clock{}, result.Err
		case absent && !fresh.holdsAt(arrived): // it was looked for before a release that has come since
		case absent || !seen:
			return *new(T), clock{}, result.Err
		default:
			d.logFailure(result.Err)
			last.stale = true
			return last.value.(T), last.at(arrived), nil
		}
	}
	return last.value.(T), last.at(arrived), nil
}

// fetch has a context of its own, since the first to ask may hang up while others wait.
func fetch[T any](d *Days, q question[T]) (got answer, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	got.clock, err = d.readClock(ctx)
	if err != nil {
		return got, err
	}
	got.value, err = q.load(ctx, got.clock)
	if err == nil && !q.forget {
		d.answers.Add(d.prefix+q.key, got)
	}
	return got, err
}

// readClock lets one request at a time through, so that a crowd cannot pile onto a sick database.
func (d *Days) readClock(ctx context.Context) (clock, error) {
	for arrived := d.now(); ; {
		if last := d.clock.Load(); last != nil && last.holdsAt(arrived) {
			return *last, nil
		}
		if _, err, _ := d.flights.Do(d.prefix, func() (any, error) {
			read := d.now()
			outlook, err := d.reader.Outlook(ctx)
			if err != nil {
				return nil, err
			}
			zone, err := d.zone(cmp.Or(outlook.Timezone, "UTC"))
			if err != nil {
				return nil, fmt.Errorf("the series' zone: %s", err.Error()) // which is no mistake of the reader's
			}
			outlook.Now = outlook.Now.In(zone)
			d.clock.Store(&clock{Outlook: outlook, read: read})
			return nil, nil
		}); err != nil {
			return clock{}, err
		}
	}
}

// maxAge stops at the next release, at changes unless that is zero, and when an answer of the days is due.
// So what awaits an overdue day, which may come at any time, is not held at all. Nor is a stale answer.
func (c clock) maxAge(changes time.Time, days ...public.Day) time.Duration {
	age := MaxAge
	until := func(instant time.Time) {
		if !instant.IsZero() {
			age = min(age, instant.Sub(c.Now))
		}
	}
	until(c.NextRelease)
	until(changes)
	for _, day := range days {
		until(day.ChangesAt())
	}
	if c.stale {
		return 0
	}
	return max(0, age)
}

// midnight returns the instant at which the next date begins in a zone.
func (c clock) midnight(zone *time.Location) time.Time {
	return calendar.Calendar{FirstDay: calendar.DateOf(c.Now.In(zone)), Zone: zone}.ReleaseAt(1)
}
