package player_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
)

func TestAPracticePuzzleHasHintsThoughItIsLikeAWithheldOne(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "slots: [{name: tiny, size: 4, level: gentle, solutions: never}]")
	practice := made(t, "G4-7").Givens.String()
	prize := strings.NewReplacer("1", "2", "2", "1").Replace(practice)
	_, err := f.series.Replace(t.Context(), today, "tiny", []pipeline.Submission{{Givens: prize}},
		pipeline.Edit{Editor: "the editor", Correct: "a test", AllowRepeat: true})
	require.NoError(t, err)
	hint := func(givens, code string) int { return f.hint("givens", givens, "code", code).status }

	require.Eventually(t, func() bool { return hint(practice, "") == http.StatusForbidden }, patience, poll)
	assert.Equal(t, http.StatusOK, hint(practice, "G4-7"))
	assert.Equal(t, http.StatusForbidden, hint(practice, "G4-8"), "the code of another puzzle")
	assert.Equal(t, http.StatusForbidden, hint(prize, "G4-7"))
}

func TestACorrectionChangesWhatIsWithheld(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "slots: [{name: prize, level: easy, solutions: never}]")
	hint := func(givens string) int { return f.hint("givens", givens).status }
	first, second := f.puzzle(2, "prize").Givens, made(t, "E-77").Givens.String()
	require.Equal(t, http.StatusForbidden, hint(first))
	require.Equal(t, http.StatusOK, hint(second))

	f.correct("prize", "E-77")
	require.Eventually(t, func() bool { return hint(second) == http.StatusForbidden }, patience, poll)
	assert.Equal(t, http.StatusForbidden, hint(first), "readers have had it")
}
