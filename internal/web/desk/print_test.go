package desk_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrintLocksOnlyWhatTheEditorSawAndChose(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	assert.Contains(t, editor.get("/print?from=3&to=4").body, "lacks the solutions of day 2, which is not stored")
	locked := func() []bool { return []bool{f.day(5).Locked, f.day(6).Locked, f.day(7).Locked} }
	send := func(page reply, fields ...string) reply {
		return editor.post(
			"/print",
			slices.Concat(page.hidden(), fields, []string{"solutions", "foot", "lock", "on"})...)
	}

	page := editor.get("/print?from=6&to=7")
	assert.Contains(t, page.body, `href="/days/5"`)
	assert.Contains(t, send(page, "proof", "on").header.Get("Content-Disposition"), "-proof.pdf")
	editor.post("/reroll", f.seen(5, 5)...)
	assertRefused(t, send(page, "lock-solved", "on"), http.StatusConflict, "day 5 is out of date")
	assert.Equal(t, []bool{false, false, false}, locked())

	require.Equal(t, http.StatusOK, send(page).status)
	assert.Equal(t, []bool{false, true, true}, locked())
	require.Equal(t, http.StatusOK, send(editor.get("/print?from=6&to=7"), "lock-solved", "on").status)
	assert.Equal(t, []bool{true, true, true}, locked())
}

func TestOnlyTheSameClientsCopyEndsAWarning(t *testing.T) {
	f := newFixture(t)
	editor, colleague := f.editor("the editor"), f.editor("a colleague")
	download := func(c client, path, span string, fields ...string) reply {
		page := c.get("/print?" + span)
		file := c.post(path, append(page.hiddenIn("book"), fields...)...)
		require.Equal(t, http.StatusOK, file.status)
		return file
	}
	stale := func() (all []string) {
		found, err := export.FindStale(t.Context(), f.opts.Store, f.opts.Series[0])
		require.NoError(t, err)
		for _, s := range found {
			all = append(all, fmt.Sprint(s.Was.Page, " ", s.Was.Day, " ", s.Format))
		}
		return all
	}
	download(editor, "/print", "from=5&to=7", "for", "The Post", "solutions", "foot", "paper", "A5")
	download(editor, "/book", "from=5&to=7", "for", "The Post")
	editor.post("/reroll", append(f.seen(6, 6), "slot", "mini")...)
	all := []string{"6 6 pdf", "6 6 pdf book", "7 6 pdf"}
	require.Equal(t, all, stale())

	download(colleague, "/print", "from=5&to=7")
	download(colleague, "/print", "from=5&to=7", "for", "The Post", "proof", "on")
	download(colleague, "/book", "from=6", "for", "The Post")
	require.Equal(t, all, stale())
	download(editor, "/print", "from=6", "for", "The Post", "solutions", "foot")
	require.Equal(t, all[1:], stale(), "the next page still has the old solution")

	jobs := regexp.MustCompile(`name="job" value="(\d+)"`).FindAllStringSubmatch(editor.get("/print").body, -1)
	require.Len(t, jobs, 2)
	editor.post("/print/again", "job", jobs[0][1])
	again := editor.post("/print/again", "job", jobs[1][1])
	assert.Empty(t, stale())
	want := download(editor, "/print", "from=5&to=7", "proof", "on", "solutions", "foot", "paper", "A5")
	assert.True(t, want.body == again.body, "it is made as it was")
	assertRefused(
		t,
		editor.post("/print/again", "job", jobs[1][1]),
		http.StatusUnprocessableEntity,
		"made that file again",
	)
}

func TestThePageSaysWhichSolutionsAreLeftOut(t *testing.T) {
	f := newFixture(t, func(s *pipeline.Settings) { s.Spoilers.Solutions = series.SolutionsNextDay })
	page := f.editor("the editor").get("/print?from=5&to=6").body
	assert.Equal(t, 3, strings.Count(page, "Solutions of days 5 to 6 are not yet due"))
	assert.Contains(t, page, `<option value="foot" selected>`)
	assert.NotContains(t, page, "and its solution")
}

func TestARefusedBookKeepsItsWords(t *testing.T) {
	editor := newFixture(t).editor("the editor")
	fields := append(editor.get("/print?from=5").hidden(), "book-title", "Winter", "foreword", "Dear all", "isbn", "1")
	for _, path := range []string{"/book", "/book/preview"} {
		page := editor.post(path, fields...)
		assertRefused(t, page, http.StatusUnprocessableEntity, "look for a typo")
		assert.Contains(t, page.body, `value="Winter"`)
		assert.Contains(t, page.body, "Dear all</textarea>")
	}
}

func TestStaleDownloadsAreToldAndDismissed(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	page := editor.get("/print?from=5&to=6")
	book := editor.post("/book", append(page.hidden(), "slot", "mini", "paper", "6x9in", "per-page", "4")...)
	require.Contains(t, book.header.Get("Content-Disposition"), "-book.pdf")
	assert.Contains(t, book.body, "/TrimBox [0 0 432.000 648.000]")
	assertRefused(
		t,
		editor.post("/book/preview", append(page.hidden(), "paper", "6x9")...),
		http.StatusUnprocessableEntity,
		"6x9in",
	)

	reroll := func(slot string) string { return editor.post("/reroll", append(f.seen(5, 5), "slot", slot)...).body }
	assert.NotContains(t, reroll("medium"), "Stale export")
	assert.Contains(t, reroll("mini"), "day 5 mini has changed since it went as pdf book")
	seen := editor.get("/print").hidden()
	reroll("mini")
	editor.post("/dismiss", seen...)
	page = editor.get("/print")
	require.Contains(t, page.body, "Stale exports", "it had changed again")
	editor.post("/dismiss", page.hidden()...)
	assert.NotContains(t, editor.get("/print").body, "Stale exports")
}

func TestAMissingFontIsNamedBeforeADownload(t *testing.T) {
	f := newFixture(t)
	f.opts.Series[0].Print.Fonts = series.Fonts{"/absent/house.ttf"}
	f.desk, f.url = f.serve()
	editor := f.editor("the editor")
	page := editor.get("/print?from=5")
	assert.Contains(t, page.body, "cannot use /absent/house.ttf")
	assertRefused(
		t,
		editor.post("/print", append(page.hidden(), "format", "svg", "lock", "on")...),
		http.StatusUnprocessableEntity,
		"house.ttf",
	)
	assert.False(t, f.day(5).Locked)
}
