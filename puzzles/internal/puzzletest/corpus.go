// Package puzzletest gives the engine's tests public corpora and seeded random grids.
package puzzletest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
)

// Lines returns the lines of a corpus file, or skips the test where there is no corpus.
func Lines(t testing.TB, name string) []string {
	t.Helper()
	dir := os.Getenv("GRIDPRESS_TESTDATA")
	if dir == "" {
		t.Skip("GRIDPRESS_TESTDATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "corpus", name))
	require.NoError(t, err)
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

// Graded is a row of graded.tsv. Levels and Solution are set only with one solution.
type Graded struct {
	Givens, Solution puzzles.Grid
	Solutions        int
	Levels           map[puzzles.Ladder]puzzles.Level
}

// GradedCorpus returns the rows of graded.tsv.
func GradedCorpus(t testing.TB) []Graded {
	t.Helper()
	var rows []Graded
	for _, line := range Lines(t, "graded.tsv")[1:] {
		fields := strings.Split(line, "\t")
		solutions, err := strconv.Atoi(fields[1])
		require.NoError(t, err)
		row := Graded{Givens: Grid(t, fields[0]), Solutions: solutions}
		if solutions == 1 {
			row.Levels = map[puzzles.Ladder]puzzles.Level{
				puzzles.Classic: puzzles.Level(fields[2]), puzzles.Tiers: puzzles.Level(fields[3]),
			}
			row.Solution = Grid(t, fields[4])
		}
		rows = append(rows, row)
	}
	require.NotEmpty(t, rows)
	return rows
}

// Grid parses a grid or fails the test.
func Grid(t testing.TB, text string) puzzles.Grid {
	t.Helper()
	g, err := puzzles.ParseGrid(text)
	require.NoError(t, err)
	return g
}
