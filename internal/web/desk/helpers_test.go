package desk_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/internal/web/desk"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// today is the number of the present day in every fixture. Days 1 and 2 are missing.
// Tests take days from 5 on as unreleased, so that they hold across midnight.
const today = 3

type fixture struct {
	*testing.T
	opts     desk.Options
	desk     *desk.Desk
	pipeline *pipeline.Pipeline
	url      string
	database string
}

func newFixture(t *testing.T, adjust ...func(*pipeline.Settings)) *fixture {
	database := storetest.NewDatabase(t)
	db, err := store.Open(t.Context(), database)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	now := time.Now().UTC()
	settings := pipeline.Settings{
		Calendar: series.Calendar{FirstDay: new(calendar.DateOf(now).Add(1 - today))}, DaysAhead: 4, Candidates: 1,
		Slots: []pipeline.Slot{
			{Name: "medium", Recipe: puzzles.Recipe{Level: "medium"}},
			{Name: "mini", Recipe: puzzles.Recipe{Shape: puzzles.Shape6, Level: "gentle"}},
		},
	}
	for _, change := range adjust {
		change(&settings)
	}
	clock, seed := func() time.Time { return now }, uint64(puzzles.CodeSeeds)
	f := &fixture{
		T:        t,
		database: database,
		opts: desk.Options{
			Store:  db,
			Series: []series.Settings{{Name: store.Main, Plan: settings}},
			Hosts:  []string{"desk.example"},
			Now:    clock,
		},
	}
	f.pipeline, err = pipeline.New(db, settings,
		pipeline.Options{Now: clock, Workers: 1, Seed: func() uint64 { seed++; return seed }})
	require.NoError(t, err)
	_, err = f.pipeline.Fill(t.Context(), pipeline.RunOptions{})
	require.NoError(t, err)
	f.opts.Results, err = results.New(database)
	require.NoError(t, err)
	t.Cleanup(f.opts.Results.Close)
	f.desk, f.url = f.serve()
	return f
}

// serve starts a replica.
func (f *fixture) serve() (*desk.Desk, string) {
	d, err := desk.New(f.opts)
	require.NoError(f, err)
	server := httptest.NewServer(d)
	f.Cleanup(server.Close)
	return d, server.URL
}

func (f *fixture) day(number int) store.Day {
	day, err := f.pipeline.Day(f.Context(), number)
	require.NoError(f, err)
	day.ReadAt = time.Time{} // so that two readings are equal
	return day
}

func (f *fixture) puzzle(number int, slot string) store.Puzzle {
	puzzle, ok := f.day(number).Puzzle(slot)
	require.True(f, ok)
	return puzzle
}

func (f *fixture) token(name string) string {
	token, err := staff.In(f.opts.Store).Add(f.Context(), name, staff.Rights{Role: staff.RoleChief})
	require.NoError(f, err)
	return token
}

// made returns the givens of a 9×9 that no day has.
func made(t testing.TB, level puzzles.Level, seed uint64) string {
	puzzle, err := generate.Generate(t.Context(), puzzles.Recipe{Level: level, Seed: seed})
	require.NoError(t, err)
	return puzzle.Givens.String()
}

// client is a browser without JavaScript.
type client struct {
	*fixture
	http *http.Client
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (f *fixture) stranger() client {
	jar, err := cookiejar.New(nil)
	require.NoError(f, err)
	return client{f, &http.Client{Jar: jar}}
}

func (f *fixture) editor(name string) client {
	c := f.stranger()
	require.Equal(f, http.StatusOK, c.post("/sign-in", "token", f.token(name)).status)
	return c
}

func (c client) request(method, path string, fields ...string) *http.Request {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	request, err := http.NewRequestWithContext(c.Context(), method, c.url+path, strings.NewReader(form.Encode()))
	require.NoError(c, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return request
}

func (c client) send(request *http.Request) reply {
	response, err := c.http.Do(request)
	require.NoError(c, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	require.NoError(c, err)
	return reply{response.StatusCode, response.Header, string(body)}
}

func (c client) get(path string) reply { return c.send(c.request(http.MethodGet, path)) }

func (c client) post(path string, fields ...string) reply {
	return c.send(c.request(http.MethodPost, path, fields...))
}

// hiddenIn is hidden for the form with an id.
func (r reply) hiddenIn(id string) []string {
	_, rest, _ := strings.Cut(r.body, `id="`+id+`"`)
	form, _, _ := strings.Cut(rest, "</form>")
	return reply{body: form}.hidden()
}

// hidden returns the page's hidden fields as name, value pairs.
func (r reply) hidden() (fields []string) {
	for _, match := range regexp.MustCompile(`type="hidden" name="([^"]*)" value="([^"]*)"`).FindAllStringSubmatch(r.body, -1) {
		fields = append(fields, match[1], html.UnescapeString(match[2]))
	}
	return fields
}
