package e2e

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestServePrintsALinkThatOpensTheDesk(t *testing.T) {
	running := newSite(t, 0, "days_ahead: 1\ncandidates: 1\n").serve()
	line := regexp.MustCompile(`sign in once: (\S+)\n`)
	await(t, "the link", func() bool { return line.MatchString(running.stdout.String()) })
	running.awaitStatus("/readyz", http.StatusOK)
	status, _ := get(t, running.desk+"/days/today")
	assert.Equal(t, http.StatusUnauthorized, status)

	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	browser := &http.Client{Jar: jar, Timeout: patience}
	response, err := browser.Get(line.FindStringSubmatch(running.stdout.String())[1])
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)

	// The desk takes larger bodies than the public address does.
	response, err = browser.PostForm(
		running.desk+"/find",
		url.Values{"text": {strings.Repeat("\n", 1<<20) + strings.Repeat(".", 81)}},
	)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)
}
