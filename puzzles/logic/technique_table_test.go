package logic

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles"
)

// The solver passes over a technique that its table lacks, so a forgotten row would only make grades wrong.
func TestEveryTechniqueHasALevelAndARow(t *testing.T) {
	onALadder := map[puzzles.Technique]bool{}
	for _, ladder := range []puzzles.Ladder{puzzles.Classic, puzzles.Tiers, puzzles.Extended} {
		for _, variant := range puzzles.Variants() {
			for _, name := range ladder.TechniquesFor(variant, puzzles.Beyond) {
				onALadder[name] = true
			}
		}
	}
	for name := range onALadder {
		assert.NotNil(t, byName[name], "%s needs a row in logic/technique.go", name)
	}
	for _, row := range table {
		assert.True(t, onALadder[row.name], "%s needs a level in puzzles/technique.go", row.name)
		assert.True(t, row.look != nil && row.find != nil && row.reason != nil, "the row of %s lacks a part", row.name)
	}
}
