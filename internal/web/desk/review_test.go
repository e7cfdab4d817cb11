package desk_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/web/desk"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

func (f *fixture) replace(number int, submission pipeline.Submission) {
	_, err := f.pipeline.Replace(f.Context(), calendar.Span{From: number, To: number}, "medium",
		[]pipeline.Submission{submission}, pipeline.Edit{Editor: "another", AnyLevel: true})
	require.NoError(f, err)
}

func assertRefused(t *testing.T, r reply, status int, text string) {
	t.Helper()
	assert.Equal(t, status, r.status, text)
	assert.Contains(t, r.body, text)
	assert.NotRegexp(t, "--[a-z]|`gridpress", r.body, "the desk names no flag and no command")
}

func TestAStaleFormChangesNothing(t *testing.T) {
	f := newFixture(t)
	editor, stale := f.editor("the editor"), f.day(5).Stamp()
	f.replace(5, pipeline.Submission{Givens: made(t, "medium", 1)})
	before := f.day(5)
	for path := range strings.FieldsSeq("approve unapprove lock unlock reroll choose swap restore note print") {
		for _, seen := range []string{stale + " " + f.day(6).Stamp(), ""} {
			answer := editor.post("/"+path, "seen", seen, "from", "5", "day", "5", "with", "6", "slot", "medium",
				"revision", "1", "seed", "7000000000", "note", "keep these words")
			assertRefused(t, answer, http.StatusConflict, "out of date")
			if path != "print" { // which has no note, and shows its own form again
				assert.Contains(t, answer.body, "keep these words")
			}
		}
	}
	assert.Equal(t, before, f.day(5))
}

func TestALateApprovalReleasesTheDay(t *testing.T) {
	f := newFixture(t, func(s *pipeline.Settings) { s.Calendar.ReviewRequired = new(true) })
	editor := f.editor("the editor")
	page := editor.get("/")
	assert.Contains(t, page.body, "Overdue draft")
	assert.Contains(t, page.body, "Readers will not get days 3 to 4 without approval")
	assert.NotContains(
		t,
		editor.post("/approve", "from", "3", "to", "4", "seen", f.day(3).Stamp()+" "+f.day(4).Stamp()).body,
		"Readers will not get",
	)
	assert.True(t, f.day(today).Released)
	assertRefused(
		t,
		editor.post("/unapprove", "from", "3", "seen", f.day(3).Stamp()),
		http.StatusUnprocessableEntity,
		"cannot be taken back",
	)
}

func TestACorrectionNeedsAReason(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	asked := editor.post("/reroll", "from", "today", "slot", "mini", "seen", f.day(today).Stamp())
	assertRefused(t, asked, http.StatusUnprocessableEntity, "Day 3 is released.")
	assert.Equal(t, 1, f.puzzle(today, "mini").Revision)

	assert.Equal(t, http.StatusOK, editor.post("/reroll", append(asked.hidden(), "reason", "A misprint")...).status)
	assert.Equal(t, 2, f.puzzle(today, "mini").Revision)
	assert.Contains(t, editor.get("/days/today").body, "A misprint")
}

func TestARefusalSaysWhatThePuzzleIs(t *testing.T) {
	f := newFixture(t)
	editor, good := f.editor("the editor"), made(t, "medium", 1)
	for text, want := range map[string]string{
		"":                            "Paste a puzzle or choose a file",
		good + "\n" + good[1:]:        "Line 2",
		"1" + strings.Repeat(".", 80): "solution",
		made(t, "gentle", 1):          `name="any-level"`,
		f.puzzle(6, "medium").Givens:  `name="allow-repeat"`,
		f.puzzle(6, "mini").Givens:    "6×6",
	} {
		answer := editor.post("/replace", "from", "5", "slot", "medium", "text", text)
		assertRefused(t, answer, http.StatusUnprocessableEntity, want)
		assert.NotContains(t, answer.body, `value="confirm"`)
	}
	assertRefused(
		t,
		editor.post("/replace", "from", "1", "slot", "medium", "text", good),
		http.StatusUnprocessableEntity,
		"Day 1 is not stored.",
	)
	assertRefused(t, editor.get("/days/99"), http.StatusNotFound, "has not been made")
	assertRefused(t, editor.get("/days/soon"), http.StatusBadRequest, "soon")
	assertRefused(t, editor.get("/print?from=6&to=5"), http.StatusBadRequest, "put the earlier day first")
	assertRefused(t, editor.post("/fill", "to", "9999"), http.StatusUnprocessableEntity, "at most")
	assert.Equal(t, 1, f.puzzle(5, "medium").Revision)
}

func TestAProofCoversOnlyWhatItShowed(t *testing.T) {
	f := newFixture(t)
	editor, givens := f.editor("the editor"), made(t, "medium", 1)
	proof := editor.post("/replace", "from", "5", "slot", "medium", "text", givens)
	confirm := func(from string) reply {
		return editor.post("/replace", append(proof.hidden(), "from", from, "slot", "medium", "step", "confirm")...)
	}
	assert.Contains(t, confirm("6").body, "Nothing is changed yet")
	f.replace(5, pipeline.Submission{Givens: made(t, "medium", 2)})
	assertRefused(t, confirm("5"), http.StatusConflict, "out of date")
	assert.NotEqual(t, givens, f.puzzle(5, "medium").Givens)
	assert.NotEqual(t, givens, f.puzzle(6, "medium").Givens)
}

func TestAnOversizeUploadIsRefused(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "big.txt")
	require.NoError(t, err)
	fmt.Fprint(file, strings.Repeat("\n", desk.MaxBody-1<<19))
	require.NoError(t, form.Close())
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, f.url+"/replace", &body)
	require.NoError(t, err)
	request.Header.Set("Content-Type", form.FormDataContentType())
	assertRefused(t, editor.send(request), http.StatusUnprocessableEntity, "over 16 MiB")
}

func TestNamesAndNotesStayText(t *testing.T) {
	const markup = `<i id="mine">`
	f := newFixture(t)
	editor := f.editor(markup)
	f.replace(5, pipeline.Submission{Givens: made(t, "medium", 1), Title: markup, Author: markup})
	editor.post("/note", "day", "5", "note", markup, "seen", f.day(5).Stamp())
	assert.Equal(
		t,
		7,
		strings.Count(editor.get("/days/5").body, "&lt;i id="),
	) // masthead, title, author; the note and its writer twice
	for _, path := range []string{"/days/5", "/weeks/5", "/days/6/medium/swap", "/effort"} {
		assert.NotContains(t, editor.get(path).body, markup, path)
	}
}

func TestOutliersAreFlagged(t *testing.T) {
	for candidates, basis := range map[int]string{1: "median", 8: "target"} {
		f := newFixture(t, func(s *pipeline.Settings) { s.Candidates = candidates })
		editor := f.editor("the editor")
		f.replace(5, pipeline.Submission{Givens: made(t, "gentle", 1)})
		assert.Regexp(t, `brought in</span> <span class="flag">\d+% under the `+basis, editor.get("/effort").body)
		assert.Contains(t, editor.get("/days/5").body, "under the "+basis)
	}
}

func TestALostPuzzleIsShownAndCanBeRerolled(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	conn, err := pgx.Connect(t.Context(), f.database)
	require.NoError(t, err)
	_, err = conn.Exec(
		t.Context(),
		`SET session_replication_role = replica; DELETE FROM gridpress.puzzles WHERE day_number = 5 AND slot = 'mini'`,
	)
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))
	for _, path := range []string{"/", "/weeks/5", "/days/5", "/print?from=5"} {
		assert.Contains(t, editor.get(path).body, "Lost a puzzle", path)
	}
	assert.Equal(t, 1, strings.Count(editor.get("/days/5").body, "Verified"))
	assertRefused(
		t,
		editor.post("/approve", "from", "5", "seen", f.day(5).Stamp()),
		http.StatusUnprocessableEntity,
		"has lost a puzzle",
	)
	assert.Equal(t, http.StatusOK, editor.post("/choose", editor.get("/days/5/mini/reroll").hidden()...).status)
	assert.Len(t, f.day(5).Puzzles, 2)
}

func TestDaysGoToPrint(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	f.replace(5, pipeline.Submission{Givens: made(t, "medium", 1), Author: "출제자"})
	page := editor.get("/print?from=5&to=6")
	assert.Contains(t, page.body, "Not approved yet: days 5 to 6")
	assert.Contains(t, page.body, "no font of the house")
	assertRefused(t, editor.post("/print", page.hidden()...), http.StatusUnprocessableEntity, "the author has 출")

	f.replace(5, pipeline.Submission{Givens: made(t, "medium", 1), Author: "A. Setter"})
	page = editor.get("/print?from=5&to=6")
	booklet := editor.post("/print", append(page.hidden(), "paper", "Letter", "solutions", "foot")...)
	assert.Equal(t, "application/pdf", booklet.header.Get("Content-Type"))
	assertRefused(
		t,
		editor.post("/print", append(page.hidden(), "format", "svg", "width", "2", "lock", "on")...),
		http.StatusUnprocessableEntity,
		"mm",
	)
	assert.False(t, f.day(5).Locked)

	for format, want := range map[string]string{"svg": "6-mini-solution.svg", "pdf": "5-medium.pdf", "sdm": "puzzles.sdm"} {
		body := editor.post("/print", append(page.hidden(), "format", format, "lock", "on")...).body
		files, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
		require.NoError(t, err)
		_, err = files.Open(want)
		assert.NoError(t, err)
	}
	assert.True(t, f.day(5).Locked && f.day(6).Locked)
	assert.False(t, f.day(7).Locked)
}
