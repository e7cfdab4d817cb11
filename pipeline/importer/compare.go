package importer

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

// TakenError refuses a day that is already stored without some of the archive's puzzles.
type TakenError struct {
	// Slots are those that hold another puzzle. Missing are those that the stored day lacks.
	Slots, Missing []string
	// Sealed means that only a correction may change the day.
	Sealed bool
}

func newTakenError(day store.Day, changes []store.Placement) *TakenError {
	e := &TakenError{Sealed: day.Seal() != ""}
	for _, change := range changes {
		if _, found := day.Slot(change.Slot); found {
			e.Slots = append(e.Slots, change.Slot)
		} else {
			e.Missing = append(e.Missing, change.Slot)
		}
	}
	return e
}

func (e *TakenError) Error() string {
	var faults []string
	if len(e.Slots) > 0 {
		faults = append(faults, "with other puzzles in "+strings.Join(e.Slots, ", ")+", which are kept")
	}
	if len(e.Missing) > 0 {
		faults = append(faults, "without the slot "+strings.Join(e.Missing, ", "))
	}
	return "it is already stored " + strings.Join(faults, ", and ")
}

// compare sets an archived day beside the one that is already stored. If that still waits for an approval which the
// archive's has had, the database is from an earlier time, and the day is brought up to the archive.
func (im *importer) compare(ctx context.Context, a *arrival) error {
	a.Warnings = nil
	day, err := im.Store.Day(ctx, a.Number)
	if err != nil {
		return err
	}
	changes := a.changesTo(day)
	differs := len(changes) > 0 || len(a.rows) != len(day.Puzzles)
	isBehind := day.Held && a.day.Approved
	switch {
	case isBehind && a.released:
		return im.catchUp(ctx, a, day, changes)
	case len(changes) > 0:
		a.Err = newTakenError(day, changes)
	case differs:
		a.warn("it is already stored with further puzzles, which are kept")
	case isBehind:
		history, err := im.Store.History(ctx, store.Range{From: a.Number, To: a.Number})
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(history, func(e store.Event) bool { return e.Action == "unapprove" }) {
			return im.catchUp(ctx, a, day, nil)
		}
		a.warn("the archive has it approved, but an editor has withdrawn an approval, so it still waits")
	}
	return nil
}

// changesTo returns the archived puzzles that a stored day lacks.
func (a *arrival) changesTo(day store.Day) (changes []store.Placement) {
	for i, row := range a.rows {
		if puzzle, _ := day.Puzzle(row.Slot); puzzle.Givens != row.Givens || puzzle.Rules != row.Rules {
			entry := a.day.Entries[i]
			entry.Repeat = true // allowed, in case it is one
			changes = append(changes, store.Placement{Place: store.Place{Day: a.Number, Slot: row.Slot}, Entry: entry})
		}
	}
	return changes
}

// catchUp gives a waiting day the archive's puzzles, and approves it.
func (im *importer) catchUp(ctx context.Context, a *arrival, day store.Day, changes []store.Placement) error {
	lacksSlot := func(row store.Puzzle) bool {
		_, found := day.Slot(row.Slot)
		return !found
	}
	if len(a.rows) != len(day.Slots) || slices.ContainsFunc(a.rows, lacksSlot) {
		a.Err = errors.New("it has gone out, but is stored with other slots and still waits for approval: " +
			"review it by hand")
		return nil
	}
	edit := pipeline.Edit{Editor: "import", SeenReview: []string{day.ReviewStamp()}, DryRun: im.dryRun}
	a.Err = im.EditDay(ctx, edit, a.Number, func(ctx context.Context, tx *store.Tx, _ []store.Day) error {
		replace := store.Act{Editor: edit.Editor, Action: "replace", Text: "it went out so, as an import shows"}
		if err := tx.Put(ctx, replace, changes); err != nil {
			return err
		}
		return tx.SetApproved(ctx, store.Act{Editor: edit.Editor, Action: "approve"}, []int{a.Number}, true)
	})
	a.Recovered = a.Err == nil
	if a.Recovered && len(changes) > 0 {
		a.warn("its stored draft had other puzzles than went out; they are now in its history")
	}
	return ctx.Err()
}
