//go:build unix

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store/storetest"
)

const (
	binaryVariable = "GRIDPRESS_TEST_BINARY"
	repository     = "../../.."
	patience       = time.Minute
	quick          = "private_database: false\ncandidates: 1\n"
	twoSlots       = quick + "slots: [{name: big, level: easy}, {name: mini, size: 6, level: gentle}]\n"
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "gridpress-binary-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary := filepath.Join(dir, "gridpress")
	if output, err := exec.Command(
		"go",
		"build",
		"-buildvcs=false",
		"-o",
		binary,
		repository+"/cmd/gridpress",
	).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	if err := os.Setenv(binaryVariable, binary); err != nil {
		panic(err)
	}
	storetest.Main(m)
}

// site is one config and one database.
type site struct {
	t               testing.TB
	config, url     string
	dataDir, series string
	env             []string
}

// newSite begins its series so many days ago, in a zone where it is about noon, so that no test meets a midnight.
func newSite(t testing.TB, daysAgo int, config string) *site {
	now := time.Now().UTC()
	west := now.Hour() - 12
	first := now.Add(-time.Duration(west)*time.Hour).AddDate(0, 0, -daysAgo)
	s := &site{
		t: t, url: storetest.NewDatabase(t), config: filepath.Join(t.TempDir(), "config.yaml"), dataDir: t.TempDir(),
		series: fmt.Sprintf("timezone: Etc/GMT%+d\nfirst_day: %s\n", west, first.Format(time.DateOnly)),
	}
	s.configure(config)
	return s
}

func (s *site) configure(config string) {
	require.NoError(s.t, os.WriteFile(s.config, []byte(s.series+config), 0o600))
}

// serverDir returns a folder that a server's own account can reach, which t.TempDir is not for root.
func serverDir(t testing.TB) string {
	dir, err := os.MkdirTemp("/tmp", "gridpress-e2e-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

// usePrivate moves the site to a cluster of its own, which a test may stop.
func (s *site) usePrivate() {
	s.url, s.dataDir = "", serverDir(s.t)
	private := *s
	s.t.Cleanup(func() { private.ok("db", "stop") })
}

// output is a buffer that a test may read while a process writes to it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	done           chan struct{}
}

func launch(t testing.TB, cmd *exec.Cmd) *process {
	p := &process{t: t, cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	require.NoError(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // ProcessState has the outcome
		close(p.done)
	}()
	t.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		if t.Failed() {
			t.Logf("%v:\n%s", cmd.Args, p.stderr.String())
		}
	})
	return p
}

// wait returns the exit status, or -1 after a fatal signal.
func (p *process) wait() int {
	select {
	case <-p.done:
	case <-time.After(10 * patience):
		p.t.Fatalf("%v does not end", p.cmd.Args)
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) signal(signal syscall.Signal) int {
	_ = p.cmd.Process.Signal(signal) // it may have ended
	return p.wait()
}

func (p *process) ok() string {
	p.t.Helper()
	require.Zero(p.t, p.wait(), "%v: %s", p.cmd.Args, p.stderr.String())
	return p.stdout.String()
}

func (p *process) awaitLog(text string) {
	p.t.Helper()
	await(p.t, "a log line with "+text, func() bool { return strings.Contains(p.stderr.String(), text) })
}

func (s *site) start(args ...string) *process {
	cmd := exec.Command(os.Getenv(binaryVariable), args...)
	cmd.Env = s.environment()
	return launch(s.t, cmd)
}

func (s *site) environment() []string {
	inherited := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "GRIDPRESS_") && !strings.HasPrefix(pair, "GRIDPRESS_PG_BIN=")
	})
	own := []string{
		"DATABASE_URL=" + s.url, "GRIDPRESS_CONFIG=" + s.config, "GRIDPRESS_DATA_DIR=" + s.dataDir,
		"GRIDPRESS_EDITOR=the editor",
	}
	return slices.Concat(inherited, own, s.env)
}

func (s *site) ok(args ...string) string {
	s.t.Helper()
	return s.start(args...).ok()
}

type server struct {
	*process
	public, desk string
}

func (s *site) startServe(args ...string) *process {
	return s.start(append([]string{"serve", "--listen", "127.0.0.1:0", "--desk-listen", "127.0.0.1:0"}, args...)...)
}

func (s *site) serve(args ...string) server {
	p, addresses := s.startServe(args...), regexp.MustCompile(`^public: (\S+)\ndesk: (\S+)\n`)
	await(s.t, "the addresses", func() bool { return addresses.MatchString(p.stdout.String()) })
	found := addresses.FindStringSubmatch(p.stdout.String())
	return server{p, found[1], found[2]}
}

func get(t testing.TB, url string) (int, string) { return getAs(t, "", url) }

// getAs sends a player's token, if there is one.
func getAs(t testing.TB, token, url string) (int, string) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	require.NoError(t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, string(body)
}

func (s server) status(path string) int {
	status, _ := get(s.t, s.public+path)
	return status
}

func (s server) awaitStatus(path string, want int) {
	await(s.t, fmt.Sprint(want, " from ", path), func() bool { return s.status(path) == want })
}

func (s server) awaitMetric(line string) (metrics string) {
	await(s.t, line, func() bool {
		_, metrics = get(s.t, s.desk+"/metrics")
		return strings.Contains(metrics, "\n"+line+"\n")
	})
	return metrics
}

func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "waited in vain for %s", what)
	}
}

func query[T any](s *site, sql string) (value T) {
	s.t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url)
	require.NoError(s.t, err)
	defer func() { require.NoError(s.t, conn.Close(ctx)) }()
	require.NoError(s.t, conn.QueryRow(ctx, sql, pgx.QueryExecModeSimpleProtocol).Scan(&value))
	return value
}

func (s *site) days() int { return query[int](s, `SELECT count(*) FROM gridpress.days`) }

func (s *site) requireWholeDays() {
	s.t.Helper()
	require.Zero(s.t, query[int](s, `SELECT count(*) FROM gridpress.days d
		WHERE jsonb_array_length(slots) <> (SELECT count(*) FROM gridpress.puzzles WHERE day_number = d.number)`))
}

// digest changes with any puzzle of the days that match.
func (s *site) digest(days string) string {
	return query[string](
		s,
		`SELECT md5(string_agg(p::text, '' ORDER BY day_number, slot)) FROM gridpress.puzzles p
			WHERE day_number IN (`+days+`)`,
	)
}

// tool finds a program, also where Debian keeps servers, or skips the test.
func tool(t *testing.T, name string) string {
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Skip(name, "is not installed")
	return ""
}
