package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// rootDataDir is root's default, since the account that runs the server cannot enter root's home.
const rootDataDir = "/var/lib/gridpress"

func defaultDataDir(goos string, root bool, home, xdg string) (string, error) {
	inRootsHome := root && home != "" && strings.HasPrefix(xdg+"/", filepath.Clean(home)+"/")
	switch {
	case filepath.IsAbs(xdg) && !inRootsHome:
		return filepath.Join(xdg, "gridpress"), nil
	case root:
		return rootDataDir, nil
	case home == "":
		return "", errors.New("no home folder to keep data in: pass --data-dir or set GRIDPRESS_DATA_DIR")
	case goos == "darwin":
		return filepath.Join(home, "Library", "Application Support", "gridpress"), nil
	default:
		return filepath.Join(home, ".local", "share", "gridpress"), nil
	}
}

func (c cluster) makeDataDir(ctx context.Context) error {
	if !isRoot() {
		return c.unusable(os.MkdirAll(c.DataDir, 0o700))
	}
	return c.openWay(ctx, c.DataDir)
}

// openWay makes the folders down to dir for root, and explains one that is closed to the server's account.
func (c cluster) openWay(ctx context.Context, dir string) error {
	if dir == filepath.Dir(dir) {
		return nil
	}
	if err := c.openWay(ctx, filepath.Dir(dir)); err != nil {
		return err
	}
	made := os.Mkdir(dir, 0o755)
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return c.unusable(made)
	}
	// A folder of ours is opened whatever the umask; one that holds anything else is not ours to open.
	if entries, _ := os.ReadDir(dir); made == nil || dir == c.DataDir && len(entries) == 0 {
		_ = os.Chmod(dir, info.Mode()|0o011) // the trial below tells
	}
	// Trying it, rather than reading modes, lets access lists and links count too.
	trial := c.owner.command(ctx, "/bin/sh", "-c", ":")
	trial.Dir = dir
	if !errors.Is(trial.Run(), fs.ErrPermission) {
		return nil
	}
	return fmt.Errorf("cannot use the data folder %s: Postgres will not run as root, so it runs as the user %s, "+
		"who has no permission to enter %s (mode %04o); choose a folder such as %s with --data-dir, or run: "+
		"chmod o+x %s",
		c.DataDir, c.owner, dir, info.Mode().Perm(), rootDataDir, shellQuote(dir))
}

// unusable adds advice to an error, if there is one.
func (c cluster) unusable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use the data folder %s: %w; run as its owner, or choose another with --data-dir",
		c.DataDir, err)
}

// exists errs towards yes: a cluster that cannot be looked at must not be made again.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// shellQuote is for commands that we advise the user to run.
func shellQuote(word string) string {
	if !strings.ContainsAny(word, " \t'\"\\$`&|;<>()*?[]{}#~!") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
