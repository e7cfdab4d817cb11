package localpg

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"
)

// patience bounds each wait for the server. Crash recovery is the slow one.
const patience = 2 * time.Minute

// frozenAfter bounds the wait for one that says that it is ready.
const frozenAfter = 20 * time.Second

// ensureRunning returns the URL of the running server, or of one that it starts.
func (c cluster) ensureRunning(ctx context.Context) (url string, err error) {
	for starts := 0; ; starts++ {
		var refused error
		began := time.Now()
		waitErr := c.await(ctx, "answer", func() bool {
			state := c.readPidFile()
			url, refused = c.liveURL(ctx, state)
			if url == "" && state.ready && time.Since(began) > frozenAfter {
				refused = fmt.Errorf("the private Postgres, process %d, runs but does not answer: see %s",
					state.pid, c.logPath())
			}
			// A server that is silent is on its way up or down. One whose socket was deleted would never answer.
			return url != "" || refused != nil || !c.isPostmaster(state.pid) || state.ready && !c.hasSocket(state)
		})
		if url != "" || waitErr != nil || refused != nil {
			return url, cmp.Or(waitErr, refused)
		}
		if starts == 5 {
			return "", cmp.Or(err, fmt.Errorf("the private Postgres does not stay up: see %s", c.logPath()))
		}
		if _, err := c.stop(ctx); err != nil {
			return "", err
		}
		err = c.start(ctx)
		if err != nil && !metAnotherProcess(err) {
			return "", err
		}
	}
}

// metAnotherProcess reports a start that Postgres refused because of a process
// caught as it came or went, when its command line does not yet or no longer tell.
func metAnotherProcess(err error) bool {
	return strings.Contains(err.Error(), "pre-existing shared memory block") ||
		strings.Contains(err.Error(), "Is another post")
}

// start has pg_ctl launch a server that is known not to be running, and wait until it is ready.
func (c cluster) start(ctx context.Context) error {
	progs, err := c.matchingPrograms(ctx)
	if err == nil && c.owner.uid == 0 {
		err = fmt.Errorf("%s belongs to root, and Postgres will not run as root; run: chown -R %s: %s",
			c.dir, serviceAccount(), shellQuote(c.dir))
	}
	if err == nil {
		err = c.makeDataDir(ctx) // the way to it may have been closed since
	}
	if err != nil {
		return err
	}
	socketDir, err := c.makeSocketDir()
	if err != nil {
		return fmt.Errorf("make a folder for the socket of the private Postgres: %w", err)
	}
	_ = os.Rename(c.logPath(), c.logPath()+".1") // the first run has none
	log, err := os.OpenFile(c.logPath(), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return c.unusable(err)
	}
	defer func() { _ = log.Close() }()

	// These override postgresql.conf, so no edit there can open the door or lose a commit.
	// pg_ctl pastes its arguments into a shell command, so paths go by the environment.
	options := `-k "$PGSOCKETDIR" -p ` + port + " -c cluster_name=" + c.name + " -c listen_addresses= -c " +
		"unix_socket_permissions=0700 -c log_checkpoints=off"
	if c.Disposable {
		options += " -c fsync=off -c full_page_writes=off -c max_connections=300"
	} else {
		options += " -c fsync=on -c full_page_writes=on -c synchronous_commit=on"
	}
	cmd := c.owner.command(ctx, progs.path("pg_ctl"), "start", "--silent", "--timeout", fmt.Sprint(patience.Seconds()),
		"--options", options)
	cmd.Env = append(cmd.Env, "PGDATA="+c.dir, "PGSOCKETDIR="+socketDir)
	cmd.Stdout, cmd.Stderr = log, log
	withholdInheritedFiles()
	if err := cmd.Run(); err != nil {
		output, _ := os.ReadFile(c.logPath()) // the message names the file either way
		return cmp.Or(ctx.Err(), c.failure("the private Postgres did not start; see "+c.logPath(), err, output))
	}
	c.Notify(fmt.Sprintf(`started the private Postgres in %s; it runs until "gridpress db stop"`, c.dir))
	return nil
}

func (c cluster) logPath() string { return c.dir + ".log" }

// await polls until done, for as long as ctx and patience allow.
func (c cluster) await(ctx context.Context, verb string, done func() bool) error {
	for deadline := time.Now().Add(patience); !done() && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("the private Postgres did not %s within %s: see %s", verb, patience, c.logPath())
		}
	}
	return ctx.Err() // a cancelled probe says nothing about the server
}
