//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// newWebhook returns config lines for a server that notes each call.
func newWebhook(t *testing.T) (config string, calls *output) {
	calls = new(output)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintln(calls, r.Method, r.URL.Path, string(body))
	}))
	t.Cleanup(hook.Close)
	return fmt.Sprintf("alert_url: %s/alert/s3cret\nheartbeat_url: %[1]s/beat/s3cret\n", hook.URL), calls
}

func TestServeFillsAtEachTickAndAlertsOnce(t *testing.T) {
	t.Parallel()
	hooks, calls := newWebhook(t)
	s := newSite(t, 0, twoSlots+hooks+"review: required\ndays_ahead: 3\nschedule: '@every 1s'\n")
	serve := s.serve("--log-format", "json")
	await(t, "three runs", func() bool { return strings.Count(calls.String(), "GET /beat/s3cret") >= 3 })
	require.Equal(t, 1, strings.Count(calls.String(), `"event":"awaiting_approval"`))
	require.Equal(t, 1, strings.Count(calls.String(), `"event":"days_low"`))
	require.Equal(t, 2, strings.Count(calls.String(), "POST /alert/s3cret"))
	require.Equal(t, []string{"start", "schedule"},
		query[[]string](s, `SELECT (array_agg(trigger ORDER BY id))[:2] FROM gridpress.runs`))

	require.Equal(t, http.StatusNotFound, serve.status("/api/v1/days/today"))
	s.ok("approve", "1..2")
	serve.awaitStatus("/api/v1/days/today", http.StatusOK)
	require.Equal(t, http.StatusNotFound, serve.status("/api/v1/days/2"))
	require.Equal(t, http.StatusNotFound, serve.status("/metrics"))
	require.Contains(t, serve.awaitMetric("gridpress_days_ready 2"),
		`gridpress_puzzle_duration_seconds_count{level="easy",size="9"} 4`)

	require.Zero(t, serve.signal(syscall.SIGTERM))
	require.NotContains(t, serve.stderr.String(), "s3cret")
	for line := range strings.Lines(serve.stderr.String()) {
		require.True(t, json.Valid([]byte(line)), line)
	}
}

func TestServeTicksInTheStoredZone(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, "")
	s.series = ""
	s.configure(twoSlots + "timezone: Asia/Kathmandu\n")
	s.ok("fill")
	s.configure(twoSlots)
	serve := s.serve()
	serve.awaitLog("waiting for the next run")
	require.Contains(t, serve.stderr.String(), "T02:00:00.000+05:45")
}

func TestServeOutlivesPostgres(t *testing.T) {
	t.Parallel()
	hooks, calls := newWebhook(t)
	s := newSite(t, 0, strings.Replace(twoSlots, "false", "true", 1)+hooks+"days_ahead: 400\n")
	s.usePrivate()
	s.url = strings.TrimSpace(s.ok("db", "url"))
	s.ok("db", "stop")

	serve := s.serve()
	serve.awaitLog("the run failed")
	require.Equal(t, http.StatusOK, serve.status("/healthz"))
	require.Equal(t, http.StatusServiceUnavailable, serve.status("/readyz"))
	serve.awaitMetric("gridpress_database_up 0")

	s.ok("db", "url")
	serve.awaitStatus("/api/v1/days/today", http.StatusOK)
	s.ok("db", "stop") // most likely in the middle of the run
	serve.awaitMetric("gridpress_database_up 0")
	require.Equal(t, http.StatusOK, serve.status("/api/v1/days/today"), "it has been seen")
	require.Equal(t, http.StatusOK, serve.status("/readyz"))
	s.ok("db", "url")
	s.requireWholeDays()

	await(t, "a good run", func() bool { return strings.Contains(calls.String(), "GET /beat") })
	serve.awaitMetric("gridpress_days_ready 401")
	serve.awaitStatus("/readyz", http.StatusOK)
	require.Equal(t, 1, strings.Count(calls.String(), `"event":"run_failed"`))
	require.Zero(t, serve.signal(syscall.SIGTERM))
	s.ok("audit")
}

func TestServeRestartsItsPrivatePostgres(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, "candidates: 1\ndays_ahead: 1\nschedule: '@every 1s'\n")
	s.usePrivate()
	serve := s.serve()
	serve.awaitStatus("/readyz", http.StatusOK)
	s.ok("db", "stop")
	await(t, "a second start",
		func() bool { return strings.Count(serve.stderr.String(), "started the private Postgres") == 2 })
	serve.awaitStatus("/api/v1/days/today", http.StatusOK)
	require.Zero(t, serve.signal(syscall.SIGTERM))
}

func TestSigtermStopsARunInHand(t *testing.T) {
	t.Parallel()
	hooks, calls := newWebhook(t)
	s := newSite(t, 0, quick+hooks+"days_ahead: 3660\n")
	serve := s.serve()
	serve.awaitStatus("/readyz", http.StatusOK)
	idle, err := net.Dial("tcp", strings.TrimPrefix(serve.public, "http://"))
	require.NoError(t, err)
	require.Zero(t, serve.signal(syscall.SIGTERM), "a silent client does not hold it up")
	require.NoError(t, idle.Close())
	require.Less(t, s.days(), 3661)
	s.requireWholeDays()
	require.Equal(t, s.days(), query[int](s, `SELECT days_made FROM gridpress.runs WHERE finished_at IS NOT NULL`))
	require.Empty(t, calls.String(), "a stop is neither a failure nor a good run")
}

func TestServeRefusesWhatWaitingCannotCure(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, twoSlots)
	s.ok("fill")
	refuses := func(code int, message string, args ...string) {
		t.Helper()
		p := s.startServe(args...)
		require.Equal(t, code, p.wait())
		require.Contains(t, p.stderr.String(), message)
		require.NotContains(t, p.stderr.String(), "s3cret")
	}
	refuses(2, "want HOST:PORT", "--listen", "8080")
	refuses(2, "URL cannot be read", "--database-url", "postgres://a:s3cret%@b:c/")
	running := s.serve("--no-schedule")
	refuses(1, "give --desk-listen another address", "--desk-listen", strings.TrimPrefix(running.desk, "http://"))
	running.awaitStatus("/readyz", http.StatusOK)
	for config, message := range map[string]string{
		"schedule: 0 0 30 2 *": "never fires", "alert_url: hooks/s3cret": "begins with http", "api: {solutions: later}": "want always, next-day or never",
	} {
		s.configure(config)
		refuses(2, message)
	}
	s.configure("release_offset: 1h")
	refuses(1, "gridpress reconfigure")
	require.Equal(t, 1, query[int](s, `SELECT count(*) FROM gridpress.runs`))
}

func TestFillReportsLikeServe(t *testing.T) {
	t.Parallel()
	hooks, calls := newWebhook(t)
	s := newSite(t, 0, twoSlots+hooks)
	s.ok("fill")
	require.Equal(t, "GET /beat/s3cret \n", calls.String())

	// With two hosts the driver indents a line for each.
	lost := s.start("fill", "--database-url", fmt.Sprintf("host=%s,%s", t.TempDir(), t.TempDir()))
	require.Equal(t, 1, lost.wait())
	require.Contains(t, lost.stderr.String(), "\n  ")
	require.NotContains(t, lost.stderr.String(), `\t`)
	require.Contains(t, calls.String(), `POST /alert/s3cret {"event":"run_failed"`)
	require.Equal(t, 1, strings.Count(calls.String(), "GET /beat"))
}

func TestExportHoldsSolutionsBack(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1, twoSlots+"api: {solutions: next-day}\n")
	s.ok("backfill", "1..2")
	dir := t.TempDir()
	s.ok("export", "1..2", "--format", "json", "--out", dir)
	for name, want := range map[string]int{"1.json": 2, "2.json": 0, "today.json": 0} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		require.Equal(t, want, strings.Count(string(text), `"solution":`), name)
	}
}

// BenchmarkStop times SIGTERM in the middle of a long run.
func BenchmarkStop(b *testing.B) {
	var stopping time.Duration
	for b.Loop() {
		serve := newSite(b, 0, quick+"days_ahead: 3660\n").serve()
		serve.awaitStatus("/readyz", http.StatusOK)
		began := time.Now()
		require.Zero(b, serve.signal(syscall.SIGTERM))
		stopping += time.Since(began)
	}
	b.ReportMetric(float64(stopping.Nanoseconds())/float64(b.N), "ns/op")
}
