package intake_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/input/intake"
)

func TestAPuzzleWithAnotherSolutionIsRefused(t *testing.T) {
	const solution = "123456456123231564564231312645645312"
	givens := ".." + solution[2:]
	entries, err := intake.Puzzles(t.Context(), strings.NewReader(givens+","+solution), 10)
	require.NoError(t, err)
	assert.Len(t, entries, 1)

	_, err = intake.Puzzles(t.Context(), strings.NewReader("\n"+givens+"\n21"+solution[2:]), 10)
	assert.ErrorContains(t, err, "line 2: the solution in the file is not this puzzle's: it has 2 at r1c1, not 1")
}
