package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

func TestTimesAreImportedOnceAndWhatIsSkippedIsNamed(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	sh.fails(1, "no times", "calibrate")
	file := sh.file(
		"\ufeffOur app\r\nSeconds;Slot;Day\r\n100;big;4\r\n\r\n200,4;BIG;" + sh.day(
			"4",
		).Date + "\r\n3;big;4\r\n999999;big;4\r\n",
	)
	for range 2 {
		assert.Contains(
			t,
			sh.fails(0, "line 6 is skipped: 3 seconds is implausible", "times", "--import", file).stdout,
			"Imported 2 times of 1 puzzle, and skipped 2.",
		)
	}
	assert.Subset(
		t,
		lines[map[string]any](t, sh.ok("times", "--json"))[0],
		map[string]any{"day": 4.0, "slot": "big", "solved": 2.0, "median_seconds": 150.0},
	)
	assert.Regexp(t, `4 +big +2 +2 +0 +\d:\d\d +2:30 +2:05–2:55`, sh.ok("times", "today"))
	sh.fails(1, "nothing was calibrated", "calibrate")
	for row, cause := range map[string]string{"5,big,100": "not released", "4,bog,100": "no slot", "4,big,5:30": "not a plain number", "4,big,1,234": "4 cells"} {
		sh.fails(1, cause, "times", "--import", sh.file("day,slot,seconds\n"+row))
	}
	sh.fails(1, "day, slot and seconds", "times", "--import", sh.file("4,big,100\n"))
}

// The readers take 1.5 × effort^1.2 for a 9×9 and three times the effort for a mini. A tenth of them cheat or walk away.
func TestCalibrationFindsAKnownBias(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "")
	sh.configure(`first_day: ` + time.Now().UTC().AddDate(0, 0, -20).Format(time.DateOnly) + `
candidates: 1
slots: [{name: a, level: gentle}, {name: b, level: medium}, {name: mini, size: 6, level: easy}, {name: unplayed, size: 4, level: gentle}]`)
	sh.ok("backfill")
	truth := func(p wire.DayPuzzle) float64 {
		return map[int]float64{9: 1.5 * math.Pow(p.Effort, 1.2), 6: 3 * p.Effort}[p.Size]
	}
	rng, table := rand.New(rand.NewPCG(1, 2)), new(strings.Builder)
	table.WriteString("day,slot,seconds\n1,unplayed,60\n")
	for _, day := range lines[wire.Day](t, sh.ok("days", "1..19", "--json")) {
		for _, p := range day.Puzzles[:3] {
			for reader := range 80 {
				seconds := 60 * truth(p) * math.Exp(0.4*rng.NormFloat64())
				if reader%10 == 0 {
					seconds = []float64{35, 15_000}[reader/10%2]
				}
				fmt.Fprintf(table, "%d,%s,%.0f\n", day.Number, p.Slot, seconds)
			}
		}
	}
	sh.ok("times", "--import", sh.file(table.String()))
	assert.Contains(t, sh.ok("times"), "over the estimate")
	before := sh.day("1")
	t.Log(sh.ok("calibrate", "--dry-run"))
	sh.amend("candidates: 1\nslots: [{name: a, level: gentle}", "slots: [{name: a, level: gentle, minutes: 3.2}")
	sh.fails(1, "no more days could be made with this calibration: slot a: minutes is 3.2", "calibrate")
	sh.amend(", minutes: 3.2", "")
	require.Equal(t, before, sh.day("1"))
	assert.Equal(t, before.Puzzles[0].Effort, before.Puzzles[0].Minutes)

	assert.Regexp(t, `standard 4×4: .*too few`, sh.ok("calibrate"))
	for i, p := range sh.day("1").Puzzles[:3] {
		assert.Equal(t, before.Puzzles[i].Effort, p.Effort)
		assert.InEpsilon(t, truth(p), p.Minutes, 0.06, p.Slot)
	}
	assert.NotContains(t, sh.ok("times"), "the estimate")
	assert.Contains(t, sh.fails(1, "nothing was calibrated", "calibrate").stdout, "no better")
	sh.ok("audit")
}
