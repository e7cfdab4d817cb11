package api_test

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

func TestADayIsFoundByNumberDateAndToday(t *testing.T) {
	f := newFixture(t, "")
	stored, err := f.db.Day(t.Context(), 4)
	require.NoError(t, err)
	for _, name := range []string{"today", "4", f.date(4)} {
		day := f.day(name)
		require.Equal(t, 4, day.Number)
		require.Equal(t, stored.Puzzles[1].Givens, day.Puzzles[1].Givens)
		require.Equal(t, stored.Puzzles[1].Solution, day.Puzzles[1].Solution)
	}
}

func TestAnUnreleasedDayAnswersAsAnAbsentOne(t *testing.T) {
	f := newFixture(t, "review: required")
	_, err := f.series.Approve(t.Context(), calendar.Span{From: 3, To: 5}, pipeline.Edit{Editor: "the editor"})
	require.NoError(t, err)
	for _, header := range []http.Header{nil, {"If-None-Match": {"*"}}} {
		absent := f.do(http.MethodGet, "/api/v1/days/8", header)
		require.Equal(t, http.StatusNotFound, absent.Code)
		require.Equal(t, "private, no-store", absent.Header().Get("Cache-Control"))
		for _, name := range []string{"0", "2", "5", "6", f.date(2), f.date(5), f.date(99), "0000-01-01", "5?tz=Pacific/Kiritimati", strings.Repeat("9", 30)} {
			require.Equal(t, absent, f.do(http.MethodGet, "/api/v1/days/"+name, header), name)
		}
	}
	require.Len(t, decode[wire.Page[wire.Day]](t, f.get("/api/v1/days?before=99")).Days, 2)
	require.Equal(t, 2, strings.Count(f.get("/feed.atom").Body.String(), "<entry>"))
}

func TestTzKeepsEachReaderOnTheirOwnDate(t *testing.T) {
	f := newFixture(t, "release_offset: -48h")
	require.Equal(t, 6, f.day("today").Number)
	for _, name := range []string{"Pacific/Kiritimati", "Australia/Lord_Howe", "UTC", "America/Santiago", "Etc/GMT+12"} {
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		require.Equal(t, f.clock.Now().In(zone).Format(time.DateOnly), f.day("today?tz="+name).Date, name)
	}
}

func TestPagesWalkBackToTheFirstDay(t *testing.T) {
	f := newFixture(t, "")
	var numbers []int
	for target := "/api/v1/days?limit=2"; target != ""; {
		page := decode[wire.Page[wire.Day]](t, f.get(target))
		require.Len(t, page.Days, 2)
		numbers, target = append(numbers, page.Days[0].Number, page.Days[1].Number), ""
		if page.NextBefore != nil {
			target = fmt.Sprint("/api/v1/days?limit=2&before=", *page.NextBefore)
		}
	}
	require.Equal(t, []int{4, 3, 2, 1}, numbers)
	require.JSONEq(t, `{"days": [], "next_before": null}`,
		f.get("/api/v1/days?before=1&limit=99999999999999").Body.String())
}

func TestSolutionsFollowTheRule(t *testing.T) {
	for rule, daysAnswered := range map[string]int{"always": 4, "next-day": 3, "never": 0} {
		f := newFixture(t, "api: {solutions: "+rule+"}")
		for _, day := range decode[wire.Page[wire.Day]](t, f.get("/api/v1/days")).Days {
			require.Equal(t, day.Number <= daysAnswered, day.Puzzles[0].Solution != "", "%s, day %d", rule, day.Number)
			require.Equal(t, day, f.day(day.Date))
		}
		require.Equal(t, f.day("4"), f.day("today"))
	}
}

func TestFeedIsAtom(t *testing.T) {
	f := newFixture(t, "api: {title: 'Tea & Sudoku', base_url: 'https://example.org/s/'}")
	var feed struct {
		XMLName xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
		Title   string    `xml:"title"`
		Updated time.Time `xml:"updated"`
		Entries []struct {
			ID      string `xml:"id"`
			Content string `xml:"content"`
			Link    struct {
				Href string `xml:"href,attr"`
			} `xml:"link"`
		} `xml:"entry"`
	}
	require.NoError(t, xml.Unmarshal(f.get("/feed.atom").Body.Bytes(), &feed))
	today := f.day("today")
	require.Equal(t, "Tea & Sudoku", feed.Title)
	require.Equal(t, today.ReleaseAt, feed.Updated)
	require.Len(t, feed.Entries, 4)
	require.Regexp(t, "^urn:gridpress:day:4:"+today.Date+":[0-9a-f-]{36}$", feed.Entries[0].ID)
	require.Equal(t, "https://example.org/s/api/v1/days/4", feed.Entries[0].Link.Href)
	const pictures = "https://example.org/s/api/v1/series/main/days/4/"
	want := `<h3>Big&lt;b&gt;</h3><p><imgsrc="` + pictures + `big/picture.png?revision=1"alt="Big&lt;b&gt;"></p>` +
		`<pre>` + today.Puzzles[0].Givens + `</pre>` +
		`<h3>Mini</h3><p><imgsrc="` + pictures + `mini/picture.png?revision=1"alt="Mini"></p>` +
		`<pre>` + today.Puzzles[1].Givens + `</pre>`
	require.Equal(t, want, strings.Join(strings.Fields(feed.Entries[0].Content), ""))
}

func TestAnyOriginMayReadAndNobodyWrite(t *testing.T) {
	f := newFixture(t, "")
	for _, c := range []struct {
		method, target string
		status         int
	}{
		{"HEAD", "/api/v1/days/today", 200}, {"OPTIONS", "/api/v1/days/today", 204}, {"POST", "/api/v1/days", 405},
		{"GET", "/api/v2/days", 404}, {"GET", "/nothing", 404}, {"GET", "/api/v1/days/" + strings.Repeat("1", 3000), 414},
	} {
		response := f.do(c.method, c.target, nil)
		require.Equal(t, c.status, response.Code, c.method)
		require.Equal(t, "*", response.Header().Get("Access-Control-Allow-Origin"))
		require.Equal(t, c.status >= 400, response.Header().Get("Content-Type") == "application/problem+json")
	}
}

func TestReadyWaitsForADayOnlyDuringTheFirstRun(t *testing.T) {
	f := newFixture(t, "review: required")
	require.Equal(t, http.StatusOK, f.get("/readyz").Code)
	f.starting = true
	require.Equal(t, http.StatusServiceUnavailable, f.get("/readyz").Code)
}

func FuzzNoInputFailsOrLeaks(fuzz *testing.F) {
	for _, seed := range []string{"5", "today", "-1", "+5", "5.0", "2147483648", "9999-12-31", "2027-02-30", "\x00", "\xff", "Local", "Europe", "Etc/../UTC"} {
		fuzz.Add(seed)
	}
	f := newFixture(fuzz, "")
	tomorrow, err := f.db.Day(fuzz.Context(), 5)
	require.NoError(fuzz, err)
	fuzz.Fuzz(func(t *testing.T, text string) {
		for _, start := range []string{"/", "/today?tz=", "?before=", "?limit="} {
			response := f.get("/api/v1/days" + start + url.QueryEscape(text))
			require.Less(t, response.Code, http.StatusInternalServerError)
			require.NotContains(t, response.Body.String(), tomorrow.Puzzles[0].Givens)
		}
	})
}

func TestFromAndToChooseDays(t *testing.T) {
	f := newFixture(t, "")
	for query, want := range map[string][]int{
		"from=2&to=3": {3, 2}, "from=3": {4, 3}, "to=1": {1}, "to=0": nil, "from=" + f.date(2) + "&to=" + f.date(99): {4, 3, 2},
		"from=1&to=4&before=3": {2, 1}, "from=5&to=7": nil, "from=1&limit=1": {4},
	} {
		var numbers []int
		for _, day := range decode[wire.Page[wire.Day]](t, f.get("/api/v1/days?"+query)).Days {
			numbers = append(numbers, day.Number)
		}
		require.Equal(t, want, numbers, query)
	}
	for _, query := range []string{"from=soon", "to=", "from=3&to=2", "from=" + f.date(3) + "&to=" + f.date(2)} {
		require.Equal(t, http.StatusBadRequest, f.get("/api/v1/days?"+query).Code, query)
	}
}

func TestTheFeedShowsACorrectionAndSharesNoID(t *testing.T) {
	f, other := newFixture(t, ""), newFixture(t, "")
	ids := func(f *fixture) []string {
		return regexp.MustCompile(`<id>[^<]*`).FindAllString(f.get("/feed.atom").Body.String(), -1)
	}
	before := ids(f)
	require.Len(t, before, 5)
	for _, id := range ids(other) {
		require.NotContains(t, before, id)
	}
	_, err := f.series.Reroll(t.Context(), calendar.Span{From: 2, To: 2}, "mini",
		pipeline.Edit{Editor: "the editor", Correct: "misprint"})
	require.NoError(t, err)
	corrected := "<updated>" + f.clock.Now().UTC().Format(time.RFC3339)
	f.pass()
	require.Equal(t, 2, strings.Count(f.get("/feed.atom").Body.String(), corrected), "the feed's, and the entry's")
	require.Equal(t, before, ids(f))
}
