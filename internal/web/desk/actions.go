package desk

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// fillTrigger is recorded with the runs that the desk starts.
const fillTrigger = "desk"

// action makes a change, and returns to the page in the field back or says why it was refused.
func action(done string, do func(*visit) error) handler {
	return func(v *visit) error {
		if err := do(v); err != nil {
			return v.refuse(err)
		}
		return v.redirect(v.back(), done)
	}
}

// change is action for a change of puzzles, which returns its days.
func change(done string, do func(*visit) ([]store.Day, error)) handler {
	return func(v *visit) error {
		days, err := do(v)
		if err != nil {
			return v.refuse(err)
		}
		return v.redirect(v.back(), v.consequences(days, done)...)
	}
}

// consequences adds to what was done what that did to the days' approvals and locks.
func (v *visit) consequences(days []store.Day, done ...string) []string {
	var withdrawn, reprint bool
	for _, day := range days {
		// An error is passed over, as the change is made and must be confirmed.
		events, _ := v.store.History(v.ctx, store.Range{From: day.Number, To: day.Number})
		if len(events) > 0 && events[len(events)-1].Action == "unapprove" {
			withdrawn = true
		}
		if day.Locked && !day.GoneOut() {
			reprint = true
		}
	}
	if withdrawn {
		done = append(done, "withdrawn")
	}
	if reprint {
		done = append(done, "reprint")
	}
	return done
}

// setState is action for a change of a span's approval or lock.
func setState(
	done string,
	set func(*pipeline.Pipeline, context.Context, calendar.Span, pipeline.Edit) ([]store.Day, error),
) handler {
	return action(done, func(v *visit) error {
		span, err := v.span()
		if err == nil {
			_, err = set(v.pipeline, v.ctx, span, v.edit())
		}
		return err
	})
}

// reroll never makes a correction of a whole week, and replaces a setter's puzzle only if that is asked for.
func (v *visit) reroll() error {
	span, err := v.span()
	if err != nil {
		return v.refuse(err)
	}
	edit, slot := v.edit(), v.field("slot")
	edit.SpareSealed, edit.SkipAbsent = span.Len() > 1, span.Len() > 1
	edit.SpareBroughtIn = v.field("brought-in") == ""
	before, err := v.readDays(span)
	if err != nil {
		return err
	}
	days, err := v.pipeline.Reroll(v.ctx, span, slot, edit)
	if err != nil {
		return v.refuse(err)
	}
	done := []string{"changed"}
	if sparesAny(before, slot, edit) {
		done = append(done, "spared")
	}
	return v.redirect(v.back(), v.consequences(days, done...)...)
}

// sparesAny reports whether a reroll of a slot, or of all if that is "", leaves some puzzle as it was.
func sparesAny(days dayList, slot string, edit pipeline.Edit) bool {
	for _, day := range days {
		for _, c := range day.SlotViews {
			if slot != "" && slot != c.Slot {
				continue
			}
			if (edit.SpareSealed && day.Sealed()) || (edit.SpareBroughtIn && day.BroughtIn(c.Slot)) {
				return true
			}
		}
	}
	return false
}

func (v *visit) remake() error {
	span, err := v.span()
	if err := cmp.Or(err, v.mayMake()); err != nil {
		return err
	}
	_, err = v.pipeline.Remake(v.ctx, span, v.edit())
	return err
}

func (v *visit) choose() ([]store.Day, error) {
	place, err := v.place()
	if err != nil {
		return nil, err
	}
	seed, err := strconv.ParseUint(v.field("seed"), 10, 64)
	if err != nil {
		return nil, inputErrorf("no candidate was chosen")
	}
	day, err := v.pipeline.Choose(v.ctx, place, puzzles.Recipe{Seed: seed}, v.edit())
	return []store.Day{day}, err
}

func (v *visit) swap() ([]store.Day, error) {
	place, err := v.place()
	if err != nil {
		return nil, err
	}
	other, err := v.requireNumber(v.field("with"))
	if err != nil {
		return nil, err
	}
	return v.pipeline.Swap(v.ctx, place.Day, other, place.Slot, v.edit())
}

func (v *visit) restore() ([]store.Day, error) {
	place, err := v.place()
	if err != nil {
		return nil, err
	}
	revision, err := strconv.Atoi(v.field("revision"))
	if err != nil {
		return nil, inputErrorf("no revision was chosen")
	}
	day, err := v.pipeline.Restore(v.ctx, place, revision, v.edit())
	return []store.Day{day}, err
}

func (v *visit) note() error {
	place, err := v.place()
	if err != nil {
		return err
	}
	return v.pipeline.Note(v.ctx, place.Day, v.field("note"), v.edit())
}

func (v *visit) backfill() error {
	if err := v.mayMake(); err != nil {
		return err
	}
	_, err := v.pipeline.Backfill(v.ctx, nil, pipeline.RunOptions{Trigger: fillTrigger})
	return err
}

// fill makes the missing days from today to the one in the field to, which may lie past days_ahead.
func (v *visit) fill() error {
	last, err := v.requireNumber(v.field("to"))
	if err := cmp.Or(err, checkSpan(calendar.Span{From: v.today, To: last}), v.mayMake()); err != nil {
		return err
	}
	daysAhead := max(0, v.calendar.Date(last).Sub(v.date))
	_, err = v.pipeline.Fill(v.ctx, pipeline.RunOptions{Trigger: fillTrigger, DaysAhead: &daysAhead})
	return err
}

// mayMake says why no puzzles can be made. A run would migrate an old database, which is the operator's to decide.
func (v *visit) mayMake() error {
	if v.config.Retired {
		return errors.New("this series has left the config, so no more of its days are made")
	}
	schema, err := v.opts.Store.Schema(v.ctx)
	if err == nil && schema.Version < schema.Latest {
		return errors.New("the database has not been upgraded for this gridpress: tell whoever runs it")
	}
	return err
}
