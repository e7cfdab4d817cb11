package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

var (
	// ErrConflict means that a day is no longer as the editor saw it.
	ErrConflict = errors.New("look at it again, then repeat the change")

	// ErrNoDay means that a day is not stored. It is also a store.ErrNotFound.
	ErrNoDay error = kindError{"the day is not stored", store.ErrNotFound}

	// ErrNotForSetter means that a place is not one that a setter may fill.
	ErrNotForSetter = errors.New("ask an editor")

	errDryRun = errors.New("dry run")
)

// Edit says who makes a change, and on what terms.
type Edit struct {
	// Editor goes into the history. It must not be empty.
	Editor string
	// Seen holds the stamps (store.Day.Stamp) of the days as the editor saw them. Unless it is nil,
	// the change fails with ErrConflict if it touches a day whose stamp is not among them.
	Seen []string
	// SeenReview is the same for store.Day.ReviewStamp, which also covers approvals, locks, notes and dates.
	SeenReview []string
	// Correct is the reason for a correction. Without one, changing a puzzle of a day that is
	// released, locked or within a minute of release fails with store.ErrSealed.
	Correct string
	// AnyLevel allows a puzzle of another level than its slot's, which otherwise fails with
	// store.ErrOffLevel. AllowRepeat allows a repeat, which otherwise fails with a *store.RepeatError.
	AnyLevel, AllowRepeat bool
	// SpareSealed and SpareBroughtIn make Reroll pass over days that only a correction may change,
	// and over puzzles that an editor brought in.
	SpareSealed, SpareBroughtIn bool
	// SkipAbsent makes Reroll pass over days that are not stored.
	SkipAbsent bool
	// AsSetter refuses, with ErrNotForSetter, to change an approved day or replace a puzzle that someone else brought in.
	AsSetter bool
	// DryRun does everything and then rolls it back.
	DryRun bool
}

func (e Edit) check() error {
	if e.Correct != "" {
		if err := text.Require("the reason for the correction", e.Correct, text.MaxNote); err != nil {
			return err
		}
	}
	return text.Require("the editor's name", e.Editor, text.MaxName)
}

// CheckSeen fails with ErrConflict if any of the days is not as the editor saw it.
func (e Edit) CheckSeen(days []store.Day) error {
	var stale []int
	for _, day := range days {
		if e.Seen != nil && !slices.Contains(e.Seen, day.Stamp()) ||
			e.SeenReview != nil && !slices.Contains(e.SeenReview, day.ReviewStamp()) {
			stale = append(stale, day.Number)
		}
	}
	if len(stale) > 0 {
		return fmt.Errorf("what you saw of %s is out of date, so nothing was changed: %w",
			calendar.NameDays(stale), ErrConflict)
	}
	return nil
}

// editDays locks the stored days of the span, holds them against what the editor saw and has
// change work on them, all or none. It returns the days as they then are.
func (p *Pipeline) editDays(ctx context.Context, edit Edit, span calendar.Span,
	change func(context.Context, *store.Tx, []store.Day) error,
) ([]store.Day, error) {
	return p.addAndEditDays(ctx, edit, nil, []calendar.Span{span}, change)
}

// addAndEditDays is editDays on spans that the drafts complete, which are stored only if the change is.
func (p *Pipeline) addAndEditDays(ctx context.Context, edit Edit, drafts []*draft, spans []calendar.Span,
	change func(context.Context, *store.Tx, []store.Day) error,
) ([]store.Day, error) {
	if err := edit.check(); err != nil {
		return nil, err
	}
	var days []store.Day
	err := p.store.Edit(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		added, err := p.addDrafts(ctx, tx, drafts)
		if err != nil {
			return err
		}
		days, err = lockDays(ctx, tx, spans)
		if err != nil {
			return err
		}
		if err := edit.CheckSeen(
			slices.DeleteFunc(slices.Clone(days), func(day store.Day) bool { return added[day.Number] }),
		); err != nil {
			return err
		}
		if err := change(ctx, tx, days); err != nil {
			return err
		}
		days, err = lockDays(ctx, tx, spans)
		if err == nil && edit.DryRun {
			return errDryRun
		}
		return err
	})
	if err != nil && !errors.Is(err, errDryRun) {
		return nil, err
	}
	return days, nil
}

// lockDays refuses a span with no stored day.
func lockDays(ctx context.Context, tx *store.Tx, spans []calendar.Span) ([]store.Day, error) {
	var all []store.Day
	for _, span := range spans {
		days, err := tx.Days(ctx, store.Range(span))
		if err != nil {
			return nil, err
		}
		if len(days) == 0 {
			return nil, noDay(span.From)
		}
		all = append(all, days...)
	}
	return all, nil
}

// kindError has a message of its own, and matches its kind under errors.Is.
type kindError struct {
	text string
	kind error
}

func (e kindError) Error() string { return e.text }
func (e kindError) Unwrap() error { return e.kind }

func noDay(number int) error { return kindError{fmt.Sprintf("day %d is not stored", number), ErrNoDay} }

// Day returns a stored day, released or not. Its error is a store.ErrNotFound if there is none.
func (p *Pipeline) Day(ctx context.Context, number int) (store.Day, error) {
	day, err := p.store.Day(ctx, number)
	if !errors.Is(err, store.ErrNotFound) {
		return day, err
	}
	if cal, err := p.Calendar(ctx); err == nil && number < cal.FirstNumber {
		return day, kindError{
			fmt.Sprintf("day %d is not stored, and lies before the first, which is day %d on %v",
				number, cal.FirstNumber, cal.FirstDay),
			ErrNoDay,
		}
	}
	return day, noDay(number)
}

// wholeSpan returns every day of a span, or an error for the first that is absent.
func (p *Pipeline) wholeSpan(ctx context.Context, span calendar.Span) ([]store.Day, error) {
	var days []store.Day
	for day, err := range p.store.Days(ctx, store.Range(span)) {
		if err != nil {
			return nil, err
		}
		if day.Number != span.From+len(days) {
			break
		}
		days = append(days, day)
	}
	if len(days) < max(1, span.Len()) {
		return nil, noDay(span.From + len(days))
	}
	return days, nil
}

// storedDays returns the days that a span has, of which there must be one.
func (p *Pipeline) storedDays(ctx context.Context, span calendar.Span) ([]store.Day, error) {
	var days []store.Day
	for day, err := range p.store.Days(ctx, store.Range(span)) {
		if err != nil {
			return nil, err
		}
		days = append(days, day)
	}
	if len(days) == 0 {
		return nil, noDay(span.From)
	}
	return days, nil
}

func oneDay(number int) calendar.Span { return calendar.Span{From: number, To: number} }

func slotOf(day store.Day, name string) (store.Slot, error) {
	slot, ok := day.Slot(name)
	if !ok {
		names := make([]string, len(day.Slots))
		for i, slot := range day.Slots {
			names[i] = slot.Name
		}
		return slot, fmt.Errorf("slot %.40q %w on day %d, which has %s",
			name, store.ErrNotFound, day.Number, strings.Join(names, ", "))
	}
	return slot, nil
}

// slotAt reads the day of a place, and finds its slot.
func (p *Pipeline) slotAt(ctx context.Context, place store.Place) (store.Day, store.Slot, error) {
	day, err := p.Day(ctx, place.Day)
	if err != nil {
		return store.Day{}, store.Slot{}, err
	}
	slot, err := slotOf(day, place.Slot)
	return day, slot, err
}

func numbersOf(days []store.Day) []int {
	numbers := make([]int, len(days))
	for i, day := range days {
		numbers[i] = day.Number
	}
	return numbers
}
