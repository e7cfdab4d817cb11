package player_test

import (
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

func TestAKillerIsJudgedByItsCages(t *testing.T) {
	r := newReader(t,
		"slots: [{name: killer, variant: killer, size: 6, level: easy}, {name: tiny, size: 4, level: gentle}]")
	r.Resize(375, 553)
	r.visit("/")
	killer := r.puzzle(2, "killer")
	assert.True(t, r.inView(".controls"))
	assert.Contains(t, r.Text("#rule"), "dashed cage")
	r.Tap(cell(0))
	assert.Regexp(t, `cage of \d+ in R1C1`, r.label(0))
	assert.Regexp(t, `^Cage of \d+: \d`, r.Text("#combinations"))
	r.Tap("#fill")
	r.Wait(`document.querySelectorAll(".board-marks").length === 36`)
	assert.Less(t, r.Count(".board-marks [data-small]"), 6*36)
	r.inspect("killer")

	// With its digits exchanged the grid has no clash, and only the sums are wrong.
	r.write("window", killer.Givens, strings.NewReplacer("1", "6", "6", "1").Replace(killer.Solution))
	assert.Zero(t, r.Count("#result"))
	assert.Positive(t, r.Count(".clash"))
	r.write("window", killer.Givens, killer.Solution)
	assert.Contains(t, r.Text("#result"), "Solved!")

	_, err := r.series.Reroll(t.Context(), today, "killer", pipeline.Edit{Editor: "the editor", Correct: "misprint"})
	require.NoError(t, err)
	require.Eventually(t, func() bool { return r.get("/player/pictures/2/killer/2").status == http.StatusOK }, patience,
		poll)
	r.reload()
	assert.Contains(t, r.Text("#corrected"), "You solved the earlier one")
	assert.Equal(t, killer.Givens, r.grid("main"), "though the givens are the same")
	r.refused(r.get("/player/pictures/2/killer/1"), http.StatusConflict, "corrected")
	r.refused(r.get("/player/pictures/3/killer/1"), http.StatusNotFound, "missing")

	r.visit("/days/2/tiny?lang=ko")
	r.write("window", r.puzzle(2, "tiny").Givens, r.puzzle(2, "tiny").Solution)
	r.Text("#result")
}

// The browser's judge and the engine share no code, so each holds the other to the rules.
func TestEveryKindIsPlayedFromPracticeAndFromTheChecker(t *testing.T) {
	r := newReader(t, "slots: [{name: mini, size: 6, level: gentle}]")
	for _, code := range []string{"DG-1", "WG-1", "JG-1", "KG-1", "RG-1", "AG-1"} {
		puzzle := made(t, code)
		r.visit("/practice/" + code)
		r.Click("#hint")
		r.Click("#hint-next")
		r.Click("#hint-next")
		assert.NotRegexp(t, `undefined|NaN|[{}]`, r.Text("main"))
		look, err := json.Marshal(picture.Of(puzzle.Givens))
		require.NoError(t, err)
		broken := func(grid string) int {
			return browsertest.Eval[int](
				r.Page,
				fmt.Sprintf(`import(document.querySelector("script[src]").src.replace("main.js", "rules.js"))
				.then(({ Rules }) => new Rules(%s).broken([...%q].map((mark) => Number(mark) || 0)).length)`, look, grid),
			)
		}
		solution := puzzle.Solution.String()
		assert.Zero(t, broken(solution), code)
		assert.Zero(t, broken(puzzle.Givens.String()), code)
		assert.Positive(t, broken(solution[9:18]+solution[:9]+solution[18:]),
			"%s with two rows exchanged, which keeps the standard rules", code)
	}
	link, err := format.FPuzzles{Grid: made(t, "RG-1").Givens}.Link()
	require.NoError(t, err)
	r.visit("/check")
	r.Fill("#puzzle", link)
	r.Click("#check")
	r.follow("#play")
	assert.Equal(t, "Thermo, Gentle", r.Text("h1"))
	r.Click("#hint")
	r.Text("#hint-text")
	r.visit("/practice")
	r.Click("#kind-jigsaw")
	r.follow("#offer-9-easy")
	assert.Contains(t, r.label(0), "region 1")
}

func TestAWithheldKillerGetsNoHintsByPasting(t *testing.T) {
	f := newFixture(t, "slots: [{name: prize, variant: killer, level: easy, solutions: 7d}]")
	prize := f.puzzle(2, "prize")
	hint := func(p store.Puzzle) reply {
		return f.send(http.MethodPost, "/api/v1/hint",
			strings.NewReader(fmt.Sprintf(`{"givens": %q, "rules": %s}`, p.Givens, p.Rules)))
	}
	f.refused(hint(prize), http.StatusForbidden, "withheld")
	assert.Equal(t, http.StatusOK, hint(f.puzzle(3, "prize")).status, "or a refusal would tell of tomorrow")
	prize.Givens = strings.Repeat(".", 9) + prize.Solution[9:]
	f.refused(f.hint("givens", prize.Givens), http.StatusForbidden, "withheld")
	assert.Equal(t, puzzles.VariantKiller, prize.Variant)
}

func TestASharedLinkHasAPicture(t *testing.T) {
	f := newFixture(t, "slots: [{name: mini, size: 6, level: gentle}]")
	page := f.get("/days/2/mini").body
	assert.Contains(t, page, `content="Sudoku No. 2 · Mini Gentle"`)
	assert.Regexp(t, `og:image" content="http://127[^"]+/player/cards/2/mini/1"`, page)
	card, err := png.Decode(strings.NewReader(f.get("/player/cards/2/mini/1").body))
	require.NoError(t, err)
	assert.Equal(t, 1200, card.Bounds().Dx())
	assert.Contains(t, f.get("/").body, "/player/cards/2/")
	assert.NotContains(t, f.get("/days/3/mini").body, "og:")
	assert.Equal(t, f.get("/player/cards/99/mini/1").body, f.get("/player/cards/3/mini/1").body)
}
