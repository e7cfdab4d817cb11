package player_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/store"
)

func (r reader) centre(index int) (x, y float64) {
	at := browsertest.Eval[[]float64](r.Page, fmt.Sprintf(
		`((b) => [b.x + b.width / 2, b.y + b.height / 2])(document.querySelector(%q).getBoundingClientRect())`,
		cell(index),
	))
	return at[0], at[1]
}

// swipe drags a finger across cells.
func (r reader) swipe(cells ...int) {
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		_, err := chromedp.Call(r.Context(), input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		require.NoError(r.t, err)
	}
	kind := input.DispatchTouchEventType("touchStart")
	for _, index := range cells {
		x, y := r.centre(index)
		touch(kind, &input.TouchPoint{X: x, Y: y})
		kind = "touchMove"
	}
	touch("touchEnd")
}

func (r reader) awaitSelected(count int) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`document.querySelectorAll("[aria-selected=true]").length === %d`, count))
}

func TestSeveralCellsColoursDigitFirstAndSettings(t *testing.T) {
	r := newReader(t, minis)
	solution := made(t, "G-1").Solution.String()
	puzzle := store.Puzzle{Givens: "........." + solution[9:], Solution: solution}
	r.visit("/play/000000000" + solution[9:])
	assert.NotContains(t, r.Text(".controls"), "Select", "a newcomer's screen is plain")

	r.Do(chromedp.DragAndDrop(chromedp.CSS(cell(0)), chromedp.CSS(cell(2))))
	r.awaitSelected(3)
	x, y := r.centre(5)
	r.Do(chromedp.MouseClickXY(x, y, chromedp.ButtonModifiers(kb.ModifierCtrl)))
	r.Do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)))
	r.awaitSelected(5)
	r.Press("7c")
	assert.Equal(t, 5, r.Count(`[aria-label*="notes 7, blue"]`))
	r.Click("#undo")
	assert.Equal(t, []int{5, 0}, []int{r.Count(`[aria-label*="notes 7"]`), r.Count(`.sheet [data-color="1"]`)})
	r.Press("7" + kb.Escape)
	r.awaitSelected(1)
	assert.Zero(t, r.Count(".board-marks"))

	r.enterFirst(puzzle.Givens, puzzle.Solution)
	r.Press("n3n")
	assert.Equal(t, solving(puzzle, 0), r.grid("main"), "a note spares an entry")

	r.Resize(375, 667)
	r.Click("#settings summary")
	for _, name := range []string{"moreTools", "hideClock", "digitFirst"} {
		r.Click("#set-" + name)
	}
	r.Fill("#set-theme", "dark")
	r.Fill("#set-mistakes", "none")
	r.inspect("settings")
	r.Run("scrollTo(0, 0)")
	r.reload()
	const paper = `getComputedStyle(document.querySelector(".board")).backgroundColor`
	assert.Equal(t, "rgb(27, 30, 36)", browsertest.Eval[string](r.Page, paper))
	assert.NotContains(t, r.Text(".clock"), ":")
	assert.True(t, r.inSight(".controls button"))

	r.Tap("#digit-" + solution[1:2])
	assert.Equal(t, solving(puzzle, 0), r.grid("main"))
	r.Tap(cell(1))
	r.Tap(cell(2))
	r.Wait(fmt.Sprintf(`document.querySelector(%q).textContent`, cell(2)))
	assert.Zero(t, r.Count(".clash"))
	r.Tap(cell(2))
	r.Wait(fmt.Sprintf(`!document.querySelector(%q).textContent`, cell(2)))
	assert.Equal(t, solving(puzzle, 0, 1), r.grid("main"))

	r.Tap("#several")
	r.Wait(`document.querySelector(".several")`)
	r.swipe(3, 4, 13)
	r.awaitSelected(3)
	r.Tap(cell(40))
	r.awaitSelected(4)
	r.Tap("#color-2")
	r.awaitSelected(0)
	r.Tap(cell(7))
	r.Tap("#color-3")
	r.Wait(`document.querySelector('.sheet [data-color="3"]')`)
	r.inspect("colours")
	r.reload()
	assert.Equal(t, 4, r.Count(`.sheet [data-color="2"]`))

	// A wrong digit that breaks no rule is marked only on request, and that is help.
	mini := r.puzzle(2, "mini-easy")
	r.visit("/days/2/mini-easy")
	r.Click("#settings summary")
	r.Click("#set-digitFirst")
	r.Fill("#set-theme", "light")
	r.SetDark(true)
	assert.Equal(t, "rgb(255, 255, 255)", browsertest.Eval[string](r.Page, paper))
	r.Fill("#set-mistakes", "clashes")
	r.Click("#fill")
	r.Text(".board-marks")
	open := browsertest.Eval[int](r.Page,
		`[...document.querySelectorAll("[role=gridcell]")].findIndex((c) => /notes . ./.test(c.ariaLabel))`)
	_, notes, _ := strings.Cut(r.label(open), "notes ")
	r.Click(cell(open))
	r.Press(strings.NewReplacer(mini.Solution[open:open+1], "", " ", "").Replace(notes)[:1])
	assert.Zero(t, r.Count(".clash"))
	r.Fill("#set-mistakes", "wrong")
	assert.Equal(t, 1, r.Count(".clash"))
	r.write("window", mini.Givens, mini.Solution)
	assert.Contains(t, r.Text("#share-line"), "with help")
}

// untilHint takes hints until one shows something.
const untilHint = `(async (stop) => {
	const $ = (selector) => document.querySelector(selector);
	while (!$("#result") && !$(stop)) {
		($("#hint-next") ?? $("#hint")).click();
		await new Promise((done) => setTimeout(done));
	}
	return !!$(stop);
})`

func TestAHintKeepsToTheNotesAndToTheScreen(t *testing.T) {
	r := newReader(t, minis)
	r.Resize(375, 553)
	r.visit("/practice/H-1")
	r.Click("#hint")
	before := r.Text(".hint h2")
	r.Run(`for (let i = 0; i < 9; i++) document.dispatchEvent(new KeyboardEvent("keydown", {key: "h", repeat: true}))`)
	assert.Equal(t, before, r.Text(".hint h2"), "H is held down")
	r.Click("#hint-close")
	r.Click("#fill")
	r.Text(".board-marks")
	require.True(t, browsertest.Eval[bool](r.Page, untilHint+`(".eliminated")`))
	assert.True(t, r.inSight(".sheet [role=gridcell], .hint button:not([hidden])"))
	r.inspect("hint-small-phone")
	stages := r.Text(".hint h2 span")

	// The reader makes this step's eliminations in their own notes.
	said := r.Text("#hint-text")
	struck := browsertest.Eval[[][2]int](r.Page, `[...document.querySelectorAll(".eliminated")].map(
		(mark) => [Number(mark.closest("[data-cell]").dataset.cell), Number(mark.dataset.small)])`)
	r.Click("#hint-close")
	for _, mark := range struck {
		r.Click(cell(mark[0]))
		r.Press(fmt.Sprintf("n%dn", mark[1]))
	}
	r.Click("#hint")
	r.Click("#hint-next")
	r.Click("#hint-next")
	assert.NotEqual(t, said, r.Text("#hint-text"))
	assert.NotEqual(t, stages, r.Text(".hint h2 span"))
	for _, mark := range struck {
		assert.Zero(t, r.Count(fmt.Sprintf(`%s [data-small="%d"]`, cell(mark[0]), mark[1])), "%v is back", mark)
	}
}

func TestEveryCombinationCanBeSeenAndTheCheckerAdvances(t *testing.T) {
	r := newReader(t, minis)
	r.Resize(320, 640)
	r.visit("/practice/KM-1")
	pad := r.placeOf(".pad")
	found := browsertest.Eval[bool](r.Page, `[...document.querySelectorAll("[role=gridcell]")].some((cell) => {
		cell.dispatchEvent(new Event("focus"));
		return !document.querySelector("#combinations-all").hidden;
	})`)
	require.True(t, found, "no cage has a long list")
	assert.Equal(t, pad, r.placeOf(".pad"))
	count := strings.Count(r.Text("#combinations"), ",") + 1
	assert.Equal(t, fmt.Sprint("All ", count), r.Text("#combinations-all"))
	assert.Regexp(t, `^Cage of \d+: \d\+\d`, r.Text("#combinations"))
	r.Screenshot("player-combinations")
	r.Click("#combinations-all")
	assert.True(t, browsertest.Eval[bool](r.Page,
		`((p) => p.scrollWidth <= p.clientWidth)(document.querySelector("#combinations"))`))
	assert.True(t, r.inSight("#combinations"))

	r.visit("/check")
	r.Click(`#tap [data-cell="0"]`)
	r.Press("53..78" + kb.Backspace)
	r.Click("#tap-1")
	r.Click("#tap-2")
	assert.True(t, strings.HasPrefix(r.value("#puzzle"), "53..712..\n"), r.value("#puzzle"))
}
