package results_test

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func TestAFitOnRealTimes(t *testing.T) {
	folder := os.Getenv("GRIDPRESS_TESTDATA")
	if folder == "" {
		t.Skip("GRIDPRESS_TESTDATA is not set")
	}
	table, err := os.ReadFile(filepath.Join(folder, "corpus", "human-times.tsv"))
	require.NoError(t, err)
	var same, slower []results.Sample
	for day, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Fields(line)
		puzzle, err := verify.Verify(verify.Claim{Givens: cells[0]})
		require.NoError(t, err)
		seconds, err := strconv.ParseFloat(cells[2], 64)
		require.NoError(t, err)
		sample := results.Sample{Day: day, Effort: puzzle.Effort(), Minutes: puzzle.Effort(), Real: seconds / 60}
		same = append(same, sample)
		sample.Real *= 1.6
		slower = append(slower, sample)
	}
	own, other := results.Fit(same), results.Fit(slower)
	t.Logf("the model's own players: %+v; 1.6 times as slow: %+v", own, other)
	assert.NotEmpty(t, own.Refusal, "the model was fitted to these")
	assert.Empty(t, other.Refusal)
	assert.InEpsilon(t, 1.6*8, other.Curve.Minutes(8), 0.1)
	assert.InDelta(t, own.After, other.After, 0.005)
}

func TestOneSteadySlotGetsAScaleAndNoWildPower(t *testing.T) {
	var samples []results.Sample
	for day := range 30 {
		effort := 10 + 0.1*math.Sin(float64(day))
		samples = append(
			samples,
			results.Sample{Day: day, Effort: effort, Minutes: effort, Real: 20 + 3*math.Cos(1.3*float64(day))},
		)
	}
	samples[7].Real = 300 // a day when a forum gave the answer away, or the site hung
	fit := results.Fit(samples)
	assert.InDelta(t, 1, fit.Curve.Power, 0.1)
	assert.InEpsilon(t, 20, fit.Curve.Minutes(10), 0.05)
	assert.InEpsilon(t, 10, fit.Curve.Effort(fit.Curve.Minutes(10)), 0.001)
	assert.Contains(t, results.Fit(samples[:9]).Refusal, "too few")
}
