package player_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/public/signed"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series/registry"
	"github.com/gridpress/gridpress/internal/web/api"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const patience, poll = 30 * time.Second, 5 * time.Millisecond

var today = calendar.Span{From: 2, To: 2}

// fixture is a series of days 1 to 3, of which 2 is today, in a zone where it is about noon. It is
// served under a path, as by a publisher's proxy. Of several series, its methods are for the last.
type fixture struct {
	testing.TB
	database, url string
	series        *pipeline.Pipeline
	results       *results.Store
	mux           *http.ServeMux
	zone          *time.Location
	// fault, if set, sees each request first, and says whether to cut it off.
	fault atomic.Pointer[func(*http.Request) bool]
}

func newFixture(t testing.TB, keys string, limits ...compute.Limits) *fixture {
	zone, err := time.LoadLocation(fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12))
	require.NoError(t, err)
	f := &fixture{TB: t, database: storetest.NewDatabase(t), zone: zone}
	yesterday := time.Now().In(zone).AddDate(0, 0, -1).Format(time.DateOnly)
	settings, err := config.Parse(
		fmt.Appendf(nil, "timezone: %s\nfirst_day: %s\ndays_ahead: 1\ncandidates: 1\n%s", zone, yesterday, keys),
	)
	require.NoError(t, err)
	db, err := store.Open(t.Context(), f.database)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	logger := slog.New(slog.DiscardHandler)
	days, public, seed := cache.New(time.Now, logger), map[string]api.Site{}, uint64(7_700_000_000)
	// So that a busy machine fails no test.
	limiter := compute.NewLimiter(append(limits, compute.Limits{Time: time.Minute})[0])
	for _, c := range settings.All() {
		f.series, err = pipeline.New(db.Series(c.Name), c.Plan,
			pipeline.Options{Workers: 1, Seed: func() uint64 { seed++; return seed }})
		require.NoError(t, err)
		_, err = f.series.Backfill(t.Context(), nil, pipeline.RunOptions{})
		require.NoError(t, err)
		_, err = f.series.Fill(t.Context(), pipeline.RunOptions{})
		require.NoError(t, err)
		require.NoError(t, registry.Save(t.Context(), db, c, settings.All()))
		hinting := hints.NewSettings(c.Plan.Ladder, c.Player)
		released := days.Add(c.Name, db.Series(c.Name).Reader(), c.Plan.Spoilers)
		signsIn := c.Subscribers.SubscribeURL != ""
		if signsIn {
			checker := signed.NewChecker(c.Subscribers, readerSecret, time.Now, logger)
			released.Subscribers = cache.Subscribers{Checker: checker, SubscribeURL: c.Subscribers.SubscribeURL}
		}
		public[c.Name] = api.Site{Title: c.Heading(), Hints: hinting, Pages: player.New(player.Options{
			Days:         released,
			SignsIn:      signsIn,
			SubscribeURL: c.Subscribers.SubscribeURL,
			Settings:     c.Player,
			Series:       c.Name,
			Title:        c.Title,
			Ladder:       c.Plan.Ladder,
			Limiter:      limiter,
			Results:      settings.Results,
		})}
	}
	if settings.Results {
		f.results, err = results.New(f.database)
		require.NoError(t, err)
		t.Cleanup(f.results.Close)
	}
	mux := http.NewServeMux()
	mux.Handle(
		"/sudoku/",
		http.StripPrefix("/sudoku",
			api.NewHandler(days, api.Options{Series: public, Results: f.results, Limiter: limiter, Logger: logger})),
	)
	mux.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	f.mux = mux
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := f.fault.Load(); fault != nil && (*fault)(r) {
			panic(http.ErrAbortHandler)
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	f.url = server.URL + "/sudoku"
	return f
}

// cutOff makes the server drop requests whose path holds some text. A service worker cannot get round that. Empty text
// mends it.
func (f *fixture) cutOff(text string) {
	f.fault.Store(new(func(r *http.Request) bool { return text != "" && strings.Contains(r.URL.Path, text) }))
}

func (f *fixture) puzzle(number int, slot string) store.Puzzle {
	day, err := f.series.Day(f.Context(), number)
	require.NoError(f, err)
	puzzle, ok := day.Puzzle(slot)
	require.True(f, ok)
	return puzzle
}

func (f *fixture) exec(sql string, args ...any) {
	conn, err := pgx.Connect(f.Context(), f.database)
	require.NoError(f, err)
	_, err = conn.Exec(f.Context(), sql, args...)
	require.NoError(f, err)
	require.NoError(f, conn.Close(f.Context()))
}

// count runs a query for a number.
func (f *fixture) count(sql string, args ...any) (n int) {
	conn, err := pgx.Connect(f.Context(), f.database)
	require.NoError(f, err)
	require.NoError(f, conn.QueryRow(f.Context(), sql, args...).Scan(&n))
	require.NoError(f, conn.Close(f.Context()))
	return n
}

// awaitSave waits until the server has a save whose key begins with some text, and whose value holds another.
func (f *fixture) awaitSave(key, holding string) {
	f.Helper()
	const find = `SELECT count(*) FROM gridpress.saves WHERE starts_with(key, $1) AND strpos(value, $2) > 0`
	require.Eventually(f, func() bool { return f.count(find, key, holding) > 0 }, patience, 10*poll, key)
}

func (f *fixture) releaseTomorrow() {
	f.exec(`WITH today AS (UPDATE gridpress.days SET next_release_at = now() WHERE number = 2)
		UPDATE gridpress.days SET release_at = now(), visible_from = now() WHERE number = 3`)
	require.Eventually(f, func() bool { return strings.Contains(f.get("/api/v1/days/today").body, `"number":3`) },
		patience, poll)
}

// correct brings a setter's puzzle into a slot of today, and waits until readers get it.
func (f *fixture) correct(slot, code string) {
	givens := made(f, code).Givens.String()
	_, err := f.series.Replace(
		f.Context(),
		today,
		slot,
		[]pipeline.Submission{
			{Givens: givens, Author: "A. Setter"},
		},
		pipeline.Edit{Editor: "the editor", Correct: "misprint"},
	)
	require.NoError(f, err)
	require.Eventually(f, func() bool { return strings.Contains(f.get("/api/v1/days/2").body, givens) }, patience, poll)
}

func made(t testing.TB, code string) generate.Result {
	recipe, err := puzzles.ParseCode(code)
	require.NoError(t, err)
	puzzle, err := generate.Generate(t.Context(), recipe)
	require.NoError(t, err)
	return puzzle
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (f *fixture) send(method, path string, body io.Reader) reply {
	request, err := http.NewRequestWithContext(f.Context(), method, f.url+path, body)
	require.NoError(f, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(f, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	require.NoError(f, err)
	return reply{response.StatusCode, response.Header, string(text)}
}

func (f *fixture) get(path string) reply { return f.send(http.MethodGet, path, nil) }

// hint asks the API for one. It takes the body's fields as post does.
func (f *fixture) hint(fields ...string) reply { return f.postTo("/api/v1/hint", fields) }

// post takes the body's fields as name, value pairs.
func (f *fixture) post(route string, fields ...string) reply {
	return f.postTo("/player/"+route, fields)
}

func (f *fixture) postTo(path string, fields []string) reply {
	body := map[string]string{}
	for i := 0; i < len(fields); i += 2 {
		body[fields[i]] = fields[i+1]
	}
	text, err := json.Marshal(body)
	require.NoError(f, err)
	return f.send(http.MethodPost, path, strings.NewReader(string(text)))
}

func decode[T any](t testing.TB, r reply) (value T) {
	t.Helper()
	require.Equal(t, http.StatusOK, r.status, r.body)
	require.NoError(t, json.Unmarshal([]byte(r.body), &value))
	return value
}

// refused also checks that readers can be told the reason.
func (f *fixture) refused(r reply, status int, reason string) {
	f.Helper()
	require.Equal(f, status, r.status, r.body)
	require.Contains(f, r.body, fmt.Sprintf(`"reason":%q`, reason))
	require.Contains(f, readCatalogue(f, "en").Text, "error."+reason)
}
