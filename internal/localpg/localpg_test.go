//go:build unix

package localpg

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLifeOfACluster(t *testing.T) {
	t.Parallel()
	opts := dataDirAt(t, openDir(t), "my data")
	var notes []string
	opts.Notify, opts.Disposable = func(line string) { notes = append(notes, line) }, false

	url := mustStart(t, opts)
	leaveMark(t, url)
	assert.Equal(t, url, mustStart(t, opts))
	assert.Len(t, notes, 2, "made and started, once")
	for setting, want := range map[string]string{"fsync": "on", "synchronous_commit": "on", "listen_addresses": "", "server_encoding": "UTF8"} {
		assert.Equal(t, want, ask(t, url, "SHOW "+setting), setting)
	}
	socketDir, err := os.Lstat(ask(t, url, "SHOW unix_socket_directories"))
	require.NoError(t, err)
	assert.Equal(t, os.ModeDir|0o700, socketDir.Mode())

	progs, err := serverOf(t, opts).matchingPrograms(t.Context())
	require.NoError(t, err)
	out, err := exec.CommandContext(t.Context(), progs.path("psql"), url, "-XAtc", readMark).CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, "kept\n", string(out))

	for _, want := range []bool{true, false} {
		wasRunning, err := Stop(t.Context(), opts)
		require.NoError(t, err)
		assert.Equal(t, want, wasRunning)
	}
	assert.Equal(t, "kept", ask(t, mustStart(t, opts), readMark))

	aside, err := Reset(t.Context(), opts)
	require.NoError(t, err)
	again, err := Reset(t.Context(), opts)
	require.NoError(t, err)
	assert.Empty(t, again)
	require.NoError(t, os.Rename(aside, filepath.Join(opts.DataDir, "postgres")))
	assert.Equal(t, "kept", ask(t, mustStart(t, opts), readMark), "reset loses nothing")
}

func TestStopAndResetMakeNothing(t *testing.T) {
	opts := dataDirAt(t, openDir(t), "absent")
	aside, err := Reset(t.Context(), opts)
	require.NoError(t, err)
	assert.Empty(t, aside)
	assert.NoDirExists(t, opts.DataDir)
}

func TestCommandsAtOnceShareOneServerThatOutlivesThem(t *testing.T) {
	t.Parallel()
	opts := awkwardDataDir(t)
	inherited, held, err := os.Pipe()
	require.NoError(t, err)

	var urls, notes [4]strings.Builder
	var commands []*exec.Cmd
	for i := range urls {
		cmd := child(t, opts.DataDir)
		cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = &urls[i], &notes[i], []*os.File{held}
		cmd.Env = append(cmd.Env, "PGPORT=1", "PGDATA=/nowhere", "LC_ALL=xx_XX")
		require.NoError(t, cmd.Start())
		commands = append(commands, cmd)
	}
	require.NoError(t, held.Close())
	said := ""
	for i, cmd := range commands {
		require.NoError(t, cmd.Wait(), notes[i].String()) // would hang if the server held its output
		assert.Equal(t, urls[0].String(), urls[i].String())
		said += notes[i].String()
	}
	assert.Equal(t, 1, strings.Count(said, "started"), said)
	_, err = io.ReadAll(inherited) // and so would this
	require.NoError(t, err)

	pid := serverOf(t, opts).readPidFile().pid
	group, err := syscall.Getpgid(pid)
	require.NoError(t, err)
	assert.Equal(t, pid, group, "Ctrl-C goes to the command's group")
	assert.Equal(t, "on", ask(t, urls[0].String(), "SHOW fsync"))
}

func TestCommandKilledDuringInitdb(t *testing.T) {
	t.Parallel()
	opts := dataDirAt(t, openDir(t), "data")
	cmd := child(t, opts.DataDir)
	require.NoError(t, cmd.Start())
	eventually(t, func() bool {
		begun, _ := filepath.Glob(filepath.Join(opts.DataDir, "*", "PG_VERSION"))
		return len(begun) > 0
	})
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())

	leaveMark(t, mustStart(t, opts))
}

func TestAScratchClusterGoesWithAKilledTest(t *testing.T) {
	t.Parallel()
	cmd := child(t, scratchChild)
	_, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	url, started := strings.CutSuffix(line, " <nil>\n")
	require.True(t, started, line)
	s := serverOf(t, Options{DataDir: filepath.Dir(ask(t, url, "SHOW data_directory"))})
	pid := s.readPidFile().pid
	require.True(t, s.isPostmaster(pid))

	require.NoError(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
	require.Error(t, cmd.Wait())
	eventually(t, func() bool { return !s.isPostmaster(pid) && !exists(s.DataDir) })
}

func TestCancelledStartLeavesNoCluster(t *testing.T) {
	opts := dataDirAt(t, openDir(t), "data")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Notify = func(string) { cancel() }
	_, err := Start(ctx, opts)
	require.ErrorIs(t, err, context.Canceled)
	left, err := filepath.Glob(filepath.Join(opts.DataDir, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(opts.DataDir, "postgres.lock")}, left)
}

func TestRecovery(t *testing.T) {
	t.Parallel()
	opts := awkwardDataDir(t)
	url := mustStart(t, opts)
	leaveMark(t, url)
	s := serverOf(t, opts)

	t.Run("kill -9 with a backend that survives", func(t *testing.T) {
		busy := connect(t, url).PgConn()
		require.NoError(t, syscall.Kill(int(busy.PID()), syscall.SIGSTOP)) // as deaf as one deep in a query
		killServer(t, s)
		assert.Equal(t, url, mustStart(t, opts))
		assert.Equal(t, "kept", ask(t, url, readMark))
	})

	t.Run("the old pid is now another process", func(t *testing.T) {
		stranger := s.owner.command(t.Context(), "sleep", "600")
		require.NoError(t, stranger.Start())
		old := strconv.Itoa(s.readPidFile().pid)
		killServer(t, s)
		for _, path := range []string{s.pidPath(), filepath.Join(s.spareDir(), socketName+".lock")} {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			require.NoError(
				t,
				os.WriteFile(path, []byte(strings.Replace(string(text), old, strconv.Itoa(stranger.Process.Pid), 1)),
					0o600),
			)
		}
		assert.Equal(t, "kept", ask(t, mustStart(t, opts), readMark))
		assert.Equal(t, "sleep 600", commandLines()[stranger.Process.Pid])
		require.NoError(t, stranger.Process.Kill())
		require.Error(t, stranger.Wait())
	})

	t.Run("the socket was cleaned away", func(t *testing.T) {
		require.NoError(t, os.RemoveAll(s.spareDir()))
		assert.Equal(t, "kept", ask(t, mustStart(t, opts), readMark))
	})

	t.Run("a copy of the running cluster is another cluster", func(t *testing.T) {
		copied := dataDirAt(t, openDir(t), strings.Repeat("copy", 30))
		require.NoError(t, exec.CommandContext(t.Context(), "cp", "-pPR", opts.DataDir, copied.DataDir).Run())
		assert.NotEqual(t, url, mustStart(t, copied))
		assert.Equal(t, "kept", ask(t, url, readMark))
	})

	t.Run("the socket folder's name was taken", func(t *testing.T) {
		taken := s.spareDir()
		_, err := Stop(t.Context(), opts)
		require.NoError(t, err)
		require.NoError(t, os.Mkdir(taken, 0o755))
		fresh := mustStart(t, opts)
		assert.NotContains(t, fresh, taken)
		assert.Equal(t, "kept", ask(t, fresh, readMark))
		require.NoError(t, os.Remove(taken))
	})

	t.Run("a server that cannot start says why", func(t *testing.T) {
		_, err := Stop(t.Context(), opts)
		require.NoError(t, err)
		require.NoError(
			t,
			os.WriteFile(filepath.Join(s.dir, "postgresql.auto.conf"), []byte("no_such_setting = 1\n"), 0o600),
		)
		_, err = Start(t.Context(), opts)
		require.ErrorContains(t, err, "no_such_setting")
	})
}

func TestClustersThatCannotBeStartedAreLeftAlone(t *testing.T) {
	for version, want := range map[string]string{"13\n": "pg_dumpall", "99\n": "was made by version 99", "": "db reset"} {
		opts := dataDirAt(t, openDir(t))
		file := filepath.Join(opts.DataDir, "postgres", "PG_VERSION")
		require.NoError(t, os.Mkdir(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(version), 0o600))
		_, err := Start(t.Context(), opts)
		require.ErrorContains(t, err, want)
		assert.Equal(t, version == "13\n", strings.Contains(err.Error(), "To upgrade"),
			"only an older cluster can be upgraded: %v", err)
		assert.FileExists(t, file)
	}
}

func TestRootBeneathAClosedFolder(t *testing.T) {
	if !isRoot() {
		t.Skip("only root hands the cluster to another user")
	}
	closed := openDir(t)
	require.NoError(t, os.Chmod(closed, 0o700))
	opts := dataDirAt(t, closed, "data")
	_, err := Start(t.Context(), opts)
	require.ErrorContains(t, err, "no permission to enter "+closed+" (mode 0700)")
	assert.NoDirExists(t, opts.DataDir)

	// The empty folder itself can serve, as after mktemp -d.
	leaveMark(t, mustStart(t, dataDirAt(t, closed)))
}

func TestOrdinaryUser(t *testing.T) {
	if !isRoot() {
		t.Skip("the other tests already run as one")
	}
	t.Parallel()
	owner, dir := serviceAccount(), openDir(t)
	home := filepath.Join(dir, "home")
	require.NoError(t, os.Mkdir(home, 0o700))
	require.NoError(t, owner.adopt(home))
	opts := dataDirAt(t, home, "data")

	cmd, program := child(t, opts.DataDir), filepath.Join(dir, "command")
	require.NoError(t, exec.CommandContext(t.Context(), "install", "-m", "755", cmd.Path, program).Run())
	cmd.Path, cmd.Dir = program, dir
	detach(cmd, owner)
	url, err := cmd.Output()
	require.NoError(t, err)
	assert.Equal(t, string(url), mustStart(t, opts), "root finds the user's server")
}
