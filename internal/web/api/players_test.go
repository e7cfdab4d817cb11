package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/results"
)

const saves = "POST /api/v1/series/main/saves"

func save(key string, version int64, value string) results.Save {
	return results.Save{Key: key, Version: version, Value: json.RawMessage(value)}
}

func (r reader) exchange(since int64, sent ...results.Save) (answer results.Exchanged) {
	r.t.Helper()
	text, err := json.Marshal(r.want(http.StatusOK, saves, object{"since": since, "saves": sent}))
	require.NoError(r.t, err)
	require.NoError(r.t, json.Unmarshal(text, &answer))
	return answer
}

func TestASaveReplacesOnlyTheVersionThatItsDeviceSaw(t *testing.T) {
	nobody := newResults(t)
	r := nobody.another()
	first := r.exchange(0, save("game:a", 0, `{"n":1}`), save("solve:a", 0, `{"text":"\u0000"}`))
	require.Equal(t, map[string]int64{"game:a": 1, "solve:a": 2}, first.Saved)
	assert.Empty(t, first.Changed)
	assert.Empty(t, nobody.another().exchange(0).Changed, "another player's")

	for _, since := range []int64{0, first.Version} {
		late := r.exchange(since, save("game:a", 0, `{"n":2}`))
		assert.Empty(t, late.Saved)
		assert.Contains(t, late.Changed, save("game:a", 1, `{"n":1}`))
	}
	merged := r.exchange(first.Version, save("game:a", 1, `{"n":3}`))
	assert.Equal(
		t,
		[]results.Save{save("game:a", merged.Saved["game:a"], `{"n":3}`)},
		r.exchange(first.Version).Changed,
	)

	var devices sync.WaitGroup
	answers := make([]*httptest.ResponseRecorder, 8)
	for i := range answers {
		devices.Go(func() { answers[i] = r.send(saves, object{"saves": []results.Save{save("game:b", 0, "{}")}}) })
	}
	devices.Wait()
	taken := 0
	for _, answer := range answers {
		taken += len(decode[results.Exchanged](t, answer).Saved)
	}
	assert.Equal(t, 1, taken)

	r.want(http.StatusOK, "DELETE /api/v1/players/me", nil)
	assert.Zero(t, r.count("saves"))
}

func TestSavesHaveLimits(t *testing.T) {
	r := newResults(t).another()
	many := func(kind string, from, count int) (batch []results.Save) {
		for n := range count {
			batch = append(batch, save(fmt.Sprint(kind, from+n), 0, "{}"))
		}
		return batch
	}
	sized := func(bytes int) string { return `{"a":"` + strings.Repeat("x", bytes-8) + `"}` }
	for _, refused := range [][]results.Save{
		{save("other:a", 0, "{}")},
		{save("game:\x00", 0, "{}")},
		{save("game:a", 0, "[]")},
		{{Key: "game:a"}},
		{save("game:a", 0, "{\"\xff\":1}")},
		{save("game:a", 0, "{}"), save("game:a", 0, "{}")},
		{save("game:a", 0, sized(8193))},
		{save("solve:a", 0, sized(513))},
		many("solve:", 0, 101),
	} {
		r.want(http.StatusUnprocessableEntity, saves, object{"saves": refused})
	}
	r.want(http.StatusRequestEntityTooLarge, saves, object{"saves": []results.Save{save("game:a", 0, sized(64<<10))}})
	r.want(http.StatusNotFound, "POST /api/v1/series/none/saves", object{})
	require.Zero(t, r.count("saves"))

	r.exchange(0, save("game:oldest", 0, sized(8192)), save("solve:oldest", 0, sized(512)))
	r.exchange(0, many("game:", 0, 100)...)
	assert.Equal(t, 100, r.count("saves WHERE is_game"))
	assert.Zero(t, r.count("saves WHERE key = 'game:oldest'"))
	for from := 0; from < 500; from += 100 {
		r.exchange(1e9, many("solve:", from, 100)...)
	}
	page := r.exchange(0)
	require.True(t, page.More)
	rest := r.exchange(page.Version)
	assert.False(t, rest.More)
	assert.Equal(t, 601, len(page.Changed)+len(rest.Changed))
}

func TestAMergeKeepsWhatBothPlayersHad(t *testing.T) {
	nobody := newResults(t)
	stays, goes := nobody.another(), nobody.another()
	stays.want(http.StatusOK, "POST "+big+"/start", object{})
	goes.solve(120, 2)
	seen := stays.exchange(0, save("game:both", 0, `{"of":"stays"}`), save("solve:a", 0, "{}")).Version
	goes.exchange(0, save("solve:b", 0, "{}"), save("game:both", 0, `{"of":"goes"}`))
	made := goes.want(http.StatusOK, "POST /api/v1/circles", object{"name": "The office", "member": "Ann"})
	nobody.another().want(http.StatusOK, "POST /api/v1/circles/join", object{"invite": made["invite"], "member": "Bob"})
	stays.want(http.StatusOK, "POST /api/v1/circles/join", object{"invite": made["invite"], "member": "Ann again"})
	stays.want(http.StatusNotFound, "GET "+big+"/standing", nil)
	assert.Equal(t, object{"results": []any{}}, stays.want(http.StatusOK, "GET /api/v1/players/me/results", nil))

	for _, token := range []string{goes.token, goes.token, stays.token} {
		stays.want(http.StatusOK, "POST /api/v1/players/me/merge", object{"token": token})
	}
	goes.want(http.StatusUnauthorized, "GET /api/v1/players/me/results", nil)
	want := object{"series": "main", "day": 4.0, "slot": "big", "seconds": 120.0, "hints": 2.0, "standing": "aided"}
	assert.Equal(t, object{"results": []any{want}}, stays.want(http.StatusOK, "GET /api/v1/players/me/results", nil))
	assert.Subset(t, stays.want(http.StatusOK, "GET "+big+"/standing", nil), object{"seconds": 120.0, "solvers": 1.0})
	assert.Subset(t, nobody.want(http.StatusOK, "GET "+big+"/times", nil), object{"started": 1.0, "solved": 1.0})
	assert.Equal(t, []results.Save{save("solve:b", 3, "{}")}, stays.exchange(seen).Changed)
	assert.Contains(t, stays.exchange(0).Changed, save("game:both", 1, `{"of":"stays"}`))
	members := decode[struct{ Circles []results.Circle }](t, stays.send("GET /api/v1/circles", nil)).Circles[0].Members
	assert.Len(t, members, 2)
	assert.True(t, members[0].You, "the maker is still the maker")
}

func TestAStrippedTokenIsToldFromAnUnknownOne(t *testing.T) {
	r := newResults(t)
	stripped := r.get("/api/v1/circles")
	assert.Equal(t, http.StatusUnauthorized, stripped.Code)
	assert.Equal(t, "Bearer", stripped.Header().Get("WWW-Authenticate"))
	assert.Contains(t, stripped.Body.String(), `"reason":"no-token"`)
	r.token = "x"
	assert.Equal(t, "token", r.want(http.StatusUnauthorized, "GET /api/v1/circles", nil)["reason"])
}

func TestAnInvitationNamesItsCircleAndNoNameIsBlank(t *testing.T) {
	nobody := newResults(t)
	r := nobody.another()
	for _, blank := range []string{"\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u200b", "\ufe0f", "\u0301 \u034f"} {
		r.want(http.StatusUnprocessableEntity, "POST /api/v1/circles", object{"name": blank, "member": "Ann"})
	}
	made := r.want(http.StatusOK, "POST /api/v1/circles", object{"name": "사무실", "member": "🦊"})
	const read = "POST /api/v1/circles/invitation"
	assert.Equal(t, object{"name": "사무실"}, nobody.want(http.StatusOK, read, object{"invite": made["invite"]}))
	require.NoError(t, r.results.SetHidden(t.Context(), "the editor", "사무실", true))
	assert.Equal(t, object{"name": ""}, nobody.want(http.StatusOK, read, object{"invite": made["invite"]}))
	nobody.want(http.StatusNotFound, read, object{"invite": "guess"})
}

func TestAStartThatCameLateCostsNoSecond(t *testing.T) {
	r := newResults(t).another()
	r.want(http.StatusOK, "POST "+big+"/start", object{})
	r.wait(88)
	claim := object{"grid": r.day("4").Puzzles[0].Solution, "seconds": 90.4, "checked": true}
	assert.Subset(t, r.want(http.StatusOK, "POST "+big+"/finish", claim), object{"seconds": 90.0, "standing": "aided"})
}
