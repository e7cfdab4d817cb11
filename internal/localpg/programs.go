package localpg

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	binVariable = "GRIDPRESS_PG_BIN"
	oldestMajor = 14
)

// programs is one installation of Postgres.
type programs struct {
	dir   string
	major int
}

func (p programs) path(name string) string { return filepath.Join(p.dir, name) }

// findPrograms returns the installation of the wanted major version, or else the first usable one.
func findPrograms(ctx context.Context, dirs []string, wanted int) (first programs, err error) {
	for _, dir := range dirs {
		if found := (programs{dir, majorIn(ctx, dir)}); found.major >= oldestMajor {
			if wanted == 0 || found.major == wanted {
				return found, nil
			}
			first = cmp.Or(first, found)
		}
	}
	if first.dir != "" || ctx.Err() != nil {
		return first, ctx.Err()
	}
	return first, notInstalled()
}

// candidateDirs lists the places to look, best first. A folder that the user names is the only one.
func candidateDirs(ctx context.Context) (dirs []string) {
	if dir := os.Getenv(binVariable); dir != "" {
		dir, _ = filepath.Abs(dir) // on failure there is nothing to find
		return []string{dir}
	}
	if link, err := exec.LookPath("initdb"); err == nil {
		initdb, _ := filepath.EvalSymlinks(link) // LookPath has just followed it
		dirs = append(dirs, filepath.Dir(cmp.Or(initdb, link)))
	}
	if out, err := exec.CommandContext(ctx, "pg_config", "--bindir").Output(); err == nil {
		dirs = append(dirs, strings.TrimSpace(string(out)))
	}
	return append(dirs, usualDirs()...)
}

// usualDirs lists where packages keep the programs off PATH, the newest of each kind first.
func usualDirs() []string {
	var dirs []string
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin",                               // Debian, Ubuntu
		"/usr/pgsql-*/bin",                                        // Red Hat
		"/usr/libexec/postgresql*",                                // Alpine
		"/opt/homebrew/opt/postgresql*/bin",                       // Homebrew on Apple silicon
		"/usr/local/opt/postgresql*/bin",                          // Homebrew on Intel
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",          // Homebrew on Linux
		"/Applications/Postgres.app/Contents/Versions/[0-9]*/bin", // Postgres.app
		"/usr/local/pgsql/bin",                                    // built from source
		"/usr/bin",                                                // Fedora and Arch, under a bare PATH
	} {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	return dirs
}

// majorIn returns the major version of the server in dir, or 0 if there is none.
func majorIn(ctx context.Context, dir string) (major int) {
	if filepath.IsAbs(dir) && exists(filepath.Join(dir, "initdb")) {
		out, _ := exec.CommandContext(ctx, filepath.Join(dir, "postgres"), "--version").Output()
		_, _ = fmt.Sscanf(string(out), "postgres (PostgreSQL) %d", &major)
	}
	return major
}

// matchingPrograms finds the major version that made the cluster, or gives the steps to the installed one.
func (c cluster) matchingPrograms(ctx context.Context) (programs, error) {
	text, _ := os.ReadFile(filepath.Join(c.dir, "PG_VERSION"))
	made, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return programs{}, fmt.Errorf(
			`%s is not a Postgres cluster (no readable PG_VERSION): restore it, or move it aside with "gridpress db reset"`,
			c.dir,
		)
	}
	have, err := findPrograms(ctx, candidateDirs(ctx), made)
	if err != nil || have.major == made {
		return have, err
	}
	err = fmt.Errorf(
		`the private Postgres in %[1]s was made by version %[2]d, but the programs in %[3]s are version %[4]d; nothing was changed.
To go on as before, install Postgres %[2]d, and set %[5]s to its programs if they are not found`,
		c.dir,
		made,
		have.dir,
		have.major,
		binVariable,
	)
	if have.major < made {
		return have, err // a dump need not load into an older server
	}
	return have, fmt.Errorf(`%[1]w.
To upgrade, do that, then:
    pg_dumpall --dbname "$(%[2]s db url)" --file gridpress.sql
    %[2]s db reset
    export %[3]s=%[4]s
    psql "$(%[2]s db url)" --file gridpress.sql`,
		err, "gridpress --data-dir "+shellQuote(c.DataDir), binVariable, shellQuote(have.dir))
}
