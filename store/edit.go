package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// ErrSealed means that a day is released, locked or about to go out, and the change is no correction.
var ErrSealed = errors.New("only a correction may change its puzzles")

// Tx is a transaction that changes stored days. Writers take turns, so what it reads stays true
// until it ends, but for the passing of time.
type Tx struct {
	link
	tx     pgx.Tx
	locked map[int]Day
}

// Edit runs change in a transaction, which it commits unless change fails. The transaction ends
// within 30 seconds, even if this process stalls: well within the minute before a release, in which
// only corrections may begin. Use the context that change is given.
func (s *Store) Edit(ctx context.Context, change func(context.Context, *Tx) error) error {
	err := s.writing(ctx, func(ctx context.Context) error {
		return pgx.BeginTxFunc(ctx, s.conn.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
			// The timeout shares a round trip with the lock, so that no lock is ever held without it.
			if _, err := tx.Exec(ctx, `
				SELECT set_config('idle_in_transaction_session_timeout', $2, true),
					(SELECT true FROM gridpress.calendar WHERE series = $1 FOR UPDATE)`,
				s.series, fmt.Sprint(pg.MaxSilence.Milliseconds())); err != nil {
				return err
			}
			return change(
				ctx,
				&Tx{link: link{s.series, pg.Conn{Pool: s.conn.Pool, DB: tx}}, tx: tx, locked: map[int]Day{}},
			)
		})
	})
	if strings.HasPrefix(pg.Violated(err), "released_") || pg.Violated(err) == "correction_has_reason" {
		return fmt.Errorf("a day went out during the change, so nothing was changed, and now %w", ErrSealed)
	}
	return err
}

// Days locks and returns the stored days of a range.
func (t *Tx) Days(ctx context.Context, r Range) ([]Day, error) {
	const inRange = `d.number BETWEEN $2::bigint AND $3::bigint ORDER BY d.number`
	// Two statements, so that the clock is read after any wait for the lock.
	if _, err := t.conn.Exec(
		ctx,
		`SELECT FROM gridpress.days d WHERE d.series = $1 AND `+inRange+` FOR NO KEY UPDATE`,
		t.series,
		r.From,
		r.To,
	); err != nil {
		return nil, fmt.Errorf("lock the days: %w", err)
	}
	days, err := t.days(ctx, inRange, r.From, r.To)
	for _, day := range days {
		t.locked[day.Number] = day
	}
	return days, err
}

// SetApproved approves days or makes them drafts, and records those that change. Where review is
// required, an approved day goes out at its instant, or at once if that has passed, and a draft does not.
func (t *Tx) SetApproved(ctx context.Context, act Act, days []int, approved bool) error {
	changed, err := pg.Column[int](ctx, t.conn, `
		WITH changed AS (
			SELECT d.number, CASE
				WHEN $3 THEN coalesce(d.visible_from, greatest(d.release_at, statement_timestamp()))
				WHEN c.review = 'optional' THEN d.visible_from END AS visible_from
			FROM gridpress.days d JOIN gridpress.calendar c USING (series)
			WHERE d.series = $1 AND d.number = ANY ($2) AND d.approved <> $3)
		UPDATE gridpress.days d SET approved = $3, visible_from = n.visible_from, digest = CASE
			WHEN n.visible_from = d.visible_from THEN d.digest
			ELSE gridpress.release_digest(d.date, d.release_at, n.visible_from) END
		FROM changed n WHERE (d.series, d.number) = ($1, n.number) RETURNING d.number`,
		t.series, days, approved)
	if err != nil {
		return err
	}
	return t.Record(ctx, act, changed)
}

// SetLocked locks or unlocks days, and records those that change.
func (t *Tx) SetLocked(ctx context.Context, act Act, days []int, locked bool) error {
	changed, err := pg.Column[int](ctx, t.conn, `
		UPDATE gridpress.days SET locked = $3 WHERE series = $1 AND number = ANY ($2) AND locked <> $3
			RETURNING number`, t.series, days, locked)
	if err != nil {
		return err
	}
	return t.Record(ctx, act, changed)
}

// writing runs a transaction that takes the writers' lock.
func (s *Store) writing(ctx context.Context, write func(context.Context) error) error {
	return s.conn.Bounded(ctx, func(ctx context.Context) error {
		if err := s.writers.Acquire(ctx, 1); err != nil {
			return err
		}
		defer s.writers.Release(1)
		return write(ctx)
	})
}
