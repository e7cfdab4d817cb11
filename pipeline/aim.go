package pipeline

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/store"
)

// aim returns the slots of a date with their targets. turn counts issues from the first.
func (p *Pipeline) aim(ctx context.Context, date calendar.Date, turn int, slots []store.Slot) ([]store.Slot, error) {
	week, err := p.pickingWeek(ctx)
	if err != nil {
		return nil, err
	}
	week.Slots[date.Weekday()] = slots
	aimed := week.Aim(date.Weekday(), turn)
	return aimed, ctx.Err() // a sample that was cut short gives wrong targets
}

func (p *Pipeline) pickingWeek(ctx context.Context) (week pick.Week, err error) {
	week = pick.Week{
		Slots:   p.settings.Week,
		Ramp:    p.settings.WeeklyRamp,
		Profile: func(slot store.Slot) pick.Profile { return sampled.of(ctx, slot, p.opts.Workers) },
	}
	if slices.ContainsFunc(p.settings.Slots, func(slot Slot) bool { return len(slot.Minutes) > 0 }) {
		week.Curves, err = p.store.Calibration(ctx)
	}
	return week, err
}

// CheckTargets fails with a *series.PlanError if a slot's minutes lie beyond what its recipe can reach, as the series
// is calibrated. Any proposed curves stand in for the stored ones of their kinds.
func (p *Pipeline) CheckTargets(ctx context.Context, proposed store.Calibration) error {
	week, err := p.pickingWeek(ctx)
	if err != nil {
		return err
	}
	curves := store.Calibration{}
	maps.Copy(curves, week.Curves)
	maps.Copy(curves, proposed)
	week.Curves = curves
	for i, configured := range p.settings.Slots {
		for _, slot := range p.settings.Forms(configured) {
			if slot.Minutes == 0 {
				continue
			}
			if err := checkReach(week, slot); err != nil && ctx.Err() == nil {
				return &series.PlanError{Slot: i + 1, Err: fmt.Errorf("slot %s: %w", slot.Name, err)}
			}
		}
	}
	return ctx.Err()
}

func checkReach(week pick.Week, slot store.Slot) error {
	r, profile := slot.Recipe, week.Profile(slot)
	if profile == nil {
		return fmt.Errorf("its %s puzzles are too rare to be picked by minutes: loosen the slot, or leave minutes out",
			r.Level)
	}
	curve := week.Curves[store.Kind(r.Variant, r.Shape)]
	least, most := profile.Reach()
	least = math.Ceil(10*curve.Minutes(least)) / 10
	most = math.Floor(10*curve.Minutes(most)) / 10
	if slot.Minutes < least || slot.Minutes > most {
		return fmt.Errorf("minutes is %g, and its %s puzzles can reach %g to %g: change the minutes or the level",
			slot.Minutes, r.Level, least, most)
	}
	return nil
}
