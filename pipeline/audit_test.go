package pipeline_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store"
)

func TestAuditFindsAnySingleChangedCell(t *testing.T) {
	p, opened := filledPaper(t, false)
	stored := p.day(11)
	for i, puzzle := range stored.Puzzles {
		puzzle.Recipe = nil // as for a setter's puzzle, where no symmetry gives a change away
		for cell := range len(puzzle.Givens) {
			right := puzzle.Solution[cell]
			wrong := '1' + (right-'0')%byte(puzzle.Shape)
			with := func(grid string, mark byte) string { return grid[:cell] + string(mark) + grid[cell+1:] }
			for _, grids := range [][2]string{
				{with(puzzle.Givens, '.'), puzzle.Solution},
				{with(puzzle.Givens, right), puzzle.Solution},
				{with(puzzle.Givens, wrong), puzzle.Solution},
				{puzzle.Givens, with(puzzle.Solution, wrong)},
			} {
				day := stored
				day.Puzzles = slices.Clone(stored.Puzzles)
				day.Puzzles[i] = puzzle
				day.Puzzles[i].Givens, day.Puzzles[i].Solution = grids[0], grids[1]
				findings, err := opened.AuditDay(t.Context(), day)
				require.NoError(t, err)
				if grids == [2]string{puzzle.Givens, puzzle.Solution} {
					require.Empty(t, findings)
				} else {
					require.Len(t, findings, 1, grids)
					require.Equal(t, puzzle.Slot, findings[0].Slot)
				}
			}
		}
	}
}

func TestAuditFindsWhatWasDoneBehindOurBack(t *testing.T) {
	p, opened := filledPaper(t, false)
	p.exec(`
		UPDATE gridpress.puzzles SET level = 'hard' WHERE (day_number, slot) = (10, 'big');
		DELETE FROM gridpress.puzzles WHERE (day_number, slot) = (11, 'mini');
		UPDATE gridpress.puzzles SET givens = '9' || substr(givens, 2) WHERE (day_number, slot) = (12, 'mini');
		UPDATE gridpress.puzzles SET (givens, solution) =
			(SELECT givens, solution FROM gridpress.puzzles WHERE (day_number, slot) = (11, 'big'))
		WHERE (day_number, slot) = (13, 'big');
		UPDATE gridpress.puzzles SET slot = 'extra' WHERE (day_number, slot) = (14, 'mini')`)
	problems := map[store.Place]string{}
	for _, finding := range p.findings() {
		problems[finding.Place] += finding.Problem + ". "
	}
	assert.Len(t, problems, 6)
	assert.Contains(t, problems[store.Place{Day: 10, Slot: "big"}], "not hard")
	assert.Contains(t, problems[store.Place{Day: 11, Slot: "mini"}], "missing")
	assert.Contains(t, problems[store.Place{Day: 12, Slot: "mini"}], "9")
	assert.Contains(t, problems[store.Place{Day: 13, Slot: "big"}], "repeats day 11 big")
	assert.Contains(t, problems[store.Place{Day: 14, Slot: "extra"}], "not made for this slot")

	_, err := opened.Approve(t.Context(), span(11, 11), byEditor())
	require.ErrorContains(t, err, "lost a puzzle")
	_, err = opened.Reroll(t.Context(), span(11, 12), "mini", byEditor())
	require.NoError(t, err)
	audited, err := opened.Audit(t.Context(), span(11, 12))
	require.NoError(t, err)
	assert.Equal(t, 4, audited.Puzzles)
	assert.Empty(t, audited.Findings, "a reroll repairs a lost or damaged puzzle")
}
