package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// change is a set of new puzzles for stored days. It is worked out before the transaction that
// applies it, so that no lock is held while puzzles are made or verified.
type change struct {
	action string
	edit   Edit
	// basis holds the days as they were read, in order.
	basis      []store.Day
	placements []store.Placement
	// drafts are days that some placements need, and that are not stored yet.
	drafts []*draft
	// slots holds, by number, the new slots of days that get some.
	slots map[int][]store.Slot
}

// begin refuses early what apply would refuse, before any work is spent on it.
func begin(action string, edit Edit, basis ...store.Day) (*change, error) {
	c := &change{action: action, edit: edit, basis: basis}
	if err := errors.Join(edit.check(), edit.CheckSeen(basis)); err != nil {
		return nil, err
	}
	return c, c.checkSeals(basis)
}

func (c *change) checkSeals(days []store.Day) error {
	for _, day := range days {
		if why := day.Seal(); why != "" && c.edit.Correct == "" {
			return kindError{fmt.Sprintf("day %d %s", day.Number, why), store.ErrSealed}
		}
	}
	return nil
}

func (c *change) checkSetter(days []store.Day) error {
	if !c.edit.AsSetter {
		return nil
	}
	for _, day := range days {
		for _, placement := range c.placements {
			if placement.Day != day.Number {
				continue
			}
			puzzle, _ := day.Puzzle(placement.Slot)
			switch {
			case day.Approved:
				return fmt.Errorf("day %d is approved: %w", day.Number, ErrNotForSetter)
			case day.BroughtIn(placement.Slot) && puzzle.BroughtBy != c.edit.Editor:
				return fmt.Errorf("%v has someone else's puzzle: %w", placement.Place, ErrNotForSetter)
			}
		}
	}
	return nil
}

// place adds a puzzle that an editor brings or moves, with the waivers that they allow.
func (c *change) place(day int, slot string, entry store.Entry, from *store.Place) {
	entry.OffLevel = entry.OffLevel || c.edit.AnyLevel
	entry.Repeat = entry.Repeat || c.edit.AllowRepeat
	c.placements = append(c.placements,
		store.Placement{Place: store.Place{Day: day, Slot: slot}, Entry: entry, From: from})
}

// checkBasis refuses to overwrite a puzzle that someone else put there since the days were read.
func (c *change) checkBasis(days []store.Day) error {
	for _, placement := range c.placements {
		if was, read := revisionAt(c.basis, placement.Place); !read {
			continue // one of the drafts
		} else if is, _ := revisionAt(days, placement.Place); is != was {
			return fmt.Errorf("someone else has just changed %v, so nothing was changed: %w",
				placement.Place, ErrConflict)
		}
	}
	return nil
}

// revisionAt returns 0 for an empty place, and false if its day is not among the days.
func revisionAt(days []store.Day, place store.Place) (int, bool) {
	i, ok := slices.BinarySearchFunc(days, place.Day,
		func(day store.Day, number int) int { return day.Number - number })
	if !ok {
		return 0, false
	}
	puzzle, _ := days[i].Puzzle(place.Slot)
	return puzzle.Revision, true
}

// apply stores the change, all or none, and returns its days as they then are.
func (p *Pipeline) apply(ctx context.Context, c *change) ([]store.Day, error) {
	numbers := numbersOf(c.basis)
	for _, d := range c.drafts {
		numbers = append(numbers, d.day.Number)
	}
	slices.Sort(numbers)
	return p.addAndEditDays(ctx, c.edit, c.drafts, calendar.Spans(numbers), c.write)
}

// write does the change within a transaction that has locked its days.
func (c *change) write(ctx context.Context, tx *store.Tx, days []store.Day) error {
	if err := errors.Join(c.checkSeals(days), c.checkBasis(days), c.checkSetter(days)); err != nil {
		return err
	}
	act := store.Act{Editor: c.edit.Editor, Action: c.action, Text: c.edit.Correct}
	for number, slots := range c.slots {
		if err := tx.SetSlots(ctx, act, number, slots); err != nil {
			return err
		}
	}
	if err := tx.Put(ctx, act, c.placements); err != nil {
		return err
	}
	// An approval covers exactly the puzzles that were seen.
	unreleased := slices.DeleteFunc(slices.Clone(days), store.Day.GoneOut)
	withdrawal := store.Act{Editor: c.edit.Editor, Action: "unapprove", Text: "a puzzle changed"}
	return tx.SetApproved(ctx, withdrawal, numbersOf(unreleased), false)
}

// reenter takes a stored puzzle through the verifier again, for a slot that may be on another ladder.
func reenter(puzzle store.Puzzle, slot store.Slot) (store.Entry, error) {
	claim := verify.Claim{
		Givens:   puzzle.Givens,
		Solution: puzzle.Solution,
		Rules:    string(puzzle.Rules),
		Ladder:   slot.Recipe.Ladder,
	}
	if puzzle.Ladder == claim.Ladder {
		claim.Recipe = puzzle.Recipe
	}
	verified, err := verify.Verify(claim)
	if err != nil {
		return store.Entry{}, fmt.Errorf("revision %d of day %d %s fails verification: %w",
			puzzle.Revision, puzzle.Day, puzzle.Slot, err)
	}
	entry := store.NewEntry(verified)
	entry.Details = puzzle.Details
	return entry, nil
}
