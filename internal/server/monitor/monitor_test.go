package monitor_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/server/monitor"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// fixture is a series of six days, seen at noon on the first, and a webhook.
type fixture struct {
	*monitor.Monitor
	t        *testing.T
	now      time.Time
	url      string
	db       *store.Store
	series   *pipeline.Pipeline
	log      bytes.Buffer
	alerts   chan monitor.Alert
	refusing atomic.Bool
	options  monitor.Options
}

func newFixture(t *testing.T, keys string, belowDays int) *fixture {
	f := &fixture{t: t, now: time.Date(2100, 1, 1, 12, 0, 0, 0, time.UTC), alerts: make(chan monitor.Alert, 100)}
	settings, err := config.Parse([]byte(keys + "\ndays_ahead: 5\ncandidates: 1\nslots: [{name: one, level: easy}]"))
	require.NoError(t, err)
	f.url = storetest.NewDatabase(t)
	f.db, err = store.Open(t.Context(), f.url)
	require.NoError(t, err)
	t.Cleanup(f.db.Close)
	now := func() time.Time { return f.now }
	f.series, err = pipeline.New(f.db, settings.Main.Plan, pipeline.Options{Now: now})
	require.NoError(t, err)
	_, err = f.series.Fill(t.Context(), pipeline.RunOptions{})
	require.NoError(t, err)

	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f.refusing.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		var alert monitor.Alert
		assert.Equal(t, "POST application/json", r.Method+" "+r.Header.Get("Content-Type"))
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&alert))
		f.alerts <- alert
	}))
	t.Cleanup(hook.Close)
	f.options = monitor.Options{
		AlertURL:  hook.URL,
		BelowDays: belowDays,
		Now:       now,
		Logger:    slog.New(slog.NewTextHandler(&f.log, nil)),
	}
	f.Monitor = monitor.New(f.options)
	return f
}

// after moves the clock, checks, and returns what has been sent since it was last called.
func (f *fixture) after(wait time.Duration) (sent []string) {
	f.now = f.now.Add(wait)
	f.Check(f.t.Context(), f.series)
	for len(f.alerts) > 0 {
		alert := <-f.alerts
		if len(alert.Days) > 0 {
			alert.Event += " " + calendar.NameDays(alert.Days)
		}
		sent = append(sent, alert.Event)
	}
	return sent
}

func (f *fixture) approve(from, to int) {
	_, err := f.series.Approve(f.t.Context(), calendar.Span{From: from, To: to}, pipeline.Edit{Editor: "the editor"})
	require.NoError(f.t, err)
}

func TestAWaitingTomorrowIsToldAtMidnightAndThenRarely(t *testing.T) {
	f := newFixture(t, "review: required", 0)
	f.approve(1, 2)
	require.Empty(t, f.after(12*time.Hour-time.Second))
	require.Equal(t, []string{"awaiting_approval day 3"}, f.after(time.Second))
	require.Empty(t, f.after(6*time.Hour-time.Second))
	require.Equal(t, []string{"awaiting_approval day 3"}, f.after(time.Second))
	f.approve(3, 3)
	require.Empty(t, f.after(17*time.Hour))
	require.Equal(t, []string{"awaiting_approval day 4"}, f.after(time.Hour))
}

func TestAnEarlyReleaseIsToldADayAhead(t *testing.T) {
	f := newFixture(t, "review: required\nrelease_offset: -10h", 0)
	f.approve(1, 2)
	require.Empty(t, f.after(time.Hour))
	require.Equal(t, []string{"awaiting_approval day 3"}, f.after(time.Hour))
}

func TestASeriesThatRunsDryIsToldDaysBefore(t *testing.T) {
	f := newFixture(t, "", 3)
	require.Empty(t, f.after(3*24*time.Hour))
	require.Equal(t, []string{"days_low"}, f.after(24*time.Hour))
	require.Contains(t, f.log.String(), "days ready: 2, which is below 3")
	require.Equal(t, []string{"days_missing day 7", "days_low"}, f.after(2*24*time.Hour))
}

func TestASeriesThatHasNotLaunchedIsToldOnlyNearItsFirstDay(t *testing.T) {
	f := newFixture(t, "first_day: 2100-01-31", 3)
	require.Empty(t, f.after(0))
	require.Empty(t, f.after(27*24*time.Hour))
	require.Equal(t, []string{"days_low"}, f.after(24*time.Hour))
}

func TestFlappingRunsDoNotFlood(t *testing.T) {
	f := newFixture(t, "", 3)
	var sent []string
	for range 20 {
		f.AfterRun(t.Context(), f.series, errors.New("lost"))
		f.AfterRun(t.Context(), f.series, nil)
		sent = append(sent, f.after(time.Minute)...)
	}
	require.Equal(t, []string{"run_failed", "run_failed"}, sent)
}

func TestAnUndeliveredAlertIsSentAgain(t *testing.T) {
	f := newFixture(t, "", 3)
	f.refusing.Store(true)
	f.AfterRun(t.Context(), f.series, errors.New("lost"))
	require.Contains(t, f.log.String(), "502 Bad Gateway")
	f.refusing.Store(false)
	require.Equal(t, []string{"run_failed"}, f.after(time.Second))
	require.Empty(t, f.after(time.Second))
}

func TestALostDatabaseIsToldAtTheSecondCheck(t *testing.T) {
	f := newFixture(t, "", 3)
	f.db.Close()
	require.Empty(t, f.after(0))
	require.Equal(t, []string{"check_failed"}, f.after(time.Minute))
	require.Empty(t, f.after(time.Hour))
}

func TestFailedCallsLogNoSecret(t *testing.T) {
	release := make(chan struct{})
	for name, handler := range map[string]http.HandlerFunc{
		"307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/next", http.StatusTemporaryRedirect)
		},
		"EOF":     func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"Timeout": func(http.ResponseWriter, *http.Request) { <-release },
	} {
		hook := httptest.NewServer(handler)
		t.Cleanup(hook.Close)
		var log bytes.Buffer
		address := strings.Replace(hook.URL, "//", "//s3cret:s3cret@", 1) + "/s3cret?s3cret"
		monitor.Heartbeat(t.Context(), address, slog.New(slog.NewTextHandler(&log, nil)))
		assert.Contains(t, log.String(), name)
		assert.NotContains(t, log.String(), "s3cret")
	}
	close(release)
}

func TestAWeeklySeriesIsQuietOnItsDaysOff(t *testing.T) {
	f := newFixture(t, "publishes: [sun]", 3) // 1 January 2100 is a Friday
	for range 7 {
		require.Empty(t, f.after(0))
		f.now = f.now.AddDate(0, 0, 1)
	}
	require.Equal(t, []string{"days_low"}, f.after(0), "next Sunday has not been made")
}

func TestOneReplicaSendsEachAlert(t *testing.T) {
	f := newFixture(t, "review: required", 0)
	f.options.Claims = f.db
	replicas := []*monitor.Monitor{monitor.New(f.options), monitor.New(f.options)}
	round := func(wait time.Duration) (sent []string) {
		f.now = f.now.Add(wait)
		for _, f.Monitor = range replicas {
			sent = append(sent, f.after(0)...)
		}
		return sent
	}
	f.refusing.Store(true)
	require.Empty(t, round(0))
	f.refusing.Store(false)
	require.Equal(t, []string{"awaiting_approval days 1..2"}, round(time.Minute))
	require.Empty(t, round(time.Hour))
	f.approve(1, 2)
	require.Empty(t, round(time.Minute))
	require.Equal(t, []string{"awaiting_approval day 3"}, round(12*time.Hour))
}

func TestEachChatServiceGetsWhatItShows(t *testing.T) {
	bodies := make(chan map[string]any, 1)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body map[string]any
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&body))
		bodies <- body
	}))
	defer hook.Close()
	for _, c := range []struct {
		path, format string
		card         bool
	}{{"/api/webhooks/1/x", "auto", false}, {"/workflows/ab12/triggers/manual", "auto", true}, {"/relay", "teams", true}, {"/webhookb2/x", "json", false}} {
		monitor.New(
			monitor.Options{
				Series:   "sunday",
				Named:    true,
				AlertURL: hook.URL + c.path,
				Format:   c.format,
				Logger:   slog.New(slog.DiscardHandler),
			},
		).
			AfterRun(t.Context(), nil, errors.New(strings.Repeat("é", 3000)))
		body := <-bodies
		assert.Equal(t, "sunday", body["series"])
		assert.Contains(t, body["text"], "gridpress: series sunday: the run failed")
		assert.Equal(t, string([]rune(body["text"].(string))[:2000]), body["content"], "Discord takes no more")
		assert.Equal(t, c.card, strings.Contains(fmt.Sprint(body["attachments"]), "AdaptiveCard"), c.path)
	}
}

func TestASlotThatFellBackIsToldUntilAnEditorApproves(t *testing.T) {
	f := newFixture(t, "", 0)
	conn, err := pgx.Connect(t.Context(), f.url)
	require.NoError(t, err)
	_, err = conn.Exec(
		t.Context(),
		`UPDATE gridpress.puzzles SET fallback = 'Made without its pattern.' WHERE day_number = 4`,
	)
	require.NoError(t, errors.Join(err, conn.Close(t.Context())))
	require.Equal(t, []string{"slot_fell_back day 4"}, f.after(0))
	f.approve(4, 4)
	require.Empty(t, f.after(7*time.Hour))
}
