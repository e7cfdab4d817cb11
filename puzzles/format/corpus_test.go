package format_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func testData(t *testing.T) string {
	t.Helper()
	dir := os.Getenv("GRIDPRESS_TESTDATA")
	if dir == "" {
		t.Skip("GRIDPRESS_TESTDATA is not set")
	}
	return dir
}

func TestRealPuzzlesInEveryLayout(t *testing.T) {
	table, err := os.ReadFile(filepath.Join(testData(t), "corpus", "graded.tsv"))
	require.NoError(t, err)
	grids := read(string(table)).grids()
	require.Greater(t, len(grids), 2500)
	for _, grid := range grids {
		for _, text := range []string{
			draw(grid, ".", ""), draw(grid, "0", " "), draw(grid, "_", ""), draw(grid, "*", " "), draw(grid, "", ","),
			"Monday\n" + draw(grid, "", "\t"), framed("| ", rowsOf(grid, " ", " | "), " |"),
			strings.Join(rowsOf(grid, "", ";"), ";"),
			strings.Join(rowsOf(grid, "0", ""), " "), "Monday " + grid + " 2.5", "Monday," + zeros(grid),
			strings.ReplaceAll(grid, ".", "X"),
		} {
			got := read(text)
			if !assert.Equal(t, []string{grid}, got.grids(), "%s\n%v", text, got.errs) {
				break
			}
			assert.Empty(t, got.errs, text)
		}
	}
}
