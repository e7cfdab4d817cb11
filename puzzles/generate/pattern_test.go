package generate

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
)

// randomPatterns returns patterns with half-turn symmetry, leaving out those that are refused at once.
func randomPatterns(clues, count int) (patterns []puzzles.Pattern) {
	rng := puzzletest.Random(uint64(clues))
	for len(patterns) < count {
		drawing := bytes.Repeat([]byte("."), maxCells)
		for _, cell := range rng.Perm(maxCells / 2)[:clues/2] {
			drawing[cell], drawing[maxCells-1-cell] = 'x', 'x'
		}
		if pattern, err := puzzles.ParsePattern(string(drawing)); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

func TestRandomPatternsGetDigits(t *testing.T) {
	for _, pattern := range randomPatterns(30, 20) {
		verified(t, puzzles.Recipe{Level: puzzles.Medium, Pattern: pattern})
	}
}

func BenchmarkRandomPatterns(b *testing.B) {
	for _, clues := range []int{24, 28, 36} {
		for _, level := range []puzzles.Level{puzzles.Easy, puzzles.Hard, puzzles.Expert} {
			b.Run(fmt.Sprintf("%d/%s", clues, level), func(b *testing.B) {
				patterns, found := randomPatterns(clues, 100), 0
				for i := 0; b.Loop(); i++ {
					_, err := Generate(b.Context(), puzzles.Recipe{Level: level, Pattern: patterns[i%len(patterns)]})
					if !errors.Is(err, ErrExhausted) {
						require.NoError(b, err)
						found++
					}
				}
				b.ReportMetric(100*float64(found)/float64(b.N), "%found")
			})
		}
	}
}
