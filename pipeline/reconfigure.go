package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/stored"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// ErrWouldRelease means that a new calendar would put days out at once.
var ErrWouldRelease = errors.New("days would be released at once")

// ReconfigureOptions say how far Reconfigure may go.
type ReconfigureOptions struct {
	// ReleaseNow allows days to go out at once.
	ReleaseNow bool
	// DryRun reports what would change, and changes nothing.
	DryRun bool
	// Editor goes into the history of the days that move. The default is "reconfigure".
	Editor string
}

// Reconfigured says what Reconfigure changed.
type Reconfigured struct {
	Differences []Difference
	store.Rescheduled
	// Moves are the days that keep their numbers and get other dates. Remade is what that did to their puzzles.
	Moves  []Move
	Remade Remade
}

// Move is a day's change of date.
type Move struct {
	Number   int
	From, To calendar.Date
}

// Reconfigure applies the configured zone, release offset, review policy, weekdays and days off to the stored
// calendar and the unreleased days, all or none. It never changes the numbering, nor moves a locked day.
// Then it makes again the moved drafts that were made for their weekday or for a special.
// Where the settings agree with the stored calendar, it still mends unreleased days that do not.
func (p *Pipeline) Reconfigure(ctx context.Context, opts ReconfigureOptions) (result Reconfigured, err error) {
	opts.Editor = cmp.Or(opts.Editor, "reconfigure")
	err = p.store.Edit(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if result, err = p.reconfigure(ctx, tx, opts); err == nil && opts.DryRun {
			return errDryRun
		}
		return err
	})
	switch {
	case errors.Is(err, errDryRun):
		return result, nil
	case err != nil:
		return Reconfigured{}, err
	case len(result.Moves) == 0:
		return result, nil
	}
	unsuited := map[int]bool{}
	for _, move := range result.Moves {
		unsuited[move.Number] = p.settings.WeeklyRamp || !slices.Equal(p.slotsOn(move.From, 0), p.slotsOn(move.To, 0)) ||
			!p.settings.publishesOn(move.From.Weekday()) // of which the settings no longer tell
	}
	moved := calendar.Span{From: result.Moves[0].Number, To: result.Moves[len(result.Moves)-1].Number}
	if result.Remade, err = p.remake(ctx, moved, Edit{Editor: opts.Editor}, func(day store.Day) bool { return unsuited[day.Number] }); err != nil {
		err = fmt.Errorf("the days were moved, but some still need to be remade for their new dates: %w", err)
	}
	return result, err
}

func (p *Pipeline) reconfigure(ctx context.Context, tx *store.Tx, opts ReconfigureOptions) (result Reconfigured, err error) {
	kept, err := tx.Calendar(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return result, nil
	} else if err != nil {
		return result, err
	}
	configured := p.settings.Calendar.over(kept)
	if result.Differences = compareCalendars(kept, configured); slices.ContainsFunc(result.Differences, Difference.fixed) {
		return result, refuseDifferences(result.Differences)
	}
	series, seriesErr := seriesIn(ctx, tx, kept)
	upcoming, err := tx.Upcoming(ctx)
	if err = cmp.Or(seriesErr, err); err != nil {
		return result, err
	}
	if len(result.Differences) == 0 && !slices.ContainsFunc(upcoming, func(day store.Day) bool { return series.strayRelease(day) != "" }) {
		return result, nil
	}
	before := series
	if configured.Weekdays != kept.Weekdays || configured.DaysOff != kept.DaysOff {
		if result.Moves, err = series.moves(configured, upcoming, p.opts.Now()); err != nil {
			return result, err
		}
		to := make([]store.Issue, len(result.Moves))
		for i, move := range result.Moves {
			to[i] = store.Issue{Number: move.Number, Date: move.To.Time()}
		}
		if err := tx.Move(ctx, opts.Editor, to); err != nil {
			return result, err
		}
	}
	if series, err = seriesIn(ctx, tx, configured); err != nil {
		return result, err
	}
	if len(upcoming) > 0 {
		if err := before.checkMissedDays(series, upcoming[len(upcoming)-1].Number, p.opts.Now()); err != nil {
			return result, err
		}
	}
	result.Rescheduled, err = tx.Reschedule(ctx, configured, series.ReleaseAt)
	if err == nil && len(result.Released) > 0 && !opts.ReleaseNow && !opts.DryRun {
		err = worded{fmt.Sprintf("nothing was changed, as this would release %s at once", calendar.NameDays(result.Released)), ErrWouldRelease}
	}
	return result, err
}

func seriesIn(ctx context.Context, tx *store.Tx, c store.Calendar) (Series, error) {
	days, err := tx.Issues(ctx)
	if err != nil {
		return Series{}, err
	}
	return seriesOf(c, days)
}

// moves gives the dates of a new rule to the days from today on that have not gone out. The past stays as it was.
func (s Series) moves(to store.Calendar, upcoming []store.Day, now time.Time) (moves []Move, err error) {
	today := s.dateAt(now)
	first := max(s.FirstNumber, s.Number(today.Add(-1))+1)
	for _, day := range upcoming {
		if stored.GoneOut(day) {
			first = max(first, day.Number+1)
		}
	}
	onward := calendar.Calendar{
		FirstDay:    slices.MaxFunc([]calendar.Date{today, s.FirstDay, s.Date(first - 1).Add(1)}, calendar.Date.Sub),
		FirstNumber: first, Weekdays: calendar.Weekdays(to.Weekdays), DaysOff: calendar.DaysOffOf(to.DaysOff),
	}
	for _, day := range upcoming {
		move := Move{Number: day.Number, From: calendar.DateOf(day.Date), To: onward.Date(day.Number)}
		if day.Number < first || move.From == move.To {
			continue
		}
		if day.Locked {
			return nil, fmt.Errorf("nothing was changed, as day %d is locked, and would move from %v to %v: unlock it if it has not gone to print",
				day.Number, move.From, move.To)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// checkMissedDays refuses a rule that would give a past day another date while a later one is stored. Only a missed day can
// get one, as nothing holds it, and the days after it would no longer meet today.
func (s Series) checkMissedDays(to Series, lastStored int, now time.Time) error {
	last := min(lastStored, s.Number(s.dateAt(now).Add(-1)))
	for number := s.FirstNumber; number <= last; number++ {
		if was, is := s.Date(number), to.Date(number); was != is {
			return fmt.Errorf("nothing was changed, as day %d was missed, and would move from %v to %v: "+
				"backfill it under the earlier publishes and days_off first", number, was, is)
		}
	}
	return nil
}
