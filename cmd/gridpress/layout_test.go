package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/gridpress/gridpress/"

// dependencies maps each package of the module, by its path within it, to all that it links.
func dependencies(t *testing.T) map[string][]string {
	output, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	require.NoError(t, err)
	deps := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(output), module, "/")) {
		fields := strings.Fields(line)
		deps[fields[0]] = fields[1:]
	}
	return deps
}

func within(path string, trees ...string) bool {
	return slices.ContainsFunc(
		trees,
		func(tree string) bool { return path == tree || strings.HasPrefix(path, tree+"/") },
	)
}

func TestImportsPointOneWay(t *testing.T) {
	deps := dependencies(t)
	engine := []string{"/internal/base", "/puzzles/logic", "/puzzles/rating"}
	settings := []string{"/internal/base", "/internal/i18n", "/internal/series", "/pipeline/calendar"}
	stored := slices.Concat(engine, settings, []string{"/puzzles/verify", "/migrations", "/store"})
	// What each may link of this module, beside the words of the field in /puzzles itself.
	for name, allowed := range map[string][]string{
		"/puzzles/logic":    {"/internal/base"},
		"/puzzles/rating":   {},
		"/puzzles/format":   {"/puzzles/format/internal", "/internal/base"},
		"/puzzles/generate": append(engine, "/puzzles/generate/internal"),
		"/puzzles/verify":   append(engine, "/puzzles/verify/internal"),
		"/internal/series":  settings,
		"/internal/config":  append(settings, "/configs", "/internal/config"),
		"/store":            stored,
		"/internal/public":  slices.Concat(stored, []string{"/internal/wire"}),
		"/pipeline":         slices.Concat(stored, []string{"/puzzles", "/pipeline"}),
	} {
		require.Contains(t, deps, name)
		for _, dep := range deps[name] {
			assert.True(t, !isOurs(dep) || dep == "/puzzles" || within(dep, allowed...), "%s links %s", name, dep)
		}
	}
}

func isOurs(path string) bool { return strings.HasPrefix(path, "/") }

func TestTheLeavesLinkNothingOfOurs(t *testing.T) {
	for name, deps := range dependencies(t) {
		isLeaf := within(name, "/internal/base", "/pipeline/calendar", "/puzzles/verify/internal/count")
		for _, dep := range deps {
			if isLeaf || name == "/puzzles" {
				assert.False(t, isOurs(dep), "%s links %s", name, dep)
			}
			if within(name, "/puzzles") && within(dep, "/internal") {
				assert.True(t, within(dep, "/internal/base"), "%s links %s", name, dep)
			}
		}
	}
}

func TestInternalHasAFolderForEachJob(t *testing.T) {
	jobs := []string{
		"base", "cli", "config", "dev", "export", "find", "i18n", "input", "localpg", "picture", "public", "results",
		"series", "server", "staff", "web", "wire",
	}
	for name := range dependencies(t) {
		if rest, isInternal := strings.CutPrefix(name, "/internal/"); isInternal {
			job, _, _ := strings.Cut(rest, "/")
			assert.Contains(t, jobs, job, "a new job needs a line here and in docs/architecture.md")
		}
	}
}

func TestTheEngineKnowsNoDatabaseOrNetwork(t *testing.T) {
	for name, deps := range dependencies(t) {
		if within(name, "/puzzles") && !within(name, "/puzzles/internal/puzzletest") {
			assert.NotContains(t, deps, "net", name)
			assert.NotContains(t, deps, "database/sql", name)
		}
	}
}

func TestEachPartKeepsToItsJob(t *testing.T) {
	deps := dependencies(t)
	const pgx = "github.com/jackc/pgx"
	for _, rule := range []struct {
		packages, never []string
	}{
		// The pipeline links its own internal folder, and its calendar does not.
		{[]string{"/internal/web/api", "/internal/web/player", "/internal/public/cache", "/internal/results"}, []string{"/pipeline/internal"}},
		{[]string{"/internal/cli/puzzlecli", "/internal/config", "/internal/series", "/internal/wire", "/internal/export/print", "/internal/export/files"}, []string{pgx, "/store"}},
		{[]string{"/internal/config"}, []string{"/internal/web", "/internal/server"}},
		{[]string{"/internal/server", "/internal/web/desk", "/internal/export", "/internal/localpg"}, []string{"/internal/cli", "github.com/spf13/cobra"}},
		{[]string{"/cmd/gridpress"}, []string{"/internal/dev", "/store/storetest", "testing"}},
	} {
		for _, name := range rule.packages {
			require.Contains(t, deps, name)
			for _, dep := range deps[name] {
				assert.False(t, within(dep, rule.never...), "%s links %s", name, dep)
			}
		}
	}
}
