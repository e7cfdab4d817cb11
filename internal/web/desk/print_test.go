package desk_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDaySolvedAtTheFootIsLockedToo(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	assert.Contains(t, editor.get("/print?from=3&to=4").body, "lacks the solutions of day 2, which is not stored")

	page := editor.get("/print?from=6&to=7")
	assert.Contains(t, page.body, "The foot solves day 5")
	require.Equal(
		t,
		http.StatusOK,
		editor.post("/print", append(page.hidden(), "solutions", "foot", "lock", "on")...).status,
	)
	assert.Equal(
		t,
		[]bool{false, true, true, true},
		[]bool{f.day(4).Locked, f.day(5).Locked, f.day(6).Locked, f.day(7).Locked},
	)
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
	f.opts.Series[0].Print.Font = "/absent/house.ttf"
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
