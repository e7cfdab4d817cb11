package localpg

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// stop ends every process of the server and clears what a crash left behind. pg_ctl
// would signal whoever has the recorded pid now: a stranger, or the original of a copy.
func (c cluster) stop(ctx context.Context) (wasRunning bool, err error) {
	state := c.readPidFile()
	wasRunning = c.isPostmaster(state.pid)
	if wasRunning {
		signal(state.pid, syscall.SIGINT) // "fast" shutdown: roll back, checkpoint, exit
	} else if url, _ := c.liveURL(ctx, state); url != "" {
		return true, fmt.Errorf("the private Postgres in %s was started by hand or in another container: stop it there",
			c.dir)
	}
	if err := c.await(
		ctx,
		"stop",
		func() bool { return !c.isPostmaster(state.pid) && !c.killSurvivors() },
	); err != nil {
		return wasRunning, err
	}
	// Postgres would refuse to start if the old pid were now a zombie's or a stranger's.
	_ = os.Remove(c.pidPath()) // or the next start reports it
	c.removeSocket()
	return wasRunning, nil
}

// killSurvivors ends backends that outlived a killed postmaster: they hold its
// shared memory, which bars a new one. What they committed is in the write-ahead log.
func (c cluster) killSurvivors() (found bool) {
	for pid, line := range commandLines() {
		if strings.HasPrefix(line, "postgres: "+c.name+": ") {
			signal(pid, syscall.SIGKILL)
			found = true
		}
	}
	return found
}

// isPostmaster goes by the command line, since pids are used again.
func (c cluster) isPostmaster(pid int) bool {
	line := commandLines()[pid] + " "
	return strings.Contains(line, " cluster_name="+c.name+" ") || strings.Contains(line, "postgres -D "+c.dir+" ")
}

// commandLines has each process's arguments, joined by spaces. Slim Linux images have no ps.
func commandLines() map[int]string {
	lines := map[int]string{}
	add := func(name, line string) {
		if pid, _ := strconv.Atoi(name); pid > 0 {
			lines[pid] = strings.TrimSpace(strings.ReplaceAll(line, "\x00", " "))
		}
	}
	if runtime.GOOS == "linux" {
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			line, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline")
			add(entry.Name(), string(line))
		}
		return lines
	}
	table, _ := exec.Command("/bin/ps", "-axww", "-o", "pid=", "-o", "command=").Output()
	for row := range strings.Lines(string(table)) {
		name, line, _ := strings.Cut(strings.TrimSpace(row), " ")
		add(name, line)
	}
	return lines
}
