package pipeline_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

func TestFillMakesTodayAndTheDaysAheadOnce(t *testing.T) {
	for _, ladder := range []puzzles.Ladder{puzzles.Classic, puzzles.Tiers} {
		p := newPaper(t)
		p.Ladder, p.Slots, p.DaysAhead = ladder, nil, 2
		p.Calendar.FirstDay, p.Calendar.FirstNumber = nil, new(5000)
		var heard []pipeline.DayReport
		report, err := p.open().Fill(
			t.Context(),
			pipeline.RunOptions{Trigger: "tick", OnDay: func(d pipeline.DayReport) { heard = append(heard, d) }},
		)
		require.NoError(t, err)
		assert.Equal(t, []int{5000, 5001, 5002}, report.Made)
		require.Len(t, heard, 3)
		require.Len(t, heard[2].Costs, 7)
		assert.Equal(t, []int{3, 3}, []int{heard[2].Done, heard[2].Total})
		assert.Positive(t, heard[2].Costs[3].Took)
		assert.GreaterOrEqual(t, report.Tries, 21)

		run, err := p.db.LastRun(t.Context())
		require.NoError(t, err)
		assert.Equal(
			t,
			store.Run{
				ID:         1,
				Trigger:    "tick",
				StartedAt:  p.Now(),
				FinishedAt: p.Now(),
				DaysMade:   3,
				Tries:      report.Tries,
			},
			run,
		)

		days := p.days()
		for _, puzzle := range days[0].Puzzles {
			again, err := generate.Generate(t.Context(), *puzzle.Recipe)
			require.NoError(t, err)
			assert.Equal(t, puzzle.Givens, again.Givens.String(), "the recipe gives the puzzle")
			assert.Equal(t, again.Work.Grids, puzzle.Making.Grids)
			assert.Positive(t, puzzle.Effort)
		}
		assert.Equal(t, 7, p.count("gridpress.published_puzzles"))
		assert.Empty(t, p.findings())
		assert.Empty(t, p.fill().Made)
		assert.Equal(t, days, p.days())
	}
}

func TestNoCodeLeadsToADailyPuzzle(t *testing.T) {
	p := newPaper(t)
	var next uint64
	p.Seed = func() uint64 { next++; return next }
	p.fill()
	for _, puzzle := range p.day(11).Puzzles {
		_, hasCode := puzzle.Recipe.Code()
		assert.False(t, hasCode)
	}
}

func TestNewSlotsApplyToDaysNotYetMade(t *testing.T) {
	p, _ := filledPaper(t, false)
	p.Slots, p.DaysAhead = []pipeline.Slot{slot("tea-break", 6, puzzles.Easy)}, 5
	assert.Equal(t, []int{15}, p.fill().Made)
	assert.Len(t, p.day(14).Puzzles, 2)
	assert.Equal(t, "Tea break", p.day(15).Puzzles[0].Label)
	assert.Empty(t, p.findings())

	days, err := p.open().Reroll(t.Context(), span(14, 14), "big", byEditor())
	require.NoError(t, err, "a day keeps the slots that it was made for")
	assert.Equal(t, puzzles.Easy, days[0].Puzzles[0].Level)
}

func TestASeriesThatHasNotBegunStoresNothing(t *testing.T) {
	p := newPaper(t)
	p.Calendar.FirstDay = new(p.Calendar.FirstDay.Add(100))
	assert.Empty(t, p.fill().Made)
	assert.Zero(t, p.count("gridpress.calendar"))
	status, err := p.open().Status(t.Context())
	require.NoError(t, err)
	assert.Empty(t, status.Urgent)
}

func TestEightFillsAtOnceMakeEachDayOnce(t *testing.T) {
	p := newPaper(t)
	p.Seed, p.Calendar.FirstDay = nil, nil
	reports := make([]pipeline.Report, 8)
	var all errgroup.Group
	for i := range reports {
		db, err := store.Open(t.Context(), p.url)
		require.NoError(t, err)
		t.Cleanup(db.Close)
		filler, err := pipeline.New(db, p.Settings, p.Options)
		require.NoError(t, err)
		all.Go(func() (err error) {
			reports[i], err = filler.Fill(t.Context(), pipeline.RunOptions{})
			return err
		})
	}
	require.NoError(t, all.Wait())
	var made []int
	for _, report := range reports {
		made = append(made, report.Made...)
	}
	assert.ElementsMatch(t, []int{1, 2, 3, 4, 5}, made)
	assert.Equal(t, 10, p.count("gridpress.puzzles"))
}

func TestADayThatCannotBeMadeStaysAbsentAndTheRunGoesOn(t *testing.T) {
	p := newPaper(t)
	calls := 0
	p.Workers = 1
	p.Generate = func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		calls++
		if calls == 4 || calls == 5 { // the mini of day 11, and the looser recipe that it falls back on
			return generate.Result{}, generate.ErrExhausted
		}
		return generate.Generate(ctx, recipe)
	}
	report, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
	require.ErrorIs(t, err, pipeline.ErrDaysFailed)
	require.ErrorIs(t, err, generate.ErrExhausted)
	assert.Equal(t, []int{10, 12, 13, 14}, report.Made)
	assert.Equal(t, []int{11}, report.Failed)
	assert.Zero(t, p.count("gridpress.puzzles WHERE day_number = 11"))

	status, err := p.open().Status(t.Context())
	require.NoError(t, err)
	assert.Contains(t, status.LastRun.Error, "day 11: slot mini")
	assert.Zero(t, status.LastSuccess)
	assert.Equal(t, 1, status.DaysReady)
	assert.Contains(t, status.Urgent, 11)
	assert.Equal(t, []int{11}, p.fill().Made)
}

func TestACancelledBackfillIsRecordedAndResumes(t *testing.T) {
	p := newPaper(t)
	ctx, cancel := context.WithCancel(t.Context())
	report, err := p.open().Backfill(ctx, nil, pipeline.RunOptions{OnDay: func(d pipeline.DayReport) {
		if d.Number == 3 {
			cancel()
		}
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []int{1, 2, 3}, report.Made)
	assert.Empty(t, report.Failed)
	run, err := p.db.LastRun(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 3, run.DaysMade)
	assert.Contains(t, run.Error, "6 days to go")

	before := p.days()
	report, err = p.open().Backfill(t.Context(), nil, pipeline.RunOptions{})
	require.NoError(t, err)
	assert.Equal(t, []int{4, 5, 6, 7, 8, 9}, report.Made)
	assert.Equal(t, before, p.days()[:3])
}

func TestBackfillKeepsToPastDaysOfTheSeries(t *testing.T) {
	p, opened := filledPaper(t, true)
	_, err := opened.Backfill(t.Context(), new(span(0, 3)), pipeline.RunOptions{})
	require.ErrorContains(t, err, "before first_day")
	_, err = opened.Backfill(t.Context(), new(span(20, 30)), pipeline.RunOptions{})
	require.ErrorContains(t, err, "still to come")
	missed, err := opened.Missed(t.Context(), new(span(8, 99)))
	require.NoError(t, err)
	assert.Equal(t, []int{8, 9}, missed)
	assert.Equal(t, 1, p.count("gridpress.runs"))

	report, err := opened.Backfill(t.Context(), new(span(8, 99)), pipeline.RunOptions{})
	require.NoError(t, err)
	assert.Equal(t, missed, report.Made)
	assert.Zero(t, p.count("gridpress.published_puzzles"), "a backfilled day waits for approval")
}

func TestStatus(t *testing.T) {
	p, opened := filledPaper(t, true)
	status := func() pipeline.Status {
		status, err := opened.Status(t.Context())
		require.NoError(t, err)
		return status
	}
	assert.Equal(t, 10, status().Today)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, status().Missing)
	assert.Equal(t, []int{10, 11, 12, 13, 14}, status().Unapproved)
	assert.Zero(t, status().DaysReady)

	_, err := opened.Backfill(t.Context(), nil, pipeline.RunOptions{})
	require.NoError(t, err)
	_, err = opened.Approve(t.Context(), span(1, 10), byEditor())
	require.NoError(t, err)
	assert.Equal(t, []int{11}, status().Urgent)
	_, err = opened.Approve(t.Context(), span(11, 12), byEditor())
	require.NoError(t, err)
	assert.Empty(t, status().Urgent)
	assert.Equal(t, 3, status().DaysReady)
	assert.WithinDuration(t, p.Now(), status().LastSuccess, time.Microsecond)

	p.exec("DELETE FROM gridpress.puzzles WHERE (day_number, slot) = (11, 'mini')")
	assert.Equal(t, []int{11}, status().Incomplete)
	assert.Equal(t, []int{11}, status().Urgent)
}

func TestStatusMissesADayThatAnEarlyOffsetHasMadeDue(t *testing.T) {
	p := newPaper(t)
	p.Calendar.ReleaseOffset, p.DaysAhead = new(-72*time.Hour), 1
	p.fill()
	p.backfill()
	status, err := p.open().Status(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []int{12, 13}, status.Urgent)
}

func TestFillsAtOnceOnAServerThatDefaultsToSerializable(t *testing.T) {
	p := newPaper(t)
	_, err := p.db.Migrate(t.Context())
	require.NoError(t, err)
	p.exec(`DO $$ BEGIN
		EXECUTE format('ALTER DATABASE %I SET default_transaction_isolation = serializable', current_database());
	END $$`)
	p.db, err = store.Open(t.Context(), p.url)
	require.NoError(t, err)
	t.Cleanup(p.db.Close)
	p.DaysAhead = 30
	opened := p.open()
	var fills errgroup.Group
	for range 4 {
		fills.Go(func() error {
			_, err := opened.Fill(t.Context(), pipeline.RunOptions{})
			return err
		})
	}
	require.NoError(t, fills.Wait())
	assert.Equal(t, 31, p.count("gridpress.days"))
}
