package api_test

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const withKiller = "slots: [{name: big, level: hard}, {name: cages, variant: killer, size: 6, level: easy}]"

func TestAWalkthroughFillsTheGridInAnyLanguage(t *testing.T) {
	f := newFixture(t, withKiller)
	for _, puzzle := range decode[wire.Day](t, f.get("/api/v1/series/main/days/today")).Puzzles {
		path := "/api/v1/series/main/days/today/" + puzzle.Slot + "/walkthrough"
		english, korean := decode[wire.Walkthrough](t, f.get(path)), decode[wire.Walkthrough](
			t,
			f.get(path+"?lang=ko-KR"),
		)
		grid := []byte(puzzle.Givens)
		for i, entry := range english.Entries {
			grid[(entry.Row-1)*puzzle.Size+entry.Col-1] = byte('0' + entry.Digit)
			assert.Equal(t, entry.Candidate, korean.Entries[i].Candidate)
			assert.Regexp(t, `\p{Hangul}`, korean.Entries[i].Steps[0].Sentence)
		}
		assert.Equal(t, puzzle.Solution, string(grid))
		assert.Len(t, english.Entries, len(grid)-puzzle.Clues)
		assert.Equal(t, "en", f.get(path+"?lang=tlh").Header().Get("Content-Language"))
	}
}

func TestWhatIsKeptFollowsACorrectionAndAStricterRule(t *testing.T) {
	f := newFixture(t, "")
	picture := f.get(big + "/picture.svg").Body.String()
	require.Equal(t, 1, decode[wire.Walkthrough](t, f.get(big+"/walkthrough")).Revision)
	correction := pipeline.Edit{Editor: "the editor", Correct: "misprint"}
	_, err := f.series.Reroll(t.Context(), calendar.Span{From: 4, To: 4}, "big", correction)
	require.NoError(t, err)
	f.pass()
	assert.Equal(t, 2, decode[wire.Walkthrough](t, f.get(big+"/walkthrough")).Revision)
	assert.NotEqual(t, picture, f.get(big+"/picture.svg").Body.String())

	stricter, err := config.Parse([]byte("slots: [{name: big, level: easy, hints: false}]"))
	require.NoError(t, err)
	stricter.Main.Origin = series.FromFile
	require.NoError(t, f.db.TightenSpoilers(t.Context(), stricter.Main))
	f.pass()
	assert.Equal(t, http.StatusForbidden, f.get(big+"/walkthrough").Code)
}

func TestADefaultDaysWalkthroughsTakeUnder40KB(t *testing.T) {
	f := newFixture(t, "slots: "+`[{name: a, level: gentle}, {name: b, level: easy}, {name: c, level: medium},
  {name: d, level: hard}, {name: e, level: expert}, {name: f, size: 6, level: gentle}, {name: g, size: 6, level: easy}]`)
	for _, language := range []string{"en", "ko"} {
		total := 0
		for _, puzzle := range f.day("today").Puzzles {
			target := "/api/v1/series/main/days/4/" + puzzle.Slot + "/walkthrough?lang=" + language
			response := f.do(http.MethodGet, target, http.Header{"Accept-Encoding": {"gzip"}})
			require.Equal(t, "gzip", response.Header().Get("Content-Encoding"))
			total += response.Body.Len()
		}
		t.Log(language, total, "bytes")
		assert.Less(t, total, 40_000)
	}
}

func TestAnyOriginGetsAHint(t *testing.T) {
	f := newFixture(t, withKiller)
	r := reader{fixture: f, doc: f.description()}
	const hint = "POST /api/v1/hint"
	for _, puzzle := range decode[wire.Day](t, f.get("/api/v1/series/main/days/4")).Puzzles {
		with := func(grid string) object { return object{"givens": puzzle.Givens, "rules": puzzle.Rules, "grid": grid} }
		first := r.want(http.StatusOK, hint, with(""))
		assert.NotEmpty(t, first["steps"])
		assert.Equal(t, first, r.want(http.StatusOK, hint, object{"id": puzzle.ID, "series": "main"}))
		assert.Empty(t, r.want(http.StatusOK, hint, with(puzzle.Solution))["steps"])

		empty := strings.Index(puzzle.Givens, ".")
		mistaken := []byte(puzzle.Givens)
		mistaken[empty] = '1' + (puzzle.Solution[empty]-'0')%6
		assert.Len(t, r.want(http.StatusOK, hint, with(string(mistaken)))["wrong"], 1)
		assert.Regexp(t, `\p{Hangul}`, r.send(hint+"?lang=ko", with("")).Body.String())
	}
	blank := strings.Repeat(".", 81)
	r.want(http.StatusBadRequest, hint, object{})
	r.want(http.StatusBadRequest, hint, object{"id": "big"})
	r.want(http.StatusBadRequest, hint, object{"id": "4-big", "grid": blank[:36]})
	r.want(http.StatusBadRequest, hint, object{"givens": blank, "rules": object{"knight": true}})
	r.want(http.StatusConflict, hint, object{"id": "4-big", "givens": blank})
	r.want(http.StatusRequestEntityTooLarge, hint, object{"givens": strings.Repeat(blank, 300)})
	r.want(http.StatusUnprocessableEntity, hint, object{"givens": blank})
	assert.Equal(t, r.want(http.StatusNotFound, hint, object{"id": "99-big"}),
		r.want(http.StatusNotFound, hint, object{"id": "5-big"}))

	preflight := f.do(http.MethodOptions, "/api/v1/hint", nil).Header()
	assert.Equal(t, "*", preflight.Get("Access-Control-Allow-Origin"))
	assert.Contains(t, preflight.Get("Access-Control-Allow-Methods"), http.MethodPost)
}

func TestTheFeedShowsAPictureOfEveryKind(t *testing.T) {
	f := newFixture(t, withKiller)
	const path = "/api/v1/series/main/days/4/cages/picture"
	assert.Contains(t, f.get("/feed.atom").Body.String(), path+".png?revision=1")
	for query, width := range map[string]int{"?revision=1": 600, "?width=333": 333} {
		picture, err := png.Decode(f.get(path + ".png" + query).Body)
		require.NoError(t, err)
		assert.Equal(t, image.Rect(0, 0, width, width), picture.Bounds())
		assert.Contains(t, f.get(path+".svg"+query).Body.String(), fmt.Sprintf(`width="%d"`, width))
	}
	for _, width := range []string{"", "99", "2001", "-1", "wide"} {
		assert.Equal(t, http.StatusBadRequest, f.get(path+".png?width="+width).Code, width)
	}
}
