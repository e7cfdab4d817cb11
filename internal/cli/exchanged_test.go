package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/gridpress/gridpress/internal/wire"
)

// TestOtherProgramsArchivesAndTimes holds import and times --import to the public samples.
func TestOtherProgramsArchivesAndTimes(t *testing.T) {
	root := os.Getenv("GRIDPRESS_TESTDATA")
	if root == "" {
		t.Skip("GRIDPRESS_TESTDATA is not set")
	}
	dir := filepath.Join(root, "formats", "exchanged")
	tried := 0
	for line := range strings.Lines(read(t, filepath.Join(dir, "expected.tsv"))) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		file, command, want, right, mustName, setup := cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]
		if command != "import" && command != "times" {
			continue
		}
		tried++
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			sh := elsewhere(t)
			config, first, _ := strings.Cut(strings.TrimPrefix(setup, "--config "), "; first: ")
			sh.env["GRIDPRESS_CONFIG"] = filepath.Join(dir, config)
			if first != "" {
				sh.ok(strings.Fields(first)...)
			}
			args := map[string][]string{"import": {"import"}, "times": {"times", "--import"}}[command]
			r := sh.run(append(args, filepath.Join(dir, file))...)
			switch {
			case r.code != 0:
				require.NotEqual(t, "read", want, r.stderr)
				words := strings.Fields(mustName)
				assert.Contains(t, r.stderr, words[len(words)-1])
				assert.Empty(t, sh.query("TABLE gridpress.puzzles"))
			case command == "import":
				require.NotEqual(t, "refuse", want)
				assert.Equal(t, right, sh.storedSolutions())
			default:
				require.NotEqual(t, "refuse", want)
				got := sh.medians()
				if !strings.Contains(right, "ranked") {
					got = regexp.MustCompile(`\d+ ranked, `).ReplaceAllString(got, "")
				}
				assert.Equal(t, right, got)
			}
		})
	}
	require.NotZero(t, tried)
}

// storedSolutions words the stored puzzles as DATE/SLOT=KIND:SOLUTION, without an only slot or the kind standard.
func (sh *shell) storedSolutions() string {
	var found []string
	for _, day := range lines[wire.Day](sh.t, sh.ok("days", "0..9999", "--json")) {
		for _, p := range day.Puzzles {
			place := day.Date
			if len(day.Puzzles) > 1 {
				place += "/" + p.Slot
			}
			found = append(found, place+"="+strings.TrimPrefix(string(p.Variant)+":", "standard:")+p.Solution)
		}
	}
	return strings.Join(found, " ")
}

func (sh *shell) medians() string {
	var found []string
	for _, p := range lines[map[string]any](sh.t, sh.ok("times", "--json")) {
		found = append(found, fmt.Sprintf("day %v: %v ranked, median %v s", p["day"], p["ranked"], p["median_seconds"]))
	}
	return strings.Join(found, "; ")
}

func TestAWorkbookOfPuzzlesAndTimes(t *testing.T) {
	t.Parallel()
	sh := elsewhere(t)
	sh.configure("timezone: Europe/Paris\nslots: [{name: daily, level: easy}]")
	p := sh.generated(4)
	date := func(day int) time.Time { return time.Date(2025, 2, day, 0, 0, 0, 0, time.UTC) }
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "archive.xlsx")
	for name, rows := range map[string][][]any{
		"Sheet1": {
			{"Tag", "Nr.", "Aufgabe", "Lösung"},
			{date(3), 41, p[0].Givens, p[0].Solution},
			{"2025-02-03T23:00:00Z", 42, p[1].Givens, 5.34678912672195e80},
			{date(5), 43, 5.30070000600195e80},
			{date(6), 44, p[2].Givens, p[3].Solution},
		},
		"Zeiten": {{"Tag", "Minuten", "Sekunden", "Gelöst"}, {date(4), 12, 45, true}, {date(4), 1, 5, false}},
	} {
		_, err := book.NewSheet(name)
		require.NoError(t, err)
		for i, row := range rows {
			require.NoError(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	require.NoError(t, book.SaveAs(path))

	sh.fails(1, "lacks date and puzzle: say which is meant with --column date=HEADER --column puzzle=", "import", path)
	sh.fails(2, "FIELD is one of date, puzzle", "import", path, "--column", "when=Tag")
	r := sh.fails(1, "line 4 (day 43) is refused: a spreadsheet has rounded",
		"import", path, "--column", "date=Tag", "--column", "puzzle=Aufgabe")
	assert.Contains(t, r.stderr, "line 5 (day 44) is refused: slot daily: the solution in the file is not this")
	assert.Equal(t, "2025-02-03="+p[0].Solution+" 2025-02-04="+p[1].Solution, sh.storedSolutions())

	assert.Contains(t, sh.ok("times", "--import", path, "--sheet", "Zeiten", "--column", "date=Tag"), "solved: 1 game")
	assert.Equal(t, "day 42: 1 ranked, median 765 s", sh.medians())
}

func TestARowForADayThatIsMadeSaysHowToBringItIn(t *testing.T) {
	t.Parallel()
	sh := newShell(t, smallDays)
	sh.ok("fill")
	before, givens := sh.day("6"), sh.generated(1)[0].Givens
	file := sh.file("date,puzzle\n" + before.Date + "," + givens)
	sh.fails(1, "run `gridpress replace 6 big FILE`", "import", file, "--slot", "big")
	assert.Equal(t, before, sh.day("6"))
	sh.ok("replace", "6", "big", file)
	assert.Contains(t, sh.ok("import", file, "--slot", "big"), "Already stored")
}
