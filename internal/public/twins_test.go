package public_test

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func drawRule(t *rapid.T) series.Rule {
	solutions := []series.SolutionRule{"always", "never", "next-day", "1d", "2d", "7d", "366d", "next-day+3d"}
	return series.Rule{
		Solutions: rapid.SampledFrom(solutions).Draw(t, "solutions"),
		Hints:     rapid.Ptr(rapid.Bool(), true).Draw(t, "hints"),
	}
}

func drawDay(t *rapid.T) store.Day {
	zone, err := time.LoadLocation(
		rapid.SampledFrom([]string{"UTC", "Europe/Paris", "America/New_York"}).Draw(t, "zone"),
	)
	require.NoError(t, err)
	release := time.Date(2027, 1, rapid.IntRange(1, 365).Draw(t, "date"), 6, 0, 0, 0, zone)
	// Whole days late, and some hours, but never in the small hours in which the clocks change.
	out := release.AddDate(
		0,
		0,
		rapid.IntRange(0, 9).Draw(t, "days late"),
	).Add(
		time.Duration(rapid.IntRange(0, 12).Draw(t, "hours")) * time.Hour,
	)
	return store.Day{
		Date: calendar.DateOf(release).Time(), Released: true, ReleaseAt: release, OutAt: out,
		NextReleaseAt: release.AddDate(0, 0, rapid.IntRange(1, 7).Draw(t, "gap")),
		ReadAt:        out.Add(time.Duration(rapid.IntRange(0, 300).Draw(t, "hours since")) * time.Hour),
	}
}

func open(t *rapid.T, day store.Day, stored, configured series.Rule) public.Puzzle {
	day.Puzzles = []store.Puzzle{{Slot: "a", Solution: "1234", Recipe: &puzzles.Recipe{}, Rule: stored}}
	opened, err := public.NewGate(series.Spoilers{Slots: map[string]series.Rule{"a": configured}}).Open(day)
	require.NoError(t, err)
	return opened.Puzzles()[0]
}

func TestTheDatabaseAndTheGateAgree(t *testing.T) {
	url := storetest.NewDatabase(t)
	db, err := store.Open(t.Context(), url)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Migrate(t.Context())
	require.NoError(t, err)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer func() { require.NoError(t, conn.Close(t.Context())) }()

	rapid.Check(t, func(t *rapid.T) {
		day, stored, configured := drawDay(t), drawRule(t), drawRule(t)
		var stricter series.SolutionRule
		var due zeronull.Timestamptz
		require.NoError(t, conn.QueryRow(
			t.Context(),
			`
			SELECT rule, gridpress.solution_at(rule, $3, $4, $5, $6) FROM gridpress.stricter_solutions($1, $2) rule`,
			stored.Solutions,
			configured.Solutions,
			day.ReleaseAt,
			day.NextReleaseAt,
			day.OutAt,
			day.ReadAt.Location().String(),
		).Scan(&stricter, &due))
		p := open(t, day, stored, configured)
		assert.Equal(t, stricter, p.Solutions)
		assert.True(t, p.Due.At.Equal(time.Time(due)), "%v in Go, %v in SQL", p.Due.At, time.Time(due))
	})
}

func TestTheGateWithholdsWhateverEitherRuleDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		day, stored, configured := drawDay(t), drawRule(t), drawRule(t)
		both := open(t, day, stored, configured)
		first, second := open(t, day, stored, series.Rule{}), open(t, day, configured, series.Rule{})
		assert.Equal(t, first.Withheld || second.Withheld, both.Withheld)
		assert.True(t, !both.HasHints || (first.HasHints && second.HasHints))
		assert.Equal(t, both.Withheld, both.Solution == "" && both.Recipe == nil)
		if both.Solutions != series.SolutionsAlways {
			assert.True(t, both.Due.Never() || both.Due.At.After(day.OutAt), "no answer comes with its puzzle")
		}
	})
}

func TestTheGateIsShutWhenItDoesNotKnow(t *testing.T) {
	now := time.Now()
	day := store.Day{OutAt: now.AddDate(-2, 0, 0), ReadAt: now}
	for _, rule := range []series.SolutionRule{"", "a rule of a later release"} {
		day.Puzzles = []store.Puzzle{{Solution: "1234", Rule: series.Rule{Solutions: rule}}}
		day.Released = false
		_, err := public.Gate{}.Open(day)
		require.ErrorIs(t, err, public.ErrUnreleased)

		day.Released = true
		opened, err := public.Gate{}.Open(day)
		require.NoError(t, err)
		assert.Empty(t, opened.JSON().Puzzles[0].Solution)
		assert.Empty(t, opened.Puzzles()[0].SolutionForHints())
	}
}
