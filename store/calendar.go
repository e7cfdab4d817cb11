package store

import (
	"context"
	"errors"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// ErrCalendarChanged means that another process stored or changed the calendar after a day was worked out.
var ErrCalendarChanged = errors.New("the calendar was changed meanwhile")

// Calendar is the stored numbering and release policy of the series.
type Calendar struct {
	FirstDay       time.Time // a date, as its midnight in UTC
	FirstNumber    int
	Timezone       string
	ReleaseOffset  time.Duration
	ReviewRequired bool
	// Weekdays and DaysOff are as package calendar writes them. With neither, every date has an issue.
	Weekdays, DaysOff string
}

// arguments lists the series and the calendar in the order of the table's columns.
func (c Calendar) arguments(series string) []any {
	review := "optional"
	if c.ReviewRequired {
		review = "required"
	}
	return []any{series, c.FirstDay, c.FirstNumber, c.Timezone, c.ReleaseOffset, review, c.Weekdays, c.DaysOff}
}

func (l link) calendar(ctx context.Context) (Calendar, error) {
	return pg.First(pg.Collect(ctx, l.conn, func(c *Calendar) []any {
		return []any{
			&c.FirstDay,
			&c.FirstNumber,
			&c.Timezone,
			&c.ReleaseOffset,
			&c.ReviewRequired,
			&c.Weekdays,
			&c.DaysOff,
		}
	}, `SELECT first_day, first_number, timezone, release_offset, review = 'required', publishes, days_off
		FROM gridpress.calendar WHERE series = $1`, l.series))
}

// Calendar returns the stored calendar, or ErrNotFound until the first day is written.
func (s *Store) Calendar(ctx context.Context) (Calendar, error) {
	return s.calendar(ctx)
}

// Calendar returns the stored calendar, which nobody else can change during the transaction, or ErrNotFound.
func (t *Tx) Calendar(ctx context.Context) (Calendar, error) {
	return t.calendar(ctx)
}

// Issue is when a stored day goes out, without its puzzles.
type Issue struct {
	Number int
	Date   time.Time // a date, as its midnight in UTC
}

// Issues lists, in order, the first and the last day of each stretch that has an issue on every date.
// They fix the dates of all stored days.
func (s *Store) Issues(ctx context.Context) ([]Issue, error) { return s.issues(ctx) }

// Issues is Store.Issues within the transaction.
func (t *Tx) Issues(ctx context.Context) ([]Issue, error) { return t.issues(ctx) }

func (l link) issues(ctx context.Context) ([]Issue, error) {
	return pg.Collect(ctx, l.conn, func(i *Issue) []any { return []any{&i.Number, &i.Date} }, `
		SELECT DISTINCT ends.* FROM (
			SELECT min(number), min(date), max(number), max(date) FROM gridpress.days
			WHERE series = $1 GROUP BY date - DATE '2000-01-01' - number) s (a, a_date, z, z_date),
		LATERAL (VALUES (a, a_date), (z, z_date)) ends ORDER BY 1`, l.series)
}
