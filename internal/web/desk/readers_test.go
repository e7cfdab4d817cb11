package desk_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/results"
)

func TestTheDeskShowsTimesAndHidesNames(t *testing.T) {
	f := newFixture(t)
	editor, mini := f.editor("the editor"), f.puzzle(today, "mini")
	_, err := f.opts.Results.Import(t.Context(), results.Solves{results.KeyOf(mini): slices.Repeat([]int{500, 700}, 5)})
	require.NoError(t, err)
	token, err := f.opts.Results.NewPlayer(t.Context())
	require.NoError(t, err)
	player, err := f.opts.Results.Player(t.Context(), token)
	require.NoError(t, err)
	require.NoError(t, f.opts.Results.Start(t.Context(), player, results.KeyOf(mini)))
	_, err = f.opts.Results.NewCircle(t.Context(), player, "Friends", "<i>Rude")
	require.NoError(t, err)

	assert.Regexp(
		t,
		`(?s)Readers took 10:00, the middle half 8:20–11:40. 10 solved it, and 1 gave up.*over the estimate`,
		editor.get("/days/today").body,
	)
	assert.Regexp(t, `(?s)1 puzzle far off.*&lt;i&gt;Rude`, editor.get("/readers").body)
	assert.Contains(
		t,
		editor.post("/names", "name", "<i>Rude", "hide", "on", "back", "/readers?holding=rude").body,
		"1 use, hidden",
	)

	f.opts.Results.Close()
	assert.Equal(t, http.StatusOK, editor.get("/days/today").status, "review goes on without results")
}
