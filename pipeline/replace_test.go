package pipeline_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

func submissions(grids ...string) (all []pipeline.Submission) {
	for _, grid := range grids {
		all = append(all, pipeline.Submission{Givens: grid, Author: "A. Setter"})
	}
	return all
}

func TestReplaceIsAllOrNoneAndSaysWhatThePuzzleIs(t *testing.T) {
	p, opened := filledPaper(t, false)
	before, sound := p.days(), givens(t, 9, puzzles.Easy, 1)
	for second, want := range map[string]string{
		strings.Repeat(".", 81):            "solution",
		givens(t, 6, puzzles.Easy, 1):      "is a 6×6, and slot big takes a 9×9",
		givens(t, 9, puzzles.Medium, 1):    "is medium, and slot big takes easy",
		sound:                              "day 12 big: the puzzle repeats day 11 big",
		before[0].Puzzles[0].Givens:        "repeats day 10 big",
		givens(t, 9, puzzles.Easy, 2)[:80]: "80",
	} {
		_, err := opened.Replace(t.Context(), span(11, 12), "big", submissions(sound, second), byEditor())
		assert.ErrorContains(t, err, want)
	}
	_, err := opened.Replace(t.Context(), span(11, 12), "big", submissions(sound), byEditor())
	require.ErrorContains(t, err, "one puzzle for each day")
	_, err = opened.Replace(t.Context(), span(9, 10), "big", submissions(sound, sound), byEditor())
	require.ErrorContains(t, err, "day 9 is not stored")
	_, err = opened.Replace(t.Context(), span(11, 11), "huge", submissions(sound), byEditor())
	require.ErrorContains(t, err, "which has big, mini")

	days, err := opened.Replace(t.Context(), span(11, 11), "big", submissions(sound),
		pipeline.Edit{Editor: "the editor", DryRun: true})
	require.NoError(t, err)
	assert.Equal(t, sound, days[0].Puzzles[0].Givens)
	assert.Equal(t, before, p.days())
	assert.Zero(t, p.count("gridpress.history"))
}

func TestReplaceWithWaivers(t *testing.T) {
	p, opened := filledPaper(t, false)
	overrule := pipeline.Edit{Editor: "the editor", AnyLevel: true, AllowRepeat: true, Correct: "a guest week"}
	days, err := opened.Replace(
		t.Context(),
		span(10, 12),
		"big",
		submissions(givens(t, 9, puzzles.Easy, 1), givens(t, 9, puzzles.Medium, 1), p.day(14).Puzzles[0].Givens),
		overrule,
	)
	require.NoError(t, err)
	for i, want := range []store.Waivers{{}, {OffLevel: true}, {Repeat: true}} {
		assert.Equal(t, want, days[i].Puzzles[0].Waivers, "only a waiver that is needed is stored")
	}
	assert.Equal(t, puzzles.Medium, days[1].Puzzles[0].Level)
	assert.Equal(t, 1, p.count("gridpress.published_puzzles WHERE author = 'A. Setter'"))

	for _, pair := range [][2]int{{14, 11}, {12, 13}} {
		_, err = opened.Swap(t.Context(), pair[0], pair[1], "big", byEditor())
		require.NoError(t, err, "a waiver travels with its puzzle")
	}
	assert.Empty(t, p.findings())
}

func TestSwap(t *testing.T) {
	p, opened := filledPaper(t, false)
	_, err := opened.Replace(t.Context(), span(11, 11), "mini", submissions(givens(t, 6, puzzles.Gentle, 1)),
		byEditor())
	require.NoError(t, err)
	a, b, between := p.day(11).Puzzles[1], p.day(13).Puzzles[1], p.day(12)
	days, err := opened.Swap(t.Context(), 13, 11, "mini", byEditor())
	require.NoError(t, err)
	a.Day, a.Revision, b.Day, b.Revision = 13, 2, 11, 3
	assert.Equal(t, b, days[0].Puzzles[1])
	assert.Equal(t, a, days[1].Puzzles[1])
	assert.Equal(t, between, p.day(12))

	_, err = opened.Swap(t.Context(), 11, 11, "mini", byEditor())
	require.ErrorContains(t, err, "itself")
}

func TestASwapCannotBringAMiniNearAWaivedTwin(t *testing.T) {
	p, opened := filledPaper(t, false)
	_, err := opened.Replace(t.Context(), span(11, 11), "mini", submissions(p.day(12).Puzzles[1].Givens),
		pipeline.Edit{Editor: "the editor", AllowRepeat: true})
	require.NoError(t, err)
	_, err = opened.Reroll(t.Context(), span(12, 12), "mini", byEditor())
	require.NoError(t, err)
	relabelled := strings.NewReplacer("1", "2", "2", "1").Replace(p.day(11).Puzzles[1].Givens)
	_, err = opened.Replace(t.Context(), span(400, 400), "mini", submissions(relabelled), byEditor())
	require.NoError(t, err)
	_, err = opened.Swap(t.Context(), 13, 400, "mini", byEditor())
	require.EqualError(t, err, "day 13 mini: the puzzle repeats day 11 mini")
}

func TestReplaceMakesTheComingDaysThatItNeeds(t *testing.T) {
	p, opened := filledPaper(t, false)
	before := p.days()
	a, b, c := givens(t, 9, puzzles.Easy, 1), givens(t, 9, puzzles.Easy, 2), givens(t, 9, puzzles.Easy, 3)
	edit := pipeline.Edit{Editor: "the editor", Seen: []string{p.day(14).Stamp()}, DryRun: true}
	days, err := opened.Replace(t.Context(), span(14, 16), "big", submissions(a, b, c), edit)
	require.NoError(t, err)
	require.Len(t, days, 3)

	edit.DryRun = false
	_, err = opened.Replace(t.Context(), span(14, 16), "big", submissions(a, b, b), edit)
	require.EqualError(t, err, "day 16 big: the puzzle repeats day 15 big")
	_, err = opened.Replace(t.Context(), span(9999, 9999), "big", submissions(a), edit)
	require.ErrorIs(t, err, pipeline.ErrNoDay, "beyond what a fill could make")
	assert.Equal(t, before, p.days(), "neither a dry run nor a refusal makes a day")

	_, err = opened.Replace(t.Context(), span(14, 16), "big", submissions(a, b, c), edit)
	require.NoError(t, err)
	assert.Equal(t, c, p.day(16).Puzzles[0].Givens)
	assert.Empty(t, p.findings())
}

func TestADayMadeForAReplacementRepeatsNothing(t *testing.T) {
	p := newPaper(t)
	p.Workers = 1
	p.fill()
	p.Seed = rand.New(rand.NewPCG(1, 2)).Uint64 // the seeds of the stored days again
	_, err := p.open().Replace(t.Context(), span(15, 15), "big", submissions(givens(t, 9, puzzles.Easy, 1)), byEditor())
	require.NoError(t, err)
	assert.Empty(t, p.findings())
}
