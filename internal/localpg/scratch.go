package localpg

import (
	"cmp"
	"context"
	"errors"
	"os"
)

// Scratch starts a throw-away cluster for tests, and returns its URL and the
// function that removes it. It also goes when this process dies, however that happens.
func Scratch(ctx context.Context) (url string, remove func() error, err error) {
	progs, err := findPrograms(ctx, candidateDirs(ctx), 0)
	if err != nil {
		return "", nil, err
	}
	dir, err := os.MkdirTemp(spareParent, "gridpress-test-") // TMPDIR may be closed to the server's account
	if err != nil {
		return "", nil, err
	}
	// The system closes the watcher's input when we are gone. No path is part of its script.
	owner := serviceAccount()
	watcher := owner.command(context.WithoutCancel(ctx), "/bin/sh", "-c",
		`read -r _; "$1" stop --pgdata "$2/postgres" --mode immediate; rm -rf "$2"`, "sh", progs.path("pg_ctl"), dir)
	input, err := watcher.StdinPipe()
	withholdInheritedFiles()
	err = cmp.Or(err, owner.adopt(dir), watcher.Start())
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(dir))
	}
	remove = func() error { return errors.Join(input.Close(), watcher.Wait()) }
	url, err = Start(ctx, Options{DataDir: dir, Disposable: true})
	if err != nil {
		return "", nil, errors.Join(err, remove())
	}
	return url, remove, nil
}
