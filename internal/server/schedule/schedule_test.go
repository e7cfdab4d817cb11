package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
	_ "time/tzdata"

	"github.com/robfig/cron/v3"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/server/schedule"
)

func parse(t *testing.T, spec, zoneName string) (cron.Schedule, *time.Location) {
	parsed, err := cron.ParseStandard(spec)
	require.NoError(t, err)
	zone, err := time.LoadLocation(zoneName)
	require.NoError(t, err)
	return parsed, zone
}

// runs lists the trigger and start of each run in so long a time, on a clock that begins at midnight UTC.
func runs(
	t *testing.T,
	spec, zoneName string,
	length time.Duration,
	job func(ctx context.Context, run int) error,
) (log []string) {
	synctest.Test(t, func(t *testing.T) {
		parsed, zone := parse(t, spec, zoneName)
		ctx, cancel := context.WithTimeout(t.Context(), length)
		defer cancel()
		began := time.Now()
		schedule.Scheduler{
			Schedule: parsed, Zone: func() *time.Location { return zone }, Logger: slog.New(slog.DiscardHandler),
			Job: func(ctx context.Context, trigger string) error {
				log = append(log, fmt.Sprint(trigger, " ", time.Since(began)))
				return job(ctx, len(log))
			},
			After: func(_ context.Context, err error) {
				if err != nil {
					log[len(log)-1] += ": " + err.Error()
					panic("a report that goes wrong stops nothing")
				}
			},
		}.Run(ctx)
		require.Equal(t, length, time.Since(began), "it stops at once")
	})
	return log
}

func TestRunsAtStartAndAtEachTickInTheZone(t *testing.T) {
	require.Equal(t, []string{"start 0s", "schedule 7h0m0s", "schedule 31h0m0s"},
		runs(t, "0 2 * * *", "America/New_York", 48*time.Hour, func(context.Context, int) error { return nil }))
}

func TestFailuresAndPanicsAreRetriedWithBackoff(t *testing.T) {
	require.Equal(
		t,
		[]string{
			"start 0s: lost",
			"retry 1s: panic: bug",
			"retry 3s: lost",
			"retry 7s",
			"schedule 2h0m0s: lost",
			"retry 2h0m1s",
		},
		runs(t, "0 2 * * *", "UTC", 3*time.Hour, func(_ context.Context, run int) error {
			switch run {
			case 2:
				panic("bug")
			case 1, 3, 5:
				return errors.New("lost")
			}
			return nil
		}),
	)
}

func TestBackoffLevelsOff(t *testing.T) {
	log := runs(t, "@daily", "UTC", 20*time.Minute, func(context.Context, int) error { return errors.New("lost") })
	require.Equal(t, []string{"retry 8m31s: lost", "retry 13m31s: lost", "retry 18m31s: lost"}, log[9:])
}

func TestOverrunTicksBecomeOneRun(t *testing.T) {
	require.Equal(t, []string{"start 0s", "schedule 3m30s", "schedule 4m0s"},
		runs(t, "* * * * *", "UTC", 270*time.Second, func(_ context.Context, run int) error {
			if run == 1 {
				time.Sleep(210 * time.Second)
			}
			return nil
		}))
}

func TestAHungRunIsFreedAndAStopIsNoFailure(t *testing.T) {
	require.Equal(t, []string{"start 0s: context deadline exceeded", "retry 30m1s"},
		runs(t, "@daily", "UTC", 45*time.Minute, func(ctx context.Context, _ int) error {
			<-ctx.Done()
			return ctx.Err()
		}))
}

func TestDaylightSavingSkipsNoNight(t *testing.T) {
	for _, zoneName := range []string{"America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Santiago", "America/Havana", "Europe/London"} {
		for _, spec := range []string{"0 0 * * *", "30 1 * * *", "0 2 * * *", "15 2 * * *", "30 23 * * *"} {
			parsed, zone := parse(t, spec, zoneName)
			ticks := map[string]int{}
			for now := time.Date(2026, 12, 31, 23, 59, 0, 0, zone); now.Year() < 2030; {
				next := schedule.Next(parsed, now)
				require.True(t, next.After(now))
				now = next
				if now.Year() < 2030 {
					ticks[now.Format(time.DateOnly)]++
				}
			}
			require.Equal(t, 365+366+365, len(ticks), "%s in %s", spec, zoneName)
		}
	}
}

func TestOnlyASkippedTickMoves(t *testing.T) {
	for spec, want := range map[string]string{
		"30 2 * * *": "2027-03-14 03:00", "30 3 * * *": "2027-03-14 03:30", "30 2 * * 1": "2027-03-15 02:30", "@every 24h": "2027-03-14 13:00",
	} {
		parsed, zone := parse(t, spec, "America/New_York")
		require.Equal(t, want,
			schedule.Next(parsed, time.Date(2027, 3, 13, 12, 0, 0, 0, zone)).Format("2006-01-02 15:04"), spec)
	}
}
