//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

// The example runs as shipped, but that its series began on a Saturday some weeks ago, and pick from one candidate.
func TestTheExampleListRunsEndToEnd(t *testing.T) {
	t.Parallel()
	saturday := time.Now().UTC().AddDate(0, 0, -15)
	for saturday.Weekday() != time.Saturday || saturday.Month() == time.December && saturday.Day() > 19 && saturday.Day() < 26 {
		saturday = saturday.AddDate(0, 0, -1)
	}
	date := func(days int) string { return saturday.AddDate(0, 0, days).Format(time.DateOnly) }
	s := newSite(t, 0, "")
	s.series = ""
	s.configure(
		quick + strings.NewReplacer(
			"2026-12-26",
			date(0),
			"first_number: 1040",
			"first_number: 1040\n    first_day: "+date(0),
			"publishes: [wed]",
			"publishes: [wed]\n    first_day: "+date(400),
		).Replace(readFile(t, "configs/newspaper.yaml")),
	)

	old := strings.Fields(s.ok("generate", "--level", "easy", "--count", "2"))
	archive := filepath.Join(t.TempDir(), "archive.csv")
	require.NoError(
		t,
		os.WriteFile(archive, fmt.Appendf(nil, "Date,Puzzle\n%s,%s\n%s,%s\n", date(-3), old[0], date(-9), old[1]),
			0o600),
	)
	s.ok("import", archive, "--series", "daily")
	for _, command := range []string{"backfill", "fill", "status", "audit"} {
		s.ok(command)
	}

	running := s.serve()
	running.awaitMetric(`gridpress_days_missing{series="sunday"} 0`)
	day := func(path string) (day wire.Day) {
		status, body := get(t, running.public+"/api/v1/"+path)
		require.Equal(t, http.StatusOK, status, body)
		require.NoError(t, json.Unmarshal([]byte(body), &day))
		return day
	}
	assert.Len(t, day("days/today").Puzzles, 7)
	assert.Equal(t, date(-3), day("series/daily/days/6211").Date)
	assert.Equal(t, 6212, day("series/daily/days/"+date(0)).Number)
	monday := day("series/daily/days/6213")
	assert.Equal(t, []any{date(2), "gentle"}, []any{monday.Date, string(monday.Puzzles[0].Level)})
	assert.Equal(t, monday.ReleaseAt, day("series/daily/days/6212").NextReleaseAt)

	prize := day("series/sunday/days/today")
	assert.EqualValues(t, "diabolical", prize.Puzzles[0].Level)
	assert.Empty(t, prize.Puzzles[0].Solution)
	assert.Equal(t, prize.NextReleaseAt, prize.Puzzles[0].SolutionAt)
	assert.NotEmpty(t, day("series/sunday/days/1040").Puzzles[0].Solution)
	assert.False(t, *day("series/sunday/days/1040").Puzzles[0].Hints)

	_, list := get(t, running.public+"/api/v1/series")
	assert.NotContains(t, list, "children", "it has not been launched")
	for _, path := range []string{"/api/v1/series/%s/days/today", "/series/%s/", "/series/%s/feed.atom"} {
		assert.Equal(t, http.StatusOK, running.status(fmt.Sprintf(path, "sunday")))
		status, body := get(t, running.public+fmt.Sprintf(path, "children"))
		_, unknown := get(t, running.public+fmt.Sprintf(path, "nonsense"))
		assert.Equal(t, []any{http.StatusNotFound, unknown}, []any{status, body})
	}
	assert.Equal(t, 3, query[int](s, `SELECT count(DISTINCT series) FROM gridpress.published`))
	assert.Equal(t, 7, query[int](s, `SELECT count(*) FROM gridpress.published_puzzles`))
}
