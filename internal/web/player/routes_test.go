package player_test

import (
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
)

type verdict struct {
	Puzzle wire.Puzzle
	Cells  []int
	More   bool
}

func TestAnUnreleasedDayAnswersAsAnAbsentOne(t *testing.T) {
	f := newFixture(t, "")
	tomorrow := f.get("/days/3/hard")
	require.Equal(t, http.StatusNotFound, tomorrow.status)
	require.Equal(t, "private, no-store", tomorrow.header.Get("Cache-Control"))
	for _, path := range []string{"/days/99/hard", "/days/2/none", "/days/x/hard"} {
		require.Equal(t, tomorrow.body, f.get(path).body, path)
	}
	require.Equal(t, http.StatusOK, f.get("/days/2/hard").status)
	for _, route := range []string{"making", "replay"} {
		answer := f.post(route, "day", "3", "slot", "hard")
		f.refused(answer, http.StatusNotFound, "missing")
		require.Equal(t, answer.body, f.post(route, "day", "99", "slot", "hard").body)
	}
	code := "H-" + strconv.FormatUint(f.puzzle(3, "hard").Recipe.Seed, 10)
	f.refused(f.post("practice", "code", code), http.StatusBadRequest, "code")
	f.refused(f.post("replay", "code", code), http.StatusBadRequest, "code")
	require.Contains(t, f.get("/feed.atom").body, `type="text/html" href="/days/2"`)
}

func TestWithheldAnswersWithholdHintsAndReplays(t *testing.T) {
	for rule, yesterday := range map[string]int{"next-day": http.StatusOK, "never": http.StatusForbidden} {
		f := newFixture(t, "api: {solutions: "+rule+"}")
		today := f.puzzle(2, "easy")
		f.refused(f.post("replay", "day", "2", "slot", "easy"), http.StatusForbidden, "withheld")
		f.refused(f.hint("id", "2-easy"), http.StatusForbidden, "withheld")
		require.Equal(t, yesterday, f.post("replay", "day", "1", "slot", "easy").status)
		require.Equal(t, yesterday, f.hint("id", "1-easy").status)
		// Pasting it, even half solved, is no way round.
		f.refused(f.hint("givens", today.Solution[:40]+today.Givens[40:]), http.StatusForbidden, "withheld")
		require.Empty(t, decode[verdict](t, f.post("check", "text", today.Givens)).Puzzle.Solution)
		require.Equal(t, yesterday, f.hint("givens", f.puzzle(1, "easy").Givens).status)
		require.NotEmpty(t, decode[wire.Steps](t, f.hint("givens", made(t, "E-1").Givens.String())).Steps)
		require.Contains(t, f.post("making", "day", "2", "slot", "easy").body, `"removals"`)
	}
}

func TestAReplayLeavesTheStoredGivensAndTellsNoSeed(t *testing.T) {
	f := newFixture(t, "")
	for _, slot := range []string{"gentle", "hard", "mini-easy", "hard"} {
		puzzle, answer := f.puzzle(2, slot), f.post("replay", "day", "2", "slot", slot)
		replay := decode[struct {
			Solution string
			Moves    []struct {
				Kind  string
				Cells []int
			}
		}](t, answer)
		grid := []byte(replay.Solution)
		for _, move := range replay.Moves {
			for _, cell := range move.Cells {
				grid[cell] = replay.Solution[cell]
				if move.Kind == "removed" {
					grid[cell] = '.'
				}
			}
		}
		require.Equal(t, puzzle.Givens, string(grid))
		require.NotContains(t, answer.body+f.post("making", "day", "2", "slot", slot).body,
			strconv.FormatUint(puzzle.Recipe.Seed, 10))
	}

	f.exec(
		`SET session_replication_role = replica; UPDATE gridpress.puzzles
			SET recipe = jsonb_set(recipe, '{seed}', '"5"') WHERE slot = 'easy'`,
	)
	old := f.puzzle(2, "medium").Givens
	f.correct("medium", "M-1")
	f.refused(f.post("replay", "day", "2", "slot", "easy"), http.StatusUnprocessableEntity, "differs")
	f.refused(f.post("replay", "day", "2", "slot", "medium"), http.StatusUnprocessableEntity, "imported")
	require.JSONEq(t, `{"making": null}`, f.post("making", "day", "2", "slot", "medium").body)
	f.refused(f.hint("id", "2-medium", "givens", old), http.StatusConflict, "corrected")
}

func TestEveryOfferGivesThePuzzleOfItsCode(t *testing.T) {
	for _, ladder := range []string{"classic", "tiers", "extended"} {
		f := newFixture(t, "ladder: "+ladder)
		_, data, _ := strings.Cut(f.get("/practice").body, `id="site">`)
		data, _, _ = strings.Cut(data, "</script>")
		site := decode[struct {
			Offers  []struct{ Prefix, Level string }
			Example string
		}](t, reply{status: http.StatusOK, body: data})
		require.GreaterOrEqual(t, len(site.Offers), 6)
		for _, offer := range site.Offers {
			code := offer.Prefix + "172560"
			got := decode[verdict](t, f.post("practice", "code", strings.ToLower(code))).Puzzle
			assert.Equal(t, []string{code, made(t, code).Givens.String(), offer.Level},
				[]string{got.Code, got.Givens, string(got.Level)})
		}
		example := decode[verdict](t, f.post("check", "text", site.Example)).Puzzle
		require.Equal(t, 1, example.Solutions)
		require.Equal(t, puzzles.Beyond, example.Level)
		if ladder != "classic" {
			f.refused(f.hint("givens", site.Example), http.StatusUnprocessableEntity, "stuck")
		}
	}
}

func TestHintsAndTheCheckerNameTechniquesInPlaceOfTrials(t *testing.T) {
	for ladder, level := range map[string]puzzles.Level{"classic": puzzles.Beyond, "tiers": puzzles.Evil} {
		f, puzzle := newFixture(t, "ladder: "+ladder), made(t, "PD-1")
		for position := puzzle.Givens; position != puzzle.Solution; {
			answer := f.hint("givens", puzzle.Givens.String(), "grid", position.String())
			require.NotContains(t, answer.body, "trial")
			steps := decode[wire.Steps](t, answer).Steps
			placed := steps[len(steps)-1].Placements[0]
			cell := (placed.Row-1)*9 + placed.Col - 1
			require.Equal(t, []int{0, puzzle.Solution.At(cell)}, []int{position.At(cell), placed.Digit})
			position.Set(cell, placed.Digit)
		}
		checked := decode[verdict](t, f.post("check", "text", puzzle.Givens.String())).Puzzle
		assert.Equal(t, level, checked.Level)
		assert.Zero(t, checked.Techniques[puzzles.Trial])
		assert.Positive(t, checked.Techniques[puzzles.XYChain]+checked.Techniques[puzzles.AIC])
	}
}

func TestBadRequestsAreRefusedWithAReason(t *testing.T) {
	f, mini := newFixture(t, ""), made(t, "G6-1")
	givens := mini.Givens.String()
	f.refused(f.post("check", "text", strings.Repeat(".", 20_000)), http.StatusRequestEntityTooLarge, "large")
	unsized := io.MultiReader(strings.NewReader(strings.Repeat(" ", 20_000)))
	f.refused(f.send(http.MethodPost, "/api/v1/hint", unsized), http.StatusRequestEntityTooLarge, "large")
	f.refused(f.send(http.MethodPost, "/api/v1/hint", strings.NewReader("[")), http.StatusBadRequest, "request")
	f.refused(f.post("check", "text", givens[1:]), http.StatusBadRequest, "grid")
	f.refused(f.post("check"), http.StatusBadRequest, "grid")
	f.refused(f.post("notes", "position", "12"), http.StatusBadRequest, "grid")
	f.refused(f.hint("givens", givens, "grid", strings.Repeat(".", 81)), http.StatusBadRequest, "grid")
	f.refused(f.hint("givens", strings.Repeat(".", 81)), http.StatusUnprocessableEntity, "improper")
	require.True(t, decode[verdict](t, f.post("check", "text", givens+"\n"+givens)).More)
	require.Equal(t, []int{0, 1}, decode[verdict](t, f.post("check", "text", "11"+strings.Repeat(".", 34))).Cells)
	require.Equal(t, uint16(0b1111100),
		decode[board.Position](t, f.post("notes", "position", "1."+strings.Repeat(".", 34))).Marks[2])
	hasty := newFixture(t, "", compute.Limits{Time: time.Millisecond})
	f.refused(hasty.post("practice", "code", "H6-1"), http.StatusUnprocessableEntity, "slow")
}

func TestEveryLessonIsASoundUseOfItsTechnique(t *testing.T) {
	lessons := decode[[]struct {
		Code, Givens string
		Position     board.Position
		Step         wire.Step
	}](t, newFixture(t, "").get("/player/lessons"))
	untaught := map[puzzles.Technique]bool{}
	for _, variant := range puzzles.Variants() {
		for _, technique := range puzzles.Extended.TechniquesFor(variant, puzzles.Beyond) {
			untaught[technique] = true
		}
	}
	defer func() { assert.Empty(t, untaught) }()
	for _, lesson := range lessons {
		delete(untaught, lesson.Step.Technique)
		require.Equal(t, made(t, lesson.Code).Givens.String(), lesson.Givens)
		found, err := verify.CountSolutions(t.Context(), lesson.Position.Entries,
			made(t, lesson.Code).Givens.RulesText())
		require.NoError(t, err)
		require.Equal(t, 1, found.Count)
		require.NotEmpty(t, append(lesson.Step.Placements, lesson.Step.Eliminations...))
		check := func(candidates []wire.Candidate, right bool) {
			for _, c := range candidates {
				cell := (c.Row-1)*9 + c.Col - 1
				assert.NotZero(t, lesson.Position.Marks[cell]>>c.Digit&1, "%s: %v is on the board", lesson.Code, c)
				assert.Equal(t, right, int(found.First[cell]-'0') == c.Digit, "%s: %v", lesson.Code, c)
			}
		}
		check(lesson.Step.Placements, true)
		check(lesson.Step.Eliminations, false)
	}
}

func TestThePolicySaysWhoMayFrameTheSite(t *testing.T) {
	require.NotContains(t, newFixture(t, "").get("/").header.Get("Content-Security-Policy"), "frame-ancestors")
	page := newFixture(t, "player: {frame_ancestors: [https://example.org], name: '</script><b>'}").get("/")
	require.Contains(t, page.header.Get("Content-Security-Policy"), "; frame-ancestors 'self' https://example.org")
	require.NotContains(t, page.body, "<b>")
}

func TestOnlyThisVersionsFilesAreKeptForGood(t *testing.T) {
	sheet := regexp.MustCompile(`assets/\w+/theme\.css`)
	link := func(f *fixture) string { return "/" + sheet.FindString(f.get("/").body) }
	before, after := newFixture(t, ""), newFixture(t, `player: {accent: "#a3261f"}`)
	require.NotEqual(t, link(before), link(after))
	current, stale := after.get(link(after)), after.get(link(before))
	require.Contains(t, current.header.Get("Cache-Control"), "immutable")
	require.Contains(t, stale.body, "#a3261f")
	require.Equal(t, "private, no-store", stale.header.Get("Cache-Control"))
	require.Equal(t, "private, no-store", after.get(link(after)+".map").header.Get("Cache-Control"))
}
