//go:build unix

package localpg

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// installation makes a folder of programs that only tell their version.
func installation(t *testing.T, version string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"initdb", "postgres"} {
		require.NoError(
			t,
			os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) "+version+"'\n"),
				0o755),
		)
	}
	return dir
}

func TestTheClustersOwnVersionIsPreferred(t *testing.T) {
	t.Setenv(binVariable, "")
	old, newest, middle := installation(t, "13.4"), installation(t, "18beta1"), installation(t, "15.2 (Debian)")
	for wanted, want := range map[int]programs{0: {newest, 18}, 15: {middle, 15}, 16: {newest, 18}} {
		got, err := findPrograms(t.Context(), []string{t.TempDir(), old, newest, middle}, wanted)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := findPrograms(t.Context(), []string{old}, 0)
	require.ErrorIs(t, err, errNotInstalled)
	assert.ErrorContains(t, err, "postgresql")
}

func TestSearchOrder(t *testing.T) {
	onPath, err := filepath.EvalSymlinks(installation(t, "16.0"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(onPath, "pg_config"), []byte("#!/bin/sh\necho /configured\n"), 0o755))
	t.Setenv("PATH", onPath)
	t.Setenv(binVariable, "")
	assert.Equal(t, append([]string{onPath, "/configured"}, usualDirs()...), candidateDirs(t.Context()))

	t.Setenv(binVariable, t.TempDir())
	_, err = Missing(t.Context())
	assert.ErrorContains(t, err, "GRIDPRESS_PG_BIN is ", "no falling back from a folder that the user named")
}

func TestInstallCommand(t *testing.T) {
	only := func(names ...string) func(string) bool {
		return func(program string) bool { return slices.Contains(names, program) }
	}
	assert.Equal(t, "apt-get update && apt-get install -y postgresql", installCommand(true, only("apt-get")))
	assert.Equal(t, "sudo dnf module install -y postgresql:16/server || sudo dnf install -y postgresql-server",
		installCommand(false, only("dnf")))
	assert.Equal(t, "dnf module switch-to postgresql:16", installCommand(true, only("dnf", "postgres")),
		"never replace a server unasked")
	assert.Equal(t, "brew install postgresql@17", installCommand(false, only("brew")))
	assert.Empty(t, installCommand(false, only("")))
}

func TestDefaultDataDir(t *testing.T) {
	for _, c := range []struct {
		goos            string
		root            bool
		home, xdg, want string
	}{
		{"linux", false, "/home/ed", "", "/home/ed/.local/share/gridpress"},
		{"linux", false, "/home/ed", "relative", "/home/ed/.local/share/gridpress"},
		{"linux", false, "", "/data", "/data/gridpress"},
		{"darwin", false, "/Users/ed", "", "/Users/ed/Library/Application Support/gridpress"},
		{"linux", true, "/root", "", "/var/lib/gridpress"},
		{"linux", true, "/root", "/root/.local/share", "/var/lib/gridpress"},
		{"linux", true, "/root", "/data", "/data/gridpress"},
	} {
		got, err := defaultDataDir(c.goos, c.root, c.home, c.xdg)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err := defaultDataDir("linux", false, "", "")
	assert.ErrorContains(t, err, "--data-dir")
}
