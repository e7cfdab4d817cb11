package pipeline_test

import (
	"bytes"
	"context"
	"log/slog"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
)

type generator = func(context.Context, puzzles.Recipe) (generate.Result, error)

// liar changes the recipe before an honest generator sees it, or the puzzle after.
func liar(before func(*puzzles.Recipe), after func(*generate.Result)) generator {
	return func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		if before != nil {
			before(&recipe)
		}
		puzzle, err := generate.Generate(ctx, recipe)
		if after != nil {
			after(&puzzle)
		}
		return puzzle, err
	}
}

func relabel(grid *puzzles.Grid, shift int) {
	for cell := range grid.Shape().Cells() {
		if digit := grid.At(cell); digit != 0 {
			grid.Set(cell, (digit-1+shift)%grid.Shape().Size()+1)
		}
	}
}

func lies() map[string]generator {
	return map[string]generator{
		"two solutions": liar(nil, func(p *generate.Result) {
			for cell := range p.Givens.Shape().Cells() {
				if p.Givens.At(cell) <= 2 { // the 1s and 2s can then change places
					p.Givens.Set(cell, 0)
				}
			}
		}),
		"a wrong solution": liar(nil, func(p *generate.Result) { relabel(&p.Solution, 1) }),
		"a wrong level":    liar(func(r *puzzles.Recipe) { r.Level = puzzles.Gentle }, nil),
		"a wrong size":     liar(func(r *puzzles.Recipe) { r.Shape, r.MinClues = 6, 0 }, nil),
		"a wrong symmetry": liar(func(r *puzzles.Recipe) { r.Symmetry = puzzles.NoSymmetry }, nil),
		"too few clues":    liar(func(r *puzzles.Recipe) { r.MinClues, r.MaxClues = 1, 30 }, nil),
		"nothing":          liar(nil, func(p *generate.Result) { *p = generate.Result{} }),
		"a panic":          liar(nil, func(*generate.Result) { panic("out of ink") }),
	}
}

func TestNothingOfALyingGeneratorIsStored(t *testing.T) {
	p := newPaper(t)
	p.DaysAhead, p.Slots = 1, p.Slots[:1]
	for name, lie := range lies() {
		var log bytes.Buffer
		p.Generate, p.Logger = lie, slog.New(slog.NewTextHandler(&log, nil))
		report, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
		require.ErrorIs(t, err, pipeline.ErrDaysFailed, name)
		assert.Equal(t, []int{10, 11}, report.Failed, name)
		assert.Zero(t, p.count("gridpress.puzzles")+p.count("gridpress.days")+p.count("gridpress.calendar"), name)
		assert.Regexp(t, `level=ERROR .* recipe=.*seed`, log.String(), name)
	}
}

func TestARejectedPuzzleIsMadeAgain(t *testing.T) {
	p := newPaper(t)
	var calls atomic.Int64
	lie := lies()["a wrong solution"]
	p.Workers = 1
	p.Generate = func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		if calls.Add(1)%2 == 1 {
			return lie(ctx, recipe)
		}
		return generate.Generate(ctx, recipe)
	}
	rejected := 0
	report, err := p.open().Fill(
		t.Context(),
		pipeline.RunOptions{OnDay: func(d pipeline.DayReport) { rejected += d.Costs[0].Rejected }},
	)
	require.NoError(t, err)
	assert.Len(t, report.Made, 5)
	assert.GreaterOrEqual(t, rejected, 5)
	assert.Empty(t, p.findings())
}

func TestRepeatsInDisguiseAreNotStored(t *testing.T) {
	for i := range 2 {
		p := newPaper(t)
		var calls atomic.Int64
		p.DaysAhead, p.Slots = 1, p.Slots[i:i+1]
		p.Generate = liar(
			func(r *puzzles.Recipe) { r.Seed, r.Symmetry = 7, puzzles.Rotate180 },
			func(p *generate.Result) {
				shift := int(calls.Add(1))
				relabel(&p.Givens, shift)
				relabel(&p.Solution, shift)
			},
		)
		report, err := p.open().Fill(t.Context(), pipeline.RunOptions{})
		require.ErrorContains(t, err, "were repeats, the last of day 10")
		assert.Equal(t, []int{10}, report.Made)
		assert.Equal(t, 1, p.count("gridpress.puzzles"))

		_, err = p.open().Reroll(t.Context(), span(10, 10), "", pipeline.Edit{Editor: "the editor", Correct: "a test"})
		require.ErrorContains(t, err, "were repeats", "a reroll must not give the same puzzle")
	}
}

func TestARepeatIsMadeAgain(t *testing.T) {
	p := newPaper(t)
	var calls atomic.Int64
	p.Slots = []pipeline.Slot{slot("one", 9, puzzles.Gentle), slot("two", 9, puzzles.Gentle)}
	// Each seed comes thrice, so that puzzles repeat within days and across them.
	p.Generate = liar(func(r *puzzles.Recipe) { r.Seed = uint64(calls.Add(1) / 3) }, nil)
	assert.Len(t, p.fill().Made, 5)
	_, err := p.open().Reroll(t.Context(), span(11, 14), "", byEditor())
	require.NoError(t, err)
	assert.Equal(t, 10, p.count("(SELECT DISTINCT givens FROM gridpress.puzzles) g"))
}
