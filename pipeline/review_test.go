package pipeline_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/find"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

func TestRequiredReviewHoldsADayUntilItIsApproved(t *testing.T) {
	p, opened := filledPaper(t, true)
	ctx := t.Context()
	_, err := opened.Reroll(ctx, span(10, 10), "big", byEditor())
	require.NoError(t, err, "a held day is not released, though its instant has passed")

	days, err := opened.Approve(ctx, span(9, 12), byEditor())
	require.NoError(t, err)
	require.Len(t, days, 3)
	assert.True(t, days[0].Released)
	assert.Equal(t, 2, p.count("gridpress.published_puzzles"))

	_, err = opened.Unapprove(ctx, span(10, 12), byEditor())
	require.ErrorContains(t, err, "day 10 is released")
	assert.True(t, p.day(12).Approved, "all or none")
	_, err = opened.Unapprove(ctx, span(12, 12), byEditor())
	require.NoError(t, err)
	assert.True(t, p.day(12).Held)

	days, err = opened.Reroll(ctx, span(11, 11), "mini", byEditor())
	require.NoError(t, err)
	assert.False(t, days[0].Approved)
	assert.True(t, days[0].Held)

	_, err = opened.Approve(ctx, span(50, 60), byEditor())
	require.ErrorIs(t, err, store.ErrNotFound)
}

func TestSealedDaysChangeOnlyByCorrection(t *testing.T) {
	p, opened := filledPaper(t, true)
	ctx := t.Context()
	_, err := opened.Approve(ctx, span(10, 14), byEditor())
	require.NoError(t, err)
	_, err = opened.Lock(ctx, span(12, 13), byEditor())
	require.NoError(t, err)
	p.exec("UPDATE gridpress.days SET release_at = now(), visible_from = now() + '59s' WHERE number = 11")

	correction := pipeline.Edit{Editor: "the editor", Correct: "a reader's complaint"}
	for number, why := range map[int]string{10: "is released", 11: "is released within a minute", 12: "is locked"} {
		_, err = opened.Reroll(ctx, span(number, number), "big", byEditor())
		require.ErrorIs(t, err, store.ErrSealed)
		assert.ErrorContains(t, err, why)
		_, err = opened.Swap(ctx, 14, number, "big", byEditor())
		require.ErrorIs(t, err, store.ErrSealed)
		_, err = opened.Reroll(ctx, span(number, number), "big", pipeline.Edit{Editor: "the editor", Correct: " "})
		require.ErrorContains(t, err, "reason")

		days, err := opened.Reroll(ctx, span(number, number), "big", correction)
		require.NoError(t, err)
		assert.Equal(t, []int{2, 1}, []int{days[0].Puzzles[0].Revision, days[0].Puzzles[1].Revision})
		assert.Equal(t, number != 12, days[0].Approved, "a correction never takes back a day that has gone out")
	}
	assert.Equal(t, 1, p.count("gridpress.published_puzzles WHERE revision = 2 AND day_number = 10"))

	_, err = opened.Unlock(ctx, span(13, 13), byEditor())
	require.NoError(t, err)
	_, err = opened.Reroll(ctx, span(13, 13), "", byEditor())
	require.NoError(t, err)
}

func TestAStaleViewIsRefused(t *testing.T) {
	p, opened := filledPaper(t, true)
	ctx := t.Context()
	saw := pipeline.Edit{Editor: "the editor", Seen: []string{p.day(11).Stamp(), p.day(12).Stamp()}}
	_, err := opened.Approve(ctx, span(11, 13), saw)
	require.ErrorIs(t, err, pipeline.ErrConflict, "day 13 was never seen")

	_, err = opened.Reroll(ctx, span(12, 12), "mini", saw)
	require.NoError(t, err)
	_, err = opened.Reroll(ctx, span(12, 12), "big", saw)
	require.ErrorIs(t, err, pipeline.ErrConflict)
	_, err = opened.Approve(ctx, span(11, 12), saw)
	require.ErrorIs(t, err, pipeline.ErrConflict)
	assert.False(t, p.day(11).Approved)
	_, err = opened.Approve(ctx, span(11, 11), saw)
	require.NoError(t, err)
}

func TestWhatHappensWhileAPuzzleIsMadeIsNotOverwritten(t *testing.T) {
	p, rival := filledPaper(t, false)
	var meanwhile func(context.Context) error
	p.Seed = nil
	p.Generate = func(ctx context.Context, recipe puzzles.Recipe) (generate.Result, error) {
		assert.NoError(t, meanwhile(ctx))
		return generate.Generate(ctx, recipe)
	}
	meanwhile = func(ctx context.Context) error {
		_, err := rival.Reroll(ctx, span(11, 11), "big", pipeline.Edit{Editor: "the night editor"})
		return err
	}
	_, err := p.open().Reroll(t.Context(), span(11, 11), "big", byEditor())
	require.ErrorIs(t, err, pipeline.ErrConflict)
	assert.Equal(t, 2, p.day(11).Puzzles[0].Revision)

	meanwhile = func(ctx context.Context) error {
		_, err := p.sql.Exec(ctx,
			"UPDATE gridpress.days SET release_at = now(), visible_from = now() WHERE number = 12")
		return err
	}
	_, err = p.open().Reroll(t.Context(), span(12, 12), "big", byEditor())
	require.ErrorIs(t, err, store.ErrSealed, "the day went out meanwhile")
	assert.Equal(t, 1, p.day(12).Puzzles[0].Revision)
}

func TestHistoryKeepsEveryPuzzleAndOneCanBeRestored(t *testing.T) {
	p, opened := filledPaper(t, false)
	ctx, place, original := t.Context(), store.Place{Day: 11, Slot: "big"}, p.day(11).Puzzles[0]
	require.NoError(t, opened.Note(ctx, 11, "too flat?", byEditor()))
	require.Error(t, opened.Note(ctx, 11, "a\x00b", byEditor()))
	for range 2 {
		_, err := opened.Reroll(ctx, span(11, 11), "big", byEditor())
		require.NoError(t, err)
	}
	events, err := opened.History(ctx, 11)
	require.NoError(t, err)
	require.Len(t, events, 3)
	assert.Equal(t, store.Act{Editor: "the editor", Action: "note", Text: "too flat?"}, events[0].Act)
	assert.Equal(t, &original, events[1].Previous)
	assert.Equal(t, 3, events[2].Revision)

	misprint, err := puzzles.ParseGrid(original.Givens)
	require.NoError(t, err)
	misprint.Set(10, misprint.At(10)%9+1)
	match, err := find.Nearest(ctx, p.db, pipeline.Submission{Givens: misprint.String()}, nil)
	require.NoError(t, err)
	of := p.day(11)
	assert.Equal(
		t,
		store.Printing{
			Place:         place,
			Revision:      1,
			Givens:        original.Givens,
			Solution:      original.Solution,
			Replaced:      true,
			Series:        store.Main,
			Date:          of.Date,
			ReleaseAt:     of.ReleaseAt,
			NextReleaseAt: of.NextReleaseAt,
			OutAt:         of.OutAt,
			Rule:          original.Rule,
		},
		match.Printing,
	)
	require.Len(t, match.Differences, 1)
	assert.Equal(t, []int{2, 2}, []int{match.Differences[0].Row, match.Differences[0].Col})

	day, err := opened.Restore(ctx, place, 1, byEditor())
	require.NoError(t, err)
	original.Revision = 4
	assert.Equal(t, original, day.Puzzles[0])
	_, err = opened.Restore(ctx, place, 9, byEditor())
	require.ErrorIs(t, err, store.ErrNotFound)
}

func TestChoosingAmongCandidates(t *testing.T) {
	p, opened := filledPaper(t, false)
	ctx, place, before := t.Context(), store.Place{Day: 11, Slot: "big"}, p.days()
	candidates, err := opened.Candidates(ctx, place, 3)
	require.NoError(t, err)
	require.Len(t, candidates, 3)
	assert.Equal(t, before, p.days())

	day, err := opened.Choose(ctx, place, *candidates[2].Recipe, byEditor())
	require.NoError(t, err)
	assert.Equal(t, candidates[2].Givens, day.Puzzles[0].Givens)
	day, err = opened.Choose(ctx, place, puzzles.Recipe{Seed: candidates[0].Recipe.Seed}, byEditor())
	require.NoError(t, err)
	assert.Equal(t, candidates[0].Givens, day.Puzzles[0].Givens)

	foreign := *candidates[1].Recipe
	foreign.Symmetry = puzzles.Mirror
	_, err = opened.Choose(ctx, place, foreign, byEditor())
	require.ErrorContains(t, err, "not one of slot big")
	_, err = opened.Choose(ctx, place, puzzles.Recipe{Seed: 42}, byEditor())
	require.ErrorContains(t, err, "has a code")
}
