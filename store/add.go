package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/series"
)

// NewDay is a day to be stored.
type NewDay struct {
	// Calendar is the one that the day was worked out on. The first day written stores it.
	Calendar Calendar
	Number   int
	// Date is as its midnight in UTC. Left out, it is counted from the calendar's first day, with no days off.
	Date                     time.Time
	ReleaseAt, NextReleaseAt time.Time
	// OutAt, if set, is when readers first had the day elsewhere. Otherwise a day that a running series
	// has missed goes out now, and any other at ReleaseAt.
	OutAt            time.Time
	Approved, Locked bool
	// Entries holds a puzzle for each of Slots, in the same order.
	Slots   []Slot
	Entries []Entry
	// Spoilers are the writer's rules. Each puzzle withholds at least what they and the stored ones do.
	Spoilers series.Spoilers
	// Settings and Calibration are stored with the day, where the series has none.
	Settings    json.RawMessage
	Calibration Calibration
}

// AddDay stores a day whole or not at all. Its error may be ErrExists,
// ErrCalendarChanged or a *RepeatError.
func (s *Store) AddDay(ctx context.Context, day NewDay) error { return s.AddDays(ctx, []NewDay{day}) }

// AddDays is AddDay for several days, all or none. An ErrExists may be about any of them.
func (s *Store) AddDays(ctx context.Context, days []NewDay) error {
	return s.addDays(ctx, days, s.writing)
}

// AddDay is Store.AddDay as part of an edit. After one of its errors the transaction can go on.
func (t *Tx) AddDay(ctx context.Context, day NewDay) error {
	return t.addDays(ctx, []NewDay{day}, func(ctx context.Context, insert func(context.Context) error) error {
		return pgx.BeginFunc(ctx, t.tx, func(pgx.Tx) error { return insert(ctx) })
	})
}

// addDays sends one batch, which is one transaction, by way of send.
func (l link) addDays(
	ctx context.Context,
	days []NewDay,
	send func(context.Context, func(context.Context) error) error,
) (err error) {
	if len(days) == 0 {
		return nil
	}
	prizes, err := l.storedPrizes(ctx, days[0].Settings)
	if err != nil {
		return fmt.Errorf("store day %d: %w", days[0].Number, err)
	}
	rows := make([][]Puzzle, len(days))
	for i, day := range days {
		rows[i], err = day.rows(l.series, prizes)
		if err != nil {
			return err
		}
	}
	err = send(ctx, func(ctx context.Context) error {
		var batch pgx.Batch
		for i, day := range days {
			if i == 0 || day.Calendar != days[0].Calendar {
				batch.Queue(
					`SELECT gridpress.hold_calendar($1, $2, $3, $4, $5, $6, $7, $8)`,
					day.Calendar.arguments(l.series)...)
				day.queueSettings(&batch, l.series)
			}
			day.queue(&batch, rows[i])
		}
		return l.conn.DB.SendBatch(ctx, &batch).Close()
	})
	switch constraint := pg.Violated(err); {
	case constraint == "days_pkey":
		return fmt.Errorf("day %d is %w", days[0].Number, ErrExists)
	case constraint == "calendar_is_current":
		return ErrCalendarChanged
	case constraint == "dates_follow_numbers" || constraint == "days_series_date_key":
		return fmt.Errorf("%w: %w", ErrCalendarChanged, err)
	case strings.HasPrefix(constraint, "no_repeat_"):
		return l.explainRepeats(ctx, slices.Concat(rows...))
	case err != nil:
		return fmt.Errorf("store day %d: %w", days[0].Number, err)
	}
	return nil
}

// queueSettings comes after the calendar is held, so that a series never has a day without its rules.
func (day NewDay) queueSettings(batch *pgx.Batch, name string) {
	batch.Queue(`
		UPDATE gridpress.calendar SET
			spoilers = coalesce(spoilers, $2),
			settings = coalesce(settings, $3),
			calibration = coalesce(calibration, nullif($4::jsonb, 'null'))
		WHERE series = $1 AND (spoilers IS NULL OR settings IS NULL AND $3::jsonb IS NOT NULL
			OR calibration IS NULL AND $4::jsonb <> 'null')`,
		name, day.Spoilers, []byte(day.Settings), day.Calibration)
}

func (day NewDay) queue(batch *pgx.Batch, rows []Puzzle) {
	if day.Date.IsZero() {
		day.Date = day.Calendar.FirstDay.AddDate(0, 0, day.Number-day.Calendar.FirstNumber)
	}
	held := day.Calendar.ReviewRequired && !day.Approved
	batch.Queue(`
		WITH visible (since) AS (
			SELECT CASE
				WHEN $7 THEN NULL
				WHEN $11::timestamptz IS NOT NULL THEN greatest($5, $11)
				WHEN $5 >= statement_timestamp() THEN $5
				WHEN EXISTS (SELECT FROM gridpress.days WHERE series = $2 AND created_at < $5)
					THEN statement_timestamp()
				ELSE $5 END
		), day AS (
			INSERT INTO gridpress.days
				(series, number, date, release_at, next_release_at, visible_from, approved, locked, slots, digest)
			SELECT $2, $3, $4, $5,
				coalesce((SELECT release_at FROM gridpress.days WHERE (series, number) = ($2, $3::integer + 1)), $6),
				since, $8, $9, $10, gridpress.release_digest($4, $5, since)
			FROM visible RETURNING number
		), previous AS (
			UPDATE gridpress.days SET next_release_at = $5
			WHERE (series, number) = ($2, $3::integer - 1) AND next_release_at <> $5)
		`+insertPuzzles+` WHERE EXISTS (SELECT FROM day)`,
		rows, rows[0].Series, day.Number, day.Date, day.ReleaseAt, day.NextReleaseAt,
		held, day.Approved, day.Locked, day.Slots, zeronull.Timestamptz(day.OutAt))
}

func (day NewDay) rows(name string, prizes map[string]series.Prize) ([]Puzzle, error) {
	if len(day.Entries) != len(day.Slots) || len(day.Slots) == 0 {
		return nil, fmt.Errorf("day %d has %d puzzles for %d slots", day.Number, len(day.Entries), len(day.Slots))
	}
	rows := make([]Puzzle, len(day.Slots))
	for i, entry := range day.Entries {
		row, err := entry.In(day.Slots[i])
		if err != nil {
			return nil, fmt.Errorf("day %d: %w", day.Number, err)
		}
		row.Series, row.Day, row.Position, row.Revision = name, day.Number, i+1, max(1, entry.Revision)
		row.Rule = entry.Rule.Stricter(day.Spoilers.Of(row.Slot))
		row.Prize, row.CellsByLot = entry.Prize, entry.CellsByLot
		row.Prize = row.prizeUnder(prizes[row.Slot], true)
		rows[i] = row
	}
	return rows, nil
}
