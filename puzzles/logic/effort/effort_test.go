package effort_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
)

func BenchmarkMinutes(b *testing.B) {
	byLevel := map[puzzles.Level][]puzzletest.Graded{}
	for _, row := range puzzletest.GradedCorpus(b) {
		if row.Solutions == 1 && row.Givens.Shape() == puzzles.Shape9 {
			byLevel[row.Levels[puzzles.Classic]] = append(byLevel[row.Levels[puzzles.Classic]], row)
		}
	}
	for _, level := range append(puzzles.Classic.Levels(), puzzles.Beyond) {
		b.Run(string(level), func(b *testing.B) {
			rows := byLevel[level]
			for i := 0; b.Loop(); i++ {
				require.Positive(b, effort.Minutes(rows[i%len(rows)].Givens, rows[i%len(rows)].Solution))
			}
		})
	}
}
