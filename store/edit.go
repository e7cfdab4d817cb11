package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// editTimeout is well within the minute before a release, in which only corrections may begin.
const editTimeout = 30 * time.Second

// ErrSealed means that a day is released, locked or about to go out, and the change is no correction.
var ErrSealed = errors.New("only a correction may change its puzzles")

// Tx is a transaction that changes stored days. Writers take turns, so what it reads stays true
// until it ends, but for the passing of time.
type Tx struct {
	tx     pgx.Tx
	locked map[int]Day
}

// Edit runs change in a transaction, which it commits unless change fails. The transaction ends
// within 30 seconds, even if this process stalls. Use the context that change is given.
func (s *Store) Edit(ctx context.Context, change func(context.Context, *Tx) error) error {
	timed, cancel := context.WithTimeout(ctx, editTimeout)
	defer cancel()
	err := pgx.BeginTxFunc(timed, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(timed, `
			SET LOCAL statement_timeout = '25s';
			SET LOCAL idle_in_transaction_session_timeout = '25s';
			SELECT FROM gridpress.calendar FOR UPDATE`); err != nil {
			return fmt.Errorf("wait for other writers: %w", err)
		}
		return change(timed, &Tx{tx: tx, locked: map[int]Day{}})
	})
	switch constraint := violated(err); {
	case constraint == "correction_has_reason" || constraint == "released_stays_released":
		return fmt.Errorf("a day went out during the change, so nothing was changed, and now %w", ErrSealed)
	case err != nil && timed.Err() != nil && ctx.Err() == nil:
		return fmt.Errorf("the change took over %v: look at the days, then try again with fewer: %w", editTimeout, err)
	}
	return err
}

// Days locks and returns the stored days of a range.
func (t *Tx) Days(ctx context.Context, r Range) ([]Day, error) {
	const inRange = `WHERE d.number BETWEEN $1::bigint AND $2::bigint ORDER BY d.number`
	// Two statements, so that the clock is read after any wait for the lock.
	if _, err := t.tx.Exec(ctx, `SELECT FROM gridpress.days d `+inRange+` FOR UPDATE`, r.From, r.To); err != nil {
		return nil, fmt.Errorf("lock the days: %w", err)
	}
	days, err := queryDays(ctx, t.tx, inRange, r.From, r.To)
	for _, day := range days {
		t.locked[day.Number] = day
	}
	return days, err
}

// SetApproved approves days or makes them drafts, and records those that change. Where review is
// required, an approved day goes out at its instant, or at once if that has passed, and a draft does not.
func (t *Tx) SetApproved(ctx context.Context, act Act, days []int, approved bool) error {
	changed, err := collect(ctx, t.tx, numberField, `
		UPDATE gridpress.days d SET status = $2, visible_from = CASE
			WHEN $2 = 'approved' THEN coalesce(d.visible_from, greatest(d.release_at, statement_timestamp()))
			WHEN c.review = 'optional' THEN d.visible_from END
		FROM gridpress.calendar c WHERE d.number = ANY ($1) AND d.status <> $2 RETURNING d.number`, days, status(approved))
	if err != nil {
		return err
	}
	return t.Record(ctx, act, changed)
}

// SetLocked locks or unlocks days, and records those that change.
func (t *Tx) SetLocked(ctx context.Context, act Act, days []int, locked bool) error {
	changed, err := collect(ctx, t.tx, numberField, `
		UPDATE gridpress.days SET locked = $2 WHERE number = ANY ($1) AND locked <> $2 RETURNING number`, days, locked)
	if err != nil {
		return err
	}
	return t.Record(ctx, act, changed)
}
