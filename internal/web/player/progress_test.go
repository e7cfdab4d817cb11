package player_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// other is a script's name for the page that openAnother has opened.
const other = `document.querySelector("iframe").contentWindow`

// openAnother opens a page in a frame, which shares storage as a second tab does.
func (r reader) openAnother(path string) {
	r.Run(fmt.Sprintf(`document.body.appendChild(document.createElement("iframe")).src = %q`, r.url+path))
	r.Wait(other + `.document.body.classList.contains("ready")`)
}

// write enters digits in a window, at the cells that are empty in givens.
func (r reader) write(window, givens, digits string) {
	r.Run(fmt.Sprintf(`for (const [cell, digit] of [...%q].entries()) if (%q[cell] === "." && digit !== ".") {
		%s.document.querySelectorAll("[role=gridcell]")[cell].dispatchEvent(new Event("focus"));
		%[3]s.document.querySelector("#digit-" + digit).click();
	}`, digits, givens, window))
}

func TestProgressIsHardToLose(t *testing.T) {
	r := newReader(t, "")
	_, err := chromedp.Call(
		r.Context(),
		page.SetBypassCSP,
		page.SetBypassCSPParams{Enabled: true},
	) // the site itself frames nothing
	require.NoError(t, err)
	r.surviveDamagedStorage()
	r.shareAGameBetweenTabs()
	r.keepACorrectedGameFromAStaleTab()
	r.makeRoomInFullStorage()
	r.playWithoutStorage()
}

func (r reader) surviveDamagedStorage() {
	mini := r.puzzle(2, "mini-easy")
	r.visit("/days/2/mini-easy")
	r.enterFirst(mini.Givens, mini.Solution)
	for _, damage := range []string{
		`[null]`, `{}`, `{...saved, digits: saved.digits?.map(() => 7)}`, `{...saved, undo: [[[99, 1, 0]], null]}`, `{...saved, seconds: "x"}`,
	} {
		r.Open(r.url + "/healthz") // where no clock saves the game again
		r.Run(`for (const [key, text] of Object.entries(localStorage)) {
			const saved = JSON.parse(text);
			localStorage[key] = JSON.stringify(` + damage + `);
		}`)
		r.visit("/days/2/mini-easy")
		require.Equal(r.t, mini.Givens, r.grid("main"), damage)
		require.Zero(r.t, r.Count("#corrected"), damage)
		position := r.enterFirst(mini.Givens, mini.Solution)
		require.Equal(r.t, position, r.grid("main"), damage)
	}
}

func (r reader) shareAGameBetweenTabs() {
	mini := r.puzzle(2, "mini-gentle")
	r.visit("/days/2/mini-gentle")
	r.Click("#pause")
	r.openAnother("/days/2/mini-gentle")
	r.Run(other + `.document.querySelector(".paused #resume").click()`)
	r.write(other, mini.Givens, mini.Solution)
	r.Wait(`document.querySelector("#result")`)
	require.Zero(r.t, r.Count(".paused"), "a solved game cannot be resumed, so it must not stay covered")
	require.Equal(r.t, mini.Solution, r.grid("main"))
	require.Equal(r.t, 1, r.Count(".tabs .solved"))
	r.Click("#restart")
	r.Click("#no")
	require.Equal(r.t, mini.Solution, r.grid("main"))
	r.Click("#restart")
	r.Click("#yes")
	r.Wait(`!document.querySelector("#result")`)
	require.Equal(r.t, mini.Givens, r.grid("main"))
	require.Equal(r.t, 1, r.Count(".tabs .solved"), "the first result stays")
}

func (r reader) keepACorrectedGameFromAStaleTab() {
	old, fresh := r.puzzle(2, "gentle"), made(r.t, "G-1")
	givens := fresh.Givens.String()
	position := fresh.Solution.String()[:9] + givens[9:]
	r.visit("/days/2/gentle")
	r.write("window", old.Givens, old.Solution[:9])
	r.correct("gentle", "G-1")
	r.openAnother("/days/2/gentle")
	r.write(other, givens, position)
	r.write("window", old.Givens, old.Solution[:27])
	r.reload()
	require.Equal(r.t, position, r.grid("main"))
	require.Zero(r.t, r.Count("#corrected"), "the reader has been told")
}

func (r reader) makeRoomInFullStorage() {
	old, mini := r.puzzle(1, "easy"), r.puzzle(1, "mini-easy")
	r.visit("/days/1/easy")
	r.write("window", old.Givens, old.Solution[:45])
	r.Open(r.url + "/healthz")
	r.Run(`for (const [key, text] of Object.entries(localStorage)) {
		if (key.includes(":1-easy")) localStorage[key] = text.replace(/"savedAt":\d+/, '"savedAt":' + (Date.now() - 31 * 864e5));
	}
	for (let size = 1 << 23; size; size >>= 1) try { localStorage["publisher" + size] = "x".repeat(size) } catch {}`)
	const others = `Object.keys(localStorage).filter((key) => !/:1-(mini-)?easy|:answer:|:probe/.test(key)).sort()`
	before := browsertest.Eval[[]string](r.Page, others)
	r.visit("/days/1/mini-easy")
	position := r.enterFirst(mini.Givens, mini.Solution)
	r.reload()
	require.Equal(r.t, position, r.grid("main"))
	require.Equal(r.t, before, browsertest.Eval[[]string](r.Page, others),
		"newer games, the streak and the publisher's own keys stay")
}

func (r reader) playWithoutStorage() {
	r.onEachPage(refuseStorage)
	mini := r.puzzle(2, "mini-easy")
	r.visit("/days/2/mini-easy")
	require.Equal(r.t, mini.Givens, r.grid("main"))
	r.write("window", mini.Givens, mini.Solution)
	require.Contains(r.t, r.Text("#result"), "Issues in a row\n1")
}

func TestLongNamesStayTextAndFitAPhone(t *testing.T) {
	const name = "<b>{digit}$&</b>Donaudampfschifffahrtsgesellschaftskapitän"
	r := newReader(t, fmt.Sprintf("player: {name: %q, copyright: %[1]q}", name))
	_, err := r.series.Replace(
		t.Context(),
		calendar.Span{From: 2, To: 2},
		"gentle",
		[]pipeline.Submission{
			{Givens: made(t, "G-1").Givens.String(), Title: name, Author: name},
		},
		pipeline.Edit{Editor: "the editor", Correct: "misprint"},
	)
	require.NoError(t, err)
	r.Resize(320, 640)
	r.visit("/")
	r.Screenshot("player-phone-long-names")
	require.Equal(t, 4, strings.Count(r.Text("body"), name))
	require.Equal(t, 320, browsertest.Eval[int](r.Page, "document.documentElement.scrollWidth"))
}
