package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// remadeAtOnce is how many days one transaction remakes, so that it stays short.
const remadeAtOnce = 50

// Remade says what Remake did, or would do.
type Remade struct {
	// Days are the drafts that were brought up to the settings. Made are their new puzzles, and Dropped the slots that
	// they lost.
	Days          []int
	Made, Dropped []store.Place
	// Left is what departs from the settings and stays so, with the reason.
	Left []Finding
}

// revision is what one draft needs in order to match the settings.
type revision struct {
	day     store.Day
	slots   []store.Slot
	rerolls []*reroll
	// needed means that the day must be changed, and may be. left is what departs from the settings, and stays so.
	needed bool
	left   []Finding
	// suits means that the day needs no change at all.
	suits bool
}

// Remake brings the drafts of a span up to the present settings: their slots, specials and targets. It keeps
// each puzzle that still suits its slot, and leaves alone approved, locked and brought-in ones.
// A dry run makes no puzzle.
func (p *Pipeline) Remake(ctx context.Context, span calendar.Span, edit Edit) (Remade, error) {
	return p.remake(ctx, span, edit, p.revise)
}

// remakeMoved pays what a change of calendar still owes: it remakes each draft that was made for another date.
// That follows from what is stored, so any run can finish it.
func (p *Pipeline) remakeMoved(ctx context.Context, editor string) (Remade, error) {
	moved, err := p.store.Moved(ctx)
	if err != nil || len(moved) == 0 {
		return Remade{}, err
	}
	span := calendar.Span{From: moved[0], To: moved[len(moved)-1]}
	remade, err := p.remake(ctx, span, Edit{Editor: editor}, p.reviseMoved)
	if errors.Is(err, ErrConflict) || errors.Is(err, store.ErrSealed) {
		return remade, nil // someone else got there first, and the next run sees what is left
	}
	return remade, err
}

// reviser works out what a day needs on the date that it has.
type reviser func(ctx context.Context, cal Calendar, day store.Day) (revision, error)

func (p *Pipeline) remake(
	ctx context.Context,
	span calendar.Span,
	edit Edit,
	revise reviser,
) (result Remade, err error) {
	cal, err := p.Calendar(ctx)
	if err == nil && !edit.DryRun {
		err = p.CheckTargets(ctx, nil)
	}
	if err != nil {
		return result, err
	}
	var batch []revision
	var settled []store.Issue
	for day, err := range p.store.Days(ctx, store.Range(span)) {
		if err != nil {
			return result, err
		}
		if day.Released {
			continue
		}
		r, err := revise(ctx, cal, day)
		if err != nil {
			return result, err
		}
		result.Left = append(result.Left, r.left...)
		if r.needed {
			batch = append(batch, r)
		} else if r.suits && !day.MadeFor.IsZero() {
			settled = append(settled, store.Issue{Number: day.Number, Date: day.Date})
		}
		if len(batch) == remadeAtOnce {
			if err := p.applyRevisions(ctx, batch, edit, &result); err != nil {
				return result, err
			}
			batch = nil
		}
	}
	if err := p.applyRevisions(ctx, batch, edit, &result); err != nil || edit.DryRun || len(settled) == 0 {
		return result, err
	}
	return result, p.store.Settle(ctx, settled)
}

// reviseMoved is revise for a day whose new date asks for other puzzles than its old one. Any other day is left
// as it is, though the settings may have changed since it was made.
func (p *Pipeline) reviseMoved(ctx context.Context, cal Calendar, day store.Day) (revision, error) {
	if day.MadeFor.IsZero() {
		return revision{day: day, suits: true}, nil
	}
	from, to := calendar.DateOf(day.MadeFor), calendar.DateOf(day.Date)
	// The settings no longer tell what a weekday had, once it has no issue.
	alike := !p.settings.WeeklyRamp && p.settings.PublishesOn(from.Weekday()) &&
		slices.Equal(p.settings.SlotsOn(from, 0), p.settings.SlotsOn(to, 0))
	if alike {
		return revision{day: day, suits: true}, nil
	}
	return p.revise(ctx, cal, day)
}

// revise works out what a day needs in order to match the settings, and what must be left as it is.
func (p *Pipeline) revise(ctx context.Context, cal Calendar, day store.Day) (revision, error) {
	date, turn := calendar.DateOf(day.Date), day.Number-cal.FirstNumber
	slots, err := p.aim(ctx, date, turn, p.settings.SlotsOn(date, turn))
	if err != nil {
		return revision{}, err
	}
	r := revision{day: day, slots: slots}
	leave := func(slot store.Slot) store.Slot {
		r.left = append(
			r.left,
			Finding{Place: store.Place{Day: day.Number, Slot: slot.Name}, Problem: "it was brought in"},
		)
		return slot
	}
	for i, slot := range r.slots {
		was, _ := day.Slot(slot.Name)
		switch puzzle, found := day.Puzzle(slot.Name); {
		case found && p.stillSuits(puzzle, was, slot):
		case day.BroughtIn(slot.Name):
			r.slots[i] = leave(was)
		default:
			r.rerolls = append(r.rerolls, newReroll(day, slot))
		}
	}
	for _, was := range day.Slots {
		if !hasSlot(r.slots, was.Name) && day.BroughtIn(was.Name) {
			r.slots = append(r.slots, leave(was))
		}
	}
	sameName := func(a, b store.Slot) bool { return a.Name == b.Name && a.Label == b.Label }
	r.suits = len(r.rerolls) == 0 && slices.EqualFunc(day.Slots, r.slots, sameName)
	if r.suits {
		return r, nil
	}

	why := day.Seal()
	if why == "" && day.Approved {
		why = "is approved"
	}
	if why != "" {
		r.left = []Finding{{Place: store.Place{Day: day.Number}, Problem: "it " + why}}
	}
	r.needed = why == ""
	return r, nil
}

func hasSlot(slots []store.Slot, name string) bool { return series.IndexOf(slots, name) >= 0 }

// stillSuits lets a target shift a little, as it does when a neighbouring slot comes or goes.
func (p *Pipeline) stillSuits(puzzle store.Puzzle, was, is store.Slot) bool {
	if puzzle.Recipe == nil {
		return is.Takes(puzzle.Variant) && was.Recipe.Shape == is.Recipe.Shape &&
			was.Recipe.Ladder == is.Recipe.Ladder && was.Recipe.Level == is.Recipe.Level && is.Title == ""
	}
	near := is.EffortTarget == 0 ||
		!p.settings.WeeklyRamp && math.Abs(math.Log(puzzle.Effort/is.EffortTarget)) <= math.Log(1.1)
	was.Recipe.Tidy = is.Recipe.Tidy // which is not worth another puzzle
	return was.Recipe == is.Recipe && was.Title == is.Title && (was.EffortTarget == is.EffortTarget || near)
}

func (p *Pipeline) applyRevisions(ctx context.Context, batch []revision, edit Edit, result *Remade) error {
	return p.commitRevisions(ctx, batch, edit, result, func(c *change) error {
		if len(batch) == 0 {
			return nil
		}
		_, err := p.apply(ctx, c)
		return err
	})
}

// commitRevisions makes the puzzles that a batch needs, has commit store them, and adds them to the result.
// A dry run only does the last.
func (p *Pipeline) commitRevisions(
	ctx context.Context,
	batch []revision,
	edit Edit,
	result *Remade,
	commit func(*change) error,
) error {
	var days []store.Day
	var rerolls []*reroll
	for _, r := range batch {
		days = append(days, r.day)
		rerolls = append(rerolls, r.rerolls...)
	}
	c, err := begin("remake", edit, days...)
	if err != nil {
		return err
	}
	c.slots, c.edit.SeenReview = map[int][]store.Slot{}, []string{}
	for _, r := range batch {
		c.slots[r.day.Number] = r.slots
		c.edit.SeenReview = append(c.edit.SeenReview, r.day.ReviewStamp()) // so that an approval meanwhile stops it
	}
	if !edit.DryRun {
		err = p.makeFresh(ctx, rerolls)
		if err == nil {
			err = p.commitRerolls(ctx, c, rerolls, func() error { return commit(c) })
		}
	}
	if ranOut(err) {
		return fmt.Errorf("%s stayed as made: %w", calendar.NameDays(numbersOf(days)), err)
	} else if err != nil {
		return err
	}
	for _, r := range batch {
		result.add(r)
	}
	return nil
}

func (m *Remade) add(r revision) {
	m.Days = append(m.Days, r.day.Number)
	for _, made := range r.rerolls {
		m.Made = append(m.Made, made.place())
	}
	for _, was := range r.day.Slots {
		if !hasSlot(r.slots, was.Name) {
			m.Dropped = append(m.Dropped, store.Place{Day: r.day.Number, Slot: was.Name})
		}
	}
}
