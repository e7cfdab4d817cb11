package cli_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const packConfig = `days_ahead: 0
slots: [{name: mini, size: 6, level: gentle}]
packs:
  starter:
    title: First steps
    sections:
      - {name: warm-up, label: Warm up, level: gentle, count: 3}
      - {name: easy, level: easy, count: 4}
      - {name: killer, variant: killer, size: 6, level: easy, count: 2}
`

func TestAPackGoesFromConfigToEveryFormat(t *testing.T) {
	t.Parallel()
	sh := newShell(t, packConfig)
	sh.ok("fill")
	assert.Contains(t, sh.ok("pack", "--list"), "0 of 4")
	sh.ok("pack")
	assert.Equal(t, 9, lines[wire.Pack](t, sh.ok("pack", "--list", "--json"))[0].Count)
	exported := func(args ...string) string {
		out := filepath.Join(t.TempDir(), "out")
		sh.ok(append([]string{"export", "--pack", "starter", "--out", out}, args...)...)
		return out
	}

	folder := exported("--format", "json", "--walkthroughs")
	listed := lines[wire.Pack](t, strings.ReplaceAll(read(t, folder, "pack.json"), "\n", "")+"\n")[0]
	assert.Equal(t, "First steps", listed.Title)
	easy := lines[wire.PackPuzzle](t, read(t, folder, listed.Sections[1].File))
	require.Len(t, easy, 4)
	assert.Equal(t, "starter-easy-2", easy[1].ID)
	walked := []byte(easy[1].Givens)
	for _, entry := range easy[1].Walkthrough {
		walked[9*(entry.Row-1)+entry.Col-1] = byte('0' + entry.Digit)
	}
	assert.Equal(t, easy[1].Solution, string(walked))
	assert.NotContains(t, read(t, exported("--format", "json", "--solutions", "none"), "easy.jsonl"), easy[1].Solution)

	for format, file := range map[string]string{
		"svg": "starter-killer-2-solution.svg", "png": "starter-easy-4.png", "fpuzzles": "starter-killer-1.json",
	} {
		assert.Contains(t, read(t, exported("--format", format), "manifest.json"), file)
	}
	assert.Contains(t, read(t, exported("--format", "ipuz", "--name", "{section}{number}"), "easy2.ipuz"), easy[1].ID)
	assert.Len(t, strings.Fields(read(t, exported("--format", "sdm", "--slot", "easy"))), 4)

	book, err := exec.Command("pdftotext", exported("--format", "pdf"), "-").Output()
	require.NoError(t, err)
	assert.Regexp(t, `(?s)First steps.*Warm up.*Classic, Easy.*Killer 6×6, Easy.*Solutions`, string(book))

	found := lines[wire.Match](t, sh.ok("find", "--json", "--exit-code", sh.file(easy[1].Givens)))[0]
	assert.Equal(t, "starter-easy-2", found.ID)
	stranger := sh.file(sh.ok("generate", "--level", "easy"))
	sh.ok("find", stranger)
	assert.Equal(t, 1, sh.run("find", "--exit-code", stranger).code)
	assert.Contains(t, sh.run("audit").stderr, "9 puzzles in the pack starter: 0 findings")
}

func TestAPackStaysOutOfFoldersOfDays(t *testing.T) {
	t.Parallel()
	sh := newShell(t, packConfig)
	sh.ok("fill")
	sh.ok("pack")
	for format, message := range map[string]string{"json": "a pack is not public", "svg": "in different folders"} {
		days := t.TempDir()
		sh.ok("export", "today", "--format", format, "--out", days)
		sh.fails(1, message, "export", "--pack", "starter", "--format", format, "--out", days)
	}
	site := t.TempDir()
	sh.ok("publish", site)
	for _, format := range []string{"json", "ipuz", "pdf"} {
		inside := filepath.Join(site, "packs", "starter."+format)
		sh.fails(1, "a pack is not public", "export", "--pack", "starter", "--format", format, "--out", inside)
	}
	assert.NoDirExists(t, filepath.Join(site, "packs"))
	out := filepath.Join(t.TempDir(), "out")
	sh.fails(1, "killer 1 of the pack starter", "export", "--pack", "starter", "--format", "sdm", "--slot", "killer",
		"--out", out)
	sh.fails(1, `"other" was not found`, "export", "--pack", "other", "--format", "json", "--out", out)
	sh.fails(2, "want warm-up, easy, killer", "export", "--pack", "starter", "--slot", "x", "--format", "svg", "--out",
		out)
	sh.fails(2, "only one of them", "export", "today", "--pack", "starter", "--format", "json", "--out", out)
	sh.fails(2, "not for a pack", "export", "--pack", "starter", "--lock", "--format", "json", "--out", out)
}

func TestAFaultyPackIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	for sections, message := range map[string]string{
		"[]":                       "has no sections",
		"[{name: a, level: easy}]": "count",
		"[{name: a, level: easy, count: 1, minutes: [9, 3]}]":                  "the fewest and then the most",
		"[{name: a, level: easy, count: 1, solutions: never}]":                 "solutions",
		"[{name: a, level: easy, count: 1}, {name: A, level: hard, count: 1}]": "another name",
	} {
		sh := newShell(t, "packs:\n  starter:\n    sections: "+sections+"\n")
		sh.fails(2, message, "pack")
	}
}

func TestGenerateNeverPrintsAPuzzleTwice(t *testing.T) {
	t.Parallel()
	printed := strings.Fields(newShell(t, "").ok("generate", "--size", "4", "--count", "3000", "--seed", "1"))
	slices.Sort(printed)
	assert.Len(t, slices.Compact(printed), 3000)
}
