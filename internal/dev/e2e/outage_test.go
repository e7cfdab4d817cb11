//go:build unix

package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const prizeSlot = "candidates: 1\ndays_ahead: 1\nslots: [{name: prize, level: easy, solutions: never}]\n"

func TestAServerThatStartsWithoutItsDatabaseGivesNoAnswerAway(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, prizeSlot)
	s.usePrivate()
	s.ok("fill")
	bare := s.withoutConfig()
	bare.url = strings.TrimSpace(s.ok("db", "url"))
	s.ok("db", "stop")

	serve := bare.serve("--no-schedule")
	assert.Equal(t, http.StatusServiceUnavailable, serve.status("/api/v1/days/today"))
	s.ok("status")
	await(t, "today", func() bool {
		status, body := get(t, serve.public+"/api/v1/days/today")
		require.NotContains(t, body, `"solution":`)
		return status == http.StatusOK
	})
}

func TestAServerStopsReadingANewerSchema(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, twoSlots)
	s.ok("fill")
	serve := s.serve("--no-schedule")
	serve.awaitStatus("/api/v1/days/today", http.StatusOK)
	query[int](s, `INSERT INTO gridpress.goose_db_version (version_id, is_applied) VALUES (9999, true) RETURNING 1`)
	for _, path := range []string{"/api/v1/days/today", "/api/v1/days/1", "/api/v1/days", "/feed.atom", "/readyz"} {
		serve.awaitStatus(path, http.StatusServiceUnavailable)
	}
}

// standbyOf streams from a private Postgres into another, and returns that one's site.
func standbyOf(primary *site, url string) *site {
	t := primary.t.(*testing.T)
	standby := &site{t: t}
	standby.usePrivate()
	data := filepath.Join(standby.dataDir, "postgres")
	copied := exec.Command(tool(t, "pg_basebackup"), "--dbname", url, "--pgdata", data, "--write-recovery-conf",
		"--checkpoint", "fast")
	launch(t, copied).ok()
	if os.Geteuid() == 0 {
		launch(
			t,
			exec.Command("chown", "-R", "--reference", filepath.Join(primary.dataDir, "postgres"), standby.dataDir),
		).ok()
	}
	standby.url = strings.TrimSpace(standby.ok("db", "url"))
	require.True(t, query[bool](standby, `SELECT pg_is_in_recovery()`))
	return standby
}

func TestADayGoesOutFromAStandbyWhileThePrimaryIsDead(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, prizeSlot+"series: {extra: {slots: [{name: mini, size: 6, level: gentle}]}}\n")
	s.usePrivate()
	s.ok("fill")
	primary := s.withoutConfig()
	primary.url = strings.TrimSpace(s.ok("db", "url"))
	standby := standbyOf(s, primary.url)
	hosts := filepath.Join(s.dataDir, "postgres") + "," + filepath.Join(standby.dataDir, "postgres")
	primary.env = []string{"GRIDPRESS_READ_DATABASE_URL=user=postgres dbname=postgres host=" + hosts}
	running := primary.serve("--no-schedule")
	running.awaitStatus("/api/v1/days/1", http.StatusOK)

	due := query[time.Time](primary, `
		WITH today AS (UPDATE gridpress.days SET next_release_at = now() + '4s' WHERE (series, number) = ('main', 1))
		UPDATE gridpress.days SET release_at = now() + '4s', visible_from = now() + '4s'
		WHERE (series, number) = ('main', 2) RETURNING release_at`)
	await(t, "the standby", func() bool {
		return query[time.Time](
			standby,
			`SELECT release_at FROM gridpress.days WHERE (series, number) = ('main', 2)`,
		).Equal(
			due,
		)
	})
	pidFile, err := os.ReadFile(filepath.Join(s.dataDir, "postgres", "postmaster.pid"))
	require.NoError(t, err)
	postmaster, err := strconv.Atoi(strings.Fields(string(pidFile))[0])
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(postmaster, syscall.SIGQUIT)) // an immediate stop, as in a crash
	if status := running.status("/api/v1/days/2"); time.Now().Before(due) {
		assert.Equal(t, http.StatusNotFound, status)
	}

	time.Sleep(time.Until(due))
	for _, serve := range []server{running, primary.serve("--no-schedule")} {
		await(t, "day 2 as today", func() bool {
			_, body := get(t, serve.public+"/api/v1/days/today")
			require.NotContains(t, body, `"solution":`)
			return strings.Contains(body, `"number":2`)
		})
		assert.Equal(t, http.StatusOK, serve.status("/api/v1/series/extra/days/today"))
	}
}
