package archive_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/archive"
	"github.com/gridpress/gridpress/pipeline"
)

var twoSlots = []pipeline.Slot{{Name: "easy"}, {Name: "hard", Label: "Killer"}}

func describeText(t *testing.T, text string, slots []pipeline.Slot) []string {
	t.Helper()
	loaded, err := readText(grids.Replace(text), dates.Unknown)
	require.NoError(t, err, text)
	defer loaded.Close()
	return describe(t, loaded, slots)
}

func TestOneDayInManyLayouts(t *testing.T) {
	for _, text := range []string{
		"print_date,difficulty,puzzle\n2025-02-03,Easy,<A>\n2025-02-03,hard,<B>\n",
		"Datum;Stufe;Rätsel\n3. Feb 2025;easy;<A>\n3. Feb 2025;Killer;<B>\n",
		"date,slot,puzzle\n2025-02-02T23:00:00Z,easy,<A>\n2025-02-03 00:00:00+01,hard,<B>\n",
		`[{"date":"2025-02-03","level":"easy","grid":"<A>"},{"date":"2025-02-03","level":"hard","grid":"<B>"}]`,
		`{"date":"2025-02-03","puzzles":[{"slot":"hard","givens":"<B>"},{"slot":"easy","givens":"<A>"}]}`,
		`{"publishedAt":"2025-02-02T23:00:00Z","easy":"<A>","hard":"<B>"}`,
		`{"2025-02-03":{"easy":{"id":7,"q":"<A>"},"hard":{"puzzle":"<B>"}}}`,
		`{"easy":{"2025-02-03":"<A>"},"hard":[{"date":"2025-02-03","board":"<B>"}]}`,
		`{"count":1,"data":[{"date":"2025-02-03","puzzles":{"easy":"<A>","hard":"<B>"}}]}`,
	} {
		assert.Equal(t, "0 2025-02-03 easy A hard B", describeText(t, text, twoSlots)[0], text)
	}
}

func TestNoRuleBesideAPuzzleIsDropped(t *testing.T) {
	for text, want := range map[string]string{
		"date,variant,puzzle\n2025-02-03,diagonal,<A>":                                      "said to be diagonal",
		"date,puzzle,Cages\n2025-02-03,<A>,3 4 5":                                           `"Cages"`,
		"date,puzzle,extra\n2025-02-03,<A>,\"[[1,2],[3,4]]\"":                               `"extra"`,
		"Our killer sudokus\ndate,puzzle\n2025-02-03,<A>":                                   "said to be killer",
		"date,slot,puzzle\n2025-02-03,jigsaw,<A>":                                           "said to be jigsaw",
		"date,puzzle,second\n2025-02-03,<A>,5.30071E+80":                                    "rounded this puzzle",
		"date,puzzle,solution\n2025-02-03,5.30071E+80,5.34679E+80":                          "rounded this puzzle",
		`[{"date":"2025-02-03","puzzle":"<A>","areas":[[1,2]]}]`:                            `"areas"`,
		`{"type":"windoku","items":[{"date":"2025-02-03","puzzle":"<A>"}]}`:                 "said to be windoku",
		`{"date":"2025-02-03","thermo":{"data":{"puzzle":"<A>"}}}`:                          "said to be thermo",
		`{"number":1,"date":"2025-02-03","puzzles":[{"slot":"a","givens":"<A>","x":true}]}`: `"x"`,
	} {
		assert.Contains(t, describeText(t, text, oneSlot)[0], want, text)
	}
	for _, text := range []string{
		"date,type,puzzle,Notes,weekday,published\n2025-02-03,classic,<A>,checked twice,Monday,true",
		"date,puzzle,solution\n2025-02-03,<A>,1.23457E+80",
	} {
		assert.Equal(t, "0 2025-02-03 daily A", describeText(t, text, oneSlot)[0], text)
	}
}

func TestAFolderForEachSlot(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"Easy/2025-02-03.sdk":          gridA,
		"hard/2025/02/03.sdk":          gridB,
		"2025/easy/2025-02-04.sdk":     gridB,
		"easy/diagonal/2025-02-05.sdk": gridA,
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	loaded, err := archive.Read(dir, nil, archive.Options{})
	require.NoError(t, err)
	days := describe(t, loaded, twoSlots)
	require.Len(t, days, 3)
	assert.Equal(t, []string{"0 2025-02-03 easy A hard B", "0 2025-02-04 easy B"}, days[:2])
	assert.Contains(t, days[2], "said to be diagonal")
}

func TestPuzzlesComeBackFromTheTemporaryFile(t *testing.T) {
	author := strings.Repeat("é", 100_000)
	var text strings.Builder
	text.WriteString("date,puzzle,author\n")
	for year := range 60 {
		text.WriteString(strings.Join([]string{fmtDate(1960 + year), gridA, author + "\n"}, ","))
	}
	for i, day := range describeText(t, text.String(), oneSlot) {
		require.True(t, day == "0 "+fmtDate(1960+i)+" daily A "+author, i)
	}
}

func fmtDate(year int) string { return strconv.Itoa(year) + "-01-01" }
