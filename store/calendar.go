package store

import (
	"context"
	"errors"
	"fmt"
	"time"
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
}

func (c Calendar) review() string {
	if c.ReviewRequired {
		return "required"
	}
	return "optional"
}

const selectCalendar = `
	SELECT first_day, first_number, timezone, release_offset, review = 'required' FROM gridpress.calendar`

func calendarFields(c *Calendar) []any {
	return []any{&c.FirstDay, &c.FirstNumber, &c.Timezone, &c.ReleaseOffset, &c.ReviewRequired}
}

// Calendar returns the stored calendar, or ErrNotFound until the first day is written.
func (s *Store) Calendar(ctx context.Context) (Calendar, error) {
	return first(collect(ctx, s.pool, calendarFields, selectCalendar))
}

// Calendar returns the stored calendar, which nobody else can change during the transaction, or ErrNotFound.
func (t *Tx) Calendar(ctx context.Context) (Calendar, error) {
	return first(collect(ctx, t.tx, calendarFields, selectCalendar))
}

// Rescheduled lists, by number, what a change of calendar did to the unreleased days.
type Rescheduled struct {
	// Applied are the days that now follow the new calendar; Released are those of them that go out at once.
	Applied, Released []int
	// Kept are the days within a minute of their release, which keep it.
	Kept []int
}

// Reschedule stores a new zone, offset and review policy, and applies them to the unreleased days.
// releaseAt gives a day's release instant on the new calendar.
func (t *Tx) Reschedule(ctx context.Context, to Calendar, releaseAt func(number int) time.Time) (Rescheduled, error) {
	if _, err := t.tx.Exec(ctx, `
		UPDATE gridpress.calendar SET first_day = $1, first_number = $2, timezone = $3, release_offset = $4, review = $5`,
		to.FirstDay, to.FirstNumber, to.Timezone, to.ReleaseOffset, to.review()); err != nil {
		return Rescheduled{}, fmt.Errorf("store the calendar: %w", err)
	}
	unreleased, err := collect(ctx, t.tx, func(d *Day) []any { return []any{&d.Number, &d.Imminent} }, `
		SELECT d.number, `+isImminent+` FROM gridpress.days d WHERE NOT `+isReleased+` ORDER BY d.number FOR UPDATE`)
	if err != nil {
		return Rescheduled{}, err
	}
	var result Rescheduled
	for _, day := range unreleased {
		if day.Imminent {
			result.Kept = append(result.Kept, day.Number)
		} else {
			result.Applied = append(result.Applied, day.Number)
		}
	}
	result.Released, err = collect(ctx, t.tx, numberField, `
		WITH moved AS (
			UPDATE gridpress.days d SET release_at = n.release_at,
				visible_from = CASE WHEN NOT $3 OR d.status = 'approved' THEN greatest(n.release_at, statement_timestamp()) END
			FROM unnest($1::integer[], $2::timestamptz[]) n (number, release_at)
			WHERE d.number = n.number
			RETURNING d.number, d.visible_from)
		SELECT d.number FROM moved d WHERE `+isReleased+` ORDER BY 1`,
		result.Applied, instants(result.Applied, releaseAt), to.ReviewRequired)
	if err != nil {
		return Rescheduled{}, fmt.Errorf("move the releases: %w", err)
	}
	return result, t.relinkReleases(ctx, releaseAt)
}

// relinkReleases brings each day's next_release_at into line with the day after it, stored or not.
func (t *Tx) relinkReleases(ctx context.Context, releaseAt func(int) time.Time) error {
	absent, err := collect(ctx, t.tx, numberField, `
		SELECT number + 1 FROM gridpress.days EXCEPT SELECT number FROM gridpress.days`)
	if err != nil {
		return err
	}
	_, err = t.tx.Exec(ctx, `
		UPDATE gridpress.days d SET next_release_at = n.release_at
		FROM (SELECT number, release_at FROM gridpress.days
		      UNION ALL SELECT * FROM unnest($1::integer[], $2::timestamptz[])) n
		WHERE n.number = d.number + 1 AND d.next_release_at <> n.release_at`,
		absent, instants(absent, releaseAt))
	return err
}

func instants(numbers []int, releaseAt func(int) time.Time) []time.Time {
	times := make([]time.Time, len(numbers))
	for i, number := range numbers {
		times[i] = releaseAt(number)
	}
	return times
}
