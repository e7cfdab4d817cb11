package puzzlecli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

func TestRatePrintsARatingALine(t *testing.T) {
	const hardest = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n"
	ranged := output(t, "",
		"generate --ladder extended --level diabolical --min-rating 7.1 --max-rating 7.1 --count 3 --seed 1")
	assert.Equal(t, "7.1\n7.1\n7.1\n>9.0\n", output(t, ranged+hardest, "rate"))
	assert.JSONEq(t, `{"givens": "`+hardest[:81]+`", "rating": 9.1, "text": ">9.0", "line": 1}`,
		output(t, hardest, "rate --json"))

	for input, says := range map[string]string{
		output(t, "", "generate --code E6-1"): "standard 6×6: only a standard 9×9",
		output(t, "", "generate --code KE-1"): "killer 9×9: only a standard 9×9",
		"." + hardest[1:]:                     "solution",
		"88" + hardest[2:]:                    "solution",
	} {
		o := run(t, input, "rate")
		assert.Equal(t, []any{1, ""}, []any{o.status, o.stdout})
		assert.Contains(t, o.stderr, says)
	}
}

func TestARequestThatCannotBeMetSaysWhatToChange(t *testing.T) {
	for flags, says := range map[string]string{
		"--level master":                                 "the extended ladder has it",
		"--level expert --require aic":                   "use the extended ladder",
		"--ladder extended --level master --require aic": "ask for level diabolical",
		"--level easy --min-rating 2.25":                 "--min-rating is 2.25: want 1.0 to 9.0, in tenths",
		"--level easy --max-rating NaN":                  "--max-rating is NaN",
		"--level easy --min-rating 3 --max-rating 2":     "--max-rating 2.0 is below --min-rating 3.0",
		"--level easy --size 6 --min-rating 2":           "only a standard 9×9 has a rating",
		"--level easy --min-rating 7":                    "lower --min-rating from 7.0",
	} {
		assert.Contains(t, run(t, "", "generate "+flags).stderr, says)
	}
}

func TestSolveShowsARequiredChainWithItsLinks(t *testing.T) {
	made := output(t, "", "generate --ladder extended --level diabolical --require x-chain --seed 1")
	links := 0
	for _, step := range decode[wire.Steps](t, output(t, made, "solve --ladder extended --json"))[0].Steps {
		if step.Technique == "x-chain" {
			links += len(step.Links)
			require.True(t, strings.HasPrefix(step.Text, "X-Chain: If "), step.Text)
			for i, link := range step.Links {
				assert.Equal(t, []any{i%2 == 0, step.Digits[0]}, []any{link.Strong, link.To.Digit})
			}
		}
	}
	assert.GreaterOrEqual(t, links, 3)
}
