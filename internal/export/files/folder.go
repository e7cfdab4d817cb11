package files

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

	"golang.org/x/sync/errgroup"
)

// Folder takes files as they come, and keeps only their names. It is for one goroutine.
type Folder struct {
	ctx          context.Context
	dir, staging string
	writers      *errgroup.Group
	names        []string
	last         []File
	outdated     []string
	taken        map[string]bool
}

// WriteFolder puts the files that fill gives into dir, beside whatever else is there.
// None appears until all are written, and then they do in the order given. No other writer touches dir meanwhile.
func WriteFolder(ctx context.Context, dir string, fill func(*Folder) error) error {
	info, err := os.Stat(dir)
	isFile := err == nil && !info.IsDir()
	if dir == "" || dir == "-" || isFile {
		return explain(dir, errors.New("this format is many files, so give a folder's name and not a file"))
	}
	return explain(dir, inStaging(ctx, dir, func(staging string) error {
		f := &Folder{dir: dir, staging: staging, taken: map[string]bool{}}
		f.writers, f.ctx = errgroup.WithContext(ctx)
		f.writers.SetLimit(2 * runtime.GOMAXPROCS(0))
		fillErr := fill(f)
		if err := cmp.Or(f.writers.Wait(), fillErr, ctx.Err()); err != nil {
			return err
		}
		for _, file := range f.last {
			if err := f.stage(file); err != nil {
				return err
			}
		}
		for _, name := range f.names {
			if err := moveOver(filepath.Join(staging, name), filepath.Join(dir, name)); err != nil {
				return err
			}
		}
		for _, name := range f.outdated {
			if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	}))
}

// Add has files written in the background, several at once.
func (f *Folder) Add(files ...File) error {
	for _, file := range files {
		if err := f.claim(file.Name); err != nil {
			return err
		}
		f.writers.Go(func() error { return f.stage(file) })
	}
	return nil
}

// AddLast has a file written once the others are, which it may describe.
func (f *Folder) AddLast(file File) error {
	f.last = append(f.last, file)
	return f.claim(file.Name)
}

// Remove has files of the folder removed, once the new ones are in place.
func (f *Folder) Remove(names ...string) { f.outdated = append(f.outdated, names...) }

func (f *Folder) stage(file File) error {
	return writeTo(filepath.Join(f.staging, file.Name), newFile, file.Write)
}

// claim finds beforehand what would stop the files halfway into place.
func (f *Folder) claim(name string) error {
	key := strings.ToLower(name) // as macOS and Windows compare names
	switch info, err := os.Lstat(filepath.Join(f.dir, name)); {
	case !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`):
		return fmt.Errorf("%q cannot be a file's name: rename the slot", name)
	case f.taken[key]:
		return fmt.Errorf("two files would be named %s: rename a slot", name)
	case err == nil && info.IsDir():
		return fmt.Errorf("a folder named %s is in the way", name)
	}
	f.names, f.taken[key] = append(f.names, name), true
	return f.ctx.Err()
}
