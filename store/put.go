package store

import (
	"context"
	"errors"
	"fmt"
)

// Placement is a puzzle bound for a slot of a stored day. Its waivers are permissions: only those
// that turn out to be needed are stored.
type Placement struct {
	Place
	Entry
	// From, if set, is the place that the puzzle leaves. A waived repeat that it had there does not count.
	From *Place
}

// Put replaces puzzles on days that Days has locked, raises their revisions and keeps the old ones
// in the history. Its error may be a *RepeatError; after any error the transaction must not commit.
func (t *Tx) Put(ctx context.Context, act Act, placements []Placement) error {
	rows, err := t.rows(placements)
	if err != nil {
		return err
	}
	// All the old puzzles go first, so that the new ones may be the old ones in another order.
	revisions, err := t.retire(ctx, act, placements)
	if err != nil {
		return fmt.Errorf("keep the earlier puzzles: %w", err)
	}
	var refused []Repeat
	for i, row := range rows {
		placement := placements[i]
		twins, err := findRepeats(ctx, t.tx, []Puzzle{row})
		if err != nil {
			return err
		}
		row.Revision = revisions[placement.Place]
		if row.Repeat = len(twins) > 0; row.Repeat && twins[0].TwinWaived && placement.From != nil {
			earlier := row
			earlier.Day, earlier.Slot = placement.From.Day, placement.From.Slot
			known, err := findRepeats(ctx, t.tx, []Puzzle{earlier})
			if err != nil {
				return err
			}
			row.Repeat = len(known) == 0 || known[0].Twin != twins[0].Twin
		}
		if row.Repeat && !placement.Repeat {
			refused = append(refused, twins[0])
		} else if _, err := t.tx.Exec(ctx, insertPuzzles, []Puzzle{row}); err != nil {
			return fmt.Errorf("store %v: %w", placement.Place, err)
		}
	}
	if len(refused) > 0 {
		return &RepeatError{Repeats: refused}
	}
	return nil
}

func (t *Tx) rows(placements []Placement) ([]Puzzle, error) {
	rows := make([]Puzzle, len(placements))
	var misfits []error
	for i, placement := range placements {
		day := t.locked[placement.Day]
		index := day.slotIndex(placement.Slot)
		if index < 0 {
			return nil, fmt.Errorf("%v %w among the locked days", placement.Place, ErrNotFound)
		}
		row, err := placement.In(day.Slots[index])
		if err != nil {
			misfits = append(misfits, fmt.Errorf("day %d: %w", day.Number, err))
		}
		row.Day, row.Position = day.Number, index+1
		rows[i] = row
	}
	return rows, errors.Join(misfits...)
}

// retire moves the puzzles in those places to the history, and returns each place's next revision.
func (t *Tx) retire(ctx context.Context, act Act, placements []Placement) (map[Place]int, error) {
	days, slots := make([]int, len(placements)), make([]string, len(placements))
	for i, placement := range placements {
		days[i], slots[i] = placement.Day, placement.Slot
	}
	events, err := collect(ctx, t.tx, func(e *Event) []any { return []any{&e.Day, &e.Slot, &e.Revision} }, `
		WITH place AS (
			SELECT * FROM unnest($1::integer[], $2::text[]) WITH ORDINALITY p (day_number, slot, rank)
		), gone AS (
			DELETE FROM gridpress.puzzles p USING place
			WHERE (p.day_number, p.slot) = (place.day_number, place.slot) RETURNING p.*
		)
		INSERT INTO gridpress.history (day_number, slot, editor, action, text, previous, revision)
		SELECT place.day_number, place.slot, $3, $4, $5, to_jsonb(gone), 1 + coalesce(gone.revision,
			(SELECT max(h.revision) FROM gridpress.history h WHERE (h.day_number, h.slot) = (place.day_number, place.slot)), 1)
		FROM place LEFT JOIN gone USING (day_number, slot) ORDER BY place.rank
		RETURNING day_number, slot, revision`, days, slots, act.Editor, act.Action, act.Text)
	revisions := make(map[Place]int, len(events))
	for _, event := range events {
		revisions[Place{event.Day, event.Slot}] = event.Revision
	}
	return revisions, err
}
