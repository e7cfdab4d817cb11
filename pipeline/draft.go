package pipeline

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/store"
)

const (
	// maxRepeats is how often a slot is made again for being a repeat before it is given up.
	maxRepeats = 50
	// grace is how long a write in hand may go on once its run is cancelled.
	grace = 2 * time.Second
)

// draft is a day being made.
type draft struct {
	day    store.NewDay
	orders []*order
	// failure says why the day cannot be made.
	failure error
}

// makeDay makes a puzzle for each slot of a day, and stops at the first that cannot be made.
// A special never costs a day: a slot for which it finds no puzzle gets its usual one.
func (p *Pipeline) makeDay(ctx context.Context, cal Calendar, number int, memory *runMemory) *draft {
	date, turn := cal.Date(number), number-cal.FirstNumber
	usual, slots := p.settings.UsualOn(date, turn), p.settings.SlotsOn(date, turn)
	for _, reason := range p.settings.MissedSpecials(date) {
		p.opts.Logger.WarnContext(ctx, "a special does not suit this weekday's slots, so some or all of it is left out",
			"date", date.String(), "error", reason)
	}
	for {
		d := &draft{day: p.newDay(cal, number)}
		d.day.Slots, d.failure = p.aim(ctx, date, turn, slots)
		if d.failure != nil {
			return d
		}
		p.makeSlots(ctx, d, usual, memory)
		last := len(d.orders) - 1
		if !ranOut(d.failure) || slots[last].Recipe == usual[last].Recipe {
			return d
		}
		p.opts.Logger.ErrorContext(ctx, "a special cannot be made, so its slot gets the usual puzzle",
			"day", number, "error", d.failure)
		slots[last] = usual[last]
	}
}

// newDay returns a day of the series, still without slots and puzzles.
func (p *Pipeline) newDay(cal Calendar, number int) store.NewDay {
	return store.NewDay{
		Calendar:      cal.stored(),
		Number:        number,
		Date:          cal.Date(number).Time(),
		ReleaseAt:     cal.ReleaseAt(number),
		NextReleaseAt: cal.ReleaseAt(number + 1),
		Spoilers:      p.settings.Spoilers,
	}
}

func (p *Pipeline) makeSlots(ctx context.Context, d *draft, usual []store.Slot, memory *runMemory) {
	d.day.Entries = make([]store.Entry, len(d.day.Slots))
	for i, slot := range d.day.Slots {
		o := newOrder(d.day.Number, slot, memory)
		if slot.Recipe != usual[i].Recipe {
			o.looser = nil // a special gives way to the usual puzzle instead
		}
		d.orders = append(d.orders, o)
		d.day.Entries[i], d.failure = p.makePuzzle(ctx, p.store, o)
		if d.failure != nil {
			return
		}
	}
}

// storeDay writes a draft, making again each puzzle that the database refuses as a repeat.
// A slot that cannot be made is the draft's failure, not an error.
func (p *Pipeline) storeDay(
	ctx context.Context, past pastPuzzles, d *draft, add func(context.Context, store.NewDay) error,
) error {
	for d.failure == nil {
		err := add(ctx, d.day)
		refused, isRepeat := errors.AsType[*store.RepeatError](err)
		if !isRepeat {
			return err
		}
		for _, repeat := range refused.Repeats {
			for i, o := range d.orders {
				if o.slot.Name == repeat.Slot && d.failure == nil {
					d.day.Entries[i], d.failure = p.makeAnother(ctx, past, o, repeat.TwinName())
				}
			}
		}
	}
	return nil
}

// makeAnother makes a new puzzle for an order whose last one repeated its twin.
func (p *Pipeline) makeAnother(ctx context.Context, past pastPuzzles, o *order, twin string) (store.Entry, error) {
	o.cost.Repeats++
	o.refusals++
	if o.refusals > maxRepeats {
		if err := p.fallBack(ctx, past, o, o.onlyRepeats(o.refusals, twin)); err != nil {
			return store.Entry{}, err
		}
	}
	p.opts.Logger.DebugContext(ctx, "a puzzle was a repeat and is made again", "slot", o.slot.Name, "twin", twin)
	return p.makePuzzle(ctx, past, o)
}

func (o *order) onlyRepeats(count int, twin string) error {
	return fmt.Errorf("slot %s: %d puzzles in a row were repeats, the last of %v: %w",
		o.slot.Name, count, twin, errOnlyRepeats)
}

// addDays lets a write that has begun finish, so that a cancelled run still knows what it stored.
func (p *Pipeline) addDays(ctx context.Context, days ...store.NewDay) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := withGrace(ctx)
	defer cancel()
	return p.store.AddDays(ctx, days)
}

// withGrace returns a context for one write, which ends a little after its parent.
func withGrace(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() { stop(); cancel() }
}
