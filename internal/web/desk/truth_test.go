package desk_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
)

// reconfigure restarts the desk with other settings.
func (f *fixture) reconfigure(change func(*pipeline.Settings)) {
	change(&f.opts.Series[0].Plan)
	f.desk, f.url = f.serve()
}

func TestAConfirmationIsSaidOnce(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("the editor")
	assert.Contains(t, editor.post("/approve", append(f.seen(5, 5), "back", "/days/5")...).body, "Approved. ")
	assert.NotContains(t, editor.get("/days/5?done=approved").body, "Approved. ")
}

func TestAProofOutlastsAnExpiredSignIn(t *testing.T) {
	f := newFixture(t)
	proof := []string{
		"text", made(t, puzzles.Medium, 7), "slot", "medium", "from", "6", "author", "A. Setter", "title", "Frost",
	}
	proof = append(proof, f.editor("the editor").post("/replace", proof...).hidden()...)

	expired := f.stranger()
	signIn := expired.post("/replace", append(proof, "step", "confirm")...)
	require.Equal(t, http.StatusUnauthorized, signIn.status)
	signIn = expired.post("/sign-in", append(signIn.hidden(), "token", "mistyped")...)
	resume := expired.post("/sign-in", append(signIn.hidden(), "token", f.token("the same"))...)
	require.Contains(t, resume.body, `action="/replace"`)
	assert.Empty(t, f.puzzle(6, "medium").Author, "signing in changes nothing")

	expired.post("/replace", resume.hidden()...)
	assert.Equal(t, "A. Setter", f.puzzle(6, "medium").Author)
	assert.Equal(t, "Frost", f.puzzle(6, "medium").Title)
}

func TestADayThatNoLongerSuitsIsFlaggedWithTheWayToMendIt(t *testing.T) {
	f := newFixture(t)
	f.editor("the editor").post("/approve", f.seen(6, 6)...)
	f.reconfigure(func(s *pipeline.Settings) { s.Slots = s.Slots[:1] })
	editor := f.editor("a colleague")
	for _, path := range []string{"/", "/weeks/6", "/days/6", "/print?from=6"} {
		assert.Contains(t, editor.get(path).body, "Not as configured", path)
	}
	assert.Contains(t, editor.get("/days/6").body, "unapprove it and then remake it")

	editor.post("/unapprove", f.seen(6, 6)...)
	require.Contains(t, editor.get("/days/6").body, "Remake this day")
	editor.post("/remake", f.seen(6, 6)...)
	page := editor.get("/days/6").body
	assert.NotContains(t, page, "Not as configured")
	assert.Contains(t, page, "no longer has this slot")
	assert.NotContains(t, page, "Restore revision")
}

func TestAWeeksRerollPassesOverADayThatIsNotMade(t *testing.T) {
	f := newFixture(t)
	page := f.editor("the editor").post("/reroll", append([]string{"to", "9", "slot", "mini"}, f.seen(6, 7)...)...)
	require.Equal(t, http.StatusOK, page.status)
	assert.Equal(t, 2, f.puzzle(7, "mini").Revision)
}

func TestAMistypedYearIsCalledThat(t *testing.T) {
	f := newFixture(t)
	editor, date := f.editor("the editor"), calendar.DateOf(f.day(6).Date.AddDate(-1, 0, 0)).String()
	for _, page := range []reply{
		editor.get("/days/" + date),
		editor.get("/print?from=" + date),
		editor.post("/replace", "text", made(t, puzzles.Medium, 7), "slot", "medium", "from", date),
	} {
		assert.Contains(t, page.body, "is before the first issue")
		assert.NotRegexp(t, `(?i)(day|no\.) -\d`, page.body)
	}
}

func TestACalendarThatDisagreesIsExplained(t *testing.T) {
	f := newFixture(t)
	token := f.token("the editor")
	f.reconfigure(func(s *pipeline.Settings) { s.Calendar.Timezone = new("Asia/Seoul") })
	page := f.stranger().post("/sign-in", "token", token).body
	assert.Contains(t, page, "stored calendar: timezone is Asia/Seoul in the config and UTC in the database.")
	assert.Contains(t, page, "gridpress reconfigure")
}
