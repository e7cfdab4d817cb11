package player_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func TestBeyondTheDaily(t *testing.T) {
	logo := filepath.Join(t.TempDir(), "logo.svg")
	require.NoError(
		t,
		os.WriteFile(
			logo,
			[]byte(
				`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#fc0"/></svg>`,
			),
			0o600,
		),
	)
	r := newReader(t, fmt.Sprintf(`player: {accent: "#fc0", logo: %q}`, logo))
	r.AllowErrors("status of 400", "status of 404", "ERR_BLOCKED")
	for _, size := range []string{"desktop", "phone"} {
		if size == "phone" {
			r.Resize(320, 640)
			r.SetDark(true)
		}
		r.visit("/archive")
		require.Equal(t, 14, r.Count(".archive .chips a"))
		r.inspect(size + "-archive")
		r.follow(`a[href$="days/1/hard"]`)
		r.watchItBeingMade(size)
		r.useTheChecker(size)
	}
	require.Positive(t, browsertest.Eval[int](r.Page, `document.querySelector(".brand img").naturalWidth`))
	require.Equal(t, "rgb(255, 204, 0)",
		browsertest.Eval[string](r.Page, `getComputedStyle(document.querySelector(".primary")).backgroundColor`))

	r.visit("/archive?before=2")
	require.Equal(t, 1, r.Count(".archive li"))
	r.visit("/practice")
	r.inspect("phone-practice")
	r.follow("#offer-9-hard")
	_, code, _ := strings.Cut(r.Text(".kicker"), " · ")
	require.Regexp(t, `^H-\d{6}$`, code)
	require.Equal(t, made(t, code).Givens.String(), r.grid("main"))
	r.visit("/days/3")
	require.Contains(t, r.Text("main"), "not out yet")
}

func (r reader) watchItBeingMade(size string) {
	puzzle := r.puzzle(1, "hard")
	r.setLost("/player/making", true)
	r.Click("#behind summary")
	r.Wait(`document.querySelector("#behind-note").textContent.includes("Try again")`)
	r.setLost("/player/making", false)
	r.Click("#behind summary")
	r.Click("#behind summary")
	r.Wait(`document.querySelector("#watch")`)
	require.Equal(r.t, 1, strings.Count(r.Text("#behind"), "Clues"))
	require.Contains(r.t, strings.ReplaceAll(r.Text("#behind"), ",", ""),
		fmt.Sprintf("Removals tried\n%d\n", puzzle.Making.Removals))
	r.Screenshot("player-" + size + "-behind")
	r.Run(`for (const _ of "12") document.querySelector("#watch").click()`) // twice, before any answer can come
	r.Wait(`document.querySelector("#replay-at")?.value > 0`)
	require.Equal(r.t, 1, r.Count("dialog"))
	r.Fill("#replay-at", "3") // which stops it, so that axe-core reads a board that stands still
	r.inspect(size + "-replay")
	r.Fill("#replay-at", "0")
	require.Equal(r.t, puzzle.Solution, r.grid("dialog"))
	r.Fill("#replay-at", strconv.Itoa(browsertest.Eval[int](r.Page, `document.querySelector("#replay-at").max - 2`)))
	r.Click("#replay-toggle")
	r.Wait(`document.querySelector("#replay-caption").textContent.includes("That is the puzzle")`)
	require.Equal(r.t, puzzle.Givens, r.grid("dialog"))
}

func (r reader) useTheChecker(size string) {
	check := func(text, awaited string) {
		r.Fill("#puzzle", text)
		r.Click("#check")
		r.Wait(fmt.Sprintf(`document.querySelector("main").innerText.includes(%q)`, awaited))
	}
	r.visit("/check")
	r.Run(`window.fetch = async () => new Response("<h1>A proxy's own page</h1>", { status: 413 })`)
	check("1", "That is too much text")
	r.visit("/check")
	givens := r.puzzle(1, "expert").Givens
	check(givens[1:], "Line 1 has 80 cells.")
	check("7"+r.puzzle(1, "mini-easy").Givens[1:], "In line 1, the 7 at row 1, column 1 is too high")
	check(givens[:18]+"\n", "Line 1 has 18 cells.")
	check(strings.Repeat("1...5...9\n", 8), "The grid from line 1 has 8 rows.")
	check(strings.Repeat("1...5...9\n", 8)+"1.l.5...9", `In line 9, "l" at row 9, column 3 is neither`)
	for i := range givens {
		dropped := givens[:i] + "." + givens[i+1:]
		if found, _ := verify.CountSolutions(context.Background(), dropped, ""); found.Count > 1 {
			check(dropped, "More than one solution")
			break
		}
	}
	require.GreaterOrEqual(r.t, r.Count(".pattern"), 4)
	require.Zero(r.t, r.Count("#play"))
	r.inspect(size + "-dropped")
	r.Click("#example")
	r.Wait(`document.querySelector("#play")`)
	require.Contains(r.t, r.Text(".facts"), "Off our scale")
	r.Screenshot("player-" + size + "-beyond")
	r.follow("#play")
	require.Equal(r.t, made(r.t, "TV-20").Givens.String(), r.grid("main"))
}

func TestTheWordsOfLessonsAndHints(t *testing.T) {
	r := newReader(t, "player: {language: ko}")
	r.visit("/learn")
	require.Equal(t, "푸는 법", r.Text("h1"))
	require.Greater(t, r.Count("[role=grid]"), len(puzzles.Tiers.Techniques(puzzles.Beyond)))
	require.NotRegexp(t, `undefined|NaN|[{}]`, r.Text("main"))
	r.Screenshot("player-learn-ko")
	r.checkParticles()

	r.follow(`.languages [lang="en"]`)
	r.Screenshot("player-learn")
	r.Run(
		`document.querySelectorAll("section:not(#lesson-naked-single, #lesson-cage-digit)").forEach((s) => s.remove())`,
	) // axe-core is slow on thousands of cells
	r.CheckAccessibility()
}

// checkParticles works each particle out from the Hangul of the digit's name, and not from the catalogue's table.
func (r reader) checkParticles() {
	const rieul = 8
	used := map[string]bool{}
	korean := readCatalogue(r.t, "ko")
	for key, text := range korean.Text {
		inGo := strings.HasPrefix(key, "step.") || strings.HasPrefix(key, "print.")
		for _, match := range regexp.MustCompile(`\{(\w+)(?::(.+?))?\}`).FindAllStringSubmatch(text, -1) {
			name, pair := match[1], match[2]
			if pair == "" || inGo && used[pair] {
				continue
			}
			used[pair] = true
			require.Contains(r.t, []string{"이/가", "은/는", "을/를", "과/와", "이나/나", "이면/면", "으로/로"}, pair)
			closed, open, _ := strings.Cut(pair, "/")
			sounds := map[string]rune{"3행": '행', "3행 2열": '열', "5번 상자": '자', "5번 구역": '역', "1번 대각선": '선', "2번 창": '창'}
			for i, sound := range []rune("일이삼사오육칠팔구") {
				sounds[strconv.Itoa(i+1)] = sound
			}
			for value, sound := range sounds {
				want, final := closed, (sound-'가')%28
				if final == 0 || final == rieul && pair == "으로/로" {
					want = open
				}
				said := korean.Say(key, name, value)
				if !inGo {
					said = r.call("text.js", "t", key, map[string]string{name: value})
				}
				assert.Regexp(r.t, value+want+"( |$)", said, key)
			}
		}
	}
	require.Len(r.t, used, len(readCatalogue(r.t, "ko").Forms))
}
