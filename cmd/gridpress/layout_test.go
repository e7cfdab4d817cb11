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
	return slices.ContainsFunc(trees, func(tree string) bool { return path == tree || strings.HasPrefix(path, tree+"/") })
}

func TestImportsPointOneWay(t *testing.T) {
	deps := dependencies(t)
	// What each may link of this module, beside the words of the field in /puzzles itself.
	for name, allowed := range map[string][]string{
		"/puzzles/logic":    {},
		"/puzzles/format":   {"/puzzles/format/internal", "/internal/text", "/internal/dates"},
		"/puzzles/generate": {"/puzzles/logic", "/puzzles/rating", "/puzzles/generate/internal"},
		"/puzzles/verify":   {"/puzzles/logic", "/puzzles/rating", "/puzzles/verify/internal"},
		"/puzzles/rating":   {},
		"/store":            {"/puzzles/logic", "/puzzles/rating", "/puzzles/verify", "/migrations", "/internal/text", "/internal/base", "/internal/series", "/internal/i18n", "/pipeline/calendar"},
		"/pipeline":         {"/puzzles", "/store", "/migrations", "/pipeline", "/internal/text", "/internal/base", "/internal/ordered", "/internal/series", "/internal/i18n"},
	} {
		require.Contains(t, deps, name)
		for _, dep := range deps[name] {
			assert.True(t, dep[0] != '/' || dep == "/puzzles" || within(dep, allowed...), "%s links %s", name, dep)
		}
	}
	for _, name := range []string{"/puzzles", "/puzzles/verify/internal/count", "/pipeline/calendar", "/internal/ordered", "/internal/i18n"} {
		require.Contains(t, deps, name)
		for _, dep := range deps[name] {
			first, _, _ := strings.Cut(dep, "/")
			assert.True(t, first != "" && !strings.Contains(first, "."), "%s links %s, beyond the standard library", name, dep)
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
