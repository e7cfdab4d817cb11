package store

import (
	"context"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// Rescheduled lists, by number, what a change of calendar did to the unreleased days.
type Rescheduled struct {
	// Applied are the days that now follow the new calendar; Released are those of them that go out at once.
	Applied, Released []int
	// Kept are the days within a minute of their release, which keep it.
	Kept []int
}

// Upcoming locks and returns, in order and without their slots and puzzles, the days that are not out
// yet, and the last one that is.
func (t *Tx) Upcoming(ctx context.Context) ([]Day, error) {
	days, err := pg.Collect(ctx, t.conn, dayFields, `SELECT `+dayColumns+` FROM gridpress.days d
		WHERE d.series = $1 AND (NOT `+isReleased+` OR d.number = (SELECT max(number) FROM gridpress.days d
			WHERE series = $1 AND `+isReleased+`))
		ORDER BY d.number FOR NO KEY UPDATE`, t.series)
	for i := range days {
		days[i].ReleaseAt = days[i].ReleaseAt.UTC()
	}
	return days, err
}

// Move gives unreleased days other dates, and records that. Follow it with Reschedule, which moves their releases.
func (t *Tx) Move(ctx context.Context, editor string, to []Issue) error {
	numbers, dates := splitIssues(to)
	_, err := t.conn.Exec(ctx, `
		WITH moved AS (
			UPDATE gridpress.days d SET date = n.date, made_for = nullif(coalesce(was.made_for, was.date), n.date)
			FROM unnest($2::integer[], $3::date[]) n (number, date), gridpress.days was
			WHERE (d.series, d.number) = ($1, n.number) AND (was.series, was.number) = ($1, n.number)
			RETURNING d.number, format('from %s to %s', to_char(was.date, 'YYYY-MM-DD'), to_char(n.date,
				'YYYY-MM-DD')) AS text)
		INSERT INTO gridpress.history (series, day_number, editor, action, text) SELECT $1, number, $4, 'move', text
			FROM moved`,
		t.series, numbers, dates, editor)
	return err
}

// Reschedule stores a new calendar, and applies its releases and its review policy to the unreleased days.
// releaseAt gives a day's release instant on the new calendar.
func (t *Tx) Reschedule(ctx context.Context, to Calendar, releaseAt func(number int) time.Time) (Rescheduled, error) {
	if _, err := t.conn.Exec(ctx, `
		UPDATE gridpress.calendar SET first_day = $2, first_number = $3, timezone = $4, release_offset = $5,
			review = $6,
			publishes = $7, days_off = $8 WHERE series = $1`, to.arguments(t.series)...); err != nil {
		return Rescheduled{}, fmt.Errorf("store the calendar: %w", err)
	}
	upcoming, err := t.Upcoming(ctx)
	if err != nil {
		return Rescheduled{}, err
	}
	var result Rescheduled
	for _, day := range upcoming {
		if day.Imminent {
			result.Kept = append(result.Kept, day.Number)
		} else if !day.Released {
			result.Applied = append(result.Applied, day.Number)
		}
	}
	result.Released, err = pg.Column[int](ctx, t.conn, `
		WITH moved AS (
			UPDATE gridpress.days d SET release_at = n.release_at, (visible_from, digest) = (
				SELECT v, gridpress.release_digest(d.date, n.release_at, v) FROM (VALUES (
					CASE WHEN NOT $4 OR d.approved THEN greatest(n.release_at, statement_timestamp()) END)) visible (v))
			FROM unnest($2::integer[], $3::timestamptz[]) n (number, release_at)
			WHERE (d.series, d.number) = ($1, n.number)
			RETURNING d.number, d.visible_from)
		SELECT d.number FROM moved d WHERE `+isReleased+` ORDER BY 1`,
		t.series, result.Applied, instants(result.Applied, releaseAt), to.ReviewRequired)
	if err != nil {
		return Rescheduled{}, fmt.Errorf("move the releases: %w", err)
	}
	return result, t.relinkReleases(ctx, releaseAt)
}

// relinkReleases brings each day's next_release_at into line with the day after it, stored or not.
func (t *Tx) relinkReleases(ctx context.Context, releaseAt func(int) time.Time) error {
	absent, err := pg.Column[int](ctx, t.conn, `
		SELECT number + 1 FROM gridpress.days WHERE series = $1 EXCEPT SELECT number FROM gridpress.days
			WHERE series = $1`, t.series)
	if err != nil {
		return err
	}
	_, err = t.conn.Exec(ctx, `
		UPDATE gridpress.days d SET next_release_at = n.release_at
		FROM (SELECT number, release_at FROM gridpress.days WHERE series = $1
		      UNION ALL SELECT * FROM unnest($2::integer[], $3::timestamptz[])) n
		WHERE d.series = $1 AND n.number = d.number + 1 AND d.next_release_at <> n.release_at`,
		t.series, absent, instants(absent, releaseAt))
	return err
}

func instants(numbers []int, releaseAt func(int) time.Time) []time.Time {
	times := make([]time.Time, len(numbers))
	for i, number := range numbers {
		times[i] = releaseAt(number)
	}
	return times
}

// Moved lists the unreleased days that have another date than their puzzles were made for.
func (s *Store) Moved(ctx context.Context) ([]int, error) {
	return pg.Column[int](ctx, s.conn, `
		SELECT number FROM gridpress.days d WHERE series = $1 AND made_for IS NOT NULL AND NOT `+isReleased+`
		ORDER BY number`, s.series)
}

// Settle notes that moved days suit their new dates as they are. It passes over one that has moved again.
func (s *Store) Settle(ctx context.Context, days []Issue) error {
	numbers, dates := splitIssues(days)
	return s.Edit(ctx, func(ctx context.Context, tx *Tx) error {
		_, err := tx.conn.Exec(ctx, `
			UPDATE gridpress.days d SET made_for = NULL FROM unnest($2::integer[], $3::date[]) n (number, date)
			WHERE (d.series, d.number, d.date) = ($1, n.number, n.date)`, s.series, numbers, dates)
		return err
	})
}

func splitIssues(issues []Issue) (numbers []int, dates []time.Time) {
	for _, issue := range issues {
		numbers = append(numbers, issue.Number)
		dates = append(dates, issue.Date)
	}
	return numbers, dates
}
