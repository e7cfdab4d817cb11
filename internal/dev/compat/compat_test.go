// Package compat_test holds the present tree to the Go API that each release showed its users.
//
// A release's folder in testdata/releases has its example_test.go files, in which only the package
// clause is changed, and a docs_test.go with the names that its docs show. Never edit them to make
// this test pass: mend the code instead.
package compat_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachReleasesExamplesAndDocumentedNamesStillWork(t *testing.T) {
	dependOnWholeTree(t)
	releases, err := filepath.Glob("testdata/releases/*")
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	for _, release := range releases {
		t.Run(filepath.Base(release), func(t *testing.T) {
			t.Parallel()
			output, err := goTest(t, release)
			require.NoError(t, err, output)
			for _, example := range examplesIn(t, release) {
				assert.Contains(t, output, "--- PASS: "+example+" ")
			}
		})
	}
}

func TestABrokenPromiseIsNoticed(t *testing.T) {
	for folder, want := range map[string]string{
		"signature": "cannot use puzzles.ParseGrid",
		"output":    "--- FAIL: ExampleShape",
	} {
		output, err := goTest(t, "testdata/broken/"+folder)
		require.Error(t, err, folder)
		assert.Contains(t, output, want)
	}
}

func goTest(t *testing.T, folder string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "go", "test", "-v", "-vet=off", "./"+filepath.ToSlash(folder))
	output, err := cmd.CombinedOutput()
	return string(output), err
}

var exampleFunc = regexp.MustCompile(`(?m)^func (Example\w*)\(`)

func examplesIn(t *testing.T, folder string) []string {
	files, err := filepath.Glob(filepath.Join(folder, "*_test.go"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	var names []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range exampleFunc.FindAllStringSubmatch(string(source), -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// dependOnWholeTree lists every folder of the module. The go command caches a test's result until
// something that the test itself opened has changed, and cannot see what a child process reads.
func dependOnWholeTree(t *testing.T) {
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := path != root && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		return nil
	}))
}
