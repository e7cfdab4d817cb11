package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/series"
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
	// Retained are the keys that the settings leave out, and whose stored values are not the defaults.
	// Each has the default as Configured.
	Retained []Difference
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
// Where the settings agree with the stored calendar, it still mends unreleased days that do not.
//
// A moved draft that was made for its weekday or for a special is made again. The nearest are, in the same
// transaction, so that none goes out on the wrong date. The rest follow, here or in the next fill.
func (p *Pipeline) Reconfigure(ctx context.Context, opts ReconfigureOptions) (Reconfigured, error) {
	opts.Editor = cmp.Or(opts.Editor, "reconfigure")

	// A trial says which days would move, so that their puzzles can be made while no lock is held.
	var trial Reconfigured
	err := p.store.Edit(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		trial, err = p.reconfigure(ctx, tx, opts, nil)
		return cmp.Or(err, errDryRun)
	})
	if !errors.Is(err, errDryRun) {
		return Reconfigured{}, err
	}
	nearest, left, err := p.reviseForMoves(ctx, trial.Moves, opts.DryRun)
	if err != nil {
		return Reconfigured{}, err
	}

	result := trial
	var remade Remade
	err = p.commitRevisions(
		ctx,
		nearest,
		Edit{Editor: opts.Editor, DryRun: opts.DryRun},
		&remade,
		func(c *change) error {
			return p.store.Edit(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
				result, err = p.reconfigure(ctx, tx, opts, c)
				if err == nil && !slices.Equal(result.Moves, trial.Moves) {
					return fmt.Errorf("the days changed meanwhile, so nothing was changed: %w", ErrConflict)
				}
				return err
			})
		},
	)
	if err != nil {
		return Reconfigured{}, err
	}
	if opts.DryRun {
		result.Remade, result.Remade.Left = remade, left
		return result, nil
	}

	rest, err := p.remakeMoved(ctx, opts.Editor)
	result.Remade = Remade{
		Days:    append(remade.Days, rest.Days...),
		Made:    append(remade.Made, rest.Made...),
		Dropped: append(remade.Dropped, rest.Dropped...),
		Left: append(
			slices.DeleteFunc(left, func(f Finding) bool { return !slices.Contains(remade.Days, f.Day) }),
			rest.Left...),
	}
	if err != nil {
		return result, fmt.Errorf("the days were moved, and the next fill remakes the rest for their new dates: %w",
			err)
	}
	return result, nil
}

// reviseForMoves works out what the drafts that are about to move will need: all of them, or one transaction's worth.
func (p *Pipeline) reviseForMoves(
	ctx context.Context,
	moves []Move,
	all bool,
) (needed []revision, left []Finding, err error) {
	if len(moves) == 0 {
		return nil, nil, nil
	}
	cal, err := p.calendarUnder(ctx, series.Calendar{}, series.Calendar{})
	err = cmp.Or(err, p.CheckTargets(ctx, nil))
	if err != nil {
		return nil, nil, err
	}
	for _, move := range moves {
		if len(needed) == remadeAtOnce && !all {
			break
		}
		day, err := p.store.Day(ctx, move.Number)
		if err != nil {
			return nil, nil, err
		}
		moved := day
		moved.MadeFor, moved.Date = cmp.Or(day.MadeFor, day.Date), move.To.Time()
		r, err := p.reviseMoved(ctx, cal, moved)
		if err != nil {
			return nil, nil, err
		}
		left = append(left, r.left...)
		if r.needed {
			r.day = day // as the transaction will find it
			needed = append(needed, r)
		}
	}
	return needed, left, nil
}

// reconfigure does the change within a transaction. remake, if set, holds the new puzzles of days that move.
func (p *Pipeline) reconfigure(
	ctx context.Context,
	tx *store.Tx,
	opts ReconfigureOptions,
	remake *change,
) (result Reconfigured, err error) {
	kept, err := tx.Calendar(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return result, nil
	} else if err != nil {
		return result, err
	}
	configured := overlay(kept, p.settings.Calendar)
	result.Differences = compareCalendars(kept, configured)
	result.Retained = retainedKeys(configured, p.settings.Calendar)
	if slices.ContainsFunc(result.Differences, Difference.fixed) {
		return result, refuseDifferences(result.Differences)
	}
	before, err := calendarIn(ctx, tx, kept)
	if err != nil {
		return result, err
	}
	upcoming, err := tx.Upcoming(ctx)
	if err != nil {
		return result, err
	}
	strays := slices.ContainsFunc(upcoming, func(day store.Day) bool { return before.strayRelease(day) != "" })
	if len(result.Differences) == 0 && !strays {
		return result, nil
	}

	if configured.Weekdays != kept.Weekdays || configured.DaysOff != kept.DaysOff {
		result.Moves, err = before.moves(configured, upcoming, p.opts.Now())
		if err != nil {
			return result, err
		}
		if err := moveDays(ctx, tx, opts.Editor, result.Moves, remake); err != nil {
			return result, err
		}
	}
	after, err := calendarIn(ctx, tx, configured)
	if err != nil {
		return result, err
	}
	if len(upcoming) > 0 {
		if err := before.checkMissedDays(after, upcoming[len(upcoming)-1].Number, p.opts.Now()); err != nil {
			return result, err
		}
	}
	if err := after.checkOvertaking(upcoming); err != nil {
		return result, err
	}
	result.Rescheduled, err = tx.Reschedule(ctx, configured, after.ReleaseAt)
	if err == nil && len(result.Released) > 0 && !opts.ReleaseNow && !opts.DryRun {
		refusal := fmt.Sprintf("nothing was changed, as this would release %s at once",
			calendar.NameDays(result.Released))
		return result, kindError{refusal, ErrWouldRelease}
	}
	return result, err
}

// retainedKeys lists what a calendar has only because the settings leave the key out.
func retainedKeys(configured store.Calendar, settings series.Calendar) []Difference {
	defaults := store.Calendar{FirstDay: configured.FirstDay, FirstNumber: configured.FirstNumber, Timezone: "UTC"}
	return compareCalendars(configured, overlay(defaults, settings))
}

// moveDays gives days their new dates and, if remake is set, their new puzzles.
func moveDays(ctx context.Context, tx *store.Tx, editor string, moves []Move, remake *change) error {
	var remade []store.Day
	if remake != nil {
		var err error
		remade, err = lockDays(ctx, tx, calendar.Spans(numbersOf(remake.basis)))
		err = cmp.Or(err, remake.edit.CheckSeen(remade))
		if err != nil {
			return err
		}
	}
	to := make([]store.Issue, len(moves))
	for i, move := range moves {
		to[i] = store.Issue{Number: move.Number, Date: move.To.Time()}
	}
	if err := tx.Move(ctx, editor, to); err != nil || len(remade) == 0 {
		return err
	}
	return remake.write(ctx, tx, remade)
}

// checkOvertaking refuses a calendar under which a day would go out before an earlier one. Only a day within a minute
// of its release can be overtaken, as it alone keeps its time.
func (c Calendar) checkOvertaking(upcoming []store.Day) error {
	for _, day := range upcoming {
		if day.Imminent && c.ReleaseAt(day.Number+1).Before(day.OutAt) {
			return fmt.Errorf(
				"nothing was changed, as day %d goes out within a minute, and day %d would go out before it: "+
					"try again in a minute",
				day.Number,
				day.Number+1,
			)
		}
	}
	return nil
}

func calendarIn(ctx context.Context, tx *store.Tx, c store.Calendar) (Calendar, error) {
	days, err := tx.Issues(ctx)
	if err != nil {
		return Calendar{}, err
	}
	return calendarOf(c, days)
}

// moves gives the dates of a new rule to the days from today on that have not gone out. The past stays as it was.
func (c Calendar) moves(to store.Calendar, upcoming []store.Day, now time.Time) (moves []Move, err error) {
	today := c.dateAt(now)
	first := max(c.FirstNumber, c.Number(today.Add(-1))+1)
	for _, day := range upcoming {
		if day.GoneOut() {
			first = max(first, day.Number+1)
		}
	}
	onward := calendar.Calendar{
		FirstDay:    slices.MaxFunc([]calendar.Date{today, c.FirstDay, c.Date(first - 1).Add(1)}, calendar.Date.Sub),
		FirstNumber: first, Weekdays: calendar.Weekdays(to.Weekdays), DaysOff: calendar.DaysOffOf(to.DaysOff),
	}
	for _, day := range upcoming {
		move := Move{Number: day.Number, From: calendar.DateOf(day.Date), To: onward.Date(day.Number)}
		if day.Number < first || move.From == move.To {
			continue
		}
		if day.Locked {
			return nil, fmt.Errorf(
				"nothing was changed, as day %d is locked, and would move from %v to %v: "+
					"unlock it if it has not gone to print",
				day.Number,
				move.From,
				move.To,
			)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// checkMissedDays refuses a rule that would give a past day another date while a later one is stored. Only a missed day
// can get one, as nothing holds it, and the days after it would no longer meet today.
func (c Calendar) checkMissedDays(to Calendar, lastStored int, now time.Time) error {
	last := min(lastStored, c.Number(c.dateAt(now).Add(-1)))
	for number := c.FirstNumber; number <= last; number++ {
		if was, is := c.Date(number), to.Date(number); was != is {
			return fmt.Errorf("nothing was changed, as day %d was missed, and would move from %v to %v: "+
				"backfill it under the earlier publishes and days_off first", number, was, is)
		}
	}
	return nil
}
