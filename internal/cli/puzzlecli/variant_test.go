package puzzlecli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
)

func TestEveryKindGoesThroughEveryCommand(t *testing.T) {
	requests := map[string]puzzles.Variant{
		"--size 4": puzzles.VariantStandard, "--size 6 --level easy --variant killer": puzzles.VariantKiller,
	}
	for _, variant := range puzzles.Variants()[1:] {
		requests["--level medium --variant "+string(variant)] = variant
	}
	for request, variant := range requests {
		t.Run(request, func(t *testing.T) {
			line := output(t, "", "generate --seed 5 "+request)
			made := decode[wire.Puzzle](t, output(t, "", "generate --seed 5 --json "+request))[0]
			assert.Equal(t, variant, made.Variant)
			assert.Equal(t, line, output(t, "", "generate --code "+made.Code))
			assert.Equal(t, "1\n", output(t, line, "count"))
			assert.Contains(t, output(t, line, "check"),
				strings.TrimPrefix(string(variant)+", one solution", "standard,"))

			again := output(t, line, "check --json")
			made.Seed, made.Code = "", ""
			assert.Equal(t, made, decode[wire.Puzzle](t, again)[0])
			assert.NotContains(t, output(t, again, "check --json"), "problem")

			solved := output(t, line, "solve --json")
			assert.Equal(t, "1\n", output(t, solved, "count"), "the steps carry the rules")
			steps := decode[wire.Steps](t, output(t, line, "hint --json --position "+made.Givens))[0].Steps
			placed := steps[len(steps)-1].Placements[0]
			assert.EqualValues(t, '0'+placed.Digit, made.Solution[(placed.Row-1)*made.Size+placed.Col-1])
		})
	}
}

func TestStatsOfAVariant(t *testing.T) {
	type row struct{ Count int }
	for _, variant := range puzzles.Variants()[1:] {
		total := 0
		stats := output(t, "", "stats --json --count 5 --seed 1 --variant "+string(variant))
		for _, level := range decode[row](t, stats) {
			total += level.Count
		}
		assert.Equal(t, 5, total, variant)
	}
}

func TestVariantsThatCannotBeMade(t *testing.T) {
	for line, want := range map[string]string{
		"generate --level easy --variant kiler":                  "killer",
		"generate --level easy --variant thermo --size 6":        "there is no 6×6 thermo",
		"generate --level easy --variant killer --max-clues 9":   "leave out --max-clues",
		"generate --level hard --variant arrow --min-clues 25":   "20 givens at most",
		"generate --level easy --variant jigsaw --pattern heart": "standard puzzles only",
		"generate --level hard --require cage-digit":             "ask for its variant",
		"generate --level hard --size 4":                         "every 4×4 is gentle",
		"generate --code KE-1 --variant killer":                  "leave out --variant",
		"stats --variant windoku --size 6":                       "there is no 6×6 windoku",
	} {
		o := run(t, "", line)
		require.Equal(t, 2, o.status, line)
		assert.Contains(t, o.stderr, want)
	}
}
