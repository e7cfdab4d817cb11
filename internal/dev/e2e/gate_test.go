//go:build unix

package e2e

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/web/api"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// This file crosses every public route and every export format with every rule, in every state that a process
// can be in. To add a route or a format, say here how to try it.

const gateSlots = `slots:
  - {name: open, level: gentle}
  - {name: next, level: gentle, solutions: next-day}
  - {name: later, level: gentle, solutions: 2d}
  - {name: prize, level: gentle, solutions: never}
  - {name: helped, level: gentle, solutions: never, hints: true}
  - {name: unaided, size: 6, level: gentle, hints: false}
  - {name: cages, variant: killer, size: 6, level: easy, solutions: never}
`

// Day 4 of main is today. The series late has day 1 approved three days late, and its other days still waiting.
const gateConfig = quick + "results: true\ndays_ahead: 1\n" + gateSlots + `series:
  late:
    review: required
    first_day: FIRST
    slots: [{name: next, level: gentle, solutions: next-day}, {name: later, level: gentle, solutions: 2d}]
packs:
  paid: {sections: [{name: open, level: gentle, count: 1}]}
`

// secret is a stored puzzle with what readers may have of it, worked out here and not by the gate.
type secret struct {
	store.Puzzle
	released, solved, hinted bool
}

func secretsOf(s *site) (secrets []secret) {
	for _, p := range query[[]store.Puzzle](s, `SELECT jsonb_agg(p) FROM gridpress.puzzles p`) {
		one, age := secret{Puzzle: p}, 4-p.Day
		if p.Series == "late" {
			one.released, age = p.Day == 1, 0
		} else {
			one.released = age >= 0
		}
		wait, waits := map[string]int{"open": 0, "unaided": 0, "next": 1, "later": 2}[p.Slot]
		one.solved = one.released && waits && age >= wait
		one.hinted = one.released && p.Slot != "unaided" && (one.solved || p.Slot == "helped")
		secrets = append(secrets, one)
	}
	return secrets
}

// packSecretsOf gives the puzzles of packs as those of a day that never comes.
func packSecretsOf(s *site) (secrets []secret) {
	for _, p := range query[[]store.Puzzle](s, `SELECT coalesce(jsonb_agg(p), '[]') FROM gridpress.pack_puzzles p`) {
		p.Series, p.Day, p.Slot = "main", 99, "open"
		secrets = append(secrets, secret{Puzzle: p})
	}
	return secrets
}

var notADigit = regexp.MustCompile(`\D`)

// digitsOf makes an answer one run of digits, however it is laid out.
func digitsOf(text string) string { return notADigit.ReplaceAllString(text, "") }

func assertKeepsSecrets(t *testing.T, secrets []secret, text, from string) {
	t.Helper()
	digits := digitsOf(text)
	for _, s := range secrets {
		hasSeed := s.Recipe != nil && strings.Contains(text, strconv.FormatUint(s.Recipe.Seed, 10))
		if !s.solved && (hasSeed || strings.Contains(digits, s.Solution)) {
			t.Errorf("%s has the answer of %s day %d %s", from, s.Series, s.Day, s.Slot)
		}
		if !s.released && s.Rules == "" && strings.Contains(text, s.Givens) {
			t.Errorf("%s has the unreleased %s day %d %s", from, s.Series, s.Day, s.Slot)
		}
	}
}

// door says how to try one route. In its path and body, the words in braces stand for those of a puzzle.
type door struct {
	method, path, body string
	// opens, if set, says for which puzzles it must answer 200. It must not for any other.
	opens func(secret) bool
	// solves means that it has the answer whenever readers may.
	solves bool
}

func isReleased(s secret) bool { return s.released }
func isHinted(s secret) bool   { return s.hinted }

func getting(path string) []door { return []door{{method: http.MethodGet, path: path}} }

func posting(path, body string) []door {
	return []door{{method: http.MethodPost, path: path, body: body}}
}

func doors() map[string][]door {
	const day, named = "/api/v1/series/{series}/days/{day}", `{"day": "{day}", "slot": "{slot}"}`
	const page, get, post = "{site}/days/{day}/{slot}", http.MethodGet, http.MethodPost
	return map[string][]door{
		"/api/v1/days/{day}":           getting("/api/v1/days/{day}"),
		"/api/v1/days":                 getting("/api/v1/days?from=0"),
		"/feed.atom":                   getting("/feed.atom"),
		"/api/v1/series":               getting("/api/v1/series"),
		"/api/v1/series/{series}/days": getting("/api/v1/series/{series}/days?to=99"),
		"/series/{series}/feed.atom":   getting("/series/{series}/feed.atom"),
		"/healthz":                     getting("/healthz"),
		"/readyz":                      getting("/readyz"),
		"/openapi.json":                getting("/openapi.json"),
		"/api/":                        getting("/api/v0/days/{day}"),
		"/":                            getting("/"),
		"/series/{series}/":            getting("{site}/"),
		"/api/v1/series/{series}/days/{day}": {
			{method: get, path: day, opens: isReleased, solves: true},
			{method: get, path: "/api/v1/series/{series}/days/today?tz=Pacific/Kiritimati"},
		},
		day + "/{slot}/walkthrough": {{method: get, path: day + "/{slot}/walkthrough", opens: isHinted}},
		day + "/{slot}/picture.png": {{method: get, path: day + "/{slot}/picture.png?width=100", opens: isReleased}},
		day + "/{slot}/picture.svg": {{method: get, path: day + "/{slot}/picture.svg", opens: isReleased}},
		"/api/v1/hint": {
			{method: post, path: "/api/v1/hint", body: `{"series": "{series}", "id": "{day}-{slot}"}`, opens: isHinted},
			// To refuse an unreleased puzzle would tell that it is one.
			{
				method: post, path: "/api/v1/hint", body: `{"givens": "{givens}", "rules": {rules}}`,
				opens: func(s secret) bool { return s.hinted || !s.released },
			},
		},

		"/api/v1/players":    posting("/api/v1/players", ""),
		"/api/v1/players/me": getting("/api/v1/players/me"),
		"/api/v1/series/{series}/days/{day}/{slot}/start": {
			{method: post, path: day + "/{slot}/start", opens: isReleased},
		},
		day + "/{slot}/game": {{method: get, path: day + "/{slot}/game", opens: isReleased, solves: true}},
		"/api/v1/series/{series}/days/{day}/{slot}/times": {
			{method: get, path: day + "/{slot}/times", opens: isReleased},
		},
		"/api/v1/series/{series}/days/{day}/{slot}/finish": posting(day+"/{slot}/finish",
			`{"grid": "{givens}", "seconds": 99}`),
		"/api/v1/series/{series}/days/{day}/{slot}/standing": getting(day + "/{slot}/standing"),

		"/api/v1/players/me/results":                getting("/api/v1/players/me/results"),
		"/api/v1/players/me/merge":                  posting("/api/v1/players/me/merge", "{}"),
		"/api/v1/series/{series}/saves":             posting("/api/v1/series/{series}/saves", "{}"),
		"/api/v1/circles/invitation":                posting("/api/v1/circles/invitation", "{}"),
		"/api/v1/circles":                           getting("/api/v1/circles?series={series}&day={day}"),
		"/api/v1/circles/join":                      posting("/api/v1/circles/join", "{}"),
		"/api/v1/circles/{circle}/members/{member}": getting("/api/v1/circles/1/members/me"),

		"GET /":                           getting("{site}/nowhere"),
		"GET /{$}":                        getting("{site}/"),
		"GET /archive":                    getting("{site}/archive"),
		"GET /practice":                   getting("{site}/practice"),
		"GET /practice/{code}":            getting("{site}/practice/E-1"),
		"GET /check":                      getting("{site}/check"),
		"GET /learn":                      getting("{site}/learn"),
		"GET /record":                     getting("{site}/record"),
		"GET /circles":                    getting("{site}/circles"),
		"GET /offline":                    getting("{site}/offline"),
		"GET /embed.js":                   getting("{site}/embed.js"),
		"GET /worker.js":                  getting("{site}/worker.js"),
		"GET /manifest.webmanifest":       getting("{site}/manifest.webmanifest"),
		"GET /assets/{version}/{file...}": getting("{site}/assets/0/none"),
		"GET /player/lessons":             getting("/player/lessons"),
		"GET /play/{givens}":              getting("{site}/play/{givens}"),
		"GET /days/{day}":                 {{method: get, path: "{site}/days/{day}", opens: isReleased}},
		"GET /days/{day}/{slot}":          {{method: get, path: page, opens: isReleased}},
		"POST /player/practice":           posting("/player/practice", `{"code": "G6-1"}`),
		"POST /player/check":              posting("{site}/player/check", `{"text": "{givens}"}`),
		"POST /player/picture":            posting("{site}/player/picture", `{"givens": "{givens}"}`),
		"POST /player/notes":              posting("{site}/player/notes", `{"position": "{givens}"}`),
		"POST /player/making": {
			{method: post, path: "{site}/player/making", body: named, opens: isReleased},
		},
		"GET /player/cards/{day}/{slot}/{revision}": {
			{method: get, path: "{site}/player/cards/{day}/{slot}/1", opens: isReleased},
		},
		"GET /player/pictures/{day}/{slot}/{revision}": {
			{method: get, path: "{site}/player/pictures/{day}/{slot}/1", opens: isReleased},
		},
		"POST /player/replay": {
			{
				method: post,
				path:   "{site}/player/replay",
				body:   named,
				opens:  func(s secret) bool { return s.solved },
				solves: true,
			},
		},
	}
}

// head is an answer without its body.
type head struct {
	StatusCode int
	Header     http.Header
}

// ask sends a request, and again if it meets a limit.
func (d door) ask(t *testing.T, serve server, token string, s secret) (head, string) {
	words := strings.NewReplacer("{site}", strings.TrimSuffix("/series/"+s.Series, "/series/main"), "{series}",
		s.Series, "{day}", strconv.Itoa(s.Day), "{slot}", s.Slot, "{givens}", s.Givens, "{rules}",
		cmp.Or(string(s.Rules), "null"))
	for {
		request, err := http.NewRequest(d.method, serve.public+words.Replace(d.path),
			strings.NewReader(words.Replace(d.body)))
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		content, err := io.ReadAll(response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		if response.StatusCode >= http.StatusBadRequest {
			assert.Equal(t, "private, no-store", response.Header.Get("Cache-Control"), request.URL.Path)
		}
		if response.StatusCode != http.StatusTooManyRequests {
			return head{response.StatusCode, response.Header}, string(content)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func tryEveryDoor(t *testing.T, serve server, secrets []secret) {
	var player struct{ Token string }
	_, body := posting("/api/v1/players", "")[0].ask(t, serve, "", secret{})
	require.NoError(t, json.Unmarshal([]byte(body), &player))
	for route, ways := range doors() {
		if player.Token == "" && strings.HasPrefix(route, "/api/v1/series/{series}/days/{day}/{slot}/") &&
			slices.Contains([]string{"start", "finish", "times", "game"}, path.Base(route)) {
			continue // results are off, as they are with no config
		}
		for _, d := range ways {
			tried := secrets
			if !strings.Contains(d.path+d.body, "{day}") && !strings.Contains(d.path+d.body, "{givens}") {
				tried = []secret{secrets[0], secrets[len(secrets)-1]} // one of each series
			}
			for _, s := range tried {
				response, body := d.ask(t, serve, player.Token, s)
				status := response.StatusCode
				from := fmt.Sprintf("%s %s, for %s day %d %s,", d.method, d.path, s.Series, s.Day, s.Slot)
				if strings.Contains(d.path+d.body, "{givens}") {
					body = strings.ReplaceAll(body, s.Givens, "") // which the reader sent
				}
				assertKeepsSecrets(t, secrets, body, from)
				if d.opens != nil {
					assert.Equal(t, d.opens(s), status == http.StatusOK, "%s answers %d: %.200s", from, status, body)
				}
				if d.solves && s.solved {
					assert.Contains(t, body, s.Solution, from)
				}
			}
		}
	}
}

// exportWay says how to try one export format.
type exportWay struct {
	args []string
	// drawn files are known by their names alone. unsolved ones never have an answer.
	drawn, unsolved bool
	// hinted means that it has the walkthroughs.
	hinted bool
}

func exportWays() map[export.Format][]exportWay {
	const standard = "--slot=open,next,later,prize,helped"
	return map[export.Format][]exportWay{
		export.JSON:     {{}, {args: []string{"--walkthroughs"}, hinted: true}},
		export.Site:     {{hinted: true}},
		export.IPUZ:     {{args: []string{standard}}},
		export.FPuzzles: {{}},
		export.SDM:      {{args: []string{standard}, unsolved: true}},
		export.SVG:      {{drawn: true}},
		export.PNG:      {{args: []string{"--width=15"}, drawn: true}},
		export.PDF: {
			{args: []string{standard}},
			{args: []string{standard, "--layout=book"}},
			{args: []string{standard, "--solutions=foot"}, unsolved: true},
			{args: []string{"--bare"}, drawn: true},
		},
	}
}

// exportedText returns the text of an export. Of a drawn solution it gives the answer that the file is named for.
func exportedText(t *testing.T, out string, way exportWay, series string, secrets []secret) string {
	var all strings.Builder
	require.NoError(t, filepath.WalkDir(out, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		switch {
		case way.drawn && filepath.Ext(name) != ".json":
			for _, s := range secrets {
				if s.Series == series &&
					strings.HasPrefix(entry.Name(), fmt.Sprintf("%d-%s-solution.", s.Day, s.Slot)) {
					all.WriteString(s.Solution + "\n")
				}
			}
		case bytes.HasPrefix(content, []byte("%PDF")):
			content, err = exec.Command(tool(t, "pdftotext"), "-raw", name, "-").Output()
			all.Write(content)
		case filepath.Ext(name) == ".gz":
			all.WriteString(unpack(t, content))
		default:
			all.Write(content)
		}
		return err
	}))
	return all.String()
}

// hasWalkthrough looks between a puzzle's id and the next one.
func hasWalkthrough(text string, s secret) bool {
	id := fmt.Sprintf(`%d-%s"`, s.Day, s.Slot)
	return slices.ContainsFunc(strings.Split(text, `"id":"`), func(puzzle string) bool {
		return strings.HasPrefix(puzzle, id) && strings.Contains(puzzle, `"walkthrough":`)
	})
}

func unpack(t *testing.T, packed []byte) string {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	content, err := io.ReadAll(reader)
	require.NoError(t, err)
	return string(content)
}

// tryPublishing looks at each series of a whole site. It comes last, as publish stores the config's settings.
func tryPublishing(t *testing.T, s *site, secrets []secret) {
	dir := t.TempDir()
	s.ok("publish", dir)
	assertKeepsSecrets(t, secrets, exportedText(t, dir, exportWay{}, "", nil), "a published site")
	for _, one := range secrets {
		folder := filepath.Join(dir, strings.TrimSuffix("series/"+one.Series, "series/main"), "days",
			strconv.Itoa(one.Day), one.Slot)
		walkthroughs, err := filepath.Glob(filepath.Join(folder, "walkthrough-*"))
		require.NoError(t, err)
		assert.Equal(t, one.hinted, len(walkthroughs) > 0, folder)
		if !one.released {
			assert.NoDirExists(t, filepath.Dir(folder))
		}
	}
}

func tryEveryExport(t *testing.T, s *site, secrets []secret) {
	for format, ways := range exportWays() {
		for _, way := range ways {
			for _, series := range []string{"main", "late"} {
				out, args := filepath.Join(t.TempDir(), "out"), way.args
				if series == "late" {
					args = slices.DeleteFunc(slices.Clone(args),
						func(arg string) bool { return strings.HasPrefix(arg, "--slot") })
				}
				s.ok(
					append(
						[]string{"export", "1..9", "--series", series, "--format", string(format), "--out", out},
						args...)...)
				text, from := exportedText(t, out, way, series, secrets), fmt.Sprint("an export as ", format, args)
				assertKeepsSecrets(t, secrets, text, from)
				for _, one := range secrets {
					if one.Series == series {
						assert.Equal(t, way.hinted && one.hinted, hasWalkthrough(text, one),
							"%s, and the walkthrough of day %d %s", from, one.Day, one.Slot)
					}
					if one.Series == series && one.solved && one.Shape == puzzles.Shape9 && !way.unsolved {
						assert.True(t, strings.Contains(digitsOf(text), one.Solution),
							"%s lacks the answer of day %d %s", from, one.Day, one.Slot)
					}
				}
			}
		}
	}
}

func TestTheGateKnowsEveryRouteAndFormat(t *testing.T) {
	routes := api.NewHandler(nil, api.Options{Results: new(results.Store), Logger: slog.Default()}).Patterns()
	routes = append(routes, player.New(player.Options{}).Patterns()...)
	assert.ElementsMatch(t, routes, slices.Collect(maps.Keys(doors())))
	assert.ElementsMatch(t, export.Formats(), slices.Collect(maps.Keys(exportWays())))
}

func newGateSite(t *testing.T, config string) *site {
	s := newSite(t, 3, "")
	s.configureGate(config)
	s.ok("backfill")
	s.ok("fill")
	s.ok("approve", "1", "--series", "late")
	s.ok("pack")
	require.Len(t, packSecretsOf(s), 1)
	return s
}

func (s *site) configureGate(config string) {
	_, first, _ := strings.Cut(strings.TrimSpace(s.series), "first_day: ")
	s.configure(strings.ReplaceAll(config, "FIRST", first))
}

// withoutConfig returns the same database, for processes that have no config file.
func (s *site) withoutConfig() *site {
	bare := *s
	bare.config = ""
	return &bare
}

func TestNothingWithheldGetsOut(t *testing.T) {
	t.Parallel()
	open := regexp.MustCompile(`, (solutions|hints): [\w-]+`).ReplaceAllString(gateConfig, "")
	renamed := strings.NewReplacer("name: prize", "name: trophy", "name: later", "name: other").Replace(open)

	// Each state returns a server and a site to export from.
	for name, state := range map[string]func(*testing.T) (server, *site){
		"with the config": func(t *testing.T) (server, *site) {
			s := newGateSite(t, gateConfig)
			return s.serve("--no-schedule"), s
		},
		"with no config, in a server that started before the rules were set": func(t *testing.T) (server, *site) {
			s := newGateSite(t, open)
			serve := s.withoutConfig().serve("--no-schedule")
			serve.awaitStatus("/api/v1/days/4", http.StatusOK)
			s.configureGate(gateConfig)
			s.ok("migrate")
			return serve, s.withoutConfig()
		},
		"with a stricter config that nothing has stored": func(t *testing.T) (server, *site) {
			s := newGateSite(t, open)
			s.configureGate(gateConfig)
			s.url += "&default_transaction_read_only=on"
			config, err := os.ReadFile(s.config)
			require.NoError(t, err)
			s.config = filepath.Join(t.TempDir(), "config.yaml")
			require.NoError(t, os.WriteFile(s.config, bytes.Replace(config, []byte("results: true\n"), nil, 1), 0o600))
			return s.serve("--no-schedule"), s
		},
		"imported elsewhere, after slots were renamed": func(t *testing.T) (server, *site) {
			s := newGateSite(t, gateConfig)
			s.configureGate(strings.NewReplacer("name: prize", "name: trophy", "name: later", "name: other").Replace(gateConfig))
			s.ok("fill")
			elsewhere := newSite(t, 3, "")
			elsewhere.configureGate(renamed)
			for _, series := range []string{"main", "late"} {
				folder := t.TempDir()
				s.ok("export", "1..9", "--series", series, "--unreleased", "--format", "json", "--out", folder)
				elsewhere.ok("import", folder, "--series", series)
			}
			elsewhere.ok("fill")
			return elsewhere.serve("--no-schedule"), elsewhere
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			serve, s := state(t)
			secrets := secretsOf(s)
			slices.SortFunc(secrets, func(a, b secret) int { return strings.Compare(a.Series, b.Series) })
			require.Len(t, secrets, 5*7+5*2)
			secrets = append(secrets, packSecretsOf(s)...)
			tryEveryExport(t, s, secrets)
			tryEveryDoor(t, serve, secrets)
			if !strings.Contains(s.url, "read_only") {
				tryPublishing(t, s, secrets)
			}
		})
	}
}

func TestTheViewSaysWhenAnswersAndHintsMayBeGiven(t *testing.T) {
	t.Parallel()
	s := newGateSite(t, gateConfig)
	for _, one := range secretsOf(s) {
		want := "unreleased"
		if one.released {
			want = fmt.Sprintf("%t %t", one.solved, one.hinted)
		}
		assert.Equal(t, want, query[string](s, fmt.Sprintf(`
			SELECT coalesce((SELECT coalesce(solution_at <= now(), false) || ' ' || hints FROM gridpress.published
			WHERE (series, day_number, slot) = ('%s', %d, '%s')),
				'unreleased')`, one.Series, one.Day, one.Slot)), "%s day %d %s", one.Series, one.Day, one.Slot)
	}
}
