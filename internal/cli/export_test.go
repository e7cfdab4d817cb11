package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

func TestAnExportMovesIntoAnEmptyDatabase(t *testing.T) {
	sh, site := newShell(t, smallDays), filepath.Join(t.TempDir(), "site")
	sh.ok("fill")
	sh.ok("backfill")
	sh.ok("reroll", "2", "big", "--correct", "a misprint")
	sh.fails(1, "--unreleased", "export", "tomorrow", "--format", "json", "--out", site)
	assert.NoDirExists(t, site)
	sh.ok("export", "3..99", "--format", "json", "--out", site)
	sh.ok("export", "1..2", "--format", "json", "--out", site)
	assert.NoFileExists(t, filepath.Join(site, "5.json"))
	today := sh.day("today")
	for i := range today.Puzzles {
		today.Puzzles[i].Hints = new(true) // which only readers are told
	}
	assert.Equal(t, []wire.Day{today.Day}, lines[wire.Day](t, read(t, site, "today.json")),
		"a later export of older days leaves today alone")
	assert.Equal(t, read(t, site, "4.json"), read(t, site, today.Date+".json"))
	assert.NotContains(t, read(t, site, "4.json"), `"status"`)
	assert.Equal(t, 4, strings.Count(read(t, site, "index.json"), `"file"`))

	moved := elsewhere(t)
	assert.Equal(t, "Imported days 1..4.\n", moved.ok("import", site))
	history := regexp.MustCompile(`"review_stamp":"\w+"`) // which stays behind
	assert.Equal(t, history.ReplaceAllString(sh.ok("days", "1..4", "--json"), ""),
		history.ReplaceAllString(moved.ok("days", "1..4", "--json"), ""))
	moved.stdin = sh.ok("days", "4..5", "--json")
	assert.Equal(t, "Imported day 5.\nAlready stored, and left alone: day 4.\n", moved.ok("import", "-"))
	moved.ok("audit")
	moved.ok("reroll", "5")

	spoilt := strings.Replace(sh.ok("days", "6..7", "--json"), sh.day("6").Puzzles[1].Givens,
		strings.Repeat(".", 36), 1)
	assert.Contains(t, moved.fails(1, "day 6 is refused: slot mini", "import", moved.file(spoilt)).stdout,
		"Imported day 7.")
}

func TestExportForPrint(t *testing.T) {
	sh, out := newShell(t, smallDays), t.TempDir()
	sh.ok("fill")
	sh.ok("export", "4..7", "--format", "sdm", "--out", filepath.Join(out, "all.sdm"))
	assert.Equal(t, 2, strings.Count(read(t, out, "all.sdm"), "\n"), "released days only")
	for _, format := range []string{"svg", "png", "ipuz", "pdf"} {
		sh.ok("export", "today", "--format", format, "--out", out, "--bare", "--width", "50")
		assert.FileExists(t, filepath.Join(out, "4-mini."+format))
	}
	assert.Contains(t, read(t, out, "4-big-solution.svg"), "50mm")
	sh.ok("export", "today", "--format", "json", "--out", out, "--solutions", "none")
	assert.NotContains(t, read(t, out, "4.json"), sh.day("4").Puzzles[0].Solution)

	week := []string{
		"export",
		"5..6",
		"--format",
		"pdf",
		"--paper",
		"letter",
		"--solutions",
		"foot",
		"--unreleased",
		"--lock",
		"--out",
	}
	sh.fails(1, "cannot write", append(week, out)...)
	assert.False(t, sh.day("5").Locked, "a failed export locks nothing")
	sh.ok(append(week, filepath.Join(out, "week.pdf"))...)
	assert.True(t, strings.HasPrefix(read(t, out, "week.pdf"), "%PDF"))
	assert.Equal(t, []bool{true, true, false}, []bool{sh.day("5").Locked, sh.day("6").Locked, sh.day("7").Locked})

	foreign := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(foreign, "index.json"), []byte(`{"mine": true}`), 0o600))
	sh.fails(1, "not the index of a gridpress export", "export", "today", "--format", "json", "--out", foreign)
}

func TestTheFootKeepsBackAnUnreleasedDay(t *testing.T) {
	sh, out := newShell(t, smallDays+"review: required\n"), filepath.Join(t.TempDir(), "day.pdf")
	booklet := func(flags ...string) string {
		sh.ok(append([]string{"export", "today", "--format", "pdf", "--solutions", "foot", "--out", out}, flags...)...)
		return regexp.MustCompile(`\(D:\d+`).ReplaceAllString(read(t, out), "") // without the time of making
	}
	sh.ok("fill")
	sh.ok("approve", "today")
	withoutFoot := booklet()

	sh.ok("backfill", "3")
	assert.Equal(t, withoutFoot, booklet(), "day 3 waits for approval")
	withFoot := booklet("--unreleased")
	assert.Greater(t, len(withFoot), len(withoutFoot))

	sh.ok("approve", "3")
	assert.Equal(t, withFoot, booklet())
}

// prizePaper has days 1 to 4 out, and its prize's solution comes two days late.
const prizePaper = `days_ahead: 3
slots: [{name: big, level: easy}, {name: prize, level: easy, solutions: 2d}, {name: secret, size: 6, level: gentle, solutions: never}]
`

// pages returns the words of a booklet's pages, and which of the stored solutions each shows.
func (sh *shell) pages(args ...string) (words []string, solved [][]string, stderr string) {
	sh.t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		sh.t.Skip("pdftotext is not installed")
	}
	out := filepath.Join(sh.t.TempDir(), "booklet.pdf")
	exported := sh.run(append([]string{"export", "--format", "pdf", "--out", out}, args...)...)
	require.Zero(sh.t, exported.code, exported.stderr)
	text, err := exec.CommandContext(sh.t.Context(), "pdftotext", "-raw", out, "-").Output()
	require.NoError(sh.t, err)
	days := lines[wire.Day](sh.t, sh.ok("days", "0..9999", "--json"))
	for page := range strings.SplitSeq(strings.TrimSuffix(string(text), "\f"), "\f") {
		var ids []string
		for _, day := range days {
			for _, p := range day.Puzzles {
				if strings.Contains(strings.Join(strings.Fields(page), ""), p.Solution) {
					ids = append(ids, p.ID)
				}
			}
		}
		words, solved = append(words, strings.Join(strings.Fields(page), " ")), append(solved, ids)
	}
	return words, solved, exported.stderr
}

func TestASolutionIsInNoFileBeforeItIsDue(t *testing.T) {
	sh := newShell(t, prizePaper)
	sh.ok("fill")
	sh.ok("backfill")
	_, solved, stderr := sh.pages("2..3")
	assert.Equal(t, [][]string{nil, nil, {"2-big", "2-prize", "3-big"}}, solved)
	assert.Contains(t, stderr, "solutions of days 2..3. Pass --solutions all")
	words, _, _ := sh.pages("4")
	due, _ := time.Parse(time.DateOnly, sh.day("6").Date)
	assert.Contains(t, words[0], "Solution on "+due.Format("2 January"))
	_, solved, _ = sh.pages("4", "--solutions", "all")
	assert.Equal(t, []string{"4-big", "4-prize", "4-secret"}, solved[1])

	out := t.TempDir()
	for _, format := range []string{"svg", "png", "pdf", "ipuz"} {
		sh.ok("export", "2..5", "--unreleased", "--format", format, "--bare", "--width", "20", "--out", out)
		for id, told := range map[string]bool{"2-prize": true, "5-big": true, "3-prize": false, "5-prize": false, "2-secret": false} {
			_, err := os.Stat(filepath.Join(out, id+"-solution."+format))
			assert.Equal(t, told,
				err == nil || format == "ipuz" && strings.Contains(read(t, out, id+".ipuz"), `"solution"`), "%s as %s",
				id, format)
		}
	}
}

func TestTheFootOfTheFirstIssuesLacksNothing(t *testing.T) {
	sh := newShell(t, "days_ahead: 1\nslots: [{name: prize, size: 6, level: easy, solutions: 7d}]\n")
	sh.ok("fill")
	_, _, stderr := sh.pages("today..tomorrow", "--unreleased", "--solutions", "foot")
	assert.NotContains(t, stderr, "lacks")
}

func TestTheFootFollowsEachSlotAndIsLocked(t *testing.T) {
	sh := newShell(t, prizePaper)
	sh.ok("fill")
	_, solved, stderr := sh.pages("5", "--unreleased", "--solutions", "foot")
	assert.Equal(t, [][]string{{"4-big"}}, solved)
	assert.Contains(t, stderr, "the foot of day 5 lacks the solutions of day 3, which is not stored")

	_, solved, stderr = sh.pages("6..7", "--unreleased", "--solutions", "foot", "--lock")
	assert.Equal(t, [][]string{{"4-prize", "5-big"}, {"5-prize", "6-big"}}, solved)
	assert.NotContains(t, stderr, "warning")
	assert.Equal(t, "(4)\n(5)\n(6)\n(7)", sh.query("SELECT number FROM gridpress.days WHERE locked ORDER BY 1"))
}

func TestTheFootSpeaksByTheCalendar(t *testing.T) {
	sh := elsewhere(t)
	sh.configure(`series:
  daily: {publishes: mon-sat, first_day: 2021-01-01, slots: [{name: sudoku, level: easy, solutions: next-day}]}
  sunday: {publishes: sun, days_off: [2021-01-17], first_day: 2021-01-01, first_number: 1040, slots: [{name: prize, level: easy, solutions: 7d}]}
`)
	for series, c := range map[string]struct {
		span   string
		solved [][]string
		words  [][2]string
	}{
		"daily": {"1..3", [][]string{nil, {"1-sudoku"}, {"2-sudoku"}},
			[][2]string{{"", "Solutions tomorrow."}, {"Yesterday’s solutions", "Solution on 4 January"}, {"Saturday’s solutions", "Solutions tomorrow."}}},
		"sunday": {"1040..1042", [][]string{nil, {"1040-prize"}, {"1041-prize"}},
			[][2]string{{"", "Solution on 10 January"}, {"Last week’s solutions", "Solution on 24 January"}, {"Solutions from 10 January", "Solution on 31 January"}}},
	} {
		sh.env["GRIDPRESS_SERIES"] = series
		sh.ok("backfill", c.span)
		words, solved, _ := sh.pages(c.span, "--solutions", "foot")
		require.Equal(t, c.solved, solved)
		for i, want := range c.words {
			assert.Contains(t, words[i], want[0])
			assert.Contains(t, words[i], want[1])
		}
	}
}

func TestAFolderTakesDaysThatHaveMoved(t *testing.T) {
	sh, out := newShell(t, smallDays), t.TempDir()
	sh.ok("fill")
	export := []string{"export", "4..7", "--unreleased", "--format", "json", "--out", out}
	sh.ok(export...)
	sh.configure(read(t, sh.env["GRIDPRESS_CONFIG"]) + "days_off: [" + sh.day("6").Date + "]\n")
	sh.ok("reconfigure")
	sh.ok(export...)
	moved := elsewhere(t)
	moved.ok("import", out)
	assert.Equal(t, sh.day("7").Day, moved.day("7").Day)
}
