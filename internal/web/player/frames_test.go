package player_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
)

// publish serves a page on another site than the player's, and returns its address.
func (r reader) publish(body string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta name="viewport" content="width=device-width">`,
			`<link rel="icon" href="data:,"><h1>The Gazette</h1>`, body)
	}))
	r.t.Cleanup(server.Close)
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1) + "/games"
}

// guidesTag is the script tag of the guide, for this site.
func (r reader) guidesTag() string {
	guide, err := os.ReadFile("../../../docs/guides/embed.md")
	require.NoError(r.t, err)
	tag := regexp.MustCompile(`<script src=.*</script>`).FindString(string(guide))
	require.NotEmpty(r.t, tag)
	return strings.Replace(tag, "https://sudoku.example.org", r.url, 1)
}

func (r reader) openAfresh(url string) {
	r.Open("about:blank")
	r.Open(url)
}

func (r reader) makeCircle() (invite string) {
	r.ready()
	r.follow("#nav-record")
	r.follow(`a[href="circles"]`)
	r.Fill("#new-name", "The office")
	r.Fill("#new-your-name", "Ann")
	r.Click("#new")
	return r.value(".invite")
}

func (r reader) join(name string) {
	r.Text("#join")
	r.Fill("#join-your-name", name)
	r.Click("#join")
	r.awaitText(".circle", name+" (you)")
}

func TestAnEmbeddedPlayerIsOnePlayerThoughItsStorageIsRefused(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.AllowErrors("status of 404", "status of 422")
	r.Resize(390, 760)
	gazette, frame := r.publish(r.guidesTag()), r.framed()
	r.Open(gazette)
	invite := frame.makeCircle()
	require.True(t, strings.HasPrefix(invite, gazette+"#gridpress="), invite)
	frame.Run("localStorage.clear()") // as Safari does when it quits
	r.Reload()
	frame.ready()
	frame.follow("#nav-record")
	frame.Text("#move")

	r.Run("localStorage.clear()") // and now it is a friend's browser
	r.onEachPage(`if (parent !== window) ` + refuseStorage)
	r.openAfresh(invite)
	frame.join("Bob")
	assert.Empty(t, browsertest.Eval[string](r.Page, "location.hash"))
	r.Screenshot("player-embedded")
	frame.follow("#nav-day")
	puzzle := r.puzzle(2, "mini-gentle")
	begun := solving(puzzle, emptyCells(puzzle)[0])
	frame.write("window", puzzle.Givens, begun)
	r.awaitSave("game:2-mini-gentle", "")
	r.Reload()
	frame.Wait(`document.querySelector(".tabs .begun")`)
	assert.Equal(t, begun, frame.grid("main"))
	frame.write("window", puzzle.Givens, puzzle.Solution)
	assert.Contains(t, frame.Text("#share-line"), gazette+"#gridpress=")
	assert.Equal(t, 2, r.count(`SELECT count(*) FROM gridpress.players`))
	assert.Equal(t, 1, r.count(`SELECT count(*) FROM gridpress.results JOIN gridpress.members USING (player)
		WHERE name = 'Bob'`))

	frame.follow("#nav-record")
	frame.Click("#erase")
	frame.Click("#yes")
	frame.Text("#erased")
	r.Reload()
	frame.ready()
	frame.follow("#nav-record")
	frame.Text("#erased")
	assert.Equal(t, 1, r.count(`SELECT count(*) FROM gridpress.players`))
}

func TestABareFrameLeadsFriendsToWhereTheyPlay(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.Resize(390, 760)
	gazette, frame := r.publish(`<iframe width="370" height="700" src="`+r.url+`/"></iframe>`), r.framed()
	r.Open(gazette)
	invite := frame.makeCircle()
	frame.Run("localStorage.clear()")

	r.Open(invite)
	assert.Contains(t, r.Text("label.notice"), "plays at localhost")
	assert.True(t, r.inSight("#invite-copy"))
	r.inspect("framed-invitation")
	r.Run(`localStorage.tab = 1`)
	r.Open(gazette)
	frame.ready()
	require.Equal(
		t,
		"none",
		browsertest.Eval[string](frame.Page, `localStorage.tab ?? "none"`),
		"storage is kept apart",
	)
	frame.follow("#nav-record")
	frame.follow(`a[href="circles"]`)
	frame.Click("#have-invitation summary")
	frame.Fill("#paste-link", invite)
	frame.Click("#paste")
	frame.join("Bob")

	// The link of the frame's player makes the site's own tab the same one.
	frame.follow("#nav-record")
	frame.Click("#move")
	move := frame.value("#move-link")
	r.visit("/record")
	r.Fill("#paste-link", move)
	r.Click("#paste")
	r.Click("#yes")
	r.Text("#moved")
	r.visit("/circles")
	assert.Contains(t, r.Text(".circle"), "Bob (you)")

	r.onEachPage(refuseStorage)
	r.Open(gazette)
	frame.ready()
	puzzle := r.puzzle(2, "mini-gentle")
	frame.write("window", puzzle.Givens, puzzle.Solution)
	frame.awaitText("#standing", "lets us save nothing")
	frame.follow("#nav-record")
	frame.Text("#unkept")
	assert.Equal(t, 2, r.count(`SELECT count(*) FROM gridpress.players`), "none that nobody could erase")
}
