package player_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/pipeline"
)

const miniAndKiller = "slots: [{name: mini, size: 6, level: gentle}, {name: killer, variant: killer, size: 6, level: easy}]\n"

func (f *fixture) correctKiller(revision int) {
	_, err := f.series.Reroll(f.Context(), today, "killer", pipeline.Edit{Editor: "the editor", Correct: "misprint"})
	require.NoError(f, err)
	path := fmt.Sprint("/player/pictures/2/killer/", revision)
	require.Eventually(f, func() bool { return f.get(path).status == http.StatusOK }, patience, poll)
}

func TestAnOlderDayOffersTheNewerAndNoticesStayInSight(t *testing.T) {
	r := newReader(t, minis)
	r.Resize(375, 553)
	puzzle := r.puzzle(2, "mini-gentle")
	r.visit("/")
	begun := r.enterFirst(puzzle.Givens, puzzle.Solution)
	r.releaseTomorrow()
	r.reload()
	require.Equal(t, begun, r.grid("main"))
	r.Resize(320, 553) // where the notice takes several lines
	r.Wait(
		`document.querySelector("#new-day").getBoundingClientRect().bottom <= document.querySelector("#nav-day").offsetTop + 1`,
	)
	assert.True(t, r.inSight("#new-day a, .masthead nav a"))
	r.Resize(375, 553)

	r.Click("#hint")
	r.Text("#hint-text")
	assert.True(t, r.inSight("#new-day a, .sheet [role=gridcell], .hint button:not([hidden])"))
	r.Click("#hint-close")
	r.correct("mini-gentle", "G6-1")
	r.write("window", puzzle.Givens, puzzle.Solution)
	r.awaitText("#result", "withdrawn")
	assert.NotContains(t, r.Text("#result"), "Solved!")
	assert.NotContains(t, r.Text("#result"), "Next issue")
	assert.Positive(t, browsertest.Eval[float64](r.Page, "scrollY"))
	assert.True(t, r.inSight("#stale a"))
	r.inspect("withdrawn")
	r.follow("#newer")
	assert.Equal(t, r.puzzle(3, "mini-gentle").Givens, r.grid("main"))
	r.visit("/days/1")
	assert.Contains(t, r.Text("#new-day"), "Newer puzzles")
}

func TestAKeptDayIsCalledOneAndOpensThoughTheServerHangs(t *testing.T) {
	r := newReader(t, miniAndKiller)
	r.AllowErrors("ERR_EMPTY_RESPONSE", "ERR_FAILED", "status of 409")
	r.Resize(375, 553)
	r.visit("/")
	r.Wait("navigator.serviceWorker.controller")
	r.correctKiller(2)
	r.comeBack()
	r.Wait(`localStorage["gridpress:/sudoku/:answer:today"].includes('"revision":2')`)
	r.cutOff("/")
	r.visit("/days/2/killer")
	assert.Equal(t, 36, r.Count("[role=gridcell]"), "the correction, which this browser has never shown")

	r.cutOff("")
	r.releaseTomorrow()
	hang := make(chan struct{})
	r.fault.Store(new(func(*http.Request) bool { <-hang; return false }))
	r.onEachPage(`AbortSignal.timeout = () => new AbortController().signal`) // so it is no timeout that opens the page
	r.visit("/")
	t.Logf("with a hanging connection, ready in %.0f ms", browsertest.Eval[float64](r.Page, "performance.now()"))
	assert.Equal(t, r.puzzle(2, "mini").Givens, r.grid("main"))
	assert.True(t, r.inSight("#offline"))
	assert.Zero(t, r.Count("#nav-day[aria-current]"))
	r.Screenshot("player-offline")
	close(hang)
	r.Wait(`document.querySelector("#new-day") && !document.querySelector("#offline")`)

	// A proxy still holds the day from before a correction.
	held := r.get("/api/v1/series/main/days/2").body
	r.correctKiller(3)
	r.mux.HandleFunc("/sudoku/api/v1/series/main/days/2", func(w http.ResponseWriter, request *http.Request) {
		if request.URL.RawQuery == "" {
			fmt.Fprint(w, held)
		} else {
			fmt.Fprint(w, r.get("/api/v1/series/main/days/"+r.dateOf(2)).body)
		}
	})
	r.becomeAStranger()
	r.visit("/days/2/killer")
	assert.Equal(t, 36, r.Count("[role=gridcell]"))
}

func TestTheWorkerKeepsNoFileOfAnotherVersion(t *testing.T) {
	r := newReader(t, minis)
	r.AllowErrors("integrity", "Failed to fetch", "Cache.addAll")
	r.fault.Store(new(func(request *http.Request) bool {
		if strings.HasSuffix(request.URL.Path, "/learn.js") { // a replica of another version gives its own file
			request.URL.Path = "/sudoku/assets/other/player/static/check.js"
		}
		return false
	}))
	const install = `navigator.serviceWorker.register("worker.js").then(({ installing, active }) => !installing ?
		active?.state ?? "redundant" : new Promise((done) => installing.onstatechange = () =>
			["redundant", "activated"].includes(installing.state) && done(installing.state)))`
	r.visit("/")
	assert.Equal(t, "redundant", browsertest.Eval[string](r.Page, install))
	r.cutOff("")
	r.reload()
	r.Wait("navigator.serviceWorker.controller")
	const kept = `caches.match(document.querySelector("script[src]").src.replace("main.js", "learn.js")).then((r) => r.text())`
	assert.Contains(t, browsertest.Eval[string](r.Page, kept), "showLessons")
}

// dateOf counts from day 2, which is today.
func (f *fixture) dateOf(number int) string {
	return time.Now().In(f.zone).AddDate(0, 0, number-2).Format(time.DateOnly)
}

func TestADayOffAndASeriesToComeHavePages(t *testing.T) {
	noon := time.Now().UTC()
	date := func(days int) string { return noon.AddDate(0, 0, days).Format(time.DateOnly) }
	const slots = "slots: [{name: a, size: 6, level: gentle}]"
	r := newReader(t, minis+fmt.Sprintf(`series:
  later: {title: A Secret, first_day: %s, %[2]s}
  resting: {title: The Resting Grid, first_day: %[3]s, days_off: [%[4]s, %[5]s], %[2]s}`,
		date(1), slots, date(-3), date(-2), date(0)))
	r.AllowErrors("status of 404")
	r.Resize(375, 553)
	r.visit("/")
	assert.NotContains(t, r.Text(".series"), "Secret")
	r.follow(".series a")
	assert.Contains(t, r.Text(".byline"), "No new issue today")
	assert.True(t, r.inSight(".byline, .pad, #hint"))
	assert.NotEmpty(t, r.Text(`.series a[href="../.././"]`))
	r.inspect("day-off-today")
	r.visit("/series/resting/days/" + date(-2))
	assert.Equal(t, "A day off", r.Text("h1"))
	r.inspect("day-off")
	r.follow(`main a[href="days/1"]`)
	r.visit("/series/resting/days/" + date(1))
	assert.Contains(t, r.Text("main"), "not out yet")

	r.visit("/series/later/")
	assert.Equal(t, "Nothing here yet", r.Text("h1"))
	assert.Equal(t, r.get("/series/never/").body, r.get("/series/later/").body)
	r.follow("main a")
	assert.Equal(t, "Mini Gentle", r.Text("h1"))

	r.mux.Handle("/sudoku/api/v1/series/main/days/today", http.NotFoundHandler()) // as before the first issue
	r.visit("/")
	assert.Equal(t, "Coming soon", r.Text("h1"))
	assert.True(t, r.inSight(`main a[href="practice"]`))
}

func TestAPrizeHasItsTermsAndInTimeItsSolution(t *testing.T) {
	r := newReader(t, `slots: [{name: prize, size: 6, level: easy, solutions: next-day, entry_cells: 3,
  instructions: "Write to <b>us</b>."}]`)
	r.Resize(375, 667)
	r.visit("/")
	assert.Regexp(t, `(?s)cells: R\dC\d, R\dC\d and R\dC\d\..*Write to <b>us</b>\.`, r.Text("#prize"))
	assert.Equal(t, 3, r.Count(".sheet .prize"))
	assert.NotContains(t, r.Text("main"), "Show the solution")
	r.inspect("prize")
	prize := r.puzzle(2, "prize")
	r.write("window", prize.Givens, prize.Solution)
	entry := browsertest.Eval[string](r.Page,
		`[...document.querySelectorAll(".prize")].map((c) => c.innerText).join(" ")`)
	assert.Contains(t, r.Text("#result"), "Your entry\n"+entry)

	r.follow("#last-solution")
	r.Click("#yes")
	r.Text("#solution-close")
	earlier := r.puzzle(1, "prize")
	assert.Equal(t, earlier.Solution, r.grid("dialog"))
	r.inspect("solution")
	r.Click("#solution-close")
	assert.Equal(t, earlier.Givens, r.grid("main"))
	r.write("window", earlier.Givens, earlier.Solution)
	assert.Contains(t, r.Text("#share-line"), "with help")

	r.visit("/days/2/prize")
	r.releaseTomorrow()
	isOut := func() bool { return strings.Contains(r.get("/api/v1/days/2").body, prize.Solution) }
	require.Eventually(t, isOut, patience, poll)
	r.comeBack()
	r.Click("#see-solution")
	r.Text("#solution-close")
	assert.Equal(t, prize.Solution, r.grid("dialog"))
}

func TestTheArchiveKeepsItsPlace(t *testing.T) {
	first := time.Now().UTC().AddDate(0, 0, -24).Format(time.DateOnly)
	r := newReader(t, minis+"series: {long: {first_day: "+first+", slots: [{name: a, size: 6, level: gentle}]}}")
	r.Resize(375, 553)
	r.visit("/series/long/archive")
	r.Wait("navigator.serviceWorker.controller")
	r.Run(`onunload = () => {}; window.cached = true; document.querySelector("#day-14").scrollIntoView()`)
	r.follow("#day-14 .chips a")
	r.Run(`window.left = true; history.back()`)
	r.Wait(`!window.left && document.body.classList.contains("ready")`)
	if browsertest.Eval[bool](r.Page, "!!window.cached") { // then the browser has kept the place, and not the page
		r.reload()
	}
	assert.True(t, r.inSight("#day-14"))

	r.visit("/series/long/days/3")
	require.True(t, r.inSight("#nav-archive"), "though a notice offers the newer day")
	r.follow("#nav-archive")
	assert.True(t, r.inSight("#day-3"))
}
