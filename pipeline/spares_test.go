package pipeline_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func TestACandidateThatLacksOneDaysTechniqueServesAnother(t *testing.T) {
	p := newPaper(t)
	p.Slots, p.DaysAhead, p.Candidates, p.Workers = []pipeline.Slot{slot("daily", 9, puzzles.Medium)}, 29, 20, 1
	generated := 0
	p.Generate = func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		generated++
		return generate.Generate(ctx, recipe)
	}
	repeats := 0
	_, err := p.open().Fill(t.Context(), pipeline.RunOptions{
		OnDay: func(day pipeline.DayReport) { repeats += day.Costs[0].Repeats },
	})
	require.NoError(t, err)

	judged := 0
	for _, day := range p.days() {
		judged += day.Puzzles[0].Making.Pool
		assert.Positive(t, day.Puzzles[0].Techniques[day.Slots[0].Turn], "day %d", day.Number)
	}
	assert.Less(t, generated, judged*4/5)
	assert.Less(t, judged, generated*2, "none is judged more than twice")
	assert.Zero(t, repeats, "no winner is kept as a spare")
	assert.Empty(t, p.findings(), "every recipe rebuilds its puzzle")
}
