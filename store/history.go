package store

import (
	"context"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// Act says who does what, for the history.
type Act struct {
	Editor string
	// Action is the command's name, such as "reroll" or "approve".
	Action string
	// Text is a note's text, or the reason for a correction.
	Text string
}

// Event is one line of a day's history.
type Event struct {
	Day int
	At  time.Time
	Act
	// Slot and Revision, the one that the change made, are set for a change of puzzle.
	Slot     string
	Revision int
	// Previous is the puzzle that the change replaced, if any.
	Previous *Puzzle
}

// History lists what was done to the days of a range, oldest first.
func (s *Store) History(ctx context.Context, r Range) ([]Event, error) {
	events, err := pg.Collect(ctx, s.conn, func(e *Event) []any {
		return []any{&e.Day, &e.At, &e.Editor, &e.Action, &e.Text, &e.Slot, &e.Revision, &e.Previous}
	}, `SELECT day_number, at, editor, action, text, coalesce(slot, ''), coalesce(revision, 0), previous
		FROM gridpress.history WHERE series = $1 AND day_number BETWEEN $2::bigint AND $3::bigint
			ORDER BY id`, s.series, r.From, r.To)
	if err != nil {
		return nil, fmt.Errorf("read the history: %w", err)
	}
	for i := range events {
		events[i].At = events[i].At.UTC()
	}
	return events, nil
}

// Record adds a line, such as a note, to the history of each of the days.
func (t *Tx) Record(ctx context.Context, act Act, days []int) error {
	_, err := t.conn.Exec(ctx, `
		INSERT INTO gridpress.history (series, day_number, editor, action, text)
			SELECT $1, unnest($2::integer[]), $3, $4, $5`,
		t.series, days, act.Editor, act.Action, act.Text)
	return err
}

// Altered lists the places of a day whose label, title, author or revision was changed by hand and, with
// no slot, the day itself if it is out and its date or release was.
func (s *Store) Altered(ctx context.Context, number int) ([]Place, error) {
	return pg.Collect(ctx, s.conn, func(p *Place) []any { return []any{&p.Day, &p.Slot} }, `
		SELECT number, '' FROM gridpress.days d WHERE (series, number) = ($1, $2) AND `+isReleased+`
			AND digest IS DISTINCT FROM gridpress.release_digest(date, release_at, visible_from)
		UNION ALL
		SELECT day_number, slot FROM gridpress.puzzles p WHERE (series, day_number) = ($1, $2)
			AND digest IS DISTINCT FROM gridpress.puzzle_digest(p)`, s.series, number)
}

// Accept takes what was changed by hand on some days as right from now on, and records that.
func (t *Tx) Accept(ctx context.Context, act Act, days []int) error {
	if _, err := t.conn.Exec(ctx, `
		WITH days AS (UPDATE gridpress.days SET digest = gridpress.release_digest(date, release_at, visible_from)
			WHERE series = $1 AND number = ANY ($2))
		UPDATE gridpress.puzzles p SET digest = gridpress.puzzle_digest(p) WHERE series = $1
			AND day_number = ANY ($2)`, t.series, days); err != nil {
		return err
	}
	return t.Record(ctx, act, days)
}
