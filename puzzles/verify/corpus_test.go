package verify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func TestAgreesWithGradedCorpus(t *testing.T) {
	for _, row := range puzzletest.GradedCorpus(t) {
		text := row.Givens.String()
		found, err := verify.CountSolutions(t.Context(), text, "")
		require.NoError(t, err)
		assert.Equal(t, row.Solutions, found.Count, text)
		for ladder, level := range row.Levels {
			p, err := verify.Verify(verify.Claim{Givens: text, Ladder: ladder})
			require.NoError(t, err, text)
			assert.Equal(t, level, p.Level(), "%s on %s", text, ladder)
			assert.Equal(t, row.Solution, p.Solution(), text)
		}
	}
}

func BenchmarkCountTop1465(b *testing.B) {
	lines := puzzletest.Lines(b, "top1465.sdm")
	for i := 0; b.Loop(); i++ {
		if found, err := verify.CountSolutions(b.Context(), lines[i%len(lines)], ""); err != nil || found.Count != 1 {
			b.Fatal(found, err)
		}
	}
}
