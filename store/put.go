package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/pg"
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
	if err := t.givePrizes(ctx, rows); err != nil {
		return fmt.Errorf("choose the entry cells: %w", err)
	}
	var refused []Repeat
	for i, row := range rows {
		placement := placements[i]
		twins, err := t.Repeats(ctx, []Puzzle{row})
		if err != nil {
			return err
		}
		row.Revision = revisions[placement.Place]
		row.Repeat, err = t.isNewRepeat(ctx, row, twins, placement.From)
		if err != nil {
			return err
		}
		if row.Repeat && !placement.Repeat {
			refused = append(refused, twins[0])
		} else if _, err := t.conn.Exec(ctx, insertPuzzles, []Puzzle{row}); err != nil {
			return fmt.Errorf("store %v: %w", placement.Place, err)
		}
	}
	if len(refused) > 0 {
		return &RepeatError{Repeats: refused}
	}
	return nil
}

// isNewRepeat reports whether a puzzle counts as a repeat, given its twins. One that only moves does not, if its twin
// is a waived repeat of it that it already had in the place that it comes from.
func (t *Tx) isNewRepeat(ctx context.Context, row Puzzle, twins []Repeat, from *Place) (bool, error) {
	if len(twins) == 0 {
		return false, nil
	}
	if from == nil || !twins[0].TwinWaived {
		return true, nil
	}
	row.Day, row.Slot = from.Day, from.Slot
	before, err := t.Repeats(ctx, []Puzzle{row})
	if err != nil || len(before) == 0 {
		return true, err
	}
	return before[0].TwinName() != twins[0].TwinName(), nil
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
		row.Series, row.Day, row.Position = t.series, day.Number, index+1
		replaced, _ := day.Puzzle(placement.Slot)
		row.Rule = replaced.Rule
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
	events, err := pg.Collect(ctx, t.conn, func(e *Event) []any { return []any{&e.Day, &e.Slot, &e.Revision} }, `
		WITH place AS (
			SELECT * FROM unnest($1::integer[], $2::text[]) WITH ORDINALITY p (day_number, slot, rank)
		), gone AS (
			DELETE FROM gridpress.puzzles p USING place
			WHERE (p.series, p.day_number, p.slot) = ($6, place.day_number, place.slot) RETURNING p.*
		)
		INSERT INTO gridpress.history (series, day_number, slot, editor, action, text, previous, revision,
			seen_fingerprint)
		SELECT $6, place.day_number, place.slot, $3, $4, $5, to_jsonb(gone), 1 + coalesce(gone.revision,
			(SELECT max(h.revision) FROM gridpress.history h
				WHERE (h.series, h.day_number, h.slot) = ($6, place.day_number, place.slot)), 1),
			CASE WHEN gridpress.is_released($6, place.day_number) THEN gone.fingerprint END
		FROM place LEFT JOIN gone USING (day_number, slot) ORDER BY place.rank
		RETURNING day_number, slot, revision`, days, slots, act.Editor, act.Action, act.Text, t.series)
	revisions := make(map[Place]int, len(events))
	for _, event := range events {
		revisions[Place{event.Day, event.Slot}] = event.Revision
	}
	return revisions, err
}

// SetSlots gives an unreleased day that Days has locked the slots of its present date. The puzzles of those that it
// loses go to the history. Put must then fill each new slot, and each whose puzzle no longer suits it.
func (t *Tx) SetSlots(ctx context.Context, act Act, number int, slots []Slot) error {
	day, locked := t.locked[number]
	if !locked {
		return fmt.Errorf("day %d %w among the locked days", number, ErrNotFound)
	}
	day.Slots = slots
	t.locked[number] = day
	var lost []Placement
	for _, puzzle := range day.Puzzles {
		if day.slotIndex(puzzle.Slot) < 0 {
			lost = append(lost, Placement{Place: Place{number, puzzle.Slot}})
		}
	}
	if _, err := t.retire(ctx, act, lost); err != nil {
		return err
	}
	if _, err := t.conn.Exec(ctx, `
		WITH day AS (UPDATE gridpress.days SET slots = $3, made_for = NULL WHERE (series, number) = ($1, $2))
		UPDATE gridpress.puzzles p SET position = s.position, label = s.slot ->> 'label',
			waives_level = p.level <> s.slot -> 'recipe' ->> 'level'
		FROM jsonb_array_elements($3) WITH ORDINALITY s (slot, position)
		WHERE (p.series, p.day_number, p.slot) = ($1, $2, s.slot ->> 'name')`, t.series, number, slots); err != nil {
		return err
	}
	return t.Accept(ctx, act, []int{number})
}
