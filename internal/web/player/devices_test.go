package player_test

import (
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/store"
)

// link makes another device the same player.
func (r reader) link(other reader) {
	r.visit("/record")
	r.Click("#move")
	other.Open(r.value("#move-link"))
	other.Click("#yes")
	other.Text("#moved")
}

// emptyCells lists those of a puzzle.
func emptyCells(puzzle store.Puzzle) (cells []int) {
	for i, mark := range puzzle.Givens {
		if mark == '.' {
			cells = append(cells, i)
		}
	}
	return cells
}

// solving returns the givens with the right digits in some cells.
func solving(puzzle store.Puzzle, cells ...int) string {
	grid := []byte(puzzle.Givens)
	for _, i := range cells {
		grid[i] = puzzle.Solution[i]
	}
	return string(grid)
}

func TestARecordFollowsItsReaderAndTwoOfflineDevicesLoseNothing(t *testing.T) {
	phone := newReader(t, minis+"results: true")
	laptop := phone.newDevice(t)
	for _, device := range []reader{phone, laptop} {
		device.AllowErrors("ERR_EMPTY_RESPONSE", "status of 401", "status of 404", "status of 422")
		device.Resize(375, 667)
	}
	phone.visit("/")
	phone.sync()
	assert.Zero(t, phone.count(`SELECT count(*) FROM gridpress.players`), "one who only looks")
	phone.solveInAMinute("mini-gentle")
	old := phone.puzzle(1, "mini-gentle")
	laptop.visit("/days/1/mini-gentle")
	laptop.write("window", old.Givens, old.Solution)
	laptop.sync()
	phone.link(laptop)
	assert.True(t, laptop.inSight("#moved, .facts"))
	assert.Regexp(t, `Solved\s+2\s+Issues in a row\s+1`, laptop.Text(".facts"))
	assert.Equal(t, 1, phone.count(`SELECT count(*) FROM gridpress.players`))
	laptop.inspect("moved")
	laptop.visit("/")
	laptop.awaitText("#standing", "Too few")
	assert.Contains(t, laptop.Text("#share-line"), "1:20")

	game := phone.puzzle(2, "mini-easy")
	empty := emptyCells(game)
	for _, device := range []reader{phone, laptop} {
		device.visit("/days/2/mini-easy")
	}
	phone.Click("#hint")
	phone.Click("#hint-close")
	phone.cutOff("/api/")
	phone.write("window", game.Givens, solving(game, empty[0], empty[1]))
	laptop.write("window", game.Givens, solving(game, empty[2]))
	for digit, device := range map[string]reader{"1": phone, "2": laptop} {
		device.Click(cell(empty[3]))
		device.Press("n" + digit + "n")
		device.sync()
	}
	phone.cutOff("")
	agree := func() {
		for _, device := range []reader{phone, laptop, phone} {
			device.sync()
		}
	}
	agree()
	for _, device := range []reader{phone, laptop} {
		assert.Equal(t, solving(game, empty[:3]...), device.grid("main"))
		assert.Contains(t, device.label(empty[3]), "notes 1 2")
	}
	laptop.Click(cell(empty[0]))
	laptop.Press(kb.Backspace)
	laptop.sync()
	phone.sync()
	assert.Equal(t, solving(game, empty[1:3]...), phone.grid("main"), "an erasure travels too")

	// Of two digits for one cell the higher stands, and the other is one Undo away.
	phone.cutOff("/api/")
	for digit, device := range map[string]reader{"1": phone, "2": laptop} {
		device.Click(cell(empty[4]))
		device.Press(digit)
	}
	phone.cutOff("")
	agree()
	assert.Equal(t, "2", phone.Text(cell(empty[4])))
	phone.Click("#undo")
	agree()
	assert.Equal(t, "1", laptop.Text(cell(empty[4])))

	laptop.write("window", game.Givens, game.Solution)
	assert.Contains(t, laptop.Text("#share-line"), "hints: 1", "which was taken on the phone")
	laptop.sync()
	phone.comeBack()
	phone.awaitText("#result", "Solved!")

	phone.visit("/record")
	phone.Click("#erase")
	phone.Click("#yes")
	phone.Text("#erased")
	last := phone.puzzle(1, "mini-easy")
	laptop.visit("/days/1/mini-easy")
	laptop.write("window", last.Givens, last.Solution)
	laptop.awaitText("#standing", "erased on another device")
	laptop.visit("/record")
	laptop.sync()
	const kept = `SELECT (SELECT count(*) FROM gridpress.players) + (SELECT count(*) FROM gridpress.saves)`
	assert.Zero(t, phone.count(kept), "the other device has made no new player")
	laptop.Click("#resume")
	phone.awaitSave("solve:1-mini-easy", "")
}

func TestAProxyThatStripsTheTokenCostsNothing(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.AllowErrors("status of 401")
	r.solveInAMinute("mini-gentle")
	r.fault.Store(new(func(request *http.Request) bool {
		request.Header.Del("Authorization")
		return false
	}))
	puzzle := r.puzzle(2, "mini-easy")
	r.visit("/days/2/mini-easy")
	r.Run(`window.now = performance.now(); performance.now = () => now; document.querySelector("[data-cell]").focus();
		for (let i = 0; i < 20; i++) { now += 4000; for (const _ of "12") document.querySelector("#pause").click() }`)
	r.write("window", puzzle.Givens, puzzle.Solution)
	r.awaitText("#standing", "Your key did not reach us")
	r.cutOff("")
	r.Run(`dispatchEvent(new Event("online"))`)
	r.awaitText("#standing", "not ranked")
	assert.Equal(t, 1, r.count(`SELECT count(*) FROM gridpress.players`))
	assert.Equal(t, 2, r.count(`SELECT count(*) FROM gridpress.results WHERE seconds IS NOT NULL`))
}

func TestTheCardFollowsTheStandingAndShowsTheFirstSolve(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.AllowErrors("status of 404", "status of 422")
	r.Resize(375, 667)
	puzzle := r.puzzle(2, "mini-gentle")
	r.solveInAMinute("mini-gentle")
	r.awaitText("#standing", "Too few")
	_, err := r.results.Import(t.Context(), results.Solves{results.KeyOf(puzzle): slices.Repeat([]int{200}, 9)})
	require.NoError(t, err)
	r.comeBack()
	r.awaitText("#standing", "Faster than 90% of 10")
	solveAgain := func(puzzle store.Puzzle) {
		r.Click("#restart")
		r.Click("#yes")
		r.Wait(`!document.querySelector("#result")`)
		r.write("window", puzzle.Givens, puzzle.Solution)
	}
	solveAgain(puzzle)
	assert.Regexp(t, `(?s)Time\n1:20.*This time took 0:0\d.*Faster than 90%.*· 1:20 ·`, r.Text("#result"))
	r.inspect("again")

	hinted := r.puzzle(2, "mini-easy")
	r.visit("/days/2/mini-easy")
	r.Click("#hint")
	r.Click("#hint-close")
	r.write("window", hinted.Givens, hinted.Solution)
	solveAgain(hinted)
	assert.Contains(t, r.Text("#share-line"), "hints: 1")

	r.visit("/days/1/mini-easy")
	r.Click("#behind summary")
	r.Click("#watch")
	r.Click("#replay-close")
	r.write("window", r.puzzle(1, "mini-easy").Givens, r.puzzle(1, "mini-easy").Solution)
	assert.Contains(t, r.Text("#share-line"), "with help")
}

// A frame has no service worker, so it must have all that the card needs before the connection goes.
func TestAFinishWithNoConnectionIsSentAndSaidToBe(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.AllowErrors("ERR_EMPTY_RESPONSE")
	r.onEachPage(`Object.defineProperty(navigator, "serviceWorker", {value: undefined})`)
	puzzle := r.puzzle(2, "mini-gentle")
	r.playForAMinute(puzzle)
	r.Wait(
		`["standing.js", "rest/en.json"].every((end) => performance.getEntries().some(({name}) => name.endsWith(end)))`,
	)
	r.cutOff("/")
	r.write("window", puzzle.Givens, puzzle.Solution)
	r.awaitText("#standing", "will be sent")
	r.cutOff("")
	r.Run(`dispatchEvent(new Event("online"))`)
	r.awaitText("#standing", "Too few")
}

func TestACircleIsNamedSortedAndOpensOnWhatWasPlayed(t *testing.T) {
	r := newReader(t, minis+"results: true")
	r.AllowErrors("status of 404", "status of 422")
	r.Resize(375, 667)
	r.solveInAMinute("mini-easy")
	r.visit("/circles")
	r.Fill("#new-name", "The office")
	r.Fill("#new-your-name", "\u3164")
	r.Click("#new")
	r.awaitText("[role=alert]", "cannot be blank")
	r.Fill("#new-your-name", "Ann")
	r.Click("#new")
	invite := r.value(".invite")
	r.exec(`WITH bob AS (INSERT INTO gridpress.players (token_hash) VALUES ('bob') RETURNING id),
		joined AS (INSERT INTO gridpress.members (circle, player, name) SELECT c.id, bob.id, 'Bob' FROM gridpress.circles c, bob)
		INSERT INTO gridpress.results (player, series, day_number, slot, revision, standing, seconds, hints)
		SELECT id, 'main', 2, 'mini-easy', 1, 'aided', 30, 9 FROM bob`)
	r.reload()
	assert.Equal(t, "mini-easy", r.value("#slot"))
	assert.Regexp(t, `(?s)Ann \(you\)\s+1:20\s.*Bob\s+0:30\*\s+hints: 9`, r.Text(".circle"))
	r.inspect("circle-sorted")

	r.becomeAStranger()
	r.Open(invite)
	assert.Equal(t, "An invitation to The office", r.Text("#invited"))
	assert.True(t, r.inSight("#invited, #join"))
	r.exec(`UPDATE gridpress.circles SET invite = 'replaced'`)
	r.reload()
	assert.Contains(t, r.Text("[role=alert]"), "link has been replaced")
	assert.Zero(t, r.Count("#join"))
}

// Three devices edit, lose answers and sync in a random order, by the page's own functions.
func TestCopiesOfAGameAgreeInAnyOrder(t *testing.T) {
	r := newReader(t, minis)
	r.visit("/")
	source, err := os.ReadFile("testdata/merging.txt")
	require.NoError(t, err)
	assert.Empty(t, browsertest.Eval[[]string](r.Page, string(source)))
}
