package player_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	readerSecret = "thirty-two bytes that tests share"
	shortLife    = 2 * time.Second
	paywalled    = minis + "results: true\nsubscribers: {free_issues: 1, subscribe_url: https://example.org/join}\n"
)

func signedToken(t *testing.T, subject string, subscriber bool, life time.Duration) string {
	claims := jwt.MapClaims{"sub": subject, "subscriber": subscriber, "exp": time.Now().Add(life).Unix()}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(readerSecret))
	require.NoError(t, err)
	return token
}

// gazette serves the guide's page on another site. Its route for tokens answers 401 until
// signedIn is set. Ann's first tokens then last for shortLife, and her later ones for long.
func (r reader) gazette(signedIn *atomic.Bool) string {
	guide, err := os.ReadFile("../../../docs/guides/paywall.md")
	require.NoError(r.t, err)
	page := regexp.MustCompile("(?s)```html\n(.*?)```").FindSubmatch(guide)[1]
	var tokens atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch {
		case request.URL.Path == "/sign-out":
			signedIn.Store(false)
		case request.URL.Path != "/sudoku-token":
			fmt.Fprint(w,
				`<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">`,
				strings.Replace(string(page), "https://sudoku.example.org", r.url, 1))
		case !signedIn.Load():
			w.WriteHeader(http.StatusUnauthorized)
		case tokens.Add(1) <= 2: // one to tell the page, and one for it to load with
			fmt.Fprint(w, signedToken(r.t, "ann", true, shortLife))
		default:
			fmt.Fprint(w, signedToken(r.t, "ann", true, time.Hour))
		}
	}))
	r.t.Cleanup(server.Close)
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1) + "/games"
}

func (r reader) stored() string {
	return browsertest.Eval[string](r.Page, `JSON.stringify([{...localStorage}, {...sessionStorage}])`)
}

func TestTheGuidesPageLetsASubscriberInAndOut(t *testing.T) {
	r := newReader(t, paywalled)
	r.AllowErrors("status of 401")
	r.Resize(390, 760)
	var signedIn atomic.Bool
	frame, free, closed := r.framed(), r.puzzle(2, "mini-gentle"), r.puzzle(1, "mini-gentle")
	r.Open(r.gazette(&signedIn))
	frame.ready()
	frame.write("window", free.Givens, solving(free, emptyCells(free)[0]))
	frame.sync()
	r.awaitSave("game:2-mini-gentle", "")
	frame.follow("#nav-archive")
	frame.follow("#day-1 .closed a")
	frame.Text("#subscribe")

	signedIn.Store(true)
	r.Run(`dispatchEvent(new Event("gridpress:reader"))`)
	frame.Wait(`document.querySelector(".sheet") && document.body.classList.contains("ready")`)
	time.Sleep(shortLife)
	begun := solving(closed, emptyCells(closed)[0])
	frame.write("window", closed.Givens, begun)
	frame.sync()
	r.awaitSave("game:1-mini-gentle", "")
	assert.Equal(t, 1, r.count(`SELECT count(*) FROM gridpress.players`), "the anonymous player has joined her")
	assert.Equal(t, 2, r.count(`SELECT count(*) FROM gridpress.saves JOIN gridpress.players p ON p.id = player
		WHERE is_game AND subject_hash IS NOT NULL`))
	require.Contains(t, frame.stored(), closed.Givens)

	r.Click("#sign-out")
	frame.Text("#subscribe")
	assert.NotContains(t, frame.stored(), closed.Givens)
	frame.follow("#nav-day")
	assert.Equal(t, free.Givens, frame.grid("main"), "the next user does not get her game")

	// On another device, by a link.
	laptop := r.newDevice(t)
	laptop.AllowErrors("status of 401")
	laptop.visit("/days/1/mini-gentle#token=" + signedToken(t, "ann", true, time.Hour))
	laptop.Wait(`document.querySelector(".tabs .begun")`)
	assert.Equal(t, begun, laptop.grid("main"))
	assert.Empty(t, browsertest.Eval[string](laptop.Page, "location.hash"))
	laptop.Click("#hint")
	laptop.Text("#hint-text")
	laptop.Click("#sign-out")
	laptop.Text("#subscribe")
	assert.NotContains(t, laptop.stored(), closed.Givens)
	assert.NotContains(t, laptop.stored(), "eyJ")
}

func TestAGameThatWasBegunWhileFreeCanBeFinished(t *testing.T) {
	r := newReader(t, paywalled)
	r.AllowErrors("status of 401", "status of 403")
	r.AllowErrors("status of 422", "status of 404") // a solve that is too quick is refused, and has no standing
	r.Resize(390, 760)
	link, puzzle := "#token="+signedToken(t, "bob", false, time.Hour), r.puzzle(2, "mini-gentle")
	r.visit("/" + link)
	begun := solving(puzzle, emptyCells(puzzle)[0])
	r.write("window", puzzle.Givens, begun)
	r.sync()
	r.awaitSave("game:2-mini-gentle", "")
	r.releaseTomorrow()

	r.visit("/days/2/mini-easy")
	assert.Equal(t, "Subscribe", r.Text("#subscribe"))
	r.inspect("closed")
	r.visit("/archive")
	assert.Equal(t, 2, r.Count(".archive .closed"))
	r.inspect("archive-closed")

	laptop := r.newDevice(t)
	laptop.AllowErrors("status of 401", "status of 403")
	laptop.visit("/days/2/mini-gentle" + link)
	laptop.Wait(`document.querySelector(".tabs .begun")`)
	assert.Equal(t, 1, laptop.Count(".tabs a"))

	r.visit("/days/2/mini-gentle")
	r.Click("#hint")
	r.Text("#hint-text")
	r.reload()
	r.write("window", begun, puzzle.Solution)
	r.Text("#share-line")
}

func TestALinksTokenRunsOutWithNoMoveLost(t *testing.T) {
	r := newReader(t, paywalled)
	r.AllowErrors("status of 401")
	puzzle := r.puzzle(2, "mini-gentle")
	r.visit("/#token=" + signedToken(t, "ann", true, -time.Minute))
	begun := solving(puzzle, emptyCells(puzzle)[0])
	r.write("window", puzzle.Givens, begun)
	r.awaitText("#signed-out", "Sign in again")

	r.openAfresh(r.url + "/#token=" + signedToken(t, "ann", true, time.Hour))
	r.ready()
	assert.Equal(t, begun, r.grid("main"))
	r.awaitSave("game:2-mini-gentle", "")
}

func TestPagesCanBeTurnedOffAndLinksAdded(t *testing.T) {
	r := newReader(t,
		minis+`player: {pages: [archive], links: [{text: "<Imprint>", url: "https://example.org/a?b&c"}]}`)
	r.visit("/")
	assert.Equal(t, 3, r.Count(".masthead nav a"))
	assert.Equal(t, "<Imprint>", r.Text(`footer > a[href="https://example.org/a?b&c"]`))
	assert.Equal(t, http.StatusOK, r.get("/archive").status)
	for _, path := range []string{"/practice", "/practice/E-1", "/check", "/play/1", "/learn", "/player/lessons"} {
		assert.Equal(t, http.StatusNotFound, r.get(path).status, path)
	}
	for _, route := range []string{"practice", "check", "replay"} {
		assert.Equal(t, http.StatusNotFound, r.post(route, "code", "E-1").status, route)
	}
}

func TestMovesThatTheServerLacksOutlastASignOut(t *testing.T) {
	r := newReader(t, minis+"subscribers: {free_issues: 1, subscribe_url: https://example.org/join}\n")
	r.AllowErrors("status of 401")
	puzzle := r.puzzle(1, "mini-gentle")
	signInAs := func(name string) {
		r.openAfresh(r.url + "/days/1/mini-gentle#token=" + signedToken(t, name, true, time.Hour))
		r.ready()
	}
	signInAs("ann")
	begun := solving(puzzle, emptyCells(puzzle)[0])
	r.write("window", puzzle.Givens, begun)
	r.Click("#hint")
	r.Text("#hint-text")
	r.Run(`document.getElementById("sign-out").click()`)
	r.Text("#subscribe")
	for _, grid := range []string{puzzle.Givens, begun, strings.Join(strings.Split(begun, ""), ",")} {
		assert.NotContains(t, r.stored(), grid)
		assert.NotContains(t, r.stored(), strings.ReplaceAll(grid, ".", "0"))
	}

	signInAs("bob")
	assert.Equal(t, puzzle.Givens, r.grid("main"))
	signInAs("ann")
	assert.Equal(t, begun, r.grid("main"))
}

func TestAGameIsJoinedWithTheOnePlayedWhileSignedOut(t *testing.T) {
	r := newReader(t, paywalled)
	link, puzzle := "/#token="+signedToken(t, "ann", true, time.Hour), r.puzzle(2, "mini-gentle")
	first, second := emptyCells(puzzle)[0], emptyCells(puzzle)[1]
	r.visit(link)
	r.write("window", puzzle.Givens, solving(puzzle, first))
	r.openAfresh(r.url + "/#token=")
	r.ready()
	r.write("window", puzzle.Givens, solving(puzzle, second))

	r.openAfresh(r.url + link)
	r.ready()
	assert.Equal(t, solving(puzzle, first, second), r.grid("main"))
}

func TestASignOutHoldsForATabThatWasElsewhere(t *testing.T) {
	r := newReader(t, paywalled)
	r.AllowErrors("status of 401")
	r.visit("/days/1#token=" + signedToken(t, "ann", true, time.Hour))
	// All that this tab can see of a sign-out in another.
	r.Run(`localStorage.setItem("gridpress:/sudoku/:/reader", "null")`)
	r.reload()
	assert.Equal(t, 1, r.Count("#subscribe"))
	assert.NotContains(t, r.stored(), "eyJ")
}

func TestABegunKillerOpensFromTheArchiveOnAnotherDevice(t *testing.T) {
	const killer = "slots: [{name: mini, size: 6, level: gentle}, {name: cages, size: 6, variant: killer, level: easy}]\n"
	r := newReader(t, killer+strings.TrimPrefix(paywalled, minis))
	r.AllowErrors("status of 401", "status of 403")
	link, puzzle := "#token="+signedToken(t, "bob", false, time.Hour), r.puzzle(2, "cages")
	r.visit("/days/2/cages" + link)
	begun := solving(puzzle, emptyCells(puzzle)[0])
	r.write("window", puzzle.Givens, begun)
	r.sync()
	r.awaitSave("game:2-cages", "")
	r.releaseTomorrow()

	laptop := r.newDevice(t)
	laptop.AllowErrors("status of 401", "status of 403")
	laptop.visit("/archive" + link)
	laptop.follow("#day-2 .closed a")
	require.Zero(t, laptop.Count("#subscribe"))
	assert.Equal(t, begun, laptop.grid("main"))
}
