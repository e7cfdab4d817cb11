package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

var errDiskFull = errors.New("disk full")

func writes(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func adds(files ...File) func(*Folder) error {
	return func(folder *Folder) error { return folder.Add(files...) }
}

func failsHalfway(w io.Writer) error {
	return errors.Join(writes(strings.Repeat("half", 10000))(w), errDiskFull)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

func names(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestFailureLeavesEverythingAsItWas(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(t.Context(), filepath.Join(dir, "a"), writes("old")))
	files := adds(File{"a", writes("new")}, File{"b", failsHalfway})

	require.ErrorIs(t, Write(t.Context(), filepath.Join(dir, "a"), failsHalfway), errDiskFull)
	require.ErrorIs(t, Write(t.Context(), filepath.Join(dir, "new", "a"), failsHalfway), errDiskFull)
	require.ErrorIs(t, WriteFolder(t.Context(), dir, files), errDiskFull)
	require.ErrorIs(t, WriteFolder(t.Context(), filepath.Join(dir, "new", "deeper"), files), errDiskFull)

	assert.Equal(t, []string{"a"}, names(t, dir))
	assert.Equal(t, "old", readFile(t, dir, "a"))
}

func TestFileForFolderAndTheReverse(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(t.Context(), filepath.Join(dir, "sub", "file"), writes("")))
	require.ErrorContains(t, Write(t.Context(), dir, writes("")), "not a folder")
	require.ErrorContains(t, Write(t.Context(), dir+"/new/", writes("")), "not a folder")
	require.ErrorContains(t, WriteFolder(t.Context(), filepath.Join(dir, "sub", "file"), adds()), "not a file")
	require.ErrorContains(
		t,
		WriteFolder(t.Context(), dir, adds(File{"a", writes("")}, File{"sub", writes("")})),
		"a folder named sub is in the way",
	)
	assert.Equal(t, []string{"sub"}, names(t, dir))
}

func TestReplacingKeepsNeighboursLinksAndModes(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(target, nil, 0o600))
	require.NoError(t, os.Symlink(target, link))

	require.NoError(t, Write(t.Context(), link, writes("new")))
	require.NoError(t, WriteFolder(t.Context(), dir, adds(File{"other", writes("")})))

	assert.Equal(t, []string{"link", "other", "target"}, names(t, dir))
	assert.Equal(t, "new", readFile(t, target))
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestAnOpenDescriptorIsAddedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	require.NoError(t, os.WriteFile(path, []byte("old "), 0o600))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	require.NoError(t, Write(t.Context(), fmt.Sprint("/dev/fd/", log.Fd()), writes("new")))
	require.NoError(t, log.Close())
	assert.Equal(t, "old new", readFile(t, path))
}

func TestWhatAKilledWriterLeftIsRemoved(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, stagingPrefix+"KILLED", "half"), 0o700))
	require.NoError(t, WriteFolder(t.Context(), dir, adds(File{"a", writes("")})))
	assert.Equal(t, []string{"a"}, names(t, dir))
}

func TestWritersToOneFolderTakeTurns(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var writers errgroup.Group
	for range 8 {
		writers.Go(func() error {
			return WriteFolder(t.Context(), dir, func(folder *Folder) error {
				before, _ := os.ReadFile(filepath.Join(dir, "count")) // the first finds none
				return folder.Add(File{"count", writes(string(before) + "x")})
			})
		})
	}
	require.NoError(t, writers.Wait())
	assert.Equal(t, "xxxxxxxx", readFile(t, dir, "count"))
}
