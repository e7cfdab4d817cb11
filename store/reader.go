package store

import (
	"context"
	"fmt"
	"time"
)

// Reader sees released days only, judged by the database's clock. To it an unreleased day is one
// that does not exist: ErrNotFound. Hand it, and not the Store, to anything that faces the public.
type Reader struct {
	db querier
}

// Reader returns a reader that shares the store's connections.
func (s *Store) Reader() *Reader { return &Reader{db: s.pool} }

// released is the only way in which a Reader reads days.
func (r *Reader) released(ctx context.Context, condition string, arg any, limit int) ([]Day, error) {
	return queryDays(ctx, r.db, `WHERE d.visible_from <= statement_timestamp() AND `+condition+` LIMIT $2`, arg, limit)
}

// Latest returns the released day with the highest number.
func (r *Reader) Latest(ctx context.Context) (Day, error) {
	return first(r.released(ctx, `d.number >= $1 ORDER BY d.number DESC`, 0, 1))
}

// LatestOnOrBefore returns the latest released day that is not past the date that t has in its own location.
func (r *Reader) LatestOnOrBefore(ctx context.Context, t time.Time) (Day, error) {
	return first(r.released(ctx, `d.date <= $1::date ORDER BY d.date DESC`, t, 1))
}

// Day returns the released day with that number.
func (r *Reader) Day(ctx context.Context, number int) (Day, error) {
	return first(r.released(ctx, `d.number = $1::bigint`, number, 1))
}

// DayOn returns the released day on the date that t has in its own location.
func (r *Reader) DayOn(ctx context.Context, t time.Time) (Day, error) {
	return first(r.released(ctx, `d.date = $1::date`, t, 1))
}

// Before returns up to limit released days with numbers below the given one, newest first.
func (r *Reader) Before(ctx context.Context, number, limit int) ([]Day, error) {
	return r.released(ctx, `d.number < $1::bigint ORDER BY d.number DESC`, number, max(0, limit))
}

// Outlook says when the set of released days is next due to grow.
type Outlook struct {
	// Now is the database's clock.
	Now time.Time
	// NextRelease is the first release instant after Now, be that day made and approved or not.
	// It is zero if no stored day has one ahead. A late day, or a correction, can come at any time.
	NextRelease time.Time
}

// Outlook reads the database's clock and the next release instant.
func (r *Reader) Outlook(ctx context.Context) (Outlook, error) {
	var outlook Outlook
	var next *time.Time
	if err := r.db.QueryRow(ctx, `
		SELECT statement_timestamp(), least(
			(SELECT min(release_at) FROM gridpress.days WHERE release_at > statement_timestamp()),
			(SELECT min(next_release_at) FROM gridpress.days WHERE next_release_at > statement_timestamp()))`,
	).Scan(&outlook.Now, &next); err != nil {
		return Outlook{}, fmt.Errorf("read the next release: %w", err)
	}
	outlook.Now = outlook.Now.UTC()
	if next != nil {
		outlook.NextRelease = next.UTC()
	}
	return outlook, nil
}
