package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// calendarRetries is how often a run starts over because another process changed the calendar.
const calendarRetries = 3

// ErrDaysFailed means that a run went to its end but left days absent, as some slot could not be made.
var ErrDaysFailed = errors.New("could not be made")

// RunOptions are for one fill or backfill.
type RunOptions struct {
	// Trigger is recorded with the run. The default is "fill" or "backfill".
	Trigger string
	// OnDay, if set, hears of each missing day once it is dealt with: in order, on the caller's goroutine.
	OnDay func(DayReport)
	// DaysAhead, if set, replaces that of the settings for this Fill.
	DaysAhead *int
}

// DayReport says what became of one missing day.
type DayReport struct {
	Number int
	// Made is false if the day could not be made, as Err then says, or if another process made it first.
	Made bool
	Err  error
	// Costs has one item for each slot that was attempted.
	Costs []Cost
	// Done of Total missing days are dealt with.
	Done, Total int
}

// Report says what a run did. It is filled in even when the run fails.
type Report struct {
	// Span is the days that the run looked at.
	Span calendar.Span
	// Made and Failed list day numbers in order.
	Made, Failed []int
	// FellBack lists the puzzles that were made to a looser recipe than their slots'.
	FellBack []Finding
	// Remade are the drafts that had moved to other dates, and were made again for them.
	Remade Remade
	// Tries counts the grids that the generator began.
	Tries int

	firstFailure error
}

// Fill migrates the database and makes every missing day from today to DaysAhead, nearest first.
// A day with a slot that cannot be made stays absent; the run goes on, and ends in ErrDaysFailed.
// If ctx ends, the day in hand is stored whole or not at all. The run is recorded.
func (p *Pipeline) Fill(ctx context.Context, opts RunOptions) (Report, error) {
	opts.Trigger = cmp.Or(opts.Trigger, "fill")
	return p.run(ctx, opts, func(cal Calendar) calendar.Span {
		now, ahead := p.opts.Now(), *cmp.Or(opts.DaysAhead, &p.settings.DaysAhead)
		return calendar.Span{
			From: max(cal.Today(now), cal.FirstNumber),
			To:   cal.Horizon(now, min(ahead, series.MaxDaysAhead)),
		}
	})
}

// Backfill is Fill for past days: those of span up to today or, if span is nil, all from the first
// day to yesterday. It refuses a span that begins before the first day or after today.
func (p *Pipeline) Backfill(ctx context.Context, span *calendar.Span, opts RunOptions) (Report, error) {
	opts.Trigger = cmp.Or(opts.Trigger, "backfill")
	if _, err := p.store.Migrate(ctx); err != nil {
		return Report{}, err
	}
	// A mistyped span is refused before it could count as a failed run.
	past, err := p.pastSpan(ctx, span)
	if err != nil {
		return Report{}, err
	}
	return p.run(ctx, opts, func(Calendar) calendar.Span { return past })
}

// Missed lists the days that Backfill would make, and changes nothing.
func (p *Pipeline) Missed(ctx context.Context, span *calendar.Span) ([]int, error) {
	past, err := p.pastSpan(ctx, span)
	if err != nil {
		return nil, err
	}
	return p.store.Absent(ctx, store.Range(past))
}

func (p *Pipeline) pastSpan(ctx context.Context, span *calendar.Span) (calendar.Span, error) {
	cal, err := p.Calendar(ctx)
	if err != nil {
		return calendar.Span{}, err
	}
	today := cal.Today(p.opts.Now())
	switch {
	case span == nil:
		return calendar.Span{From: cal.FirstNumber, To: cal.Number(cal.dateAt(p.opts.Now()).Add(-1))}, nil
	case span.From < cal.FirstNumber:
		return calendar.Span{}, fmt.Errorf(
			"%v is before first_day, %v (day %d): earlier days can be imported, but are never generated",
			cal.Date(span.From),
			cal.FirstDay,
			cal.FirstNumber,
		)
	case span.From > today:
		return calendar.Span{}, kindError{
			fmt.Sprintf("day %d is still to come (today is day %d)", span.From, today),
			ErrNoDay,
		}
	}
	return calendar.Span{From: span.From, To: min(span.To, today)}, nil
}

// run makes the missing days of the span that pick chooses, and records how that went.
func (p *Pipeline) run(ctx context.Context, opts RunOptions, pick func(Calendar) calendar.Span) (Report, error) {
	if _, err := p.store.Migrate(ctx); err != nil {
		return Report{}, err
	}
	run, err := p.store.StartRun(ctx, opts.Trigger, p.opts.Now())
	if err != nil {
		return Report{}, err
	}
	var report Report
	for range calendarRetries {
		err = p.makeMissing(ctx, opts, pick, &report)
		if !errors.Is(err, store.ErrCalendarChanged) {
			break
		}
	}
	if err == nil {
		report.Remade, err = p.remakeMoved(ctx, opts.Trigger)
	}
	if err == nil && len(report.Failed) > 0 {
		err = fmt.Errorf("%s %w; %w", calendar.NameDays(report.Failed), ErrDaysFailed, report.firstFailure)
	}
	run.FinishedAt, run.DaysMade, run.Tries = p.opts.Now(), len(report.Made), report.Tries
	if err != nil {
		run.Error = err.Error()
	}
	// The run may have ended because the database does not answer, so it gets no second long wait.
	ctx, cancel := withGrace(ctx)
	defer cancel()
	if err != nil {
		defer time.AfterFunc(grace, cancel).Stop()
	}
	return report, cmp.Or(err, p.store.FinishRun(ctx, run))
}

func (p *Pipeline) makeMissing(
	ctx context.Context,
	opts RunOptions,
	pick func(Calendar) calendar.Span,
	report *Report,
) error {
	cal, err := p.Calendar(ctx)
	if err != nil {
		return err
	}
	report.Span = pick(cal)
	missing, err := p.store.Absent(ctx, store.Range(report.Span))
	if err != nil {
		return err
	}
	if err := p.CheckTargets(ctx, nil); err != nil {
		return err
	}
	report.Failed, report.firstFailure = nil, nil
	var memory runMemory
	makeDay := func(ctx context.Context, number int) *draft { return p.makeDay(ctx, cal, number, &memory) }
	done := 0
	for d := range ordered.Map(ctx, p.opts.Workers, slices.Values(missing), makeDay) {
		err := p.storeDay(ctx, p.store, d,
			func(ctx context.Context, day store.NewDay) error { return p.addDays(ctx, day) })
		if err != nil && !errors.Is(err, store.ErrExists) {
			return err
		}
		if d.failure != nil && ctx.Err() != nil {
			break
		}
		done++
		day := DayReport{
			Number: d.day.Number,
			Made:   err == nil && d.failure == nil,
			Err:    d.failure,
			Done:   done,
			Total:  len(missing),
		}
		for _, o := range d.orders {
			day.Costs = append(day.Costs, o.cost)
			if day.Made && o.fallback != "" {
				report.FellBack = append(
					report.FellBack,
					Finding{store.Place{Day: day.Number, Slot: o.slot.Name}, o.fallback},
				)
			}
		}
		p.note(ctx, report, day)
		if opts.OnDay != nil {
			opts.OnDay(day)
		}
	}
	if done < len(missing) {
		return fmt.Errorf("stopped with %d days to go, which the next run makes: %w", len(missing)-done, ctx.Err())
	}
	return nil
}

// note adds a day to the report.
func (p *Pipeline) note(ctx context.Context, report *Report, day DayReport) {
	for _, cost := range day.Costs {
		report.Tries += cost.Tries
	}
	if day.Made {
		report.Made = append(report.Made, day.Number)
	}
	if day.Err != nil {
		p.opts.Logger.ErrorContext(ctx, "a day cannot be made and stays absent", "day", day.Number, "error", day.Err)
		report.Failed = append(report.Failed, day.Number)
		report.firstFailure = cmp.Or(report.firstFailure, fmt.Errorf("day %d: %w", day.Number, day.Err))
	}
}
