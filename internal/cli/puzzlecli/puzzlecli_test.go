package puzzlecli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/cli"
	"github.com/gridpress/gridpress/internal/config/patterns"
	"github.com/gridpress/gridpress/internal/wire"
)

type outcome struct {
	stdout, stderr string
	status         int
}

func run(t *testing.T, stdin, line string, more ...string) outcome {
	var stdout, stderr bytes.Buffer
	env := cli.Env{
		Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Getenv: func(string) string { return "" },
	}
	status := cli.Run(t.Context(), append(strings.Fields(line), more...), env)
	return outcome{stdout.String(), stderr.String(), status}
}

func output(t *testing.T, stdin, line string, more ...string) string {
	o := run(t, stdin, line, more...)
	require.Zero(t, o.status, "%s: %s", line, o.stderr)
	return o.stdout
}

func decode[T any](t *testing.T, text string) (values []T) {
	for line := range strings.Lines(text) {
		var value T
		require.NoError(t, json.Unmarshal([]byte(line), &value), line)
		values = append(values, value)
	}
	return values
}

func TestGenerateGivesSeedNPlusIWithAnyWorkers(t *testing.T) {
	one := output(t, "", "generate --level medium --count 700 --seed 40 --workers 1")
	assert.Equal(t, one, output(t, "", "generate --level medium --count 700 --seed 40 --workers 5"))
	lines := strings.Fields(one)
	require.Len(t, lines, 700)
	assert.Equal(t, lines[699]+"\n", output(t, "", "generate --code m-739"))

	p := decode[wire.Puzzle](t, output(t, "", "generate --level medium --seed 41 --json"))[0]
	assert.Equal(t, []string{lines[1], "41", "M-41", "medium"}, []string{p.Givens, p.Seed, p.Code, string(p.Level)})
	assert.Empty(t, decode[wire.Puzzle](t, output(t, "", "generate --level medium --symmetry mirror --json"))[0].Code)
}

func TestAFloorOfZeroIsNoFloorAsInTheConfig(t *testing.T) {
	floorless := output(t, "", "generate --level gentle --seed 1 --min-clues 0 --json")
	assert.Less(t, decode[wire.Puzzle](t, floorless)[0].Clues, 36)
}

func TestEveryBuiltInPatternMakesPuzzles(t *testing.T) {
	for _, name := range patterns.Names() {
		want, err := patterns.Load("", name)
		require.NoError(t, err)
		for _, level := range []string{"gentle", "easy", "expert"} {
			made := output(t, "", "generate --seed 1 --level "+level+" --pattern "+name)
			drawn, err := patterns.Read(strings.NewReader(made))
			require.NoError(t, err)
			assert.Equal(t, want, drawn)
		}
	}
}

func TestWrongUsageExits2AndNamesTheCause(t *testing.T) {
	for line, says := range map[string]string{
		"generate":                             "needs --level or --code",
		"generate --level evil":                "on the classic ladder",
		"generate --level easy --size 0":       "want 9 or 6",
		"generate --level easy --count 0":      "--count is 0",
		"generate --level easy --workers 0":    "--workers is 0",
		"generate --level easy --max-clues 9":  "--max-clues is 9",
		"generate --level easy --pattern none": "neither a file nor built in",
		"generate --code H-1 --size 6":         "leave out --size",
		"generate --code Q-1":                  "unknown code prefix",
		"check --ladder steep":                 "want classic, tiers or extended",
		"check no-such-file":                   "no such file",
		"check " + strings.Repeat(".", 81):     "pipe it in",
		"hint --position 123":                  "--position: 3 cells",
	} {
		o := run(t, "", line)
		assert.Equal(t, 2, o.status, line)
		assert.Contains(t, o.stderr, says, line)
		assert.Empty(t, o.stdout, line)
	}
}

func TestAHopelessRequestExits1AndNamesAFlag(t *testing.T) {
	o := run(t, "", "generate --level expert --min-clues 80 --count 100 --workers 1")
	assert.Equal(t, 1, o.status)
	assert.Contains(t, o.stderr, "lower --min-clues from 80")
}

func TestOneBadPuzzleDoesNotHideTheOthers(t *testing.T) {
	good := strings.TrimSpace(output(t, "", "generate --code H-1"))
	input := "# comment\r\n" + good + "\r\n" + good[1:] + "\r\n11" + good[2:] + "\r\n" +
		strings.Repeat("0", 36) + "\r\n"
	assert.Equal(t, "1\n0\n2\n", run(t, input, "count").stdout)

	o := run(t, input, "check - --json")
	assert.Equal(t, 1, o.status)
	assert.Contains(t, o.stderr, "line 3: 80 cells")
	results := decode[map[string]any](t, o.stdout)
	require.Len(t, results, 3)
	assert.Equal(t, "hard", results[0]["level"])
	for i, says := range []string{"stands twice", "two or more solutions"} {
		assert.EqualValues(t, 2*i, results[i+1]["solutions"])
		assert.Contains(t, results[i+1]["problem"], says)
		assert.NotContains(t, results[i+1], "level")
		assert.NotContains(t, results[i+1], "solution")
	}

	o = run(t, input, "solve --json")
	assert.Equal(t, 1, o.status)
	assert.Len(t, decode[wire.Steps](t, o.stdout), 1)
	assert.Contains(t, o.stderr, "line 5: two or more solutions")
}

func TestSeveralFilesAreNamedInMessages(t *testing.T) {
	good, dir := output(t, "", "generate --code H-1"), t.TempDir()
	a := filepath.Join(dir, "a.txt")
	b := filepath.Join(dir, "b.txt")
	empty := filepath.Join(dir, "empty.txt")
	for path, text := range map[string]string{a: good + good[1:], b: "11" + good[2:], empty: ""} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	o := run(t, good, "count", a, empty, "-", b)
	assert.Equal(t, "1\n1\n0\n", o.stdout)
	assert.Equal(t, 1, o.status)
	assert.Contains(t, o.stderr, a+": line 2: 80 cells")
	assert.Contains(t, o.stderr, empty+": no puzzle found")

	assert.Contains(t, run(t, "", "check", a, b).stdout, "  "+b+": line 1: no solution")
	assert.Contains(t, run(t, "", "hint", a, b).stderr, b+": line 1: no solution")
	assert.Equal(t, b, decode[map[string]any](t, run(t, "", "check --json", a, b).stdout)[1]["file"])
	assert.NotContains(t, fmt.Sprint(run(t, "", "check --json", a)), "a.txt")

	o = run(t, "", "count", a, "no-such-file")
	assert.Equal(t, 2, o.status)
	assert.Empty(t, o.stdout)
}

func TestSolveAndHint(t *testing.T) {
	p := decode[wire.Puzzle](t, output(t, "", "generate --code TV-1 --json"))[0]
	stuck := run(t, p.Givens, "solve --json")
	assert.Equal(t, 1, stuck.status)
	assert.Contains(t, stuck.stderr, "--ladder tiers goes further")
	assert.NotEmpty(t, decode[wire.Steps](t, stuck.stdout)[0].Steps)

	position, chains := []byte(p.Givens), 0
	for string(position) != p.Solution {
		hint := output(t, p.Givens, "hint --json --ladder tiers --position", string(position))
		steps := decode[wire.Steps](t, hint)[0].Steps
		placed := steps[len(steps)-1].Placements[0]
		cell := 9*(placed.Row-1) + placed.Col - 1
		require.EqualValues(t, '.', position[cell])
		position[cell] = byte('0' + placed.Digit)
		for _, s := range steps {
			chains += len(s.Chain)
		}
	}
	assert.Positive(t, chains)
	assert.Contains(t, output(t, p.Givens, "hint --position", p.Solution), "finished")

	cell := strings.IndexByte(p.Givens, '.')
	position[cell] = '1' + (position[cell]-'0')%9
	wrong := run(t, p.Givens, "hint --json --position", string(position))
	assert.Equal(t, 1, wrong.status)
	assert.Contains(t, wrong.stderr, "is wrong")
	assert.Len(t, decode[wire.Steps](t, wrong.stdout)[0].Wrong, 1)
}

func TestStatsAccountsForEveryPuzzle(t *testing.T) {
	total := 0.0
	for _, row := range decode[map[string]any](t, output(t, "", "stats --count 200 --seed 1 --size 6 --json")) {
		total += row["count"].(float64)
	}
	assert.InDelta(t, 200, total, 0)
	assert.Regexp(t, `(?m)^easy +\d+ +\d\d\.\d % +2\d\.\d +1\.\d$`,
		output(t, "", "stats --count 100 --seed 1 --ladder tiers"))
}

func TestCheckOnThePublicSamples(t *testing.T) {
	dir := os.Getenv("GRIDPRESS_TESTDATA")
	if dir == "" {
		t.Skip("GRIDPRESS_TESTDATA is not set")
	}
	expected, err := os.ReadFile(filepath.Join(dir, "formats", "expected.tsv"))
	require.NoError(t, err)
	says := map[string]string{
		"upright-boxes.txt": "boxes 3 tall and 2 wide", "dead-end.txt": "no two digits clash",
		"missing-clue.txt": "differ in r",
	}
	for _, line := range strings.Split(strings.TrimSpace(string(expected)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		o := run(t, "", "check --json", filepath.Join(dir, "formats", fields[0]))
		assert.Equal(t, fields[1], strconv.Itoa(o.status), fields[0])
		var givens []string
		for _, p := range decode[wire.Puzzle](t, o.stdout) {
			givens = append(givens, p.Givens)
		}
		assert.Equal(t, strings.Trim(fields[2], "-"), strings.Join(givens, " "), fields[0])
		assert.Contains(t, o.stdout, says[fields[0]])
	}
}
