package pipeline_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/dbclock"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

// killSwitch makes the commit after the next so many fail, and every later one, as if the process had been killed.
const killSwitch = `
	CREATE TABLE public.kill_switch (commits_left integer, last_transaction xid8);
	INSERT INTO public.kill_switch VALUES (NULL, NULL);
	CREATE FUNCTION public.maybe_kill() RETURNS trigger LANGUAGE plpgsql AS $$
	BEGIN
		UPDATE public.kill_switch SET commits_left = commits_left - 1, last_transaction = pg_current_xact_id()
		WHERE commits_left IS NOT NULL AND last_transaction IS DISTINCT FROM pg_current_xact_id();
		IF (SELECT commits_left < 0 FROM public.kill_switch) THEN
			RAISE 'killed';
		END IF;
		RETURN NULL;
	END $$;
	DO $$ DECLARE name text; BEGIN
		FOREACH name IN ARRAY '{calendar, days, puzzles, history}'::text[] LOOP
			EXECUTE format('CREATE CONSTRAINT TRIGGER kill AFTER INSERT OR UPDATE ON gridpress.%I
				DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION public.maybe_kill()', name);
		END LOOP;
	END $$`

// office is two series, on a clock that the test moves, with what must stay true of each.
type office struct {
	*paper
	random *rand.Rand
	clock  *dbclock.Clock
	desks  []*seriesModel
}

type seriesModel struct {
	db   *store.Store
	plan pipeline.Settings
	off  []string
	// released has the days that were out when last looked at. kept has the givens that an editor approved or
	// brought in, and has not given up since.
	released map[int]store.Day
	kept     map[store.Place]string
}

func newOffice(t *testing.T, seed uint64) *office {
	url := storetest.NewDatabase(t)
	start := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	o := &office{clock: dbclock.New(t, url, start), random: rand.New(rand.NewPCG(seed, 0))}
	o.paper = paperOn(t, url)
	o.Now = o.clock.Now
	_, err := o.db.Migrate(t.Context())
	require.NoError(t, err)
	o.exec(killSwitch)
	for _, name := range []string{store.Main, "other"} {
		big := slot("big", 9, puzzles.Gentle)
		big.Levels = map[time.Weekday]puzzles.Level{
			time.Monday:    puzzles.Easy,
			time.Wednesday: puzzles.Easy,
			time.Saturday:  puzzles.Medium,
		}
		mini := slot("mini", 6, puzzles.Gentle)
		mini.Weekdays = []time.Weekday{time.Tuesday, time.Sunday}
		o.desks = append(o.desks, &seriesModel{
			db: o.db.Series(name), released: map[int]store.Day{}, kept: map[store.Place]string{},
			plan: pipeline.Settings{
				Calendar:  series.Calendar{FirstDay: new(calendar.DateOf(start)), ReviewRequired: new(name == "other")},
				DaysAhead: 6, Slots: []pipeline.Slot{big, mini},
				Specials: []pipeline.Special{{Date: "03-05", Title: "Special"}, {Date: "03-11", Title: "Special"}},
			},
		})
	}
	return o
}

func (o *office) pipeline(m *seriesModel) *pipeline.Pipeline {
	opened, err := pipeline.New(m.db, m.plan, o.Options)
	require.NoError(o.t, err)
	return opened
}

// act does one random command, and says which. The command may be refused or killed.
func (o *office) act(m *seriesModel) (string, error) {
	ctx, p := o.t.Context(), o.pipeline(m)
	cal, err := p.Calendar(ctx)
	require.NoError(o.t, err)
	day := cal.Today(o.Now()) + o.random.IntN(7)
	one, place := span(day, day), store.Place{Day: day, Slot: "big"}
	name := []string{"holiday", "holiday", "offset", "approve", "unapprove", "lock", "reroll", "replace", "swap", "remake", "wait"}[o.random.IntN(11)]
	switch name {
	case "holiday", "offset":
		err = o.reconfigure(m, name == "holiday")
	case "approve":
		_, err = p.Approve(ctx, one, byEditor())
	case "unapprove":
		_, err = p.Unapprove(ctx, one, byEditor())
		m.giveUp(err, true, day)
	case "lock":
		_, err = p.Lock(ctx, one, byEditor())
	case "reroll":
		_, err = p.Reroll(ctx, one, "", byEditor())
		m.giveUp(err, false, day)
	case "replace":
		edit := byEditor()
		edit.AnyLevel = true
		_, err = p.Replace(ctx, one, place.Slot,
			[]pipeline.Submission{{Givens: givens(o.t, 9, puzzles.Gentle, o.random.Uint64())}}, edit)
		m.giveUp(err, false, day)
	case "swap":
		_, err = p.Swap(ctx, day, day+1, place.Slot, byEditor())
		m.giveUp(err, false, day, day+1)
	case "remake":
		_, err = p.Remake(ctx, span(day, day+9), byEditor())
	case "wait":
		o.clock.Set(o.Now().Add(time.Duration(1+o.random.IntN(23)) * time.Hour))
		_, err = p.Fill(ctx, pipeline.RunOptions{})
	}
	return fmt.Sprint(name, " ", day, " of ", m.db.Name()), err
}

// giveUp notes that an editor has themselves let go of the puzzles of some days, or only of their approval.
func (m *seriesModel) giveUp(failure error, onlyApproval bool, days ...int) {
	if failure != nil {
		return
	}
	maps.DeleteFunc(m.kept, func(place store.Place, givens string) bool {
		return slices.Contains(days, place.Day) && (!onlyApproval || !strings.HasPrefix(givens, broughtIn))
	})
}

const broughtIn = "brought in "

// reconfigure leaves the plan as the database has it, whether or not the change got in.
func (o *office) reconfigure(m *seriesModel, holiday bool) error {
	if holiday {
		date := calendar.DateOf(o.Now()).Add(1 + o.random.IntN(5)).String()
		if i := slices.Index(m.off, date); i >= 0 {
			m.off = slices.Delete(m.off, i, i+1)
		} else {
			m.off = append(m.off, date)
		}
		off, err := calendar.ParseDaysOff(m.off...)
		require.NoError(o.t, err)
		m.plan.Calendar.DaysOff = &off
	}
	if !holiday || o.random.IntN(3) == 0 {
		m.plan.Calendar.ReleaseOffset = new(time.Duration(o.random.IntN(60)-48) * time.Hour)
	}
	_, failure := o.pipeline(m).Reconfigure(o.t.Context(), pipeline.ReconfigureOptions{ReleaseNow: true})
	stored, err := m.db.Calendar(o.t.Context())
	require.NoError(o.t, err)
	m.off = strings.FieldsFunc(stored.DaysOff, func(r rune) bool { return r == ',' })
	m.plan.Calendar.DaysOff, m.plan.Calendar.ReleaseOffset = new(
		calendar.DaysOffOf(stored.DaysOff),
	), &stored.ReleaseOffset
	return failure
}

// check fills once, and holds the series to all that must be true.
func (o *office) check(m *seriesModel, after string) {
	t, p := o.t, o.pipeline(m)
	_, err := p.Fill(t.Context(), pipeline.RunOptions{})
	require.NoError(t, err, after)
	lineup, err := series.NewLineup(m.plan)
	require.NoError(t, err)
	next, found := 1, map[store.Place]string{}
	var lastOut time.Time
	for day, err := range m.db.Days(t.Context(), store.Range(everything())) {
		require.NoError(t, err)
		require.Equal(t, next, day.Number, "a gap, after %s", after)
		next++
		if m.db.Name() == store.Main { // where a review is required, an editor can approve out of order
			require.False(t, day.OutAt.Before(lastOut), "day %d goes out before the one before, after %s",
				day.Number, after)
			lastOut = day.OutAt
		}
		if was, ok := m.released[day.Number]; ok {
			require.Equal(t, []any{was.Date, was.OutAt, was.Puzzles}, []any{day.Date, day.OutAt, day.Puzzles}, after)
		} else if day.Released {
			m.released[day.Number] = day
		}
		if !day.Approved && !day.Locked {
			requireSuitsItsDate(t, day, lineup, after)
		}
		for _, puzzle := range day.Puzzles {
			place := store.Place{Day: day.Number, Slot: puzzle.Slot}
			if puzzle.Recipe == nil {
				found[place] = broughtIn + puzzle.Givens
			} else if day.Approved {
				found[place] = puzzle.Givens
			}
		}
	}
	require.Subset(t, found, m.kept, "an approved or brought-in puzzle is gone, after %s", after)
	m.kept = found
}

func requireSuitsItsDate(t testing.TB, day store.Day, lineup series.Lineup, after string) {
	slots := lineup.SlotsOn(calendar.DateOf(day.Date), 0)
	require.Len(t, day.Puzzles, len(slots), "day %d, after %s", day.Number, after)
	for i, puzzle := range day.Puzzles {
		if puzzle.Recipe != nil {
			require.Equal(t, []any{slots[i].Recipe.Level, slots[i].Title}, []any{puzzle.Level, day.Slots[i].Title},
				"day %d does not suit %v, after %s", day.Number, day.Date, after)
		}
	}
}

func TestRandomCommandsKilledAtRandomLeaveSoundSeries(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			o := newOffice(t, seed)
			last, killed, done := "the start", 0, 0
			for range 60 {
				for _, m := range o.desks {
					o.check(m, last)
				}
				if o.random.IntN(2) == 0 {
					o.exec(`UPDATE public.kill_switch SET commits_left = $1`, o.random.IntN(2))
				}
				var err error
				last, err = o.act(o.desks[o.random.IntN(2)])
				o.exec(`UPDATE public.kill_switch SET commits_left = NULL`)
				if err == nil {
					done++
				} else if strings.Contains(err.Error(), "killed") {
					killed++
				}
			}
			assert.Greater(t, done, 15)
			assert.Greater(t, killed, 3)
		})
	}
}

func TestTheNextFillFinishesAMoveThatWasKilled(t *testing.T) {
	o := newOffice(t, 0)
	m := o.desks[0]
	m.plan.DaysAhead = 90 // more than one transaction remakes
	o.check(m, "the start")
	m.plan.Calendar.DaysOff = new(calendar.DaysOffOf("2027-03-03"))
	o.exec(`UPDATE public.kill_switch SET commits_left = 1`)
	_, err := o.pipeline(m).Reconfigure(t.Context(), pipeline.ReconfigureOptions{})
	require.ErrorContains(t, err, "the days were moved")
	o.exec(`UPDATE public.kill_switch SET commits_left = NULL`)

	status, err := o.pipeline(m).Status(t.Context())
	require.NoError(t, err)
	audited, err := o.pipeline(m).Audit(t.Context(), everything())
	require.NoError(t, err)
	require.NotEmpty(t, status.Unsuited)
	assert.Len(t, audited.Findings, len(status.Unsuited))

	o.check(m, "the killed move")
	audited, err = o.pipeline(m).Audit(t.Context(), everything())
	require.NoError(t, err)
	assert.Empty(t, audited.Findings)
}

func TestNoDayOvertakesOneThatIsAboutToGoOut(t *testing.T) {
	o := newOffice(t, 0)
	m := o.desks[0]
	o.check(m, "the start")
	o.clock.Set(time.Date(2027, 3, 1, 23, 59, 30, 0, time.UTC))
	m.plan.Calendar.ReleaseOffset = new(-48 * time.Hour)
	_, err := o.pipeline(m).Reconfigure(t.Context(), pipeline.ReconfigureOptions{ReleaseNow: true})
	require.ErrorContains(t, err, "day 3 would go out before it")
}

func TestTheAnswerOfAMissedDayWaitsFromWhenItIsMade(t *testing.T) {
	o := newOffice(t, 0)
	m := o.desks[0]
	m.plan.DaysAhead = 0
	o.check(m, "the start")
	o.clock.Set(o.Now().AddDate(0, 0, 5))
	_, err := o.pipeline(m).Backfill(t.Context(), nil, pipeline.RunOptions{})
	require.NoError(t, err)
	day, err := m.db.Day(t.Context(), 2)
	require.NoError(t, err)
	assert.Equal(t, o.Now(), day.OutAt)
}
