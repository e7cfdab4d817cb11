package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store/storetest"
)

// elsewhere is a shell with an empty database and no config.
func elsewhere(t *testing.T) *shell {
	return &shell{t: t, env: map[string]string{"DATABASE_URL": storetest.NewDatabase(t)}}
}

func (sh *shell) query(sql string) (text string) {
	sh.t.Helper()
	conn, err := pgx.Connect(sh.t.Context(), sh.env["DATABASE_URL"])
	require.NoError(sh.t, err)
	require.NoError(
		sh.t,
		conn.QueryRow(sh.t.Context(), `SELECT coalesce(string_agg(q::text, E'\n'), '') FROM (`+sql+`) q`).Scan(&text),
	)
	require.NoError(sh.t, conn.Close(sh.t.Context()))
	return text
}

func (sh *shell) generated(count int) []wire.Puzzle {
	return lines[wire.Puzzle](sh.t, sh.ok("generate", "--level", "easy", "--count", fmt.Sprint(count), "--json"))
}

func TestImportNamesWhatItCannotRead(t *testing.T) {
	sh := &shell{t: t, env: map[string]string{"DATABASE_URL": "unused"}}
	const day = `{"number": 1, "date": "2027-01-01"}`
	for text, message := range map[string]string{
		"":                               "empty",
		"[]":                             "holds no days",
		day + `{"date": "2027-01-02"}`:   "item 2 is not a day in JSON: it has no number",
		`{"number": 1, "date": "1 Jan"}`: "is not a date",
		day[:20]:                         "item 1 is not a day",
		"[" + day:                        "item",
		day + "\n\n" + `{"number": "2"}`: "from line 3, item 2 is not a day in JSON: number is a JSON string: want a whole number",
		"[\n\"Caf\xe9\"]":                "line 2 is not UTF-8",
		day + "]":                        "follows item 1",
	} {
		sh.fails(1, message, "import", sh.file(text))
	}
}

func TestImportReadsWhatWindowsSaves(t *testing.T) {
	sh := newShell(t, smallDays)
	days := strings.Replace(sh.ok("fill", "--json"), `"author":""`, `"author":"A. Séttér"`, 1)
	days = strings.ReplaceAll(days, `"level":"easy"`, `"level":"Easy"`)
	for _, saved := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		text, err := saved.NewEncoder().String(strings.ReplaceAll(days, "\n", "\r\n"))
		require.NoError(t, err)
		moved := elsewhere(t)
		assert.Equal(t, result{stdout: "Imported days 4..7.\n"}, moved.run("import", moved.file(text)))
		assert.Equal(t, "A. Séttér", moved.day("4").Puzzles[0].Author)
	}
}

func TestThePapersArchiveMovesIn(t *testing.T) {
	sh := elsewhere(t)
	sh.configure(
		"series: {daily: {publishes: mon-sat, days_off: [12-25], first_day: 2020-12-28, first_number: 6213, slots: [{name: sudoku, level: easy}]}}",
	)
	sh.env["GRIDPRESS_SERIES"] = "daily"
	p := sh.generated(4)
	table := func(third string) string {
		return sh.file(
			fmt.Sprintf(
				"\ufeffThe archive\r\n\r\nPuzzle;DATE\r\n%s;26/12/2020\r\n%s;24/12/2020\r\n%s;02/12/2020\r\n;\r\n%s;01/12/2020\r\n",
				p[0].Givens,
				p[1].Givens,
				third,
				p[3].Givens,
			),
		)
	}
	tried := sh.run("import", table(p[2].Givens), "--dry-run")
	assert.Equal(t, "Would import days 6209..6212. Nothing was stored.\n", tried.stdout)
	assert.Contains(t, tried.stderr, "2020-12-01 is day 6209, and 2020-12-26 is day 6212")
	undated := sh.fails(
		1,
		"nothing was imported",
		"import",
		table(p[2].Solution+";02/12/2020\r\n"+p[2].Givens+";32/12/2020\r\n"+p[2].Givens),
	)
	assert.Contains(t, undated.stderr, "line 7 is refused")
	assert.Empty(t, sh.query("TABLE gridpress.calendar"))

	solved := sh.fails(
		1,
		"line 6 (day 6210) is refused: slot sudoku: the grid is already solved",
		"import",
		table(p[2].Solution),
	)
	assert.Equal(t, "Imported days 6209, 6211..6212.\n", solved.stdout)
	assert.Equal(
		t,
		"Imported day 6210.\nAlready stored, and left alone: days 6209, 6211..6212.\n",
		sh.ok("import", table(p[2].Givens)),
	)
	sh.ok("backfill", "6213")
	assert.Equal(t, []string{"2020-12-26", "2020-12-28"}, []string{sh.day("6212").Date, sh.day("6213").Date})
	assert.Equal(t, p[2].Givens, sh.day("2020-12-02").Puzzles[0].Givens)
	sh.ok("audit")
}

func TestImportAsksForWhatItCannotTell(t *testing.T) {
	sh := elsewhere(t)
	sh.configure(smallDays)
	table := sh.file("date,number,puzzle\n4/2/2010,7," + sh.generated(1)[0].Givens + "\n5/2/2010,seven,\n")
	sh.fails(1, "could be exchanged: write it as YYYY-MM-DD, or pass --dates day-first", "import", table)
	sh.fails(2, "want day-first or month-first", "import", table, "--dates", "british")
	sh.fails(
		2,
		"line 2 names no slot, and the series has several: pass --slot with one of big, mini",
		"import",
		table,
		"--dates",
		"day-first",
	)
	sh.fails(1, "could not import 1 row of no day", "import", table, "--dates", "month-first", "--slot", "Big")
	assert.Equal(t, []string{"2010-04-02", "big"}, []string{sh.day("7").Date, sh.day("7").Puzzles[0].Slot})
	sh.ok("fill")
	sh.ok("status")
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	sh := &shell{t: t, env: map[string]string{"DATABASE_URL": "unused"}}
	huge := sh.file("[")
	require.NoError(t, os.Truncate(huge, 3<<30))
	sh.fails(1, "over 256 MiB", "import", huge)
	sh.fails(
		1,
		"over 256 KiB",
		"import",
		sh.file(`{"number":1,"date":"2027-01-01","puzzles":[`+strings.Repeat("{},", 5<<20)+"{}]}"),
	)
}

func TestAnImportReleasesNoDayEarly(t *testing.T) {
	sh := newShell(t, smallDays+"release_offset: 23h\n")
	days := sh.ok("fill", "--json")
	require.False(t, sh.day("4").Released)
	for _, config := range []string{"", "release_offset: -48h"} {
		moved := elsewhere(t)
		if config != "" {
			moved.configure(config)
		}
		moved.ok("import", moved.file(days))
		assert.Empty(t, moved.query("TABLE gridpress.published_puzzles"), config)
		assert.Equal(t, sh.day("4").ReleaseAt, moved.day("4").ReleaseAt)
	}
}

func TestALaterExportBringsARestoredDatabaseUpToDate(t *testing.T) {
	sh, later := newShell(t, smallDays+"review: required\n"), t.TempDir()
	sh.ok("fill")
	sh.ok("backfill")
	restored := elsewhere(t)
	restored.env["GRIDPRESS_CONFIG"] = sh.env["GRIDPRESS_CONFIG"]
	restored.ok("import", sh.file(sh.ok("days", "1..7", "--json")))
	restored.ok("approve", "6")
	restored.ok("unapprove", "6")

	sh.ok("reroll", "3", "big")
	sh.ok("approve", "2..6")
	sh.ok("export", "1..7", "--unreleased", "--format", "json", "--out", later)
	assert.Contains(t, restored.ok("import", later, "--dry-run"), "Would approve, as in the archive: days 2..5.")
	assert.Empty(t, restored.query("TABLE gridpress.published_puzzles"))
	imported := restored.run("import", later)
	assert.Contains(t, imported.stdout, "no longer waiting: days 2..5.")
	assert.Contains(t, imported.stderr, "day 6: the archive has it approved, but an editor has withdrawn")
	const published = "SELECT day_number, slot, givens FROM gridpress.published_puzzles ORDER BY 1, 2"
	assert.Equal(t, sh.query(published), restored.query(published))
	restored.ok("audit")
}

func TestASeriesGoesOnFromItsExport(t *testing.T) {
	sh, out := elsewhere(t), t.TempDir()
	date := func(days int) string { return time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly) }
	sh.configure(fmt.Sprintf(`series:
  weekly:
    {title: Weekly, timezone: Asia/Tokyo, release_offset: 5h, review: required, publishes: [tue, sun], days_off: [%s, 02-29], first_number: 1040,
     days_ahead: 9, candidates: 2, specials: [{date: %s, title: A surprise}],
     slots: [{name: prize, label: The prize, level: easy, symmetry: none, min_clues: 40, solutions: 7d}, {name: mini, size: 6, level: gentle, weekdays: [sun]}]}
`, date(12), date(40)))
	sh.env["GRIDPRESS_SERIES"] = "weekly"
	sh.ok("fill")
	sh.ok("approve", "1040")
	sh.ok("lock", "1041")
	sh.ok("export", "1041..1099", "--unreleased", "--format", "json", "--out", out)
	sh.ok("export", "1040", "--unreleased", "--format", "json", "--out", out)

	moved := elsewhere(t)
	moved.fails(2, "the archive is of the series weekly, not main: pass --series weekly", "import", out)
	moved.fails(2, "no such series", "import", out, "--series", "weakly")
	moved.env["GRIDPRESS_SERIES"] = "weekly"
	assert.NotContains(t, moved.run("import", out).stderr, "warning")
	same := func(sql string) {
		require.NotEmpty(t, sh.query(sql))
		assert.Equal(t, sh.query(sql), moved.query(sql))
	}
	same("SELECT day_number, slot, givens, recipe FROM gridpress.puzzles ORDER BY 1, 2")
	for _, each := range []*shell{sh, moved} {
		each.ok("fill", "--days-ahead", "45")
	}
	same(
		"SELECT series, first_day, first_number, timezone, release_offset, review, publishes, days_off, settings FROM gridpress.calendar",
	)
	same(
		"SELECT number, date, release_at, visible_from IS NULL, approved, locked, slots FROM gridpress.days ORDER BY 1",
	)

	moved.env["GRIDPRESS_SERIES"] = "main"
	moved.fails(2, "the archive is of the series weekly", "import", out)
	assert.Contains(t, moved.ok("import", out, "--series", "main"), "Imported days 1040..")
	sh.ok("fill", "--series", "main", "--days-ahead", "0")
	sh.fails(1, `holds the series "weekly"`, "export", "today", "--series", "main", "--format", "json", "--out", out)

	mixed := elsewhere(t)
	mixed.stdin = sh.ok("days", "1040", "--json") + sh.ok("days", "--series", "main", "--json")
	mixed.fails(2, "days of the series main, weekly", "import", "-")
	assert.Equal(t, "Imported day 1.\n", mixed.ok("import", "-", "--series", "main"))
}

func TestAServedExportGivesNothingAway(t *testing.T) {
	special := fmt.Sprintf(
		"specials: [{date: %s, title: A surprise}]\n",
		time.Now().AddDate(0, 0, 3).Format(time.DateOnly),
	)
	sh, out := newShell(t, "days_ahead: 5\nslots: [{name: prize, level: easy, solutions: 7d}]\n"+special), t.TempDir()
	sh.ok("fill")
	sh.ok("export", "1..99", "--format", "json", "--out", out)
	names, err := filepath.Glob(filepath.Join(out, "*"))
	require.NoError(t, err)
	require.Len(t, names, 5)
	for _, name := range names {
		for _, secret := range []string{"A surprise", sh.day("4").Puzzles[0].Solution, strings.Trim(sh.query("SELECT recipe ->> 'seed' FROM gridpress.puzzles WHERE day_number = 4"), "()")} {
			assert.NotContains(t, read(t, name), secret)
		}
	}
}
