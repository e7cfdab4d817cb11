//go:build unix

package localpg

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// childVariable makes the test binary a command that starts the cluster in that folder and prints its URL.
const childVariable = "LOCALPG_TEST_CHILD"

// scratchChild, in place of a folder, makes it hold a scratch cluster until it is killed.
const scratchChild = "scratch"

func TestMain(m *testing.M) {
	dir := os.Getenv(childVariable)
	if dir == "" {
		m.Run()
		return
	}
	if dir == scratchChild {
		url, _, err := Scratch(context.Background())
		fmt.Println(url, err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	url, err := Start(
		context.Background(),
		Options{DataDir: dir, Notify: func(line string) { fmt.Fprintln(os.Stderr, line) }},
	)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Print(url)
}

// child prepares such a command, in a process group of its own as a shell would.
func child(t *testing.T, dataDir string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), childVariable+"="+dataDir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// openDir returns a folder that the server's account can enter, which t.TempDir is not.
func openDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "localpg-")
	require.NoError(t, err)
	require.NoError(t, os.Chmod(dir, 0o755))
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	return dir
}

// dataDirAt names a data folder whose server is stopped when the test ends.
func dataDirAt(t *testing.T, path ...string) Options {
	t.Helper()
	opts := Options{DataDir: filepath.Join(path...), Disposable: true}
	t.Cleanup(func() {
		_, err := Stop(context.Background(), opts)
		assert.NoError(t, err)
	})
	return opts
}

// awkwardDataDir is too long for a socket, and has every mark that a shell or a URL minds.
func awkwardDataDir(t *testing.T) Options {
	t.Helper()
	return dataDirAt(t, openDir(t), strings.Repeat("long name ", 12), `it's "$HOME", 100% é`)
}

func mustStart(t *testing.T, opts Options) string {
	t.Helper()
	url, err := Start(t.Context(), opts)
	require.NoError(t, err)
	return url
}

func serverOf(t *testing.T, opts Options) cluster {
	t.Helper()
	c, err := locate(opts)
	require.NoError(t, err)
	require.NoError(t, c.identify())
	return c
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func ask(t *testing.T, url, query string) (answer string) {
	t.Helper()
	require.NoError(t, connect(t, url).QueryRow(t.Context(), query).Scan(&answer))
	return answer
}

const readMark = "SELECT word FROM mark"

func leaveMark(t *testing.T, url string) {
	t.Helper()
	_, err := connect(
		t,
		url,
	).Exec(
		t.Context(),
		"SET synchronous_commit = on; CREATE TABLE mark AS SELECT 'kept' AS word",
	)
	require.NoError(t, err)
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 5*time.Millisecond)
}

// killServer ends the postmaster as kill -9 does.
func killServer(t *testing.T, s cluster) {
	t.Helper()
	pid := s.readPidFile().pid
	require.True(t, s.isPostmaster(pid))
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	eventually(t, func() bool { return !s.isPostmaster(pid) })
}
