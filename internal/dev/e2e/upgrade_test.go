//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

// release is the folder in which testdata/releases/record.sh left what one release stored and answered.
type release string

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	dumps, err := filepath.Glob("testdata/releases/*/dump.sql")
	require.NoError(t, err)
	require.NotEmpty(t, dumps)
	for _, dump := range dumps {
		t.Run(filepath.Base(filepath.Dir(dump)), func(t *testing.T) { test(t, release(filepath.Dir(dump))) })
	}
}

func (r release) read(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(string(r), name))
	require.NoError(t, err)
	return string(text)
}

func (r release) emptySite(t *testing.T) *site {
	return &site{
		t:       t,
		url:     storetest.NewDatabase(t),
		config:  filepath.Join(string(r), "config.yaml"),
		dataDir: t.TempDir(),
	}
}

// upgraded loads the release's dump, and migrates it.
func (r release) upgraded(t *testing.T) *site {
	s := r.emptySite(t)
	conn, err := pgx.Connect(t.Context(), s.url)
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), r.read(t, "dump.sql"))
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))
	s.ok("migrate")
	return s
}

// answers maps each question that was put to the release to what it said.
func (r release) answers(t *testing.T) map[string]string {
	answers := map[string]string{}
	for _, exchange := range strings.Split("\n"+r.read(t, "answers.txt"), "\n$ ")[1:] {
		question, answer, _ := strings.Cut(exchange, "\n")
		answers[question] = answer
	}
	return answers
}

// assertSaysTheSame compares line by line. JSON may have gained keys, and nothing else.
func assertSaysTheSame(t *testing.T, was, is, question string) {
	t.Helper()
	wasLines, isLines := strings.Split(strings.TrimSpace(was), "\n"), strings.Split(strings.TrimSpace(is), "\n")
	require.Len(t, isLines, len(wasLines), "%s:\n%s", question, is)
	for i := range wasLines {
		var before, after map[string]any
		if json.Unmarshal([]byte(wasLines[i]), &before) == nil && json.Unmarshal([]byte(isLines[i]), &after) == nil {
			assert.Equal(t, before, withoutNewKeys(after, before), question)
		} else {
			assert.Equal(t, wasLines[i], isLines[i], question)
		}
	}
}

func withoutNewKeys(is, was any) any {
	switch is := is.(type) {
	case map[string]any:
		known, _ := was.(map[string]any)
		for key := range is {
			if _, ok := known[key]; ok {
				is[key] = withoutNewKeys(is[key], known[key])
			} else {
				delete(is, key)
			}
		}
	case []any:
		known, _ := was.([]any)
		for i := range min(len(is), len(known)) {
			is[i] = withoutNewKeys(is[i], known[i])
		}
	}
	return is
}

func TestAnUpgradedDatabaseAnswersAsItDid(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		s := r.upgraded(t)
		serve, updated := s.serve("--no-schedule"), regexp.MustCompile(`<updated>[^<]*|&lt;p&gt;&lt;img .*?&lt;/p&gt;`)
		for question, was := range r.answers(t) {
			var is string
			switch kind, rest, _ := strings.Cut(question, " "); kind {
			case "gridpress":
				is = s.ok(strings.Fields(strings.ReplaceAll(rest, "export/", string(r)+"/export/"))...)
				if !strings.Contains(was, ", rated ") { // which show has gained
					is = regexp.MustCompile(`(?m), rated [\d.+]+$`).ReplaceAllString(is, "")
				}
			case "GET":
				status, body := get(t, serve.public+rest)
				is = fmt.Sprintf("%s\n%d", strings.TrimSpace(body), status)
			case "PLAYER":
				status, body := getAs(t, r.read(t, "player.txt"), serve.public+rest)
				is = fmt.Sprintf("%s\n%d", strings.TrimSpace(body), status)
			default:
				is = query[string](s, `SELECT string_agg(to_jsonb(q)::text, E'\n') FROM (`+rest+`) q`)
			}
			if strings.HasSuffix(question, "/feed.atom") { // which once ignored corrections, and had no pictures
				was, is = updated.ReplaceAllString(was, ""), updated.ReplaceAllString(is, "")
			}
			assertSaysTheSame(t, was, is, question)
		}

		client := http.Client{
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}
		response, err := client.PostForm(serve.desk+"/sign-in", url.Values{"token": {r.read(t, "token.txt")}})
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusSeeOther, response.StatusCode, "the editor's token still signs in")
	})
}

func TestAnUpgradedDatabaseGoesOnWorking(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		s := r.upgraded(t)
		rows := query[[]store.Puzzle](s, `SELECT jsonb_agg(p) FROM gridpress.puzzles p WHERE recipe IS NOT NULL`)
		require.NotEmpty(t, rows)
		for _, row := range rows {
			made, err := generate.Generate(t.Context(), *row.Recipe)
			require.NoError(t, err)
			assert.Equal(t, row.Givens, made.Givens.String(), "the recipe of day %d %s", row.Day, row.Slot)
		}

		repeat := filepath.Join(t.TempDir(), "repeat.txt")
		require.NoError(
			t,
			os.WriteFile(repeat, []byte(strings.NewReplacer("1", "2", "2", "1").Replace(nineByNine(rows).Givens)),
				0o600),
		)
		for refusal, args := range map[string][]string{
			"is locked": {"reroll", "64384"}, "is released": {"reroll", "101"}, "repeats": {"replace", "64386", "big", repeat, "--any-level"},
		} {
			refused := s.start(args...)
			assert.Equal(t, 1, refused.wait(), args)
			assert.Contains(t, refused.stderr.String(), refusal)
		}
		s.ok("restore", "105", "big", "1", "--correct", "it was right after all")
		s.ok("reroll", "64385..64386")
		s.ok("approve", "106")
		s.ok("backfill", "107")
		s.ok("fill")
		s.ok("audit")
		assert.Equal(t, 106, query[int](s, `SELECT max(day_number) FROM gridpress.published_puzzles`))
	})
}

func nineByNine(rows []store.Puzzle) (found store.Puzzle) {
	for _, row := range rows {
		if row.Shape == puzzles.Shape9 && row.Rules == "" {
			found = row
		}
	}
	return found
}

func TestAnOldExportImportsWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		s, again := r.emptySite(t), t.TempDir()
		s.ok("import", filepath.Join(string(r), "export"))
		s.ok("export", "101..64386", "--unreleased", "--format", "json", "--out", again)
		files, err := os.ReadDir(filepath.Join(string(r), "export"))
		require.NoError(t, err)
		require.NotEmpty(t, files)
		for _, file := range files {
			was := r.read(t, "export/"+file.Name())
			if strings.Contains(was, `"released":false`) &&
				strings.Contains(r.read(t, "config.yaml"), "solutions: next-day") {
				// A delay now counts from when a day goes out, so one that is overdue keeps its answer back.
				was = regexp.MustCompile(`"solution":"\d+",`).ReplaceAllString(was, "")
			}
			assertSaysTheSame(t, was, release(again).read(t, file.Name()), file.Name())
		}
		s.ok("audit")
	})
}

// The queries by which the releases read and wrote days, less the columns that do not matter here.
func TestAnEarlierReleaseCanNoLongerReadOrWriteDays(t *testing.T) {
	t.Parallel()
	conn, err := pgx.Connect(t.Context(), release("testdata/releases/19a74f1").upgraded(t).url)
	require.NoError(t, err)
	defer func() { require.NoError(t, conn.Close(t.Context())) }()
	for _, statement := range []string{
		`SELECT d.number, d.status = 'approved' FROM gridpress.days d WHERE d.visible_from <= statement_timestamp()`,
		`INSERT INTO gridpress.days (number, status) VALUES (1, 'draft')`,
	} {
		_, err := conn.Exec(t.Context(), statement)
		assert.ErrorContains(t, err, "SQLSTATE 42703", statement)
	}
}

func TestAnUpgradeKeepsWhatWasWithheld(t *testing.T) {
	t.Parallel()
	const rules = `SELECT string_agg(DISTINCT concat_ws(' ', slot, solutions, hints), ', ') FROM gridpress.puzzles `
	r := release("testdata/releases/19a74f1")
	want := "killer 7d, prize never, tiny always f, trophy never"
	assert.Equal(t, want, query[string](r.upgraded(t), rules+`WHERE series = 'sunday'`))

	imported := r.emptySite(t)
	imported.config = ""
	imported.ok("import", filepath.Join(string(r), "export-sunday"), "--series", "sunday")
	assert.Equal(t, want, query[string](imported, rules))

	// That release stored no settings, so the rule can only come from the config.
	assert.Equal(t, "big next-day, mini next-day",
		query[string](release("testdata/releases/abb363e").upgraded(t), rules))
}
