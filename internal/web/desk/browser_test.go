package desk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// sitting is an editor at a real browser.
type sitting struct {
	*fixture
	page *browsertest.Page
}

// inspect checks the page as it stands, and saves its picture.
func (s sitting) inspect(name string) {
	s.Helper()
	s.page.CheckAccessibility()
	assert.False(
		s,
		browsertest.Eval[bool](s.page, "document.documentElement.scrollWidth > innerWidth"),
		"%s scrolls sideways",
		name,
	)
	s.page.Screenshot("desk-" + name)
}

func (s sitting) submit(action string) {
	s.Helper()
	s.page.Follow(fmt.Sprintf(`form[action="/%s"] button`, action))
}

func TestAnEditorsDayInABrowser(t *testing.T) {
	s := sitting{page: browsertest.New(t)}
	s.fixture = newFixture(t, func(settings *pipeline.Settings) {
		if os.Getenv("GRIDPRESS_SCREENSHOTS") != "" { // pictures should show a real series
			settings.Slots, settings.Candidates = nil, 20
		}
	})
	s.page.AllowErrors("status of 401", "status of 422")
	s.signIn()
	s.reviewAWeek()
	s.walkThePath()
	s.changePuzzles()
	s.bringInASettersFile()
	s.findAndPrint()

	s.page.SetDark(true)
	s.page.Resize(820, 1100)
	for name, path := range map[string]string{
		"calendar": "/", "week": "/weeks/5", "day": "/days/5", "reroll": "/days/5/medium/reroll", "swap": "/days/5/medium/swap",
		"effort": "/effort", "replace": "/replace", "find": "/find", "print": "/print",
	} {
		s.page.Open(s.url + path)
		s.inspect(name + "-tablet-dark")
	}
	s.page.Resize(360, 700)
	s.page.Open(s.url + "/days/5")
	s.inspect("day-phone-dark")
	assert.Less(
		s,
		browsertest.Eval[float64](s.page, `document.querySelector("main").offsetTop`),
		100.0,
		"the navigation",
	)
	s.page.Open(s.url + "/print")
	s.inspect("print-phone-dark")
}

func (s sitting) signIn() {
	link, err := s.desk.Invite(s.Context())
	require.NoError(s, err)
	s.page.Open(s.url + link)
	s.page.Fill("[name=name]", "The editor")
	s.submit("first-editor")
	token := s.page.Text(".token")
	s.submit("sign-out")

	s.page.Open(s.url + "/?from=1")
	s.inspect("sign-in")
	s.page.Click("[name=token]")
	s.page.Press(token + kb.Enter)
	assert.Equal(s, "The editor", s.page.Text(".account bdi"))
}

func (s sitting) reviewAWeek() {
	s.page.Wait(`document.readyState === "complete"`)
	assert.Equal(s, 2, s.page.Count(".date.missing"))
	s.inspect("calendar-missing")
	s.submit("backfill")
	assert.Zero(s, s.page.Count(".date.missing"))
	assert.True(s, s.day(1).Released)

	s.page.Open(s.url + "/weeks/5")
	s.inspect("week")
	s.submit("approve")
	assert.True(s, s.day(5).Approved)
	assert.Zero(s, s.page.Count(".state.draft"))

	s.page.Open(s.url + "/days/5")
	s.submit("unapprove")
	assert.False(s, s.day(5).Approved)
	s.submit("approve")
	s.page.Open(s.url + "/days/5")
}

func (s sitting) walkThePath() {
	told := func(text string) {
		s.page.Wait(fmt.Sprintf(`document.querySelector("#slot-medium .told").innerText.includes(%q)`, text))
	}
	s.page.Click("#slot-medium [data-go=next]")
	told("Step 1 of")
	s.page.Press(kb.Enter)
	told("Step 2 of")
	s.page.Click("#slot-medium [data-go=hardest]")
	s.page.Wait(`document.querySelector("#slot-medium .eliminated")`)
	s.inspect("day")
	s.page.Click("#slot-medium [type=range]")
	s.page.Press(kb.End)
	told("Solved.")
	assert.Equal(
		s,
		s.puzzle(5, "medium").Solution,
		strings.Join(strings.Fields(s.page.Text("#slot-medium .board")), ""),
	)
}

func (s sitting) changePuzzles() {
	first, other := s.puzzle(5, "medium").Givens, s.puzzle(6, "medium").Givens
	s.page.Follow(`#slot-medium a[href$="/reroll"]`)
	s.inspect("reroll")
	chosen := browsertest.Eval[string](s.page, `document.querySelector("form .grid").textContent`)
	s.submit("choose")
	assert.Equal(s, chosen, strings.ReplaceAll(s.puzzle(5, "medium").Givens, ".", ""))
	assert.Equal(s, "Draft", s.page.Text(".standing .state"))

	s.submit("lock")
	s.submit("restore")
	s.inspect("correction")
	s.page.Fill("[name=reason]", "The first one was already on the page")
	s.submit("restore")
	assert.Equal(s, first, s.puzzle(5, "medium").Givens)
	s.submit("unlock")

	s.page.Follow(`#slot-medium a[href$="/swap"]`)
	s.inspect("swap")
	s.page.Follow(`form:has([name=with][value="6"]) button`)
	assert.Equal(s, other, s.puzzle(5, "medium").Givens)

	s.page.Fill("[name=note]", "Checked against the proof.")
	s.submit("note")
	assert.Equal(s, "Checked against the proof.", s.page.Text(".history .typed"))
}

func (s sitting) bringInASettersFile() {
	givens := []string{made(s, "medium", 1), made(s, "gentle", 2), made(s, "medium", 3)}
	file := filepath.Join(s.TempDir(), "setter.txt")
	require.NoError(s, os.WriteFile(file, []byte(strings.Join(givens, "\r\n")), 0o600))
	s.page.Open(s.url + "/days/7")
	s.page.Follow(`#slot-medium a[href^="/replace"]`)
	s.page.Upload("[name=file]", file)
	s.page.Fill("[name=author]", "A. Setter")
	s.inspect("replace")
	s.page.Follow("main .primary")
	assert.Contains(s, s.page.Text("[role=alert]"), "the puzzle is gentle")
	s.page.Click("[name=any-level]")
	s.page.Follow("[value=check]")
	s.inspect("proof")
	s.page.Follow("[value=confirm]")
	for i, want := range givens {
		assert.Equal(s, want, s.puzzle(7+i, "medium").Givens)
		assert.Equal(s, "A. Setter", s.puzzle(7+i, "medium").Author)
	}

	s.page.Follow(`.week form[action="/fill"] button`)
	s.page.Screenshot("desk-calendar")
	s.page.Follow(`nav a[href="/effort"]`)
	assert.Equal(s, 3, s.page.Count(".dot.brought"))
	assert.Positive(s, s.page.Count(".dot.brought.outlier"))
	s.inspect("effort")
}

func (s sitting) findAndPrint() {
	s.page.Follow(`nav a[href="/find"]`)
	s.page.Fill("[name=text]", strings.Replace(s.puzzle(6, "medium").Givens, ".", "9", 1))
	s.submit("find")
	assert.Contains(s, s.page.Text(".match"), "differs in 1 cell")
	s.inspect("find")
	s.page.Follow(`nav a[href="/replace"]`)
	assert.Empty(s, browsertest.Eval[string](s.page, `document.querySelector("[name=author]").value`))
	s.page.Follow(`nav a[href="/readers"]`)
	s.inspect("readers")
	s.page.Follow(`nav a[href="/print"]`)
	s.inspect("print")
	s.page.Follow("#book [formaction]")
	assert.Equal(s, 7, s.page.Count(".spreads svg"))
	s.inspect("book")

	s.page.Open(s.url + "/print?from=7")
	s.page.Click("#designer [name=lock]")
	s.page.Click("#designer button")
	s.page.Wait(`document.querySelector("[role=status]")`)
	_, err := s.pipeline.Reroll(
		s.Context(),
		calendar.Span{From: 7, To: 7},
		"medium",
		pipeline.Edit{Editor: "another", Correct: "a misprint"},
	)
	require.NoError(s, err)
	s.page.Open(s.url + "/days/7")
	s.page.Follow(`a[href="/print#stale"]`)
	s.inspect("stale")
	s.page.Click(`#stale [action="/print/again"] button`)
	s.page.Wait(`!document.querySelector("#stale")`)

	s.page.Fill("[type=date][name=to]", "2100-01-01")
	assert.Equal(s, 7, s.page.Count("[data-download] :disabled"), "the dates typed are not those shown")
}
