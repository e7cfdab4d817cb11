package logic_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/internal/puzzletest"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func TestExtendedFinishesRatedPuzzles(t *testing.T) {
	levels, moderate, unforced := map[puzzles.Level]int{}, 0, 0
	for _, line := range puzzletest.Lines(t, "rated.tsv")[1:] {
		givens, text, _ := strings.Cut(line, "\t")
		rating, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		// Verify holds each step to the solution.
		p, err := verify.Verify(verify.Claim{Givens: givens, Ladder: puzzles.Extended})
		require.NoError(t, err, givens)
		levels[p.Level()]++
		assert.False(t, rating < 9 && p.Level() == puzzles.Beyond, line)
		if rating <= 7.3 {
			moderate++
			if p.Level() != puzzles.Extreme {
				unforced++
			}
		}
	}
	t.Logf("%v; %d of %d up to 7.3 need no forcing chain", levels, unforced, moderate)
	assert.GreaterOrEqual(t, 100*unforced, 95*moderate)
}

// requireTrueLinks holds an eliminating step, and each of its links, to the solution.
func requireTrueLinks(t *testing.T, p verify.Puzzle, s logic.Step) {
	requireSound(t, p, s)
	right := func(c logic.Candidate) bool { return p.Solution().At(c.Cell) == c.Digit }
	for _, link := range s.Links {
		if right(link.From) != link.Strong && right(link.To) != link.Strong {
			require.Fail(t, "false link", "%v: %v in %s", p.Givens(), link, s.Text())
		}
	}
	if len(s.Eliminations) == 0 || s.Technique == puzzles.ForcingChain && len(s.Links) == 0 {
		require.Fail(t, "empty step", "%v: %s", p.Givens(), s.Text())
	}
}

func TestAdvancedStepsAndTheirLinksAreTrue(t *testing.T) {
	advanced := slices.DeleteFunc(puzzles.Extended.Techniques(puzzles.Beyond), func(t puzzles.Technique) bool {
		return !puzzles.Extended.LevelOf(t).Advanced()
	})
	seen := map[puzzles.Technique]bool{}
	check := func(p verify.Puzzle) {
		path := logic.Solve(p.Givens(), puzzles.Extended).Steps
		for taken, next := range path {
			if taken != 10 && !puzzles.Extended.LevelOf(next.Technique).Advanced() {
				continue
			}
			for _, technique := range advanced {
				for _, s := range logic.Instances(p.Givens(), path[:taken], technique) {
					seen[technique] = true
					requireTrueLinks(t, p, s)
				}
			}
		}
	}
	eachStripped(t, 40, check)
	for _, variant := range puzzles.Variants() {
		for seed := range uint64(2) {
			g, err := generate.Strip(puzzles.Recipe{Variant: variant, Seed: seed})
			require.NoError(t, err)
			check(puzzletest.Verified(t, g))
		}
	}
	assert.Len(t, seen, len(advanced))
}

func TestExtendedKeepsClassicLevelsAndSurvivesDisguise(t *testing.T) {
	rng := puzzletest.Random(5)
	eachStripped(t, 600, func(p verify.Puzzle) {
		level := grade(t, p.Givens(), puzzles.Extended)
		if p.Level() != puzzles.Beyond {
			require.Equal(t, p.Level(), level, p.Givens())
			return
		}
		require.True(t, level.Advanced(), p.Givens())
		require.Equal(t, level, grade(t, puzzletest.Disguise(rng, p.Givens()), puzzles.Extended), p.Givens())
	})
}

func TestHintsAtAdvancedLevels(t *testing.T) {
	for seed := range uint64(25) {
		for _, level := range []puzzles.Level{puzzles.Master, puzzles.Diabolical, puzzles.Extreme} {
			p, request := made(t, puzzles.Recipe{Ladder: puzzles.Extended, Level: level, Seed: seed})
			for request.Position != p.Solution() {
				steps, err := logic.Hint(t.Context(), request)
				require.NoError(t, err, request.Position)
				for i, s := range steps {
					requireSound(t, p, s)
					require.Contains(t, puzzles.Extended.Techniques(level), s.Technique)
					require.True(t, logic.Holds(request.Position, steps[:i], s), "%v: %s", request.Position, s.Text())
				}
				placed := steps[len(steps)-1].Placements[0]
				request.Position.Set(placed.Cell, placed.Digit)
			}
		}
	}
}

func TestSearchesCanBeCancelled(t *testing.T) {
	_, request := made(t, puzzles.Recipe{Ladder: puzzles.Extended, Level: puzzles.Extreme})
	walk(t, request.Givens, puzzles.Classic, func(s *logic.Step) {
		for _, c := range s.Placements {
			request.Position.Set(c.Cell, c.Digit)
		}
	})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := logic.Hint(ctx, request)
	require.ErrorIs(t, err, context.Canceled)
	path, err := logic.SolveContext(ctx, request.Givens, puzzles.Extended)
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, path.Steps)
}

// BenchmarkDiabolicalHints times only the hints that need an elimination, along one puzzle for each run.
func BenchmarkDiabolicalHints(b *testing.B) {
	var times []time.Duration
	for seed := uint64(0); b.Loop(); seed++ {
		p, request := made(b, puzzles.Recipe{Ladder: puzzles.Extended, Level: puzzles.Diabolical, Seed: seed})
		for request.Position != p.Solution() {
			began := time.Now()
			steps, err := logic.Hint(b.Context(), request)
			if len(steps) > 1 {
				times = append(times, time.Since(began))
			}
			require.NoError(b, err)
			placed := steps[len(steps)-1].Placements[0]
			request.Position.Set(placed.Cell, placed.Digit)
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}
