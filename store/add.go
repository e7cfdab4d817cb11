package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// NewDay is a day to be stored.
type NewDay struct {
	// Calendar is the one that the day was worked out on. The first day written stores it.
	Calendar                 Calendar
	Number                   int
	ReleaseAt, NextReleaseAt time.Time
	Approved, Locked         bool
	// Entries holds a puzzle for each of Slots, in the same order.
	Slots   []Slot
	Entries []Entry
}

// AddDay stores a day whole or not at all, in one round trip. Its error may be ErrExists,
// ErrCalendarChanged or a *RepeatError.
func (s *Store) AddDay(ctx context.Context, day NewDay) error {
	rows, err := day.rows()
	if err != nil {
		return err
	}
	return explainAdd(ctx, s.pool, rows, untilSerialized(func() error { return insertDay(ctx, s.pool, day, rows) }))
}

// AddDay is Store.AddDay as part of an edit. After one of its errors the transaction can go on.
func (t *Tx) AddDay(ctx context.Context, day NewDay) error {
	rows, err := day.rows()
	if err != nil {
		return err
	}
	return explainAdd(ctx, t.tx, rows, pgx.BeginFunc(ctx, t.tx, func(savepoint pgx.Tx) error { return insertDay(ctx, savepoint, day, rows) }))
}

type batcher interface {
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

func insertDay(ctx context.Context, to batcher, day NewDay, rows []Puzzle) error {
	cal := day.Calendar
	var visibleFrom *time.Time
	if day.Approved || !cal.ReviewRequired {
		visibleFrom = &day.ReleaseAt
	}
	var batch pgx.Batch // a batch is one transaction
	batch.Queue(`SELECT gridpress.hold_calendar($1, $2, $3, $4, $5)`,
		cal.FirstDay, cal.FirstNumber, cal.Timezone, cal.ReleaseOffset, cal.review())
	var isNew bool
	batch.Queue(`
		WITH day AS (
			INSERT INTO gridpress.days (number, date, release_at, next_release_at, visible_from, status, locked, slots)
			VALUES ($2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING RETURNING number
		), puzzles AS (`+insertPuzzles+` WHERE EXISTS (SELECT FROM day))
		SELECT EXISTS (SELECT FROM day)`,
		rows, day.Number, cal.FirstDay.AddDate(0, 0, day.Number-cal.FirstNumber), day.ReleaseAt, day.NextReleaseAt,
		visibleFrom, status(day.Approved), day.Locked, day.Slots,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&isNew) })

	if err := to.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("store day %d: %w", day.Number, err)
	}
	if !isNew {
		return fmt.Errorf("day %d is %w", day.Number, ErrExists)
	}
	return nil
}

// explainAdd turns the constraints that a new day can break into errors that callers act on.
func explainAdd(ctx context.Context, q querier, rows []Puzzle, err error) error {
	switch constraint := violated(err); {
	case constraint == "calendar_is_current":
		return ErrCalendarChanged
	case strings.HasPrefix(constraint, "no_repeat_"):
		return explainRepeats(ctx, q, rows)
	}
	return err
}

func (day NewDay) rows() ([]Puzzle, error) {
	if len(day.Entries) != len(day.Slots) || len(day.Slots) == 0 {
		return nil, fmt.Errorf("day %d has %d puzzles for %d slots", day.Number, len(day.Entries), len(day.Slots))
	}
	rows := make([]Puzzle, len(day.Slots))
	for i, entry := range day.Entries {
		row, err := entry.In(day.Slots[i])
		if err != nil {
			return nil, fmt.Errorf("day %d: %w", day.Number, err)
		}
		row.Day, row.Position, row.Revision = day.Number, i+1, max(1, entry.Revision)
		rows[i] = row
	}
	return rows, nil
}

func status(approved bool) string {
	if approved {
		return "approved"
	}
	return "draft"
}
