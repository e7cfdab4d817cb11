package desk_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/staff"
)

func TestNothingIsServedWithoutSignIn(t *testing.T) {
	f := newFixture(t)
	stranger, editor := f.stranger(), f.editor("the editor")
	for _, path := range []string{
		"/", "/weeks/5", "/days/5", "/days/5/mini/path", "/days/5/mini/reroll", "/days/5/mini/swap", "/effort", "/find", "/replace", "/print",
	} {
		refused, served := stranger.get(path), editor.get(path)
		assert.Equal(t, http.StatusUnauthorized, refused.status, path)
		assert.NotContains(t, refused.body, `class="grid"`, path)
		assert.Equal(t, http.StatusOK, served.status, path)
		assert.Equal(t, "private, no-store", served.header.Get("Cache-Control"), path)
		assert.Contains(t, served.header.Get("Content-Security-Policy"), "frame-ancestors 'none'", path)
	}
	for path := range strings.FieldsSeq("approve unapprove lock unlock reroll choose swap restore note backfill fill find replace print print/again book book/preview dismiss first-editor") {
		assert.Equal(
			t,
			http.StatusUnauthorized,
			stranger.post("/"+path, "from", "5", "seen", f.day(5).Stamp()).status,
			path,
		)
	}
	assert.False(t, f.day(5).Approved)
	assert.Equal(t, http.StatusUnauthorized, stranger.post("/sign-in", "token", "").status)
	assert.Equal(t, http.StatusUnauthorized, stranger.post("/sign-in", "token", "gp_mistyped").status)

	editor.post("/sign-out")
	assert.Equal(t, http.StatusUnauthorized, editor.get("/").status)
}

func TestATokenWorksOnEveryReplicaUntilRevoked(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	_, f.url = f.serve()
	assert.Equal(t, http.StatusOK, editor.get("/").status)
	require.NoError(t, staff.In(f.opts.Store).Remove(t.Context(), "the editor"))
	assert.Equal(t, http.StatusUnauthorized, editor.get("/").status)
}

func TestTheCookieIsNoTokenAndEndsWithSignOut(t *testing.T) {
	f := newFixture(t)
	token, tablet, laptop := f.token("the editor"), f.stranger(), f.stranger()
	tablet.post("/sign-in", "token", token)
	laptop.post("/sign-in", "token", token)
	address := laptop.request(http.MethodGet, "/").URL
	kept := laptop.http.Jar.Cookies(address)
	require.Len(t, kept, 1)
	assert.NotContains(t, kept[0].Value, token)
	assert.Equal(t, http.StatusUnauthorized, f.stranger().post("/sign-in", "token", kept[0].Value).status)

	laptop.post("/sign-out")
	laptop.http.Jar.SetCookies(address, kept)
	assert.Equal(t, http.StatusUnauthorized, laptop.get("/").status)
	assert.Equal(t, http.StatusOK, tablet.get("/").status)
}

func TestTheLinkWorksOnceAndOnlyWithoutEditors(t *testing.T) {
	f := newFixture(t)
	link, err := f.desk.Invite(t.Context())
	require.NoError(t, err)
	guest := f.stranger()
	assert.Contains(t, guest.get(link).body, "Become the first editor")
	assert.Equal(t, http.StatusUnauthorized, f.stranger().get(link).status)

	f.token("the editor")
	assert.Equal(t, http.StatusUnauthorized, guest.get("/").status)
	link, err = f.desk.Invite(t.Context())
	require.NoError(t, err)
	assert.Empty(t, link)
	assert.Equal(t, http.StatusNotFound, f.editor("another").post("/first-editor", "name", "a third").status)
}

func TestOtherSitesAreTurnedAway(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	for header, value := range map[string]string{"Origin": "http://other.example", "Sec-Fetch-Site": "same-site"} {
		request := editor.request(http.MethodPost, "/approve", "from", "5", "seen", f.day(5).Stamp())
		request.Header.Set(header, value)
		assert.Equal(t, http.StatusForbidden, editor.send(request).status, header)
	}
	assert.False(t, f.day(5).Approved)

	for host, want := range map[string]int{
		"other.example": http.StatusForbidden, "localhost.other.example": http.StatusForbidden,
		"Desk.example:443": http.StatusOK, "localhost:8081": http.StatusOK, "[::1]:8081": http.StatusOK,
	} {
		request := editor.request(http.MethodGet, "/sign-in")
		request.Host = host
		assert.Equal(t, want, editor.send(request).status, host)
	}

	token := f.token("another")
	editor.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for next, want := range map[string]string{
		"/days/5?a=b": "/days/5?a=b", "//other.example": "/", `/\other.example`: "/", "///other.example": "/", "http://other.example": "/",
	} {
		answer := editor.post("/sign-in", "token", token, "next", next)
		assert.Equal(t, want, answer.header.Get("Location"), next)
		assert.Contains(t, answer.header.Get("Set-Cookie"), "HttpOnly; SameSite=Lax")
	}
}
