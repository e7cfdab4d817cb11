package pipeline

import (
	"context"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// Approve approves the stored days of a span and returns them. Where review is required, a day
// whose instant has passed goes out at once. A day that has lost a puzzle is refused.
func (p *Pipeline) Approve(ctx context.Context, span calendar.Span, edit Edit) ([]store.Day, error) {
	return p.editDays(ctx, edit, span, func(ctx context.Context, tx *store.Tx, days []store.Day) error {
		for _, day := range days {
			for _, slot := range day.Slots {
				if _, ok := day.Puzzle(slot.Name); !ok {
					return fmt.Errorf("day %d has lost a puzzle: reroll its slot %s", day.Number, slot.Name)
				}
			}
		}
		return tx.SetApproved(ctx, store.Act{Editor: edit.Editor, Action: "approve"}, numbersOf(days), true)
	})
}

// Unapprove makes the stored days of a span drafts again and returns them. It refuses a day that
// is released or within a minute of it.
func (p *Pipeline) Unapprove(ctx context.Context, span calendar.Span, edit Edit) ([]store.Day, error) {
	return p.editDays(ctx, edit, span, func(ctx context.Context, tx *store.Tx, days []store.Day) error {
		for _, day := range days {
			if day.GoneOut() {
				return fmt.Errorf("day %d %s, and cannot be taken back: correct a puzzle instead",
					day.Number, day.Seal())
			}
		}
		return tx.SetApproved(ctx, store.Act{Editor: edit.Editor, Action: "unapprove"}, numbersOf(days), false)
	})
}

// Lock marks the stored days of a span as gone to print, so that only a correction changes their
// puzzles, and returns them.
func (p *Pipeline) Lock(ctx context.Context, span calendar.Span, edit Edit) ([]store.Day, error) {
	return p.editDays(ctx, edit, span, func(ctx context.Context, tx *store.Tx, days []store.Day) error {
		return tx.SetLocked(ctx, store.Act{Editor: edit.Editor, Action: "lock"}, numbersOf(days), true)
	})
}

// Unlock undoes Lock.
func (p *Pipeline) Unlock(ctx context.Context, span calendar.Span, edit Edit) ([]store.Day, error) {
	return p.editDays(ctx, edit, span, func(ctx context.Context, tx *store.Tx, days []store.Day) error {
		return tx.SetLocked(ctx, store.Act{Editor: edit.Editor, Action: "unlock"}, numbersOf(days), false)
	})
}

// Note adds a note to a day's history, with the action "note". Readers never see it.
func (p *Pipeline) Note(ctx context.Context, number int, note string, edit Edit) error {
	if err := text.Require("the note", note, text.MaxNote); err != nil {
		return err
	}
	_, err := p.editDays(ctx, edit, oneDay(number), func(ctx context.Context, tx *store.Tx, days []store.Day) error {
		return tx.Record(ctx, store.Act{Editor: edit.Editor, Action: "note", Text: note}, numbersOf(days))
	})
	return err
}

// History lists what was done to a stored day, oldest first, with every puzzle that was replaced.
func (p *Pipeline) History(ctx context.Context, number int) ([]store.Event, error) {
	if _, err := p.Day(ctx, number); err != nil {
		return nil, err
	}
	return p.store.History(ctx, store.Range(oneDay(number)))
}
