package cli_test

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/gridpress/gridpress/internal/wire"
)

func TestAClientGetsJustTheirSlots(t *testing.T) {
	sh, out := newShell(
		t,
		"days_ahead: 1\ncandidates: 1\nslots: [{name: big, level: easy}, {name: hot, variant: thermo, level: easy}]\n",
	), filepath.Join(
		t.TempDir(),
		"client",
	)
	sh.ok("fill")
	export := func(flags ...string) []string {
		return append([]string{"export", "4..5", "--unreleased", "--out", out, "--format"}, flags...)
	}
	for message, flags := range map[string][]string{
		`slot "hard": want big, hot`: {"svg", "--slot", "big,hard"},
		"--slot needs a name":        {"svg", "--slot", ""},
		"not for json":               {"json", "--slot", "big"},
		"add --layout book":          {"pdf", "--per-page", "4"},
		"want 1, 2 or 4":             {"pdf", "--layout", "book", "--per-page", "3"},
		"a book is one PDF":          {"svg", "--layout", "book"},
		"no last issue":              {"pdf", "--layout", "book", "--solutions", "foot"},
	} {
		sh.fails(2, message, export(flags...)...)
	}
	for _, format := range []string{"ipuz", "sdm"} {
		assert.Regexp(t, "day 4 hot: .* --slot", sh.fails(1, "cannot hold", export(format)...).stderr)
	}
	require.NoDirExists(t, out)
	require.NoFileExists(t, out)

	sh.ok(export("ipuz", "--slot", "big")...)
	files, err := fs.Glob(os.DirFS(out), "*")
	require.NoError(t, err)
	assert.Equal(t, []string{"4-big.ipuz", "5-big.ipuz", "manifest.json"}, files)
	_, solved, _ := sh.pages("5", "--unreleased", "--slot", "hot", "--solutions", "foot")
	assert.Equal(t, [][]string{{"4-hot"}}, solved)
	words, solved, _ := sh.pages("4..5", "--unreleased", "--slot", "big", "--layout", "book", "--title", "Winter")
	assert.Equal(t, "Winter 2 puzzles", words[0])
	assert.Equal(t, []string{"4-big", "5-big"}, solved[len(solved)-1])
	assert.NotContains(t, strings.Join(words, " "), "Thermo")
}

func TestStaleExports(t *testing.T) {
	alerts := make(chan string, 20)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		alerts <- string(body)
	}))
	defer hook.Close()
	sh, first, second := newShell(t, smallDays), t.TempDir(), t.TempDir()
	sh.ok("fill")
	sh.env["GRIDPRESS_ALERT_URL"] = hook.URL
	send := func(out string, flags ...string) string {
		r := sh.run(
			append(
				[]string{"export", "5..6", "--unreleased", "--slot", "big", "--format", "svg", "--out", out},
				flags...)...)
		require.Zero(t, r.code, r.stderr)
		return r.stderr
	}
	listed := func() (all []string) {
		r := sh.run("stale", "--json")
		for _, s := range lines[wire.Stale](t, r.stdout) {
			all = append(all, fmt.Sprint(s.Day, " ", s.Slot, " ", s.Reason, " ", s.Out))
		}
		require.Equal(t, min(1, len(all)), r.code, r.stderr)
		return all
	}
	send(first)
	send(second)
	send(t.TempDir(), "--no-record")
	assert.NotContains(t, sh.run("reroll", "6", "mini").stderr+sh.run("reroll", "6", "big", "--dry-run").stderr,
		"stale")
	assert.Empty(t, listed())

	assert.Contains(t, sh.run("reroll", "6", "big").stderr, "day 6 big has changed since it went as svg to "+first)
	assert.Equal(t, []string{"6 big changed " + first, "6 big changed " + second}, listed())
	require.Len(t, alerts, 1)
	assert.Contains(t, <-alerts, `"event":"exports_stale"`)
	sh.ok("restore", "6", "big", "1")
	assert.Empty(t, listed(), "the files are right again")

	assert.Contains(t, sh.run("swap", "5", "7", "big").stderr, "day 5 big has changed")
	assert.Len(t, alerts, 1, "news, though of an earlier day")
	assert.Contains(t, send(first), second, "one client's files do not mend another's")
	sh.ok("stale", "6", "--dismiss")
	assert.Equal(t, []string{"5 big changed " + second}, listed())
	sh.ok("stale", "--dismiss", "--out", second)
	assert.Empty(t, listed())

	config := read(t, sh.env["GRIDPRESS_CONFIG"]) + "days_off: [" + sh.day("6").Date + "]\n"
	sh.configure(config)
	assert.Contains(t, sh.run("reconfigure").stderr, "has moved to another date")
	sh.configure(strings.Replace(config, "name: big", "name: large", 1))
	assert.Contains(t, sh.run("remake", "5").stderr, "has been removed")
	assert.Equal(t,
		[]string{"5 big removed " + first, "5 big removed " + second, "6 big moved " + first, "6 big moved " + second},
		listed())
	sh.ok("export", "5..6", "--unreleased", "--format", "svg", "--out", first)
	sh.ok("stale", "--dismiss", "--out", second)
	assert.Empty(t, listed())
}

func TestAReadOnlyDatabaseStillExports(t *testing.T) {
	sh, out := newShell(t, smallDays), t.TempDir()
	sh.ok("fill")
	sh.sql(
		`DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_read_only = on', current_database());
			END $$`,
	)
	sh.fails(0, "warning: this export could not be recorded", "export", "today", "--format", "svg", "--out", out)
	assert.FileExists(t, filepath.Join(out, "4-big.svg"))
	sh.ok("stale")
}

func TestHouseStyle(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"house.ttf": gomono.TTF, "cut.ttf": gomono.TTF[:len(gomono.TTF)/2], "web.woff2": []byte("wOF2" + strings.Repeat("\x00", 60)), "empty.ttf": nil,
		"fr.json": []byte(`{"name": "Français", "text": {"print.number": "N° {number}", "level.easy": "Facile"}}`),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	sh := newShell(
		t,
		"days_ahead: 0\ncandidates: 1\nslots: [{name: easy, level: easy, entry_cells: 3, instructions: "+
			"Send in the shaded cells.}]\n",
	)
	base, out := read(t, sh.env["GRIDPRESS_CONFIG"]), filepath.Join(dir, "out")
	for _, font := range []string{"absent.ttf", "cut.ttf", "web.woff2", "empty.ttf", "."} {
		sh.configure(base + "print: {font: " + filepath.Join(dir, font) + "}")
		sh.ok("fill")
		for _, format := range []string{"pdf", "svg", "png"} {
			sh.fails(2, "print.font: cannot use "+filepath.Join(dir, font), "export", "today", "--format", format,
				"--out", out)
		}
		sh.ok("export", "today", "--format", "ipuz", "--out", t.TempDir())
	}
	sh.configure(base + "print: {language: ko}")
	sh.fails(2, "Hangul), which no font of the house has", "export", "today", "--format", "pdf", "--out", out)
	require.NoDirExists(t, out)
	require.NoFileExists(t, out)

	sh.configure(
		base + "title: La Grille\nprint: {language: fr, font: " + dir + "/house.ttf}\nplayer: {languages: [" + dir + "/fr.json]}",
	)
	sh.ok("fill")
	delete(sh.env, "GRIDPRESS_CONFIG") // the style is kept with the series
	words, _, _ := sh.pages("today")
	assert.Regexp(t, "^La Grille N° 4 .* Facile Send in the shaded cells.", words[0])
	sh.ok("export", "today", "--format", "json", "--out", out)
	assert.NotContains(t, read(t, out, "series.jsonl"), "house.ttf")
}

func TestASolutionAtAFootMendsOnlyAFoot(t *testing.T) {
	sh, out := newShell(t, smallDays), filepath.Join(t.TempDir(), "day.pdf")
	sh.ok("fill")
	send := func(day string) {
		sh.ok("export", day, "--unreleased", "--format", "pdf", "--solutions", "foot", "--out", out)
	}
	send("6")
	assert.Contains(t, sh.run("reroll", "5", "big").stderr, "day 5 big, at the foot of day 6, has changed")
	send("6")
	sh.ok("stale")
	sh.ok("reroll", "6", "big")
	send("7")
	assert.Contains(t, sh.fails(1, "--dismiss", "stale").stdout, "day 6 big has changed")
}
