package puzzlecli_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

func TestCheckFailsOnASolutionThatIsNotThePuzzles(t *testing.T) {
	p := decode[wire.Puzzle](t, output(t, "", "generate --level easy --seed 1 --json"))[0]
	output(t, p.Givens+"\n"+p.Solution+"\n", "check")

	blank := strings.Index(p.Givens, ".")
	wrong := []byte(p.Solution)
	wrong[blank] = '1' + (wrong[blank]-'0')%9
	for _, between := range []string{",", "\n", "\n\nSolution\n"} {
		o := run(t, p.Givens+between+string(wrong)+"\n", "check")
		assert.Equal(t, 1, o.status)
		assert.Contains(t, o.stdout, "line 1: the solution in the file is not this puzzle's")
	}
	o := run(t, p.Givens[:40]+strings.Repeat(".", 41)+","+p.Solution, "check")
	assert.Equal(t, 1, o.status)
	assert.Contains(t, o.stdout, "a rule that is stated only in words")
}

// sampleMessages are the words in which gridpress conveys what expected.tsv asks of a sample's message.
var sampleMessages = map[string]string{
	"dropped-digit.txt":           "line 2: 80 cells",
	"short-row.txt":               "line 5: 8 cells",
	"upright-boxes.txt":           "3 tall",
	"dead-end.txt":                "no solution",
	"missing-clue.txt":            "two or more solutions",
	"fpuzzles-no-givens.json":     `"difference"`,
	"json-cages-other-key.json":   `"areas"`,
	"killer-cage-letters.txt":     "cages",
	"sudokuwiki-variant-link.txt": "Sudoku X",
	"sudokupad-json-drawn.json":   `"lines"`,
	"sudokupad-long-link.txt":     "SudokuPad's own format",
	"link-in-list.txt":            "line 2: the link is a short one, https://sudokupad.app/0example00",
	"ipuz-inequalities.ipuz":      `"greaterthan"`,
	"json-overlapping-grids.json": `"twin" under "mode"`,
}

// sample is a row of an expected.tsv, with what check makes of its file.
type sample struct {
	row map[string]string
	outcome
	givens, results []string // a result is "kind:solution"
}

func (s sample) assertSays(t *testing.T, column string) {
	want, ok := sampleMessages[s.row["file"]]
	if !ok {
		want = s.row[column]
	}
	assert.Equal(t, 1, s.status)
	assert.Contains(t, s.stdout+s.stderr, want)
}

func eachSample(t *testing.T, folder string, test func(*testing.T, sample)) {
	root := os.Getenv("GRIDPRESS_TESTDATA")
	if root == "" {
		t.Skip("GRIDPRESS_TESTDATA is not set")
	}
	dir := filepath.Join(root, "formats", folder)
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(table)), "\n")
	require.Greater(t, len(lines), 1)
	for _, line := range lines[1:] {
		s, cells := sample{row: map[string]string{}}, strings.Split(line, "\t")
		for i, column := range strings.Split(lines[0], "\t") {
			s.row[column] = cells[i]
		}
		if command, ok := s.row["command"]; ok && command != "check" {
			continue
		}
		t.Run(s.row["file"], func(t *testing.T) {
			s.outcome = run(t, "", "check --json", filepath.Join(dir, s.row["file"]))
			for _, p := range decode[wire.Puzzle](t, s.stdout) {
				s.givens, s.results = append(s.givens, p.Givens), append(s.results, string(p.Variant)+":"+p.Solution)
			}
			test(t, s)
		})
	}
}

func TestSamplesOfLayouts(t *testing.T) {
	eachSample(t, "", func(t *testing.T, s sample) {
		assert.Equal(t, s.row["exit"], strconv.Itoa(s.status), s.stderr)
		assert.Equal(t, strings.Trim(s.row["givens"], "-"), strings.Join(s.givens, " "))
		if s.row["exit"] != "0" {
			s.assertSays(t, "message_says")
		}
	})
}

func TestSamplesOfReportedFaults(t *testing.T) {
	sampleIsRefused := map[string]bool{"digits-from-zero.csv": true, "side-by-side.txt": true}
	eachSample(t, "reported", func(t *testing.T, s sample) {
		if s.row["want"] == "refuse" || s.row["want"] != "read" && sampleIsRefused[s.row["file"]] {
			assert.Empty(t, s.givens)
			s.assertSays(t, "message_says")
			return
		}
		assert.Zero(t, s.status, s.stderr)
		assert.Equal(t, strings.Fields(s.row["givens"]), s.givens)
	})
}

func TestSamplesOfVariants(t *testing.T) {
	eachSample(t, "variants", func(t *testing.T, s sample) {
		if s.row["exit"] != "0" {
			assert.Empty(t, s.results)
			s.assertSays(t, "message_says")
			return
		}
		assert.Zero(t, s.status, s.stderr)
		assert.Equal(t, []string{s.row["variant"] + ":" + s.row["solution"]}, s.results)
	})
}

func TestSamplesOfOtherPrograms(t *testing.T) {
	mustBeRead := map[string]bool{"killer-ps.txt": true, "jigsaw-region-map.txt": true}
	eachSample(t, "exchanged", func(t *testing.T, s sample) {
		want := s.row["want"]
		if want == "read" || mustBeRead[s.row["file"]] || want == "either" && s.status == 0 {
			assert.Zero(t, s.status, s.stderr)
			assert.Equal(t, []string{s.row["right_result"]}, s.results)
			return
		}
		_, stillRead, _ := strings.Cut(s.row["right_result"], "still read: ")
		assert.Equal(t, stillRead, strings.Join(s.results, " "))
		s.assertSays(t, "refusal_must_name")
	})
}
