package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// Submission is a puzzle that an editor brings in.
type Submission struct {
	Givens        string
	Title, Author string
	// Source says where it came from in an error, such as "line 3".
	Source string
	// Date, if its file gave one, is where it must go. Anything but YYYY-MM-DD is refused.
	Date string
	// Rules are those of a variant.
	Rules store.Rules
}

// Replace puts submissions into a slot, on the days of a span that Place gives them, all or none, and returns those
// days.
// Days from today on that are not stored yet are made, as part of the same change.
func (p *Pipeline) Replace(
	ctx context.Context, span calendar.Span, slot string, submissions []Submission, edit Edit,
) ([]store.Day, error) {
	plan, order, err := p.planReplacement(ctx, span, slot, submissions)
	if err != nil {
		return nil, err
	}
	c, err := begin("replace", edit, plan.stored...)
	if err != nil {
		return nil, err
	}
	var refusals []error
	for i, day := range plan.days {
		target, _ := day.Slot(slot)
		entry, err := admit(submissions[order[i]], target, edit)
		if err != nil {
			refusals = append(refusals,
				fmt.Errorf("%s, for day %d: %w", source(submissions, order[i]), day.Number, err))
		}
		c.place(day.Number, slot, entry, nil)
	}
	if err := cmp.Or(c.checkSetter(plan.stored), errors.Join(refusals...)); err != nil {
		return nil, err
	}
	c.drafts, err = p.makeDrafts(ctx, plan)
	if err != nil {
		return nil, err
	}
	return p.apply(ctx, c)
}

func admit(submission Submission, slot store.Slot, edit Edit) (store.Entry, error) {
	if err := CheckCredits(submission.Title, submission.Author); err != nil {
		return store.Entry{}, err
	}
	puzzle, err := verify.Verify(
		verify.Claim{Givens: submission.Givens, Rules: string(submission.Rules), Ladder: slot.Recipe.Ladder},
	)
	if err != nil {
		return store.Entry{}, err
	}
	entry := store.NewEntry(puzzle)
	entry.Title, entry.Author, entry.OffLevel = submission.Title, submission.Author, edit.AnyLevel
	entry.BroughtBy = edit.Editor
	_, err = entry.In(slot)
	return entry, err
}

// Swap exchanges the puzzles that two days have in a slot, with their titles and authors, and returns the days.
func (p *Pipeline) Swap(ctx context.Context, first, second int, slot string, edit Edit) ([]store.Day, error) {
	if first == second {
		return nil, fmt.Errorf("day %d cannot be swapped with itself: name two days", first)
	}
	var days [2]store.Day
	for i, number := range []int{min(first, second), max(first, second)} {
		var err error
		days[i], err = p.Day(ctx, number)
		if err != nil {
			return nil, err
		}
	}
	c, err := begin("swap", edit, days[:]...)
	if err != nil {
		return nil, err
	}
	for i, to := range days {
		from := days[1-i]
		target, err := slotOf(to, slot)
		if err != nil {
			return nil, err
		}
		puzzle, ok := from.Puzzle(slot)
		if !ok {
			return nil, fmt.Errorf("day %d has no puzzle in slot %s", from.Number, slot)
		}
		entry, err := reenter(puzzle, target)
		if err != nil {
			return nil, err
		}
		c.place(to.Number, slot, entry, &store.Place{Day: from.Number, Slot: slot})
	}
	return p.apply(ctx, c)
}

// Restore brings back the puzzle that a slot had at an earlier revision, as a new revision, and returns the day.
func (p *Pipeline) Restore(ctx context.Context, place store.Place, revision int, edit Edit) (store.Day, error) {
	c, slot, err := p.beginAt(ctx, "restore", place, edit)
	if err != nil {
		return store.Day{}, err
	}
	events, err := p.store.History(ctx, store.Range(oneDay(place.Day)))
	if err != nil {
		return store.Day{}, err
	}
	for _, event := range events {
		if old := event.Previous; old != nil && old.Slot == place.Slot && old.Revision == revision {
			entry, err := reenter(*old, slot)
			if err != nil {
				return store.Day{}, err
			}
			c.place(place.Day, place.Slot, entry, nil)
			return only(p.apply(ctx, c))
		}
	}
	return store.Day{}, fmt.Errorf("earlier revision %d of %v %w in the day's history",
		revision, place, store.ErrNotFound)
}

// beginAt begins a change of one slot.
func (p *Pipeline) beginAt(
	ctx context.Context, action string, place store.Place, edit Edit,
) (*change, store.Slot, error) {
	day, slot, err := p.slotAt(ctx, place)
	if err != nil {
		return nil, store.Slot{}, err
	}
	c, err := begin(action, edit, day)
	return c, slot, err
}

func only(days []store.Day, err error) (store.Day, error) {
	if err != nil {
		return store.Day{}, err
	}
	return days[0], nil
}

// CheckCredits refuses a title or an author that cannot be stored.
func CheckCredits(title, author string) error {
	return errors.Join(text.Check("the title", title, text.MaxName),
		text.Check("the author's name", author, text.MaxName))
}
