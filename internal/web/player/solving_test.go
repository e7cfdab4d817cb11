package player_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/store"
)

const squareCells = `[...document.querySelectorAll("[role=gridcell]")].map((c) => c.getBoundingClientRect())
	.every((box, _, all) => box.width > 30 && Math.abs(box.width - box.height) < 0.5 && Math.abs(box.height - all[0].height) < 0.5)`

func (r reader) solveByKeys(puzzle store.Puzzle) {
	r.Run(`document.querySelector("[role=gridcell]").focus()`)
	var keys strings.Builder
	for i := range puzzle.Givens {
		keys.WriteString(puzzle.Solution[i:i+1] + kb.ArrowRight)
		if i%6 == 5 {
			keys.WriteString(kb.ArrowDown)
		}
	}
	r.Press(keys.String())
	require.Contains(r.t, r.Text("#result"), "Solved!")
}

func TestTheFirstLoadIsSmall(t *testing.T) {
	r := newReader(t, "results: true")
	r.onEachPage(`Object.defineProperty(navigator, "serviceWorker", {value: undefined})`)
	for _, language := range (series.Player{}).LanguageTags() {
		r.visit("/?lang=" + language)
		r.Wait(
			`["merge.js", "v1/series"].every((end) => performance.getEntries().some(({name}) => name.endsWith(end)))`,
		)
		sum := func(field string) int {
			// The walkthroughs are for offline use, and come afterwards, as the service worker's files do.
			const loaded = `performance.getEntries().filter(({name}) => !name.includes("/walkthrough?"))`
			return browsertest.Eval[int](r.Page, loaded+`.reduce((sum, e) => sum + (e.`+field+` ?? 0), 0)`)
		}
		size := sum("decodedBodySize") // uncompressed, so that it holds behind any proxy
		t.Logf("%s: %d bytes, %d sent", language, size, sum("transferSize"))
		assert.True(t, size > 30_000 && size < 110_000, "the first load in %s is %d bytes", language, size)
	}
}

func TestSolvingAtADesk(t *testing.T) {
	r := newReader(t, "player: {name: The Daily Grid, copyright: © The Daily Grid}")
	r.visit("/")
	require.Equal(t, r.puzzle(2, "gentle").Givens, r.grid("main"))
	require.Equal(t, 7, r.Count(".tabs a"))
	require.Contains(t, r.Text("footer"), "© The Daily Grid")

	r.follow(`.tabs a[href$="/mini-easy"]`)
	mini := r.puzzle(2, "mini-easy")
	r.solveByKeys(mini)
	require.Regexp(t, `^The Daily Grid No\. 2 · Mini Easy · \d+:\d\d · no hints\n`+r.url+`/days/2/mini-easy$`,
		r.Text("#share-line"))
	require.Contains(t, r.Text("#result"), "Issues in a row\n1")
	require.Equal(t, 1, r.Count(".tabs .solved"))
	r.inspect("desktop-solved")
	r.visit("/days/1/mini-easy")
	r.solveByKeys(r.puzzle(1, "mini-easy"))
	require.NotContains(t, r.Text("#result"), "Issues in a row", "the archive makes no streak")

	r.visit("/days/2/medium")
	r.useTheTools(r.puzzle(2, "medium"))
	r.solveAnExpertByHints("desktop")
}

func (r reader) useTheTools(puzzle store.Puzzle) {
	t, first := r.t, strings.Index(puzzle.Givens, ".")
	position := r.enterFirst(puzzle.Givens, puzzle.Solution)
	require.Equal(t, strings.Count(position, puzzle.Solution[first:first+1]), r.Count(".same"))
	r.Do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	require.Equal(t, puzzle.Givens, r.grid("main"))
	r.Click("#redo")
	require.Equal(t, position, r.grid("main"))

	second := strings.Index(position, ".")
	r.Click(cell(second))
	r.Press("n27n(") // the last is Shift and 9
	require.Contains(t, r.label(second), "notes 2 7 9")
	r.Press(strings.ReplaceAll(puzzle.Givens[second/9*9:], ".", "")[:1])
	require.Contains(t, r.label(second), "conflict")
	r.Press("f")
	require.Contains(t, r.Text("#message"), "break a rule")
	r.Press("h")
	require.Contains(t, r.Text("#hint-text"), "wrong")
	r.Press("hh")
	require.Equal(t, position, r.grid("main"))
	r.Click("#fill")
	r.Wait(fmt.Sprintf(`document.querySelectorAll(".board-marks").length === %d`, strings.Count(position, ".")))
	notes := r.label(second)

	// Pausing and resuming each read the page's clock, which from here on only the test moves.
	r.Run(`window.now = performance.now(); performance.now = () => now`)
	r.Press("pp")
	var seconds int
	_, err := fmt.Sscanf(r.Text("#time"), "0:%d", &seconds)
	require.NoError(t, err)
	for range 2 { // the first two seconds are played, the next two paused
		r.Run(`now += 2000`)
		r.Press("p")
		require.Equal(t, fmt.Sprintf("%d:%02d", (seconds+2)/60, (seconds+2)%60), r.Text("#time"),
			"a paused clock stands still")
	}
	r.Press("p")
	r.Press("5")
	require.Equal(t, position, r.grid("main"))

	r.reload()
	require.Equal(t, position, r.grid("main"))
	require.Equal(t, notes, r.label(second))
	require.NotEqual(t, "0:00", r.Text("#time"))

	r.Click("#resume") // the pause has outlasted the reload
	r.Click(cell(first))
	_, err = chromedp.Call(r.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	require.NoError(t, err)
	require.NotContains(t, r.Text("body"), "Undo")
	require.Equal(t, "rgba(0, 0, 0, 0)",
		browsertest.Eval[string](r.Page, `getComputedStyle(document.querySelector(".stressed")).backgroundColor`),
		"paper shows no selection")
	r.Screenshot("player-print")
	_, err = chromedp.Call(r.Context(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})
	require.NoError(t, err)
	r.Click("#undo")
	require.NotContains(t, r.label(second), "notes")
}

// solveAnExpertByHints clicks from within the page, as some 200 real clicks would be slow.
func (r reader) solveAnExpertByHints(name string) {
	r.visit("/days/2/expert")
	r.Click("#hint")
	r.Click("#hint-close")
	r.Click("#hint") // the same hint, which counts once
	require.NotRegexp(r.t, `\d`, r.Text("#hint-text"), "the first stage names no place and no digit")
	require.Zero(r.t, r.Count(".tinted, .placed"))
	r.Click("#hint-next")
	require.Equal(r.t, []int{9, 0}, []int{r.Count(".tinted"), r.Count(".placed")})
	require.True(r.t, browsertest.Eval[bool](r.Page, untilHint+`(".eliminated")`))
	r.inspect(name + "-hint")
	require.True(r.t, browsertest.Eval[bool](r.Page, untilHint+`("#result")`))
	puzzle := r.puzzle(2, "expert")
	require.Equal(r.t, puzzle.Solution, r.grid("main"))
	require.Contains(r.t, r.Text("#result"), fmt.Sprintf("\n%d\n", 81-puzzle.Clues()), "a hint for each digit")
}

func TestSolvingOnAPhone(t *testing.T) {
	r := newReader(t, "player: {today: local}")
	r.releaseTomorrow()
	r.Resize(320, 640)
	r.visit("/")
	require.Equal(t, r.puzzle(2, "gentle").Givens, r.grid("main"), "the reader stays on their own date")
	r.inspect("phone")
	require.True(t, browsertest.Eval[bool](r.Page, squareCells))
	require.True(t, r.inView(".controls"))
	r.Resize(320,
		browsertest.Eval[int](r.Page, `Math.ceil(document.querySelector(".controls").getBoundingClientRect().bottom)`))
	r.Tap("#digit-1")
	require.Contains(t, r.Text("#message"), "Choose a cell")
	require.True(t, r.inView("#message"), "though the tools were at the foot of the screen")
	r.Resize(320, 640)

	mini := r.puzzle(2, "mini-gentle")
	r.visit("/days/2/mini-gentle")
	const tabWidth = `document.querySelector(".tabs [aria-current]").offsetWidth`
	unmarked := browsertest.Eval[int](r.Page, tabWidth)
	begun := r.enterFirst(mini.Givens, mini.Solution)
	require.Equal(t, unmarked, browsertest.Eval[int](r.Page, tabWidth),
		"a wider tab could wrap, and move the board under a finger")
	r.reload()
	require.Equal(t, begun, r.grid("main"))
	for i, mark := range begun {
		if mark == '.' {
			r.Tap(cell(i))
			r.Tap("#digit-" + mini.Solution[i:i+1])
		}
	}
	require.Contains(t, r.Text("#result"), "Solved!")
	r.inspect("phone-solved")

	solution := r.puzzle(1, "easy").Solution
	r.visit("/play/000000000" + solution[9:])
	require.Equal(t, "........."+solution[9:], r.grid("main"))
	require.True(t, browsertest.Eval[bool](r.Page, squareCells), "with an empty row")
	r.Click("#behind summary")
	require.Empty(t, r.Text("#behind-note"), "a pasted puzzle came from no setter of ours")

	r.SetDark(true)
	r.visit("/?lang=ko")
	r.solveAnExpertByHints("phone-dark-ko")
}

func TestAGameOutlastsMidnightAndNoticesACorrection(t *testing.T) {
	r := newReader(t, "api: {solutions: next-day}")
	r.visit("/days/2/mini-easy")
	r.Click("#hint")
	require.Contains(t, r.Text("#message"), "not published")
	r.solveByKeys(r.puzzle(2, "mini-easy"))

	r.visit("/")
	gentle := r.puzzle(2, "gentle")
	position := r.enterFirst(gentle.Givens, gentle.Solution)
	r.releaseTomorrow()
	r.comeBack()
	r.Text("#new-day")
	require.Equal(t, position, r.grid("main"))
	r.reload()
	require.Equal(t, position, r.grid("main"))

	r.visit("/days/3/mini-easy")
	r.solveByKeys(r.puzzle(3, "mini-easy"))
	require.Contains(t, r.Text("#share-line"), "2 in a row")
	r.visit("/")
	require.Equal(t, r.puzzle(3, "gentle").Givens, r.grid("main"))
	r.follow("#unfinished a")
	require.Equal(t, position, r.grid("main"))

	r.correct("gentle", "G-1")
	r.comeBack()
	r.follow("#stale a")
	require.Contains(t, r.Text("#corrected"), "corrected")
	require.Equal(t, made(t, "G-1").Givens.String(), r.grid("main"))
	require.Equal(t, "By A. Setter", r.Text(".byline span"))
	r.Click("#behind summary")
	r.Wait(`document.querySelector("#behind-note").textContent.includes("brought in")`)
}

func TestAFrameTellsItsParentOfASolve(t *testing.T) {
	r := newReader(t, "")
	publisher := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(
			w,
			`<!doctype html><link rel="icon" href="data:,"><script>onmessage = (e) => { window.heard = e.data }</script>
			<iframe width="400" height="700" src="%s/days/2/mini-gentle" onload="this.focus()"></iframe>`,
			r.url,
		)
	}))
	defer publisher.Close()
	r.Open(publisher.URL)
	// The frame has another origin, so the test can only press keys at it. Hints solve it.
	for deadline := time.Now().Add(2 * time.Minute); !browsertest.Eval[bool](r.Page, `"heard" in window`); r.Press("hhhh") {
		require.True(t, time.Now().Before(deadline), "the parent has heard nothing")
	}
	heard := browsertest.Eval[map[string]any](r.Page, "heard")
	delete(heard, "seconds")
	require.Equal(t, map[string]any{
		"type":  "gridpress:solved",
		"id":    "2-mini-gentle",
		"day":   2.0,
		"slot":  "mini-gentle",
		"level": "gentle",
		"size":  6.0,
		"hints": float64(36 - r.puzzle(2, "mini-gentle").Clues()),
	}, heard)
}
