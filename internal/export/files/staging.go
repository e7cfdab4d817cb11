package files

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	stagingPrefix = ".gridpress-"
	lockRetry     = 20 * time.Millisecond
)

// inStaging lends a hidden folder inside dir, from which a rename is atomic. Writers to one dir take turns, so do
// may read dir and count on what it found. If do fails, the folders that were made on the way to dir go again.
func inStaging(ctx context.Context, dir string, do func(staging string) error) (err error) {
	missing := missingFolders(dir)
	removeMade := func() {
		for _, made := range missing {
			_ = os.Remove(made) // only if still empty
		}
	}
	unlock, err := makeAndLock(ctx, dir)
	if err != nil {
		removeMade()
		return err
	}
	defer unlock()
	staging := filepath.Join(dir, stagingPrefix+rand.Text())
	defer func() {
		removeStaging(dir)
		if err != nil {
			removeMade()
		}
	}()
	if err := os.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	return do(staging)
}

// missingFolders lists dir and its parents as far as they do not exist, deepest first.
func missingFolders(dir string) (missing []string) {
	for up := filepath.Clean(dir); up != filepath.Dir(up); up = filepath.Dir(up) {
		if _, err := os.Lstat(up); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, up)
		}
	}
	return missing
}

// makeAndLock locks the folder itself, which leaves no file in one that is served. The lock ends with its process.
func makeAndLock(ctx context.Context, dir string) (unlock func(), err error) {
	for {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
		lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
		if runtime.GOOS == "windows" { // which locks only files
			lock = flock.New(filepath.Join(dir, ".gridpress.lock"))
		}
		_, err := lock.TryLockContext(ctx, lockRetry)
		if errors.Is(err, fs.ErrNotExist) {
			continue // a writer that failed has just removed the folder
		} else if err != nil {
			return nil, err
		}
		return func() { _ = lock.Unlock() }, nil
	}
}

// removeStaging also removes what a killed writer left. It needs the lock.
func removeStaging(dir string) {
	entries, _ := os.ReadDir(dir) // whatever is missed, the next writer removes
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), stagingPrefix) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
