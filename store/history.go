package store

import (
	"context"
	"fmt"
	"time"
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
	events, err := collect(ctx, s.pool, func(e *Event) []any {
		return []any{&e.Day, &e.At, &e.Editor, &e.Action, &e.Text, &e.Slot, &e.Revision, &e.Previous}
	}, `SELECT day_number, at, editor, action, text, coalesce(slot, ''), coalesce(revision, 0), previous
		FROM gridpress.history WHERE day_number BETWEEN $1::bigint AND $2::bigint ORDER BY id`, r.From, r.To)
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
	_, err := t.tx.Exec(ctx, `
		INSERT INTO gridpress.history (day_number, editor, action, text) SELECT unnest($1::integer[]), $2, $3, $4`,
		days, act.Editor, act.Action, act.Text)
	return err
}
