package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// plan is some days, for a change that may reach past those that are stored.
type plan struct {
	cal Calendar
	// days holds, for each that is unmade, only its number and the slots that it will have.
	days, stored []store.Day
	unmade       []int
}

// planDays takes the days of a span that want accepts. It refuses an absent one that no fill could make.
func (p *Pipeline) planDays(
	ctx context.Context,
	cal Calendar,
	span calendar.Span,
	want func(store.Day) bool,
) (plan, error) {
	planned, stored := plan{cal: cal}, map[int]store.Day{}
	for day, err := range p.store.Days(ctx, store.Range(span)) {
		if err != nil {
			return planned, err
		}
		stored[day.Number] = day
	}
	first, last := max(cal.Today(p.opts.Now()), cal.FirstNumber), cal.Horizon(p.opts.Now(), series.MaxDaysAhead)
	for number := span.From; number <= span.To; number++ {
		day, ok := stored[number]
		if !ok {
			day = store.Day{Number: number, Slots: p.settings.SlotsOn(cal.Date(number), number-cal.FirstNumber)}
		}
		switch {
		case !want(day):
			continue
		case ok:
			planned.stored = append(planned.stored, day)
		case number < first || number > last:
			return planned, noDay(number)
		default:
			planned.unmade = append(planned.unmade, number)
		}
		planned.days = append(planned.days, day)
	}
	return planned, nil
}

// makeDrafts makes the plan's unmade days as a fill would, and stores nothing.
func (p *Pipeline) makeDrafts(ctx context.Context, plan plan) ([]*draft, error) {
	var memory runMemory
	makeDay := func(ctx context.Context, number int) *draft { return p.makeDay(ctx, plan.cal, number, &memory) }
	var drafts []*draft
	for d := range ordered.Map(ctx, p.opts.Workers, slices.Values(plan.unmade), makeDay) {
		if d.failure != nil {
			return nil, fmt.Errorf("make day %d: %w", d.day.Number, d.failure)
		}
		drafts = append(drafts, d)
	}
	return drafts, ctx.Err()
}

// addDrafts stores drafts as part of an edit, and returns their numbers.
func (p *Pipeline) addDrafts(ctx context.Context, tx *store.Tx, drafts []*draft) (map[int]bool, error) {
	added := map[int]bool{}
	for _, d := range drafts {
		switch err := p.storeDay(ctx, tx, d, tx.AddDay); {
		case errors.Is(err, store.ErrExists):
			return nil, fmt.Errorf("someone else has just made day %d, so nothing was changed: %w",
				d.day.Number, ErrConflict)
		case err != nil:
			return nil, err
		case d.failure != nil:
			return nil, fmt.Errorf("make day %d: %w", d.day.Number, d.failure)
		}
		added[d.day.Number] = true
	}
	return added, nil
}
