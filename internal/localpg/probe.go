package localpg

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

const cannotConnectNow = "57P03"

// lockFile is what a server says of itself in postmaster.pid and beside its socket. After a crash it is stale.
type lockFile struct {
	pid            int
	dir, socketDir string
	ready          bool
}

func (c cluster) pidPath() string       { return filepath.Join(c.dir, "postmaster.pid") }
func (c cluster) readPidFile() lockFile { return readLockFile(c.pidPath()) }

func readLockFile(path string) lockFile {
	text, _ := os.ReadFile(path) // a missing file reads as no server
	var lines [8]string
	copy(lines[:], strings.Split(string(text), "\n"))
	pid, _ := strconv.Atoi(lines[0])
	return lockFile{pid: pid, dir: lines[1], socketDir: lines[4], ready: strings.TrimSpace(lines[7]) == "ready"}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// hasSocket reports a socket that only this cluster's owner can have made, and not for the original of a copy.
func (c cluster) hasSocket(state lockFile) bool {
	return sameFile(state.dir, c.dir) && c.owner.ownsAlone(state.socketDir) &&
		exists(filepath.Join(state.socketDir, socketName))
}

// liveURL returns the server's URL if it takes connections, and "" if not.
func (c cluster) liveURL(ctx context.Context, state lockFile) (string, error) {
	if !state.ready || !c.hasSocket(state) {
		return "", nil
	}
	// A space is spelled %20, since psql does not take + for one.
	host := strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(state.socketDir))
	address := "postgres://" + superuser + "@/postgres?host=" + host + "&port=" + port
	conn, err := pgconn.Connect(ctx, address+"&connect_timeout=10")
	if err == nil {
		_ = conn.Close(ctx)
	}
	// Any other refusal comes from a running server, and the caller will meet it too.
	if refusal := new(pgconn.PgError); err == nil || errors.As(err, &refusal) && refusal.Code != cannotConnectNow {
		return address, nil
	}
	if errors.As(err, new(*pgconn.ParseConfigError)) {
		return "", fmt.Errorf("a PG variable in the environment is in the way of the private Postgres: %w", err)
	}
	return "", nil
}
