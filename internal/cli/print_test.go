package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/wire"
)

// stalePages lists each as its page, the day whose solution it is, its slot and its reason.
func (sh *shell) stalePages(t *testing.T) (all []string) {
	for _, s := range lines[wire.Stale](t, sh.run("stale", "--json").stdout) {
		solves := ""
		if s.SolutionOf != nil {
			solves = fmt.Sprint(" solves ", *s.SolutionOf)
		}
		all = append(all, fmt.Sprint(s.Day, solves, " ", s.Slot, " ", s.Reason))
	}
	return all
}

func TestAFootGoesStaleWithThePuzzleThatItSolves(t *testing.T) {
	sh := newShell(t, smallDays)
	sh.ok("fill")
	send := func(span string) {
		out := filepath.Join(t.TempDir(), "week.pdf")
		sh.ok("export", span, "--unreleased", "--format", "pdf", "--solutions", "foot", "--out", out,
			"--for", "The Post")
	}
	send("5..7")
	assert.Contains(
		t,
		sh.run("reroll", "6", "big").stderr,
		"the solution of day 6 big, at the foot of day 7, has changed",
	)
	assert.Equal(t, []string{"6 big changed", "7 solves 6 big changed"}, sh.stalePages(t))
	send("6")
	assert.Equal(t, []string{"7 solves 6 big changed"}, sh.stalePages(t))
	sh.ok("stale", "--for", "The Times")
	send("7")
	assert.Empty(t, sh.stalePages(t))
}

func TestAHolidayMakesAPromisedDateStale(t *testing.T) {
	const config = "days_ahead: 7\nslots: [{name: prize, size: 6, level: gentle, solutions: %s}]\n"
	for _, c := range []struct {
		rule, solutions, span, holiday string
		want                           []string
	}{
		{"3d", "foot", "6", "9", []string{"6 prize moved"}},
		{"3d", "foot", "6", "10", nil},
		{"3d", "back", "6", "9", nil},
		{"next-day", "back", "6", "7", []string{"6 prize moved"}},
		{"always", "foot", "6", "7", []string{"6 prize moved"}},
		{"always", "back", "6", "7", nil},
		{"3d", "foot", "9", "9", []string{"9 prize moved", "9 solves 7 prize moved"}},
	} {
		sh := newShell(t, fmt.Sprintf(config, c.rule))
		sh.ok("fill")
		out := filepath.Join(t.TempDir(), "page.pdf")
		sh.ok("export", c.span, "--unreleased", "--format", "pdf", "--solutions", c.solutions, "--out", out)
		require.Empty(t, sh.stalePages(t), c)

		sh.configure(read(t, sh.env["GRIDPRESS_CONFIG"]) + "days_off: [" + sh.day(c.holiday).Date + "]\n")
		sh.ok("reconfigure")
		assert.Equal(t, c.want, sh.stalePages(t), c)
		sh.ok("stale", "--dismiss")
		assert.Empty(t, sh.stalePages(t), c)
	}
}

func TestAFileGoesStaleWhenItsSolutionIsWithheld(t *testing.T) {
	const config = "days_ahead: 2\nslots: [{name: prize, size: 6, level: gentle, solutions: %s}]\n"
	sh := newShell(t, fmt.Sprintf(config, "always"))
	sh.ok("fill")
	for _, how := range []string{
		"pdf", "pdf --layout book", "svg", "ipuz", "json",
		"sdm", "pdf --solutions none", "svg --solutions all", // which stay as they are
	} {
		args := []string{"export", "6", "--unreleased", "--for", how, "--out", filepath.Join(t.TempDir(), "out")}
		sh.ok(append(args, strings.Fields("--format "+how)...)...)
	}
	sh.configure(fmt.Sprintf(config, "never"))
	sh.ok("fill")
	var clients []string
	for _, s := range lines[wire.Stale](t, sh.run("stale", "--json").stdout) {
		clients = append(clients, s.For)
	}
	assert.ElementsMatch(t, []string{"pdf", "pdf --layout book", "svg", "ipuz", "json"}, clients)
	assert.Contains(t, sh.run("stale").stdout, "day 6 prize has had its solution withheld since it went as svg")
	sh.ok("stale", "--dismiss")

	sh.configure(fmt.Sprintf(config, "always"))
	sh.ok("fill")
	assert.Empty(t, sh.stalePages(t))
}

func TestEntryCellsAreStoredAndStayOnceAPuzzleHasGoneOut(t *testing.T) {
	const config = "days_ahead: 4\n" +
		"slots: [{name: prize, level: medium, entry_cells: 3, instructions: \"To:\\nThe Post\"}]\n"
	sh, out := newShell(t, config), t.TempDir()
	sh.ok("fill")
	cells := func(day string) string { return fmt.Sprint(sh.day(day).Puzzles[0].EntryCells) }
	assert.Equal(t, "To:\nThe Post", sh.day("8").Puzzles[0].Instructions)
	sh.ok("lock", "6")
	sh.ok("export", "7", "--unreleased", "--format", "svg", "--out", out)
	before := []string{cells("today"), cells("6"), cells("7")}

	sh.configure(strings.Replace(read(t, sh.env["GRIDPRESS_CONFIG"]), "entry_cells: 3", "entry_cells: 5", 1))
	sh.ok("fill")
	assert.Equal(t, before, []string{cells("today"), cells("6"), cells("7")})
	assert.Len(t, sh.day("7").Puzzles[0].EntryCells, 3)
	assert.Len(t, sh.day("8").Puzzles[0].EntryCells, 5)

	sh.ok("reroll", "7", "prize")
	assert.Len(t, sh.day("7").Puzzles[0].EntryCells, 5)
	sh.ok("restore", "7", "prize", "1")
	assert.Equal(t, before[2], cells("7"))
	assert.Empty(t, sh.stalePages(t))

	sh.configure(strings.Replace(read(t, sh.env["GRIDPRESS_CONFIG"]), "The Post", "The Times", 1))
	sh.ok("fill")
	assert.Equal(t, []string{"7 prize changed"}, sh.stalePages(t))

	backup := t.TempDir()
	sh.ok("export", "4..8", "--unreleased", "--format", "json", "--out", backup)
	other := newShell(t, "")
	other.configure(read(t, sh.env["GRIDPRESS_CONFIG"]))
	other.ok("import", backup)
	assert.Equal(t, before[1], fmt.Sprint(other.day("6").Puzzles[0].EntryCells))
}

func TestABooksFrontMatterComesFromFilesAsPeopleSaveThem(t *testing.T) {
	sh, dir := newShell(t, smallDays), t.TempDir()
	sh.ok("fill")
	book := func(foreword string, flags ...string) (result, string) {
		out := filepath.Join(dir, "book.pdf")
		_ = os.Remove(out)
		r := sh.run(append([]string{
			"export", "5..6", "--unreleased", "--format", "pdf", "--layout", "book", "--paper", "6x9in", "--out", out,
			"--foreword", sh.file(foreword),
		}, flags...)...)
		content, _ := os.ReadFile(out)
		return r, string(content)
	}
	r, clean := book("Grüße\n\nEnde\n")
	assert.Contains(t, r.stderr, "On white paper the spine is")
	for _, saved := range []string{
		"\ufeffGrüße\r\n\r\nEnde", "Gr\xfc\xdfe\r\rEnde\r",
		"\xff\xfeG\x00r\x00\xfc\x00\xdf\x00e\x00\n\x00\n\x00E\x00n\x00d\x00e\x00",
	} {
		_, file := book(saved)
		assert.True(t, file != "" && file == clean, "%q", saved)
	}
	_, other := book("Grüße\n\nEnde\n", "--subtitle", "Winter")
	assert.False(t, other == clean)

	r, file := book("PK\x03\x04\x14\x00\x06\x00")
	assert.Contains(t, r.stderr, "is not plain text")
	assert.Empty(t, file)
	r, _ = book("\n")
	assert.Contains(t, r.stderr, "is empty")
	sh.fails(2, "are for a book", "export", "5", "--format", "pdf", "--out", "-", "--author", "A")
	sh.fails(2, "--name is for a folder", "export", "5", "--format", "sdm", "--out", "-", "--name", "{day}")
}
