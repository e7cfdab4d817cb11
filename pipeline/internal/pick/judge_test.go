package pick_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACandidateThatMustLoseCouldNotHaveWon(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	recipe, err := puzzles.Recipe{Level: puzzles.Medium}.Normalize()
	require.NoError(t, err)
	var candidates []pick.Candidate
	for seed := range uint64(60) {
		recipe.Seed = seed
		made, err := generate.Generate(t.Context(), recipe)
		require.NoError(t, err)
		effort, rating := 7.5+random.Float64(), 2+random.Float64()
		techniques := map[puzzles.Technique]int{puzzles.Pointing: random.IntN(2), puzzles.Claiming: random.IntN(2)}
		maps.DeleteFunc(techniques, func(_ puzzles.Technique, count int) bool { return count == 0 })
		candidates = append(candidates, pick.Candidate{
			Givens: made.Givens, Effort: func() float64 { return effort }, Rating: func() float64 { return rating },
			Techniques: func() map[puzzles.Technique]int { return techniques },
		})
	}
	spared := 0
	for _, turn := range []puzzles.Technique{"", puzzles.Pointing} {
		slot := store.Slot{Recipe: recipe, Turn: turn, EffortTarget: 8, EffortMin: 7.6, EffortMax: 8.4, RatingMax: 2.8}
		for _, best := range candidates {
			for _, other := range candidates {
				if merit := pick.Judge(slot, best); pick.MustLose(slot, other, merit) {
					spared++
					assert.False(t, pick.Judge(slot, other).Beats(merit))
				}
			}
		}
	}
	assert.Greater(t, spared, 1000)
}
