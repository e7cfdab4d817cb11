//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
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

func TestAPrizeOfAnEarlierReleaseKeepsItsEntryCells(t *testing.T) {
	t.Parallel()
	const r = release("testdata/releases/19a74f1")
	imported := r.emptySite(t)
	imported.ok("import", filepath.Join(string(r), "export-sunday"), "--series", "sunday")
	for _, s := range []*site{r.upgraded(t), imported} {
		_, body := get(t, s.serve("--no-schedule").public+"/api/v1/series/sunday/days/42")
		var day wire.Day
		require.NoError(t, json.Unmarshal([]byte(body), &day), body)
		assert.Equal(t, "[r1c7 r6c5 r9c3]", fmt.Sprint(day.Puzzles[0].EntryCells), "as that release shaded them")
		assert.Equal(t, "Send us the shaded cells.", day.Puzzles[0].Instructions)
		assert.Empty(t, day.Puzzles[1].EntryCells)
	}
}

func TestAnExportOfAnEarlierReleaseStillGoesStale(t *testing.T) {
	t.Parallel()
	s := release("testdata/releases/19a74f1").upgraded(t)
	s.ok("stale", "--dismiss")
	s.ok("reroll", "101", "mini", "--correct", "a misprint")
	stale := s.start("stale")
	require.Equal(t, 1, stale.wait())
	assert.Contains(t, stale.stdout.String(), "day 101 mini has changed since it went as json to /srv/sudoku/export")
	s.ok("stale", "--dismiss", "--out", "/srv/sudoku/export")
	s.ok("stale")
}

// serveFTP serves a folder on loopback, and returns an rclone.conf with the remote post for it.
func serveFTP(t *testing.T, dir string) string {
	rclone, python := tool(t, "rclone"), tool(t, "/usr/bin/python3")
	if exec.Command(python, "-c", "import pyftpdlib").Run() != nil {
		t.Skip("python3-pyftpdlib is not installed")
	}
	server := launch(t, exec.Command(python, "-m", "pyftpdlib", "--interface", "127.0.0.1", "--port", "0",
		"--directory", dir, "--write", "--username", "post", "--password", "secret"))
	serving := regexp.MustCompile(`FTP server on 127\.0\.0\.1:([1-9]\d*)\D`)
	await(t, "the FTP server's port", func() bool { return serving.MatchString(server.stderr.String()) })
	port := serving.FindStringSubmatch(server.stderr.String())[1]
	password := launch(t, exec.Command(rclone, "obscure", "secret")).ok()
	return fmt.Sprintf("[post]\ntype = ftp\nhost = 127.0.0.1\nport = %s\nuser = post\npass = %s", port, password)
}

// cronJob returns a function that runs the example's line as cron would, with nothing but the file's own variables.
func cronJob(t *testing.T, s *site, folder, rcloneConfig string) func() {
	etc, bin := t.TempDir(), t.TempDir()
	script, err := filepath.Abs(repository + "/configs/cron/send-week")
	require.NoError(t, err)
	for link, target := range map[string]string{
		bin + "/send-week": script, bin + "/gridpress": os.Getenv(binaryVariable), bin + "/rclone": tool(t, "rclone"),
		etc + "/config.yaml": s.config,
	} {
		require.NoError(t, os.Symlink(target, link))
	}
	require.NoError(t, os.WriteFile(etc+"/env", []byte("DATABASE_URL='"+s.url+"'\n"), 0o600))
	require.NoError(t, os.WriteFile(etc+"/rclone.conf", []byte(rcloneConfig), 0o600))

	example, err := os.ReadFile(repository + "/configs/cron/gridpress-send")
	require.NoError(t, err)
	table := strings.NewReplacer("/etc/gridpress", etc, "/usr/local/bin", bin, "/srv/clients/post", folder).
		Replace(string(example))
	command := regexp.MustCompile(`(?m)^0 9 \* \* thu gridpress (.*)$`).FindStringSubmatch(table)[1]
	env := append(
		regexp.MustCompile(`(?m)^[A-Z_]+=.*$`).FindAllString(table, -1),
		"HOME="+t.TempDir(),
		"LOGNAME=gridpress",
	)
	return func() {
		cmd := exec.Command("/bin/sh", "-c", command)
		cmd.Env = env
		launch(t, cmd).ok()
	}
}

func filesIn(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		if !strings.HasPrefix(entry.Name(), ".") {
			files[entry.Name()] = string(content)
		}
	}
	return files
}

func TestSendWeekDeliversACorrectionOverFTP(t *testing.T) {
	t.Parallel()
	const slots = quick + "days_ahead: 15\nslots: [{name: hard, size: 6, level: gentle, solutions: %s}]\n"
	s := newSite(t, 0, fmt.Sprintf(slots, "always"))
	s.ok("fill")
	folder, served := t.TempDir(), t.TempDir()
	remote := filepath.Join(served, "sudoku")
	send := cronJob(t, s, folder, serveFTP(t, served))
	send()
	require.Len(t, filesIn(t, folder), 15)
	require.Equal(t, filesIn(t, folder), filesIn(t, remote))

	first := query[int](s, `SELECT min(number) FROM gridpress.days WHERE locked`)
	untouched, longAgo := filepath.Join(remote, fmt.Sprintf("%d-hard.svg", first+2)), time.Unix(1e9, 0)
	require.NoError(t, os.Chtimes(untouched, longAgo, longAgo))
	// A corrected grid has the same size only by chance, so one of the client's files is made to differ in that way.
	sameSize := filepath.Join(remote, fmt.Sprintf("%d-hard.svg", first+1))
	require.NoError(
		t,
		os.WriteFile(sameSize, []byte(strings.ToUpper(filesIn(t, remote)[filepath.Base(sameSize)])), 0o600),
	)
	s.ok("reroll", fmt.Sprint(first), "hard", "--correct", "a misprint")
	send()
	require.Equal(t, filesIn(t, folder), filesIn(t, remote))
	info, err := os.Stat(untouched)
	require.NoError(t, err)
	assert.True(t, info.ModTime().Equal(longAgo), "only what differs is sent")

	require.NoError(t, os.WriteFile(filepath.Join(remote, "theirs.txt"), nil, 0o600))
	s.configure(fmt.Sprintf(slots, "never"))
	send()
	want := filesIn(t, folder)
	require.Len(t, want, 8)
	want["theirs.txt"] = ""
	assert.Equal(t, want, filesIn(t, remote), "withdrawn solutions go, and the client's own files stay")
}
