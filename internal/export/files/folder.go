package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// Folder takes files as they come, and keeps only their names. It is for one goroutine.
type Folder struct {
	*batch
	// sub is its path within the folder that is being written.
	sub string
}

// batch is all that one WriteFolder writes. Its names are paths within dir.
type batch struct {
	ctx          context.Context
	dir, staging string
	writers      *errgroup.Group
	names        []string
	last, final  []File
	outdated     []string
	taken        map[string]bool
}

// WriteFolder puts the files that fill gives into dir, beside whatever else is there.
// None appears until all are written, and then they do in the order given. No other writer touches dir meanwhile.
// A file that is there already, with the same content, is left as it is.
func WriteFolder(ctx context.Context, dir string, fill func(*Folder) error) error {
	info, err := os.Stat(dir)
	isFile := err == nil && !info.IsDir()
	if dir == "" || dir == "-" || isFile {
		return explain(dir, errors.New("this format is many files, so give a folder's name and not a file"))
	}
	return explain(dir, inStaging(ctx, dir, func(staging string) error {
		b := &batch{dir: dir, staging: staging, taken: map[string]bool{}}
		b.writers, b.ctx = errgroup.WithContext(ctx)
		b.writers.SetLimit(2 * runtime.GOMAXPROCS(0))
		fillErr := fill(&Folder{batch: b})
		if err := cmp.Or(b.writers.Wait(), fillErr, ctx.Err()); err != nil {
			return err
		}
		return b.commit()
	}))
}

// In returns a folder within this one, which is written with it.
func (f *Folder) In(sub string) *Folder { return &Folder{f.batch, filepath.Join(f.sub, sub)} }

// Dir is where the folder's files are, and will be.
func (f *Folder) Dir() string { return filepath.Join(f.dir, f.sub) }

// Add has files written in the background, several at once.
func (f *Folder) Add(files ...File) error {
	for _, file := range files {
		file, err := f.claim(file)
		if err != nil {
			return err
		}
		f.names = append(f.names, file.Name)
		f.writers.Go(func() error { return f.stage(file) })
	}
	return nil
}

// AddLast has a file written once the others are, which it may describe.
func (f *Folder) AddLast(file File) error {
	file, err := f.claim(file)
	f.names, f.last = append(f.names, file.Name), append(f.last, file)
	return err
}

// AddFinal has a file appear after all else is done, removals too, so that it can stand as proof of that.
func (f *Folder) AddFinal(file File) error {
	file, err := f.claim(file)
	f.final = append(f.final, file)
	return err
}

// WriteAhead puts a file in place at once, to say what is about to change.
func (f *Folder) WriteAhead(file File) error {
	file.Name = filepath.Join(f.sub, file.Name)
	if err := f.stage(file); err != nil {
		return err
	}
	return f.move(file.Name)
}

// Remove has files of the folder removed, once the new ones are in place, and any folder within that is then empty.
func (f *Folder) Remove(names ...string) {
	for _, name := range names {
		f.outdated = append(f.outdated, filepath.Join(f.sub, name))
	}
}

// claim finds beforehand what would stop the files halfway into place. It returns the file under its whole path.
func (f *Folder) claim(file File) (File, error) {
	name := filepath.Join(f.sub, file.Name)
	key := strings.ToLower(name) // as macOS and Windows compare names
	switch info, err := os.Lstat(filepath.Join(f.dir, name)); {
	case !filepath.IsLocal(name) || !filepath.IsLocal(file.Name) || strings.ContainsAny(file.Name, `/\`):
		return file, fmt.Errorf("%q cannot be a file's name: rename the slot", file.Name)
	case f.taken[key]:
		return file, fmt.Errorf("two files would be named %s: rename a slot", name)
	case err == nil && info.IsDir():
		return file, fmt.Errorf("a folder named %s is in the way", name)
	case errors.Is(err, syscall.ENOTDIR):
		return file, fmt.Errorf("a file is in the way of the folder %s", f.sub)
	}
	f.taken[key], file.Name = true, name
	return file, f.ctx.Err()
}

func (b *batch) stage(file File) error {
	staged := filepath.Join(b.staging, file.Name)
	if err := os.MkdirAll(filepath.Dir(staged), 0o777); err != nil {
		return err
	}
	return writeTo(staged, newFile, file.Write)
}

func (b *batch) commit() error {
	for _, file := range slices.Concat(b.last, b.final) {
		if err := b.stage(file); err != nil {
			return err
		}
	}
	for _, name := range b.names {
		if err := b.move(name); err != nil {
			return err
		}
	}
	for _, name := range b.outdated {
		if err := b.remove(name); err != nil {
			return err
		}
	}
	for _, file := range b.final {
		if err := b.move(file.Name); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) move(name string) error {
	staged, path := filepath.Join(b.staging, name), filepath.Join(b.dir, name)
	if haveSameContent(path, staged) {
		return os.Remove(staged)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return moveOver(staged, path)
}

func (b *batch) remove(name string) error {
	if err := os.Remove(filepath.Join(b.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for up := filepath.Dir(name); up != "."; up = filepath.Dir(up) {
		_ = os.Remove(filepath.Join(b.dir, up)) // only if it is empty
	}
	return nil
}

func haveSameContent(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	if errA != nil || errB != nil || !infoA.Mode().IsRegular() || infoA.Size() != infoB.Size() {
		return false
	}
	contentA, errA := os.ReadFile(a)
	contentB, errB := os.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(contentA, contentB)
}
