package cli_test

import (
	"crypto/rand"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

func TestTheMainJob(t *testing.T) {
	sh := newShell(t, "")
	table := sh.ok("fill")
	assert.Regexp(t, `DAY +DATE +STATE +gentle +easy +medium +hard +expert +mini-gentle +mini-easy`, table)
	assert.Equal(t, 1, strings.Count(table, "released"))
	assert.Equal(t, 14, strings.Count(table, "draft"))
	assert.Equal(t, table, sh.ok("fill"), "a second run changes nothing")
	assert.Empty(t, sh.ok("fill", "--json"))
	assert.Equal(t, table, sh.ok("days"))

	days := lines[map[string]any](t, sh.ok("days", "--json", "yesterday..tomorrow"))
	require.Len(t, days, 2)
	assert.Subset(t, slices.Collect(maps.Keys(days[0])),
		strings.Fields("number date release_at next_release_at released status locked puzzles"))
	hard := days[1]["puzzles"].([]any)[3].(map[string]any)
	assert.ElementsMatch(t, slices.Collect(maps.Keys(hard)), strings.Fields(
		"givens variant size box_rows box_cols clues solutions solution ladder level techniques effort rating "+
			"minutes id slot label title author revision",
	))
	assert.Equal(t, "5-hard", hard["id"])

	shown := sh.ok("show", "today")
	assert.Equal(t, 7, strings.Count(shown, "Just verified"))
	assert.Contains(t, shown, "┌───────┬───────┐  Mini easy (4-mini-easy, revision 1)")
	assert.Contains(t, shown, "hidden-single")
	sh.fails(1, "day 99 is not stored", "show", "99")
}

func TestStatusBackfillAndAudit(t *testing.T) {
	sh := newShell(t, smallDays)
	empty := sh.fails(1, "days 1..5 cannot go out", "status", "--json")
	assert.Contains(t, empty.stdout, `"last_run":null`)
	assert.Len(t, lines[wire.Day](t, sh.ok("fill", "--json")), 4)
	assert.Contains(t, sh.fails(1, "days 1..3", "status").stdout, "gridpress backfill")

	assert.Len(t, lines[wire.Day](t, sh.ok("backfill", "--dry-run", "--json")), 3)
	sh.fails(1, "before first_day", "backfill", "2001-01-01..today")
	assert.Equal(t, 2, lines[wire.Day](t, sh.ok("backfill", "2", "--json"))[0].Number)
	assert.Len(t, lines[wire.Day](t, sh.ok("backfill", "--json")), 2)
	status := lines[wire.Status](t, sh.ok("status", "--json"))[0]
	assert.Equal(t, []int{4, 4, 2}, []int{status.Today, status.DaysReady, status.LastRun.DaysMade})
	assert.Equal(t, []int{}, status.Missing)

	assert.Empty(t, sh.ok("audit"))
	sh.sql("UPDATE gridpress.puzzles SET solution = reverse(solution) WHERE (day_number, slot) = (2, 'big')")
	assert.Regexp(t, `^\{"day":2,"slot":"big","problem":".+"\}\n$`, sh.fails(1, "1 finding", "audit", "--json").stdout)
	assert.Contains(t, sh.fails(1, "", "show", "2").stdout, "FAILED big")
	sh.ok("audit", "3..tomorrow")
}

func TestATrialRunIsNoTrap(t *testing.T) {
	sh := newShell(t, smallDays)
	sh.ok("fill")
	sh.configure(smallDays + "release_offset: -18h\n")
	sh.fails(1, "release_offset is -18h0m0s in the config and 0s in the database", "fill")
	sh.fails(1, "would release day 5 at once: pass --release-now", "reconfigure")
	assert.Contains(t, sh.ok("reconfigure", "--release-now"), "Released at once: day 5")
	assert.Len(t, lines[wire.Day](t, sh.ok("fill", "--json", "--days-ahead", "4")), 1)
}

func TestSchemaVersions(t *testing.T) {
	sh := newShell(t, smallDays)
	assert.Contains(t, sh.ok("migrate"), "up to date")
	sh.sql(
		"DROP TABLE gridpress.sessions, gridpress.editors, gridpress.history; " +
			"DROP FUNCTION gridpress.require_correction; " +
			"DELETE FROM gridpress.goose_db_version WHERE version_id >= 4",
	)
	sh.fails(1, "run `gridpress migrate`", "days")
	sh.sql("INSERT INTO gridpress.goose_db_version (version_id, is_applied) VALUES (9999, true)")
	for _, command := range []string{"fill", "migrate", "days"} {
		sh.fails(1, "newer than this gridpress", command)
	}
}

func TestWrongUsageTouchesNothing(t *testing.T) {
	dataDir := filepath.Join(t.TempDir(), "data")
	sh := &shell{t: t, env: map[string]string{"GRIDPRESS_DATA_DIR": dataDir}}
	for args, message := range map[string]string{
		"fil":                           "Did you mean",
		"fill --nope":                   "unknown flag",
		"fill 3":                        "unexpected argument",
		"fill --days-ahead 4000":        "3660",
		"fill --log-format xml":         "text or json",
		"fill --database-url nonsense":  "cannot be read",
		"show":                          "too few arguments",
		"show soon":                     "is not a day",
		"days 1..":                      "is not a day",
		"db":                            "needs a command",
		"db start":                      "unknown command",
		"reroll 1 --candidates 3":       "a SLOT",
		"reroll 1 hard --correct=":      "needs a reason",
		"approve 1 --seen=":             "needs a stamp",
		"export 1 --format json":        "--out",
		"export 1 --format doc --out x": "json",
		"export 1 --format pdf --paper A9 --out x":            "A4",
		"export 1 --format pdf --width 50 --out x":            "add --bare",
		"export 1 --format svg --paper A4 --out x":            "for a pdf booklet",
		"import no-such-folder":                               "no such file",
		"fill --config " + sh.file("\nlevel: hard\n"):         "line 2: unknown key",
		"fill --config " + sh.file("private_database: false"): "set DATABASE_URL",
	} {
		assert.Empty(t, sh.fails(2, message, strings.Fields(args)...).stdout)
	}
	assert.Contains(t, sh.ok("version"), "gridpress ")
	_, err := os.Stat(dataDir)
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestThePasswordIsNeverPrinted(t *testing.T) {
	url := "postgres://paper:s3cr3t@/db?host=" + t.TempDir()
	sh := &shell{t: t, env: map[string]string{"DATABASE_URL": url}}
	for _, args := range [][]string{{"fill"}, {"fill", "--help"}, {"fill", url}, {url}, {"days", url}, {"fill", "--config", url}} {
		r := sh.run(args...)
		require.NotEmpty(t, r.stdout+r.stderr)
		assert.NotContains(t, r.stdout+r.stderr, "s3cr3t")
	}
}

func TestThePrivatePostgres(t *testing.T) {
	// Not t.TempDir: under root, the server's account could not enter it.
	dataDir := filepath.Join(os.TempDir(), "gridpress-"+rand.Text())
	sh := &shell{t: t, env: map[string]string{"GRIDPRESS_DATA_DIR": dataDir}}
	t.Cleanup(func() {
		sh.ok("db", "stop")
		require.NoError(t, os.RemoveAll(dataDir))
	})
	sh.configure(smallDays)
	first := sh.run("fill")
	require.Zero(t, first.code, first.stderr)
	assert.Contains(t, first.stderr, dataDir)

	direct := &shell{t: t, env: map[string]string{"DATABASE_URL": strings.TrimSpace(sh.ok("db", "url"))}}
	assert.Equal(t, sh.day("2"), direct.day("2"))
	assert.Contains(t, sh.ok("db", "reset"), dataDir)
	assert.Contains(t, sh.ok("db", "stop"), "not running")
}

func TestAFailureIsALogLineWhereLogsAreJSON(t *testing.T) {
	sh := newShell(t, smallDays)
	logged := lines[map[string]string](
		t,
		sh.fails(1, "before first_day", "backfill", "0", "--log-format", "json").stderr,
	)
	require.Len(t, logged, 1)
	assert.Equal(t, "ERROR", logged[0]["level"])
}
