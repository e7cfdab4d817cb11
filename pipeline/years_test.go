package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config/patterns"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
)

func TestThreeYearsWithOutages(t *testing.T) {
	for i, name := range []string{"America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Santiago"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			zone, err := time.LoadLocation(name)
			require.NoError(t, err)
			start := time.Date(2027, 1, 1, 2, 0, 0, 0, zone)
			now, random := start, rand.New(rand.NewPCG(uint64(i), 0))
			p := newPaper(t)
			p.Calendar = series.Calendar{Timezone: &name}
			p.DaysAhead, p.Slots, p.Now = 14, p.Slots[1:], func() time.Time { return now }
			missed := 0
			for end := start.AddDate(3, 0, 0); now.Before(end); now = now.Add(nextRun(random)) {
				p.fill()
				if random.IntN(20) == 0 {
					missed += p.backfill()
				}
			}
			p.fill()
			require.Positive(t, missed+p.backfill(), "some outage outlasted the days ahead")

			days := p.days()
			require.Greater(t, len(days), 3*365+14)
			for i, day := range days {
				date := time.Date(2027, 1, 1+i, 0, 0, 0, 0, time.UTC)
				require.Equal(t, i+1, day.Number)
				require.Equal(t, date, day.Date)
				require.Equal(t, date.Format(time.DateOnly), day.ReleaseAt.In(zone).Format(time.DateOnly))
				require.Equal(t, date.AddDate(0, 0, -1).Format(time.DateOnly),
					day.ReleaseAt.Add(-time.Second).In(zone).Format(time.DateOnly))
				if i > 0 {
					require.Equal(t, day.ReleaseAt, days[i-1].NextReleaseAt)
				}
			}
		})
	}
}

// nextRun is the wait for the next run: up to two days, or an outage of up to two months.
func nextRun(random *rand.Rand) time.Duration {
	if random.IntN(15) == 0 {
		return time.Duration(random.Int64N(int64(60 * 24 * time.Hour)))
	}
	return time.Duration(random.Int64N(int64(48 * time.Hour)))
}

func (p *paper) backfill() int {
	p.t.Helper()
	report, err := p.open().Backfill(p.t.Context(), nil, pipeline.RunOptions{})
	require.NoError(p.t, err)
	return len(report.Made)
}

// BenchmarkFill fills years of default days into an empty database. MB-from-OS is all that the
// Go runtime has ever asked for, so it bounds the peak.
func BenchmarkFill(b *testing.B) {
	for _, years := range []int{1, 10} {
		b.Run(fmt.Sprintf("years=%d", years), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				p := newPaper(b)
				p.Slots, p.DaysAhead = nil, years*365-1
				b.StartTimer()
				require.Len(b, p.fill().Made, years*365)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
		})
	}
}

// BenchmarkTenYearsOfMinis fills ten years of each mini that the docs offer, and reports how many fell back.
func BenchmarkTenYearsOfMinis(b *testing.B) {
	ring, err := patterns.Load("", "mini-ring")
	require.NoError(b, err)
	for name, recipe := range map[string]puzzles.Recipe{
		"gentle":       {Shape: 6, Level: puzzles.Gentle},
		"easy":         {Shape: 6, Level: puzzles.Easy},
		"medium":       {Shape: 6, Level: puzzles.Medium},
		"mirror":       {Shape: 6, Level: puzzles.Easy, Symmetry: puzzles.Mirror},
		"both-mirrors": {Shape: 6, Level: puzzles.Easy, Symmetry: puzzles.BothMirrors},
		"mini-ring":    {Shape: 6, Level: puzzles.Gentle, Pattern: ring},
		"4x4":          {Shape: 4, Level: puzzles.Gentle},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p := newPaper(b)
				p.Slots, p.DaysAhead, p.Candidates = []pipeline.Slot{{Name: "mini", Recipe: recipe}}, 3649, 20
				report := p.fill()
				require.Len(b, report.Made, 3650)
				b.ReportMetric(float64(len(report.FellBack)), "fell-back")
			}
		})
	}
}
