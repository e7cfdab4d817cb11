// Package files writes files and folders whole or not at all.
package files

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is one file of a folder.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// FromBytes returns a file with that content.
func FromBytes(name string, content []byte) File {
	return File{Name: name, Write: func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}}
}

// Write replaces path by what write makes, whole or not at all. The path "-" is standard output.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	return explain(path, replaceFile(ctx, path, write))
}

func replaceFile(ctx context.Context, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && old.IsDir(), path == "" || os.IsPathSeparator(path[len(path)-1]):
		return errors.New("this format is one file, so give a file's name and not a folder")
	case path == "-":
		return write(os.Stdout)
	case exists && (!old.Mode().IsRegular() || isDescriptor(path)): // a rename would replace it
		return writeTo(path, os.O_WRONLY|os.O_APPEND, write)
	case exists:
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	return inStaging(ctx, filepath.Dir(path), func(staging string) error {
		staged := filepath.Join(staging, filepath.Base(path))
		if err := writeTo(staged, newFile, write); err != nil {
			return err
		}
		return moveOver(staged, path)
	})
}

// isDescriptor reports whether path names a file that the shell has opened, perhaps to add to it.
func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
}

const newFile = os.O_WRONLY | os.O_CREATE | os.O_EXCL

func writeTo(path string, flags int, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(f)
	err = write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil && flags == newFile {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// moveOver keeps the mode of a file that it replaces: unreleased puzzles may have been closed to others.
func moveOver(staged, path string) error {
	if old, err := os.Stat(path); err == nil {
		if err := os.Chmod(staged, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(staged, path)
}

// explain names the user's path in place of the staging folder's.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner := new(fs.PathError); errors.As(err, &inner) {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %q: %w", path, err)
}
