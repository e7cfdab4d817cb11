package pipeline_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

func TestASlotThatRunsOutFallsBackAndCostsNoDay(t *testing.T) {
	p := newPaper(t)
	p.Slots[1].Recipe.Symmetry = puzzles.BothMirrors
	// Under its own symmetry the slot has two puzzles.
	var calls atomic.Uint64
	p.Generate = liar(func(r *puzzles.Recipe) {
		if r.Symmetry == puzzles.BothMirrors {
			r.Seed = calls.Add(1) % 2
		}
	}, nil)
	report := p.fill()
	assert.Equal(t, []int{10, 11, 12, 13, 14}, report.Made)
	require.Len(t, report.FellBack, 3)
	assert.Empty(t, p.findings())

	place := report.FellBack[2].Place
	mini, _ := p.day(place.Day).Puzzle("mini")
	assert.Equal(t, "Made without its symmetry, as the slot's own recipe gave only repeats.", mini.Fallback)
	assert.Equal(t, []any{puzzles.Shape6, puzzles.Gentle}, []any{mini.Shape, mini.Level})
	status, err := p.open().Status(t.Context())
	require.NoError(t, err)
	assert.Len(t, status.FellBack, 3)

	candidates, err := p.open().Candidates(t.Context(), place, 2)
	require.NoError(t, err)
	day, err := p.open().Choose(t.Context(), place, *candidates[1].Recipe, byEditor())
	require.NoError(t, err)
	assert.Equal(
		t,
		[]string{candidates[1].Givens, mini.Fallback},
		[]string{day.Puzzles[1].Givens, day.Puzzles[1].Fallback},
	)
}

func TestASlotThatWasNeverMadeDoesNotFallBack(t *testing.T) {
	p := newPaper(t)
	p.Generate = func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		if recipe.Shape == puzzles.Shape6 && recipe.Symmetry != puzzles.NoSymmetry {
			return generate.Result{}, generate.ErrExhausted
		}
		return generate.Generate(ctx, recipe)
	}
	report, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
	require.ErrorIs(t, err, generate.ErrExhausted)
	assert.Empty(t, report.Made)
}

func TestAFillThatIsCancelledWhileItSamplesDoesNotPanic(t *testing.T) {
	p := newPaper(t)
	p.Candidates = 4
	p.Slots[0].Recipe.MinClues = 33 // which no other test has sampled
	_, err := p.db.Migrate(t.Context())
	require.NoError(t, err)
	for wait := time.Millisecond; len(p.days()) == 0; wait += wait / 8 {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		_, _ = p.open().Fill(ctx, pipeline.RunOptions{}) // it ends in some error, until there is time enough
		cancel()
	}
	assert.Empty(t, p.findings())
}
