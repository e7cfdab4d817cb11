package player_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
)

const refuseStorage = `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("refused", "SecurityError") }})`

func (r reader) onEachPage(script string) {
	_, err := chromedp.Call(r.Context(), page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	require.NoError(r.t, err)
}

// placeOf says where things lie on the page.
func (r reader) placeOf(selector string) string {
	return browsertest.Eval[string](
		r.Page,
		fmt.Sprintf(
			`[...document.querySelectorAll(%q)].map((e) => Math.round(e.getBoundingClientRect().top + scrollY)).join()`,
			selector,
		),
	)
}

func (r reader) selected() int {
	return browsertest.Eval[int](r.Page, `Number(document.querySelector("[aria-selected=true]").dataset.cell)`)
}

func TestTheArchiveIsTrueAfterBackAndKeepsToTheReadersDate(t *testing.T) {
	r := newReader(t, minis+"player: {today: local}")
	r.releaseTomorrow()
	r.visit("/archive")
	assert.Equal(t, 2, r.Count(".archive li"))
	r.Wait("navigator.serviceWorker.controller") // whose coming empties the Back cache
	r.Run("window.cameFromTheCache = true")
	r.follow(`a[href="days/1/mini-easy"]`)
	r.write("window", r.puzzle(1, "mini-easy").Givens, r.puzzle(1, "mini-easy").Solution)
	r.Run("history.back()")
	r.Wait(`document.querySelector(".archive .solved")`)
	assert.True(t, browsertest.Eval[bool](r.Page, "!!window.cameFromTheCache"),
		"or this test has missed the Back cache")
	r.visit("/days/3")
	assert.Contains(t, r.Text("main"), "not out yet")
}

func TestKeysHintsAndNotesKeepTheirPlace(t *testing.T) {
	r := newReader(t, "slots: [{name: easy, level: easy}]")
	puzzle := r.puzzle(2, "easy")
	first := strings.Index(puzzle.Givens, ".")
	r.Resize(375, 553)
	r.visit("/")
	fixed := r.placeOf(".board, .pad button, #hint")
	assert.True(t, r.inView(".controls"))
	r.Press(kb.ArrowRight + strings.Repeat(kb.ArrowRight, first))
	require.Equal(t, first, r.selected(), "arrows work straight after a load")
	for _, key := range []string{`key: "ArrowLeft", shiftKey: true`, `key: "ArrowLeft", modifierNumLock: true`, `key: "4", shiftKey: true`} {
		before := r.label(first)
		r.Run(
			`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {code: "Numpad4", bubbles: true, ` + key + `}))`,
		)
		assert.NotEqual(t, strings.Contains(before, "notes 4"), strings.Contains(r.label(first), "notes 4"), key)
	}

	r.Press("h")
	r.Text("#hint-text")
	assert.Equal(t, fixed, r.placeOf(".board, .pad button, #hint"))
	r.Press(kb.ArrowDown + kb.ArrowUp + "p")
	r.reload()
	r.Click("#resume")
	r.Click(cell(first))
	r.Press("h")
	r.Text("#hint-text")
	r.Run(`document.querySelector("#hint").dispatchEvent(new MouseEvent("click", {detail: 2}))`)
	assert.Contains(t, r.Text(".hint h2"), "1 /")
	assert.Contains(t, browsertest.Eval[string](r.Page, `Object.values(localStorage).join()`), `"hints":1,`)
	r.Press(puzzle.Solution[first:first+1] + kb.ArrowDown)
	assert.Equal(t, first+9, r.selected())

	r.Press(kb.ArrowUp + kb.Backspace + "f")
	r.Wait(`document.querySelectorAll(".board-marks").length > 20`)
	notes := func() string {
		return browsertest.Eval[string](
			r.Page,
			`[...document.querySelectorAll("[role=gridcell]:not([aria-selected=true])")].map((c) => c.ariaLabel).join()`,
		)
	}
	wrong := browsertest.Eval[int](r.Page,
		`[...document.querySelectorAll("[role=gridcell]")].findIndex((c) => /notes . ./.test(c.ariaLabel))`)
	r.Click(cell(wrong))
	sound, marks := notes(), r.label(wrong)
	r.Press(
		strings.NewReplacer(puzzle.Solution[wrong:wrong+1], "", " ", "").Replace(marks[strings.Index(marks, "notes ")+6:])[:1],
	)
	require.NotEqual(t, sound, notes())
	r.Press("h")
	r.Text("#hint-text")
	r.Press("hh")
	assert.Equal(t, sound, notes())

	const boardTop = `document.querySelector(".board").getBoundingClientRect().top`
	underTheFinger := browsertest.Eval[float64](r.Page, boardTop)
	r.releaseTomorrow()
	r.comeBack()
	assert.Contains(t, r.Text("#new-day"), "is saved")
	r.Wait(`parseFloat(document.body.style.getPropertyValue("--notice-height")) > 0`)
	assert.InDelta(t, underTheFinger, browsertest.Eval[float64](r.Page, boardTop), 1)
	r.inspect("notice")
}

func TestWhatFailsIsSaid(t *testing.T) {
	r := newReader(t, minis)
	r.AllowErrors("ERR_EMPTY_RESPONSE", "dynamically imported")
	r.onEachPage(refuseStorage + `; Object.defineProperty(navigator, "serviceWorker", {value: undefined})`)
	r.cutOff("main.js")
	r.Open(r.url + "/days/2/mini-easy")
	r.Run(`document.getAnimations().forEach((animation) => animation.finish())`)
	assert.Equal(t, "The page did not load. Try again", r.Text("main"))
	r.cutOff("ko.json")
	r.visit("/?lang=ko")
	assert.Equal(t, "Mini Gentle", r.Text("h1"))
	r.cutOff("archive.js")
	r.follow(`nav a[href="archive"]`)
	assert.Contains(t, r.Text("main"), "불러오지 못했습니다", "in the language that was asked for, though nothing is stored")

	hang := make(chan struct{})
	defer close(hang)
	r.fault.Store(new(func(request *http.Request) bool {
		if strings.HasSuffix(request.URL.Path, "/hint") {
			<-hang
		}
		return strings.HasSuffix(request.URL.Path, "/walkthrough")
	}))
	r.visit("/")
	r.Run(`window.limit = new AbortController(); AbortSignal.timeout = () => limit.signal`)
	r.Click("#hint")
	r.Wait(`document.querySelector("#message").textContent.includes("Working")`)
	r.Run(`limit.abort(); limit = new AbortController()`)
	r.Wait(`document.querySelector("#message").textContent.includes("Try again")`)
	r.enterFirst(r.puzzle(2, "mini-gentle").Givens, r.puzzle(2, "mini-gentle").Solution)
	r.releaseTomorrow()
	r.comeBack()
	assert.Contains(t, r.Text("#new-day"), "cannot save")
}

func TestTheCheckerKeepsItsTextAndDropsItsVerdict(t *testing.T) {
	italian := filepath.Join(t.TempDir(), "it.json")
	require.NoError(
		t,
		os.WriteFile(italian,
			[]byte(`{"name": "Italiano", "text": {"misread.cells": "La riga {line} ha {count} celle."}}`), 0o600),
	)
	r := newReader(t, minis+fmt.Sprintf("player: {languages: [%q], color_scheme: light}", italian))
	r.AllowErrors("status of 400")
	r.SetDark(true)
	r.visit("/check")
	assert.Equal(t, "rgb(251, 250, 247)",
		browsertest.Eval[string](r.Page, `getComputedStyle(document.documentElement).backgroundColor`))
	givens := made(t, "H-1").Givens.String()
	r.Fill("#puzzle", givens)
	r.Click("#check")
	r.Text("#play")
	assert.Regexp(t, `Explainer rating\n\d\.\d`, r.Text(".facts"))
	r.inspect("checker")
	r.Click(`#tap [data-cell="0"]`)
	r.Click("#tap-7")
	assert.Zero(t, r.Count("#verdict, #play"))
	assert.Equal(t, "7"+givens[1:], strings.ReplaceAll(r.value("#puzzle"), "\n", ""))
	r.Fill("#puzzle", givens[1:])
	r.Click("#check")
	r.follow(`.languages [lang="it"]`)
	r.Click("#check")
	assert.Contains(t, r.Text("#problem"), "La riga 1 ha 80 celle. We cannot read")

	r.Click("#tap-7")
	assert.Equal(t, givens[1:], r.value("#puzzle"), "a tap spares text that the grid cannot show")
	r.Fill("#puzzle",
		fmt.Sprintf(`{"givens": %q, "rules": {"cages": [{"sum": 2, "cells": ["r1c1", "r1c2"]}]}}`, givens))
	r.Click("#check")
	assert.Contains(t, r.Text("#problem"), "The cage at R1C1 cannot make 2")
	assert.NotContains(t, r.Text("#problem"), "81 cells")
}

func TestAFrameKeepsToItself(t *testing.T) {
	r := newReader(t, minis)
	r.mux.HandleFunc("/publisher", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(
			w,
			`<!doctype html><link rel="icon" href="data:,"><p style="height: 300vh"></p><iframe width="400" height="700" src="/sudoku/learn#x-wing"></iframe>`,
		)
	})
	r.Open(strings.TrimSuffix(r.url, "sudoku") + "publisher")
	r.Wait(other + `.scrollY > 1000`)
	r.Run(other + `.document.querySelector('a[href="learn#pointing"]').click()`)
	r.Wait(`Math.abs(` + other + `.document.querySelector("#lesson-pointing").getBoundingClientRect().top) < 2`)
	assert.Zero(t, browsertest.Eval[int](r.Page, "scrollY"))

	r.visit("/practice/G6-7")
	puzzle := made(t, "G6-7")
	begun := r.enterFirst(puzzle.Givens.String(), puzzle.Solution.String())
	r.follow(`nav a[href="practice"]`)
	r.follow("#begun a")
	assert.Equal(t, begun, r.grid("main"))
}

func TestTodaysAndBegunPuzzlesOpenOffline(t *testing.T) {
	r := newReader(t,
		"slots: [{name: mini, size: 6, level: gentle}, {name: killer, variant: killer, size: 6, level: easy}]")
	r.AllowErrors("ERR_EMPTY_RESPONSE", "ERR_FAILED")
	old := r.puzzle(1, "mini")
	r.visit("/days/1/mini")
	begun := r.enterFirst(old.Givens, old.Solution)
	r.Wait(
		`navigator.serviceWorker.controller && Object.keys(localStorage).some((key) => key.includes("pictures/2/killer"))`,
	)
	manifest, err := chromedp.Call(r.Context(), page.GetAppManifest, page.GetAppManifestParams{})
	require.NoError(t, err)
	assert.Empty(t, manifest.Errors)
	assert.Len(t, manifest.Manifest.Icons, 2)

	r.cutOff("/")
	r.visit("/")
	assert.Equal(t, r.puzzle(2, "mini").Givens, r.grid("main"))
	r.follow(`.tabs a[href$="killer"]`)
	r.write("window", r.puzzle(2, "killer").Givens, r.puzzle(2, "killer").Solution)
	r.Text("#result")
	r.visit("/days/1/mini")
	assert.Equal(t, begun, r.grid("main"))
	r.visit("/archive")
	assert.Contains(t, r.Text("main"), "cannot be reached")
}

func TestNoStyleRestsOnANewColourFunction(t *testing.T) {
	sheets, err := filepath.Glob("../*/static/*.css")
	require.NoError(t, err)
	for _, name := range append(sheets, "../board/board.css", "../../series/color.go") {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.NotRegexp(t, `light-dark\(|color-mix\(`, string(source), name)
	}
}
