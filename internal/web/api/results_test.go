package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

const big = "/api/v1/series/main/days/4/big"

type object = map[string]any

// reader calls with a token, and holds each answer to the OpenAPI document.
type reader struct {
	*fixture
	doc   *openapi3.T
	token string
}

func newResults(t *testing.T) reader {
	f := newFixture(t, "results: true")
	return reader{fixture: f, doc: f.description()}
}

func (r reader) another() reader {
	r.token = r.want(http.StatusOK, "POST /api/v1/players", object{})["token"].(string)
	return r
}

func (r reader) send(call string, body any) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(call, " ")
	text, err := json.Marshal(body)
	require.NoError(r.t, err)
	request, response := httptest.NewRequest(method, target, strings.NewReader(string(text))), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+r.token)
	r.handler.ServeHTTP(response, request)
	return response
}

func (r reader) want(status int, call string, body any) (answer object) {
	r.t.Helper()
	response := r.send(call, body)
	require.Equal(r.t, status, response.Code, "%s: %s", call, response.Body)
	require.NoError(r.t, json.Unmarshal(response.Body.Bytes(), &answer))
	assert.Equal(r.t, "private, no-store", response.Header().Get("Cache-Control"))
	method, target, _ := strings.Cut(call, " ")
	for path, item := range r.doc.Paths.Map() {
		if regexp.MustCompile(
			"^" + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "[^/]+") + `(\?|$)`,
		).MatchString(
			target,
		) {
			described := item.GetOperation(method).Responses.Status(status)
			require.NotNil(r.t, described, "%s gave %d", call, status)
			require.NoError(r.t,
				described.Value.Content.Get(response.Header().Get("Content-Type")).Schema.Value.VisitJSON(answer), call)
			return answer
		}
	}
	require.Fail(r.t, "the document lacks "+call)
	return nil
}

func (r reader) wait(seconds int) {
	r.clock.Set(r.clock.Now().Add(time.Duration(seconds) * time.Second))
}

func (r reader) finish(status, seconds, hints int) object {
	r.t.Helper()
	return r.want(status, "POST "+big+"/finish",
		object{"grid": r.day("4").Puzzles[0].Solution, "seconds": seconds, "hints": hints})
}

func (r reader) solve(seconds, hints int) object {
	r.want(http.StatusOK, "POST "+big+"/start", object{})
	r.wait(seconds)
	return r.finish(http.StatusOK, seconds, hints)
}

func (r reader) count(table string) (rows int) {
	conn, err := pgx.Connect(r.t.Context(), r.url)
	require.NoError(r.t, err)
	require.NoError(r.t, conn.QueryRow(r.t.Context(), "SELECT count(*) FROM gridpress."+table).Scan(&rows))
	require.NoError(r.t, conn.Close(r.t.Context()))
	return rows
}

func TestResultsAreOffUnlessTurnedOn(t *testing.T) {
	off := reader{fixture: newFixture(t, "")}
	for _, call := range []string{"POST /api/v1/players", "GET " + big + "/times", "POST " + big + "/finish"} {
		assert.Equal(t, http.StatusNotFound, off.send(call, object{}).Code)
	}
}

func TestAFinishIsCheckedAndCountsOnce(t *testing.T) {
	nobody := newResults(t)
	nobody.want(http.StatusUnauthorized, "POST "+big+"/start", object{})
	r := nobody.another()
	r.want(http.StatusOK, "POST "+big+"/start", object{})
	r.wait(10)
	r.finish(http.StatusUnprocessableEntity, 300, 0) // by the server's clock
	r.wait(90)
	r.want(http.StatusOK, "POST "+big+"/start", object{})
	r.finish(http.StatusUnprocessableEntity, 10, 0)
	r.want(http.StatusUnprocessableEntity, "POST "+big+"/finish",
		object{"grid": r.day("4").Puzzles[0].Givens, "seconds": 90})
	r.want(http.StatusBadRequest, "POST "+big+"/finish", object{"seconds": "long"})
	r.want(http.StatusRequestEntityTooLarge, "POST "+big+"/finish", object{"grid": strings.Repeat("1", 5000)})
	assert.Subset(t, r.finish(http.StatusOK, 300, 0), object{"seconds": 100.0, "standing": "ranked", "solvers": 1.0})
	assert.Subset(t, r.finish(http.StatusOK, 50, 0), object{"seconds": 100.0, "solvers": 1.0})

	nobody.another().solve(400, 0)
	nobody.another().solve(300, 0)
	assert.Subset(t, nobody.another().solve(200, 0), object{"faster_than": 50.0, "solvers": 4.0})
	assert.Subset(t, nobody.another().solve(40, 2), object{"standing": "aided", "solvers": 1.0})
	assert.Subset(t, nobody.another().finish(http.StatusOK, 30, 0), object{"standing": "unranked", "faster_than": nil})
	nobody.another().want(http.StatusOK, "POST "+big+"/start", object{})
	assert.Subset(
		t,
		nobody.want(http.StatusOK, "GET "+big+"/times", nil),
		object{"started": 7.0, "solved": 6.0, "median_seconds": 250.0},
	)

	r.want(http.StatusOK, "DELETE /api/v1/players/me", nil)
	r.finish(http.StatusUnauthorized, 300, 0)
	assert.Subset(
		t,
		nobody.want(http.StatusOK, "GET "+big+"/times", nil),
		object{"started": 6.0, "median_seconds": 300.0},
	)
	assert.Zero(t, r.count("tallies WHERE bucket = 100"))

	_, err := r.series.Reroll(t.Context(), calendar.Span{From: 4, To: 4}, "big",
		pipeline.Edit{Editor: "the editor", Correct: "misprint"})
	require.NoError(t, err)
	r.pass()
	assert.Subset(
		t,
		nobody.want(http.StatusOK, "GET "+big+"/times", nil),
		object{"started": 0.0, "median_seconds": nil},
	)
}

func TestResultsTellNothingOfAnUnreleasedDay(t *testing.T) {
	r := newResults(t).another()
	tomorrow, err := r.series.Day(t.Context(), 5)
	require.NoError(t, err)
	right := object{"grid": tomorrow.Puzzles[0].Solution, "seconds": 300}
	for _, call := range []string{"POST %s/big/start", "POST %s/big/finish", "GET %s/big/times", "GET %s/other/times"} {
		assert.Equal(t, r.want(http.StatusNotFound, fmt.Sprintf(call, "/api/v1/series/main/days/99"), right),
			r.want(http.StatusNotFound, fmt.Sprintf(call, "/api/v1/series/main/days/5"), right))
	}
	assert.Equal(
		t,
		r.want(http.StatusNotFound, "GET /api/v1/circles?day=99", nil),
		r.want(http.StatusNotFound, "GET /api/v1/circles?day=5", nil),
	)
}

func TestOnlyMembersSeeACircle(t *testing.T) {
	nobody := newResults(t)
	maker, friend, stranger := nobody.another(), nobody.another(), nobody.another()
	circles := func(r reader) []results.Circle {
		r.want(http.StatusOK, "GET /api/v1/circles?day=today", nil)
		return decode[struct{ Circles []results.Circle }](t, r.send("GET /api/v1/circles?day=today", nil)).Circles
	}
	maker.want(http.StatusUnprocessableEntity, "POST /api/v1/circles", object{"name": " \x00", "member": "A"})
	made := maker.want(http.StatusOK, "POST /api/v1/circles", object{"name": "The <b>office", "member": "Ann"})
	join, members := object{
		"invite": made["invite"],
		"member": " Bo\u202e\nb ",
	}, fmt.Sprint("DELETE /api/v1/circles/", made["id"], "/members/")
	stranger.want(http.StatusNotFound, "POST /api/v1/circles/join", object{"invite": "guess\x00", "member": "Eve"})
	friend.want(http.StatusOK, "POST /api/v1/circles/join", join)
	friend.solve(120, 0)
	seen := circles(maker)[0]
	assert.Equal(t, results.Member{ID: seen.Members[1].ID, Name: "Bo b", Times: []results.MemberTime{
		{Day: 4, Slot: "big", Result: results.Result{Seconds: 120, Standing: results.Ranked}},
	}}, seen.Members[1])
	assert.Empty(t, circles(stranger))
	stranger.want(http.StatusNotFound, fmt.Sprint(members, seen.Members[1].ID), nil)
	friend.want(http.StatusUnprocessableEntity, fmt.Sprint(members, seen.Members[0].ID), nil)

	require.NoError(t, maker.results.SetHidden(t.Context(), "the editor", "BO B", true))
	friend.want(http.StatusOK, members+"me", nil)
	friend.want(http.StatusOK, "POST /api/v1/circles/join", join)
	assert.Empty(t, circles(maker)[0].Members[1].Name, "though they left and came back")
	maker.want(http.StatusOK, fmt.Sprint(members, circles(maker)[0].Members[1].ID), nil)
	friend.want(http.StatusNotFound, "POST /api/v1/circles/join", join)

	stranger.want(http.StatusOK, "POST /api/v1/circles/join",
		object{"invite": circles(maker)[0].Invite, "member": "Eve"})
	maker.want(http.StatusOK, "DELETE /api/v1/players/me", nil)
	assert.Len(t, circles(stranger)[0].Members, 1)
	stranger.want(http.StatusOK, members+"me", nil)
	assert.Zero(t, stranger.count("circles"))

	for range 10 {
		stranger.want(http.StatusOK, "POST /api/v1/circles", object{"name": "More", "member": "Eve"})
	}
	stranger.want(http.StatusUnprocessableEntity, "POST /api/v1/circles", object{"name": "More", "member": "Eve"})
	assert.Equal(t, 10, stranger.count("circles"))
}

func TestResultsHaveLimitsAndCanFailAlone(t *testing.T) {
	r := newResults(t).another()
	for made := 0; r.send("POST /api/v1/players", nil).Code == http.StatusOK; made++ {
		require.Less(t, made, 400)
	}
	r.want(http.StatusTooManyRequests, "POST /api/v1/players", nil)

	conn, err := pgx.Connect(t.Context(), r.url)
	require.NoError(t, err)
	defer func() { require.NoError(t, conn.Close(t.Context())) }()
	_, err = conn.Exec(
		t.Context(),
		`UPDATE gridpress.players SET seen = seen - 731 WHERE id > 1; BEGIN; SELECT
			FROM gridpress.calendar, gridpress.days FOR UPDATE`,
	)
	require.NoError(t, err)
	r.solve(60, 0) // while an editor holds every lock
	_, err = conn.Exec(t.Context(), `COMMIT`)
	require.NoError(t, err)
	require.NoError(t, r.results.Expire(t.Context()))
	assert.Equal(t, 1, r.count("players"))

	r.results.Close()
	r.finish(http.StatusServiceUnavailable, 60, 0)
	assert.Equal(t, 4, r.day("today").Number)
}

func TestAFinishAfterTheReplayIsNotRanked(t *testing.T) {
	r := newResults(t).another()
	r.want(http.StatusOK, "POST "+big+"/start", object{})
	r.wait(90)
	claim := object{"grid": r.day("4").Puzzles[0].Solution, "seconds": 90, "replayed": true}
	assert.Subset(t, r.want(http.StatusOK, "POST "+big+"/finish", claim), object{"standing": "aided"})
}

func TestAPlayerWhoPlaysIsRenewed(t *testing.T) {
	nobody := newResults(t)
	starter, finisher := nobody.another(), nobody.another()
	nobody.another()
	conn, err := pgx.Connect(t.Context(), nobody.url)
	require.NoError(t, err)
	defer func() { require.NoError(t, conn.Close(t.Context())) }()
	// Under a publication, a table with no primary key would refuse the finish and the erasure.
	_, err = conn.Exec(t.Context(), `UPDATE gridpress.players SET seen = seen - 731;
		ALTER TABLE clock.face REPLICA IDENTITY FULL; CREATE PUBLICATION everything FOR ALL TABLES`)
	require.NoError(t, err)

	starter.want(http.StatusOK, "POST "+big+"/start", object{})
	finisher.finish(http.StatusOK, 90, 0)
	require.NoError(t, nobody.results.Expire(t.Context()))
	assert.Equal(t, 2, nobody.count("players"))
	starter.wait(90)
	starter.finish(http.StatusOK, 90, 0)
	starter.want(http.StatusOK, "DELETE /api/v1/players/me", nil)
}
