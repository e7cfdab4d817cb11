package api_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/dev/dbclock"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/public/signed"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/web/api"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

const readerSecret = "thirty-two bytes that tests share"

// fixture is a series of days 1 to 7, of which 4 is today, in a zone where it is noon. Its clock stands still.
type fixture struct {
	t        testing.TB
	url      string
	zone     *time.Location
	clock    *dbclock.Clock
	db       *store.Store
	results  *results.Store
	series   *pipeline.Pipeline
	config   config.Config
	days     *cache.Cache
	handler  http.Handler
	starting bool
	unlock   func()
}

func newFixture(t testing.TB, keys string) *fixture {
	zone, err := time.LoadLocation("Etc/GMT-3")
	require.NoError(t, err)
	f := &fixture{t: t, url: storetest.NewDatabase(t), zone: zone}
	f.clock = dbclock.New(t, f.url, time.Date(2027, 2, 10, 12, 0, 0, 0, zone))
	slots := "slots: [{name: big, level: easy, label: 'Big <b>'}, {name: mini, size: 6, level: gentle}]"
	if strings.HasPrefix(keys, "slots:") {
		slots = ""
	}
	settings, err := config.Parse(
		fmt.Appendf(nil, "timezone: %s\nfirst_day: %s\ndays_ahead: 3\ncandidates: 1\n%s\n%s", zone, f.date(1), keys,
			slots),
	)
	require.NoError(t, err)
	f.db, err = store.Open(t.Context(), f.url)
	require.NoError(t, err)
	t.Cleanup(f.db.Close)
	f.config = settings
	for _, series := range slices.Backward(settings.All()) {
		f.series, err = pipeline.New(f.db.Series(series.Name), series.Plan, pipeline.Options{Now: f.clock.Now})
		require.NoError(t, err)
		_, err = f.series.Backfill(t.Context(), nil, pipeline.RunOptions{})
		require.NoError(t, err)
		_, err = f.series.Fill(t.Context(), pipeline.RunOptions{})
		require.NoError(t, err)
	}
	f.restart()
	return f
}

// restart gives the fixture a handler that has seen nothing.
func (f *fixture) restart() {
	logger, public := slog.New(slog.DiscardHandler), map[string]api.Site{}
	f.days = cache.New(f.clock.Now, logger)
	for _, series := range f.config.All() {
		days := f.days.Add(series.Name, f.db.Series(series.Name).Reader(), series.Plan.Spoilers)
		days.Subscribers = cache.Subscribers{
			Checker:      signed.NewChecker(series.Subscribers, readerSecret, time.Now, logger),
			SubscribeURL: series.Subscribers.SubscribeURL,
		}
		public[series.Name] = api.Site{
			Title:     series.Heading(),
			FeedTitle: series.API.Title,
			BaseURL:   series.API.BaseURL,
			Hints:     hints.NewSettings(series.Plan.Ladder, series.Player),
		}
	}
	opts := api.Options{Series: public, Starting: func() bool { return f.starting }, Logger: logger}
	if f.config.Results {
		var err error
		f.results, err = results.New(f.url)
		require.NoError(f.t, err)
		f.t.Cleanup(f.results.Close)
		opts.Results = f.results
	}
	f.handler = api.NewHandler(f.days, opts)
}

func (f *fixture) date(number int) string {
	return time.Date(2027, 2, 6+number, 0, 0, 0, 0, f.zone).Format(time.DateOnly)
}

func (f *fixture) do(method, target string, header http.Header) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	request.Header = header
	f.handler.ServeHTTP(response, request)
	return response
}

func (f *fixture) get(target string) *httptest.ResponseRecorder {
	return f.do(http.MethodGet, target, nil)
}

func (f *fixture) day(name string) wire.Day {
	return decode[wire.Day](f.t, f.get("/api/v1/days/"+name))
}

// beforeRelease sets the clock to so long before day 5 goes out.
func (f *fixture) beforeRelease(wait time.Duration) {
	f.clock.Set(time.Date(2027, 2, 11, 0, 0, 0, 0, f.zone).Add(-wait))
}

// pass moves the clock on, past the time for which answers are shared.
func (f *fixture) pass() { f.clock.Set(f.clock.Now().Add(time.Second)) }

func decode[T any](t testing.TB, response *httptest.ResponseRecorder) (value T) {
	t.Helper()
	require.Equal(t, http.StatusOK, response.Code, response.Body.String())
	require.NoError(t, json.Unmarshal(response.Body.Bytes(), &value))
	return value
}

func maxAge(t testing.TB, response *httptest.ResponseRecorder) time.Duration {
	t.Helper()
	var seconds time.Duration
	_, err := fmt.Sscanf(response.Header().Get("Cache-Control"), "public, max-age=%d, stale-if-error=86400", &seconds)
	require.NoError(t, err)
	return seconds * time.Second
}
