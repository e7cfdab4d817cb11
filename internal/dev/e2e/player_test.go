//go:build unix

package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePlayerIsOnUnlessTurnedOff(t *testing.T) {
	t.Parallel()
	for key, want := range map[string]int{"": http.StatusOK, "player: false\n": http.StatusNotFound} {
		running := newSite(t, 0, twoSlots+"days_ahead: 1\n"+key).serve()
		running.awaitStatus("/api/v1/days/today", http.StatusOK)
		for _, path := range []string{"/", "/days/1/mini", "/archive", "/player/lessons", "/assets/any/player/static/main.js"} {
			assert.Equal(t, want, running.status(path), "%s with %q", path, key)
		}
		_, feed := get(t, running.public+"/feed.atom")
		assert.Equal(t, key == "", strings.Contains(feed, `href="/days/1"`),
			"the feed links to pages only if they are there")
		for _, path := range []string{"/days/2", "/solve/days/2/mini", "/solve/api/v1/days/2"} {
			assert.Equal(t, http.StatusNotFound, running.status(path), "tomorrow, at %s", path)
		}

		response, err := http.Post(running.public+"/api/v1/hint", "application/json",
			strings.NewReader(`{"id": "1-mini"}`))
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusOK, response.StatusCode, "an app has hints with %q too", key)
	}
}
