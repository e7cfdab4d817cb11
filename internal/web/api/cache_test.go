package api_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

func TestACrowdGetsTheNewDayAtItsInstant(t *testing.T) {
	f := newFixture(t, "api: {solutions: next-day}")
	// The two instants lie so close that the answers of the first would still be shared at the second.
	for _, wait := range []time.Duration{time.Microsecond, 0} {
		f.beforeRelease(wait)
		var crowd sync.WaitGroup
		for target, afterwards := range map[string]string{
			"/api/v1/days/today": `"number":5`, "/api/v1/days/5": `"number":5`, "/api/v1/days": `"number":5`, "/api/v1/days/4": `"solution":`,
		} {
			for range 10 {
				crowd.Go(
					func() { assert.Equal(t, wait == 0, strings.Contains(f.get(target).Body.String(), afterwards), target) },
				)
			}
		}
		crowd.Wait()
	}
}

func TestNothingIsHeldPastTheNextRelease(t *testing.T) {
	f := newFixture(t, "")
	f.beforeRelease(30 * time.Second)
	for _, target := range []string{
		"/api/v1/days/today", "/api/v1/days/today?tz=" + f.zone.String(), "/api/v1/days/3", "/api/v1/days", "/feed.atom",
		big + "/walkthrough", "/api/v1/series/main/days/today/mini/picture.svg",
	} {
		require.Equal(t, 30*time.Second, maxAge(t, f.get(target)), target)
	}
}

func TestNothingIsHeldWhileADayIsOverdue(t *testing.T) {
	f := newFixture(t, "review: required")
	_, err := f.series.Approve(t.Context(), calendar.Span{From: 1, To: 3}, pipeline.Edit{Editor: "the editor"})
	require.NoError(t, err)
	for target, want := range map[string]time.Duration{
		"/api/v1/days/today": 0, "/api/v1/days/today?tz=" + f.zone.String(): 0, "/api/v1/days": 0, "/feed.atom": 0,
		"/api/v1/days/3": time.Minute, "/api/v1/days?before=4": time.Minute,
	} {
		require.Equal(t, want, maxAge(t, f.get(target)), target)
	}
}

func TestACorrectionChangesTheETag(t *testing.T) {
	f := newFixture(t, "")
	etag := f.get("/api/v1/days/today").Header().Get("ETag")
	for _, held := range []string{etag, "W/" + etag, `"other", ` + etag} {
		response := f.do(http.MethodGet, "/api/v1/days/4", http.Header{"If-None-Match": {held}})
		require.Equal(t, http.StatusNotModified, response.Code)
		require.Empty(t, response.Body.String())
		require.Equal(t, time.Minute, maxAge(t, response))
	}
	_, err := f.series.Reroll(t.Context(), calendar.Span{From: 4, To: 4}, "mini",
		pipeline.Edit{Editor: "the editor", Correct: "misprint"})
	require.NoError(t, err)
	f.pass()
	require.Equal(t, http.StatusOK,
		f.do(http.MethodGet, "/api/v1/days/today", http.Header{"If-None-Match": {etag}}).Code)
	require.Equal(t, 2, f.day("today").Puzzles[1].Revision)
}
