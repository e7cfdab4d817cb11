package desk_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
)

// seen returns the fields of a form on a page that shows these days as they are now.
func (f *fixture) seen(from, to int) []string {
	var stamps, reviewStamps []string
	for number := from; number <= to; number++ {
		stamps, reviewStamps = append(stamps, f.day(number).Stamp()), append(reviewStamps, f.day(number).ReviewStamp())
	}
	return []string{
		"from",
		fmt.Sprint(from),
		"to",
		fmt.Sprint(to),
		"seen",
		strings.Join(stamps, " "),
		"seen-review",
		strings.Join(reviewStamps, " "),
	}
}

func TestEveryScreenWorksInEachSeries(t *testing.T) {
	f := newFixture(t)
	weekday := strings.ToLower(f.opts.Now().Add(72 * time.Hour).Format("Mon"))
	c, err := config.Parse([]byte("series: {weekly: {title: The <Weekly>, publishes: " + weekday +
		", first_number: 900, review: required, candidates: 1, slots: [{name: prize, level: easy}]}}"))
	require.NoError(t, err)
	f.opts.Series = append(f.opts.Series, c.Others...)
	f.desk, f.url = f.serve()
	editor := f.editor("the editor")
	assert.Regexp(t, `(?s)The &lt;Weekly&gt;.*Missing: days 900 to 901`, editor.get("/").body)
	assert.Contains(t, editor.post("/series/weekly/fill", "to", "901", "back", "/series/weekly/").body, "No issue")
	assert.Contains(t, editor.get("/").body, "Readers will not get day 900")

	link := regexp.MustCompile(`(?:href|action|data-path)="(/[^"]*)"`)
	for path := range strings.FieldsSeq("/ /weeks/900 /days/900 /days/900/prize/reroll /days/900/prize/swap /effort /readers /replace /print /find") {
		page := editor.get("/series/weekly" + path)
		require.Equal(t, http.StatusOK, page.status, path)
		for _, match := range link.FindAllStringSubmatch(page.body, -1) {
			assert.Regexp(
				t,
				`^/(series/weekly/|series/main/$|static/|board/|sign-out$|$)`,
				match[1],
				"a link on %s leaves the series",
				path,
			)
		}
	}
	assert.Equal(t, http.StatusOK, editor.get("/series/weekly/solve/days/900/prize").status)
	assert.Contains(
		t,
		editor.post("/series/weekly/find", "text", f.puzzle(5, "medium").Givens).body,
		`href="/series/main/days/5`,
	)
	assertRefused(t, editor.get("/series/wekly/"), http.StatusNotFound, "no series")
}

func TestAStalePageUndoesNoColleaguesWork(t *testing.T) {
	f := newFixture(t)
	editor, colleague := f.editor("the editor"), f.editor("a colleague")
	for _, steps := range [][2]string{{"/note", "/approve"}, {"/lock", "/unlock"}, {"/approve", "/unapprove"}, {"/unapprove", "/approve"}} {
		stale := f.seen(5, 5)
		require.Equal(
			t,
			http.StatusOK,
			colleague.post(steps[0], append(f.seen(5, 5), "day", "5", "note", "do not approve")...).status,
		)
		before := f.day(5)
		assertRefused(t, editor.post(steps[1], stale...), http.StatusConflict, "out of date")
		assert.Equal(t, before, f.day(5))
	}
}

func TestRerollingAWeekSparesWhatIsPrintedOrBroughtIn(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	editor.post("/lock", f.seen(6, 6)...)
	f.replace(7, pipeline.Submission{Givens: made(t, "medium", 1), Author: "A. Setter"})
	revisions := func() []int {
		return []int{f.puzzle(5, "medium").Revision, f.puzzle(6, "medium").Revision, f.puzzle(7, "medium").Revision}
	}
	assert.Equal(t, http.StatusOK, editor.post("/reroll", append(f.seen(5, 7), "slot", "medium")...).status)
	assert.Equal(t, []int{2, 1, 2}, revisions())
	editor.post("/reroll", append(f.seen(5, 7), "slot", "medium", "brought-in", "on")...)
	assert.Equal(t, []int{3, 1, 3}, revisions())
}

func TestACorrectionSaysThatItWithdrewAnApproval(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	editor.post("/approve", f.seen(5, 5)...)
	editor.post("/lock", f.seen(5, 5)...)
	assert.Regexp(
		t,
		`role="status">[^<]*approv`,
		editor.post("/reroll", append(f.seen(5, 5), "slot", "mini", "reason", "a misprint")...).body,
	)
}

func TestAMistypedYearMakesNothingUnasked(t *testing.T) {
	f := newFixture(t)
	editor, nextYear := f.editor("the editor"), calendar.DateOf(f.opts.Now()).Add(365).String()
	proof := editor.post("/replace", "from", nextYear, "slot", "medium", "text", made(t, "medium", 1))
	assert.Contains(t, proof.body, "Is the date right?")
	count := func() int {
		issues, err := f.opts.Store.Readiness(t.Context())
		require.NoError(t, err)
		return len(issues)
	}
	assert.Equal(t, 5, count())
	editor.post("/replace", append(proof.hidden(), "from", nextYear, "slot", "medium", "step", "confirm")...)
	assert.Equal(t, 6, count())
}

func TestNothingTypedIsLost(t *testing.T) {
	f := newFixture(t)
	signedOut := f.stranger().post("/note", "day", "5", "note", "keep these words", "back", "/days/5")
	assert.Contains(t, signedOut.body, "keep these words")
	assert.Contains(t, signedOut.hidden(), "/days/5")

	editor := f.editor("the editor")
	assert.Contains(
		t,
		editor.post("/replace", "from", "5", "slot", "medium", "text", "# mine\n"+made(t, "gentle", 1)).body,
		"# mine",
	)
	response, err := editor.http.Get(f.url + "/days/5/mini/reroll")
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	back := response.Request.URL.RequestURI()
	assert.Equal(t, editor.get(back).hidden(), editor.get(back).hidden(), "the same candidates")

	f.opts.Store.Close()
	assertRefused(
		t,
		editor.post("/note", "day", "5", "note", "keep these words"),
		http.StatusServiceUnavailable,
		"keep these words",
	)
}

func TestTheDeskOffersToRemakeOutdatedDrafts(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	assert.NotContains(t, editor.get("/").body, "Remake")
	settings := &f.opts.Series[0].Plan
	settings.Slots = append(
		slices.Clone(settings.Slots),
		pipeline.Slot{Name: "new", Recipe: puzzles.Recipe{Level: "gentle"}},
	)
	f.desk, f.url = f.serve()
	editor = f.editor("another editor")
	assert.Regexp(t, `Remake \d drafts`, editor.get("/").body)
	assert.NotContains(t, editor.post("/remake", f.seen(4, 7)...).body, "Remake ")
	assert.Len(t, f.day(7).Puzzles, 3)
	assert.Len(t, f.day(today).Puzzles, 2)
}
