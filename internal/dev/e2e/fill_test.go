//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store/storetest"
)

func TestEightFillsAtOnceMakeEachDayOnce(t *testing.T) {
	t.Parallel()
	requireEightFillsAgree(t, newSite(t, 0, quick))
}

func requireEightFillsAgree(t *testing.T, s *site) {
	var fills []*process
	for range 8 {
		fills = append(fills, s.start("fill", "--json"))
	}
	var made []int
	for _, fill := range fills {
		for line := range strings.Lines(fill.ok()) {
			var day struct{ Number int }
			require.NoError(t, json.Unmarshal([]byte(line), &day))
			made = append(made, day.Number)
		}
	}
	require.ElementsMatch(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, made)
	require.Equal(t, 8, query[int](s, `SELECT count(*) FROM gridpress.runs WHERE finished_at IS NOT NULL`))
	s.requireWholeDays()
	s.ok("audit")
}

func TestKilledBackfillLeavesWholeDaysAndResumes(t *testing.T) {
	t.Parallel()
	s := newSite(t, 20_000, twoSlots) // more than any round can finish
	s.ok("migrate")
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		before, backfill := s.days(), s.start("backfill")
		await(t, "a new day", func() bool { return s.days() > before })
		time.Sleep(time.Duration(random.Int64N(int64(15 * time.Millisecond))))
		require.Equal(t, -1, backfill.signal(syscall.SIGKILL), "it was still at work")
		s.requireWholeDays()
	}
	stored := query[string](s, `SELECT string_agg(number::text, ',') FROM gridpress.days`)
	digest, last := s.digest(stored), s.days()+50
	s.ok("backfill", fmt.Sprint("1..", last))
	require.Equal(t, last, s.days())
	require.Equal(t, digest, s.digest(stored), "no stored day has changed")
	s.ok("audit")
}

func TestDumpRestoresWhole(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3, twoSlots+"review: required\ndays_ahead: 4\n")
	for _, command := range []string{"backfill", "fill", "approve 1..5", "reroll 6 big", "lock 5", "note 5 printed", "editor add setter"} {
		s.ok(strings.Fields(command)...)
	}
	restored, file := *s, filepath.Join(t.TempDir(), "gridpress.dump")
	restored.url = storetest.NewDatabase(t)
	run := func(name string, args ...string) string { return launch(t, exec.Command(tool(t, name), args...)).ok() }
	run("pg_dump", s.url, "--schema", "gridpress", "--format", "custom", "--file", file)
	run("pg_restore", "--no-owner", "--no-privileges", "--single-transaction", "--dbname", restored.url, file)
	run("psql", restored.url, "-c", "CALL gridpress.grant_reader()")

	tables := query[[]string](s, `SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'gridpress'`)
	require.Subset(t, tables, []string{"calendar", "days", "puzzles", "history", "runs", "editors"})
	for _, table := range append(tables, "published_puzzles") {
		rows := `SELECT coalesce(array_agg(r::text ORDER BY r::text), '{}') FROM gridpress.` + table + ` r`
		require.Equal(t, query[[]string](s, rows), query[[]string](&restored, rows), table)
	}
	const rules = `SELECT array_agg(name::text ORDER BY name) FROM (
		SELECT conname FROM pg_constraint WHERE connamespace = 'gridpress'::regnamespace
		UNION ALL SELECT indexname FROM pg_indexes WHERE schemaname = 'gridpress'
		UNION ALL SELECT tgname FROM pg_trigger WHERE NOT tgisinternal) r (name)`
	require.Equal(t, query[[]string](s, rules), query[[]string](&restored, rules))
	require.Equal(
		t,
		"4\n",
		run("psql", restored.url, "-qAt", "-c", "SET ROLE gridpress_reader", "-c",
			"SELECT max(day_number) FROM gridpress.published_puzzles"),
	)

	restored.ok("audit")
	restored.ok("fill", "--days-ahead", "6")
	restored.ok("reroll", "7")
	require.Equal(t, 10, restored.days())
}

func TestEverythingWorksBehindPgBouncer(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, twoSlots)
	s.url = startPgBouncer(t, s.url)
	requireEightFillsAgree(t, s)
	for _, command := range []string{"reroll 3 big", "swap 4 5 mini", "approve 3..5", "history 3", "status"} {
		s.ok(strings.Fields(command)...)
	}
	s.configure(twoSlots + "days_ahead: 30\n")
	for _, replica := range []server{s.serve(), s.serve()} {
		replica.awaitMetric("gridpress_runs_total 1")
		require.Contains(t, replica.awaitMetric("gridpress_days_ready 31"), "gridpress_run_failures_total 0")
		for _, path := range []string{"/api/v1/days/today?tz=Pacific/Kiritimati", "/api/v1/days/1", "/api/v1/days", "/feed.atom"} {
			require.Equal(t, http.StatusOK, replica.status(path), path)
		}
	}
}

// startPgBouncer pools in transaction mode over two connections, which it wipes after every
// transaction, so that any reliance on a session fails.
func startPgBouncer(t *testing.T, databaseURL string) string {
	program, dir := tool(t, "pgbouncer"), serverDir(t)
	server, err := pgconn.ParseConfig(databaseURL)
	require.NoError(t, err)
	target := fmt.Sprintf("host=%s port=%d dbname=%s user=%s", server.Host, server.Port, server.Database, server.User)
	if server.Password != "" {
		target += fmt.Sprintf(" password='%s'", strings.ReplaceAll(server.Password, "'", "''"))
	}
	file := filepath.Join(dir, "pgbouncer.ini")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, `[databases]
pooled = %s
[pgbouncer]
unix_socket_dir = %s
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
server_reset_query_always = 1
`, target, dir), 0o600))
	cmd := exec.Command(program, file)
	if os.Geteuid() == 0 { // it will not run as root, and only the cluster's owner reaches the socket
		account := &syscall.Credential{Uid: 65534, Gid: 65534}
		if info, err := os.Stat(server.Host); err == nil {
			owner := info.Sys().(*syscall.Stat_t)
			account.Uid, account.Gid = owner.Uid, owner.Gid
		}
		for _, path := range []string{dir, file} {
			require.NoError(t, os.Chown(path, int(account.Uid), int(account.Gid)))
		}
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: account}
	}
	launch(t, cmd).awaitLog("process up")
	return "postgres://gridpress@/pooled?port=6432&host=" + url.QueryEscape(dir)
}
