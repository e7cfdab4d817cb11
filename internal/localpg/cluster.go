package localpg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// cluster is the place of a private cluster, which may not exist yet.
type cluster struct {
	Options
	dir   string // Postgres's own data directory; the lock, log and socket note are named after it
	owner account
	// name is the cluster_name, which every process of this server and no other shows in its command line.
	name string
}

func locate(opts Options) (c cluster, err error) {
	if !supported {
		return c, fmt.Errorf("there is no private Postgres on %s: set DATABASE_URL to a server of your own",
			runtime.GOOS)
	}
	if opts.DataDir == "" {
		opts.DataDir, err = defaultDataDir(runtime.GOOS, isRoot(), os.Getenv("HOME"), os.Getenv("XDG_DATA_HOME"))
		if err != nil {
			return c, err
		}
	}
	opts.DataDir, err = filepath.Abs(opts.DataDir)
	if strings.ContainsAny(opts.DataDir, "\r\n") {
		return c, fmt.Errorf("the data folder %q has a line break in its name, which Postgres cannot take",
			opts.DataDir)
	}
	if opts.Notify == nil {
		opts.Notify = func(string) {}
	}
	return cluster{Options: opts, dir: filepath.Join(opts.DataDir, "postgres"), owner: serviceAccount()}, err
}

// identify takes the owner and the name from a cluster that exists.
func (c *cluster) identify() error {
	info, err := os.Stat(c.dir)
	if err != nil {
		return c.unusable(err)
	}
	owner, key := ownerAndKey(info)
	c.owner, c.name = owner, "gridpress-"+key
	if !isRoot() && owner.uid != os.Geteuid() {
		return c.unusable(fmt.Errorf("its Postgres belongs to the user %s", owner))
	}
	return nil
}

// create runs initdb beside the cluster's place and renames the result, so
// that a cluster is whole or absent whenever the process dies.
func (c cluster) create(ctx context.Context) error {
	progs, err := findPrograms(ctx, candidateDirs(ctx), 0)
	if err != nil {
		return err
	}
	unfinished, _ := fs.Glob(os.DirFS(c.DataDir), "postgres.new-*") // fails only on a malformed pattern
	for _, name := range unfinished {
		_ = os.RemoveAll(filepath.Join(c.DataDir, name)) // whatever resists is in nobody's way
	}
	dir, err := os.MkdirTemp(c.DataDir, "postgres.new-")
	defer func() { _ = os.RemoveAll(dir) }()
	err = cmp.Or(err, c.owner.adopt(dir))
	if err != nil {
		return c.unusable(err)
	}

	c.Notify(fmt.Sprintf("making a private Postgres %d in %s", progs.major, c.dir))
	cmd := c.owner.command(ctx, progs.path("initdb"), "--pgdata", dir, "--username", superuser, "--encoding", "UTF8",
		"--locale", "C", "--auth-local", "trust", "--auth-host", "reject", "--data-checksums")
	cmd.Env = append(cmd.Env, "TZ=UTC")
	if c.Disposable {
		cmd.Args = append(cmd.Args, "--no-sync")
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return cmp.Or(ctx.Err(), c.failure("could not make the private Postgres in "+c.dir, err, output))
	}
	if err := os.Rename(dir, c.dir); err != nil {
		return c.unusable(err)
	}
	parent, err := os.Open(c.DataDir) // the rename must outlast a power cut
	return cmp.Or(err, parent.Sync(), parent.Close())
}

// failure explains a program that could not be run, or else quotes the end of its output.
func (c cluster) failure(what string, err error, output []byte) error {
	if isRoot() && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%s (%w): it runs as the user %s, so set %s to an installation open to all users",
			what, err, c.owner, binVariable)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return fmt.Errorf("%s (%w):\n    %s", what, err, strings.Join(lines[max(0, len(lines)-8):], "\n    "))
}
