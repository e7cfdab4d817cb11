package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"
)

// Conditions on a day d, all by the database's clock.
const (
	isReleased = `coalesce(d.visible_from <= statement_timestamp(), false)`
	isImminent = `coalesce(d.visible_from > statement_timestamp()
		AND d.visible_from <= statement_timestamp() + interval '1 minute', false)`
)

const (
	selectDays = `
		SELECT d.number, d.date, d.release_at, d.next_release_at, ` + isReleased + `, ` + isImminent + `,
			d.visible_from IS NULL, d.status = 'approved', d.locked, d.slots,
			(SELECT jsonb_agg(p ORDER BY p.position) FROM gridpress.puzzles p WHERE p.day_number = d.number)
		FROM gridpress.days d `
	daysPerPage = 128
)

// Range is the days numbered From to To, both included.
type Range struct {
	From, To int
}

// Day is a stored day. Its instants are in UTC.
type Day struct {
	Number                   int
	Date                     time.Time // a date, as its midnight in UTC
	ReleaseAt, NextReleaseAt time.Time
	// Released and Imminent (due within a minute) are by the database's clock when the day was read.
	Released, Imminent bool
	// Held means that the day waits for a required approval.
	Held             bool
	Approved, Locked bool
	// Slots are those that the day was made for. Puzzles are in the same order.
	Slots   []Slot
	Puzzles []Puzzle
}

// Slot returns the day's slot of that name.
func (d Day) Slot(name string) (Slot, bool) {
	if i := d.slotIndex(name); i >= 0 {
		return d.Slots[i], true
	}
	return Slot{}, false
}

func (d Day) slotIndex(name string) int {
	return slices.IndexFunc(d.Slots, func(s Slot) bool { return s.Name == name })
}

// Puzzle returns the puzzle in the slot of that name.
func (d Day) Puzzle(slot string) (Puzzle, bool) {
	if i := slices.IndexFunc(d.Puzzles, func(p Puzzle) bool { return p.Slot == slot }); i >= 0 {
		return d.Puzzles[i], true
	}
	return Puzzle{}, false
}

// Stamp is a short name for exactly these puzzles on this day. Any change of puzzle gives a new one.
func (d Day) Stamp() string {
	text := fmt.Append(nil, d.Number)
	for _, p := range d.Puzzles {
		text = fmt.Appendf(text, " %q %d %s", p.Slot, p.Revision, p.Givens)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:4])
}

func queryDays(ctx context.Context, q querier, clauses string, args ...any) ([]Day, error) {
	days, err := collect(ctx, q, func(d *Day) []any {
		return []any{
			&d.Number, &d.Date, &d.ReleaseAt, &d.NextReleaseAt, &d.Released, &d.Imminent,
			&d.Held, &d.Approved, &d.Locked, &d.Slots, &d.Puzzles,
		}
	}, selectDays+clauses, args...)
	if err != nil {
		return nil, fmt.Errorf("read days: %w", err)
	}
	for i, day := range days {
		days[i].ReleaseAt, days[i].NextReleaseAt = day.ReleaseAt.UTC(), day.NextReleaseAt.UTC()
	}
	return days, nil
}

// Day returns a day, released or not, or ErrNotFound.
func (s *Store) Day(ctx context.Context, number int) (Day, error) {
	return first(queryDays(ctx, s.pool, `WHERE d.number = $1::bigint`, number))
}

// Days yields the stored days of a range in order, released or not. It reads them a page at a
// time, holding no connection in between, and ends after an error.
func (s *Store) Days(ctx context.Context, r Range) iter.Seq2[Day, error] {
	return func(yield func(Day, error) bool) {
		for from := r.From; ; {
			page, err := queryDays(ctx, s.pool,
				`WHERE d.number BETWEEN $1::bigint AND $2::bigint ORDER BY d.number LIMIT $3`, from, r.To, daysPerPage)
			if err != nil {
				yield(Day{}, err)
				return
			}
			for _, day := range page {
				if !yield(day, nil) {
					return
				}
				from = day.Number + 1
			}
			if len(page) < daysPerPage {
				return
			}
		}
	}
}

func numberField(number *int) []any { return []any{number} }

// Absent lists in order the numbers in a range that have no day.
func (s *Store) Absent(ctx context.Context, r Range) ([]int, error) {
	numbers, err := collect(ctx, s.pool, numberField, `
		SELECT generate_series($1::integer, $2::integer)
		EXCEPT SELECT number FROM gridpress.days WHERE number BETWEEN $1 AND $2 ORDER BY 1`,
		r.From, min(r.To, math.MaxInt32))
	if err != nil {
		return nil, fmt.Errorf("look for missing days: %w", err)
	}
	return numbers, nil
}

// Readiness says whether a stored day can go out.
type Readiness struct {
	Number int
	// Held means that it waits for a required approval, Incomplete that a slot has lost its puzzle.
	Held, Incomplete bool
}

// Readiness lists every stored day in order, without reading its puzzles.
func (s *Store) Readiness(ctx context.Context) ([]Readiness, error) {
	return collect(ctx, s.pool, func(r *Readiness) []any { return []any{&r.Number, &r.Held, &r.Incomplete} }, `
		SELECT d.number, d.visible_from IS NULL, count(p.slot) < jsonb_array_length(d.slots)
		FROM gridpress.days d LEFT JOIN gridpress.puzzles p ON p.day_number = d.number
		GROUP BY d.number ORDER BY d.number`)
}
