package player_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/store"
)

const minis = "slots: [{name: mini-gentle, size: 6, level: gentle}, {name: mini-easy, size: 6, level: easy}]\n"

func (r reader) solveInAMinute(slot string) {
	puzzle := r.puzzle(2, slot)
	r.playForAMinute(puzzle)
	r.write("window", puzzle.Givens, puzzle.Solution)
}

// playForAMinute moves both clocks on, the server's by a little less than the page's, as if the start came late.
func (r reader) playForAMinute(puzzle store.Puzzle) {
	r.visit("/days/2/" + puzzle.Slot)
	before, err := r.results.Tally(r.t.Context(), results.KeyOf(puzzle))
	require.NoError(r.t, err)
	r.Run(`window.now = performance.now(); performance.now = () => now`) // before the touch that starts the clock
	r.Click(cell(0))
	require.Eventually(r.t, func() bool {
		tally, _ := r.results.Tally(r.t.Context(), results.KeyOf(puzzle))
		return tally.Started > before.Started
	}, patience, poll)
	r.exec(`UPDATE gridpress.results SET started_at = started_at - interval '75 seconds' WHERE standing = 'begun'`)
	r.Run(
		`for (let i = 0; i < 20; i++) { now += 4000; for (const _ of "12") document.querySelector("#pause").click() }`,
	)
}

func (r reader) value(selector string) string {
	r.Text(selector)
	return browsertest.Eval[string](r.Page, `document.querySelector("`+selector+`").value`)
}

// becomeAStranger is the same browser with nothing in its storage.
func (r reader) becomeAStranger() {
	r.Open(r.url + "/healthz")
	r.Run("localStorage.clear()")
}

func TestTimesAreComparedAndFriendsSeeThem(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.AllowErrors("ERR_EMPTY_RESPONSE")
	r.Resize(390, 760)
	_, err := r.results.Import(t.Context(),
		results.Solves{results.KeyOf(r.puzzle(2, "mini-gentle")): slices.Repeat([]int{40, 110, 130, 140, 200}, 5)})
	require.NoError(t, err)
	r.solveInAMinute("mini-gentle")
	assert.Equal(t, "Faster than 76% of 26 solvers", r.Text("#standing strong"))
	r.inspect("standing")
	assert.Empty(t, browsertest.Eval[string](r.Page, "document.cookie"))

	r.cutOff("/finish")
	r.solveInAMinute("mini-easy")
	r.Wait(`document.querySelector("#standing").textContent.includes("will be sent")`)
	r.cutOff("")
	r.reload()
	r.Wait(`document.querySelector("#standing").textContent.includes("Too few")`)

	r.follow(`#standing a[href^="circles"]`)
	assert.Equal(t, "mini-easy", r.value("#slot"), "the puzzle just solved")
	r.Fill("#new-name", "<b>The office")
	r.Fill("#new-your-name", "Ann")
	r.Click("#new")
	invite := r.value(".invite")
	r.visit("/record")
	assert.Regexp(t, `Mini Gentle\s+1\s+1:2\d`, r.Text("table"))
	r.Click("#move")
	move := r.value("#move-link")
	r.inspect("record")

	r.becomeAStranger()
	r.Open(invite)
	r.ready()
	r.Fill("#join-your-name", "Bob")
	r.Click("#join")
	assert.Regexp(t, `(?s)<b>The office.*Ann\s+1:\d\d\s+1 in 1:\d\d.*Bob \(you\)`, r.Text(".circle"))
	assert.Zero(t, r.Count(".remove"))

	r.becomeAStranger()
	r.Open(move)
	r.Click("#yes")
	r.Text("#move")
	r.visit("/circles")
	r.inspect("circles")
	r.Click(".remove")
	r.Click("#yes")
	r.Wait(`!document.querySelector(".circle").textContent.includes("Bob")`)
	r.visit("/record")
	r.Click("#erase")
	r.Click("#yes")
	r.Text("#erased")
	assert.Contains(t, r.get("/api/v1/series/main/days/2/mini-gentle/times").body, `"solved":25`)
}

func TestTheClockStartsAtTheTouchAndTheRecordKeepsSizesApart(t *testing.T) {
	r := newReader(t, "slots: [{name: four, size: 4, level: gentle}, {name: six, size: 6, level: gentle}]")
	for _, slot := range []string{"four", "six"} {
		puzzle := r.puzzle(2, slot)
		r.visit("/days/2/" + slot)
		r.Run(`window.now = performance.now() + 3000; performance.now = () => now`)
		r.Run(`document.querySelector('[data-cell="0"]').focus()`)
		r.write("window", puzzle.Givens, puzzle.Solution)
		assert.Equal(t, "0:00", r.Text("#time"))
	}
	r.visit("/record")
	assert.Regexp(t, `(?s)Mini Gentle\s+1\s.*4×4 Gentle\s+1\s`, r.Text("table"))
}
