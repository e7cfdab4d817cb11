//go:build unix

package e2e

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	readerSecret = "thirty-two bytes that tests share"
	// Days 3 and 4 are free, and 1 and 2 closed.
	paywall       = "subscribers: {free_issues: 2, subscribe_url: https://example.org/join, audience: sudoku}\n"
	paywallConfig = quick + "results: true\ndays_ahead: 1\nslots: [{name: open, level: gentle}]\n"
)

func signedToken(t testing.TB, subject string, subscriber bool, life time.Duration) string {
	claims := jwt.MapClaims{
		"sub":        subject,
		"subscriber": subscriber,
		"aud":        "sudoku",
		"exp":        time.Now().Add(life).Unix(),
	}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(readerSecret))
	require.NoError(t, err)
	return token
}

func newPaywalledSite(t testing.TB, config string) *site {
	s := newSite(t, 3, config)
	s.env = []string{"GRIDPRESS_READER_SECRET=" + readerSecret}
	s.ok("backfill")
	s.ok("fill")
	return s
}

func isClosed(s secret) bool { return s.Day <= 2 }

// closedGrids counts the closed puzzles of which a text has the givens or the answer, however it is laid out.
func closedGrids(secrets []secret, text string) (count int) {
	for _, s := range secrets {
		if isClosed(s) && (strings.Contains(digitsOf(text), digitsOf(s.Givens)) || strings.Contains(text, s.Solution)) {
			count++
		}
	}
	return count
}

// bearer is a token, and the status that a closed issue gives it.
type bearer struct {
	token  string
	status int
}

func (d door) tryClosed(t *testing.T, serve server, secrets []secret, v bearer, isShell bool) {
	for _, one := range secrets {
		response, body := d.ask(t, serve, v.token, one)
		from := fmt.Sprintf("%s %s for day %d, which should give %d", d.method, d.path, one.Day, v.status)
		assertKeepsSecrets(t, secrets, body, from)
		isOfClosed := d.opens != nil && isClosed(one) && !isShell
		if isOfClosed {
			assert.Equal(t, v.status, response.StatusCode, from)
		}
		if v.status != http.StatusOK {
			assert.Zero(t, closedGrids(secrets, body), from)
		} else if isOfClosed || closedGrids(secrets, body) > 0 {
			assert.Equal(t, "private, no-store", response.Header.Get("Cache-Control"), from)
		}
		if !one.released && d.opens != nil && v.status != http.StatusUnauthorized {
			assert.Equal(t, http.StatusNotFound, response.StatusCode, from)
		}
	}
}

func TestAClosedIssueNeedsASubscriberAtEveryDoor(t *testing.T) {
	t.Parallel()
	s := newPaywalledSite(t, paywallConfig+paywall)
	serve, secrets := s.serve("--no-schedule"), secretsOf(s)
	readers := []bearer{
		{signedToken(t, "subscriber", true, time.Hour), http.StatusOK}, // first, so that every cache of ours is warm
		{"", http.StatusUnauthorized},
		{signedToken(t, "subscriber", true, -time.Second), http.StatusUnauthorized},
		{signedToken(t, "reader", false, time.Hour), http.StatusForbidden},
	}
	for _, reader := range readers {
		for route, ways := range doors() {
			for _, d := range ways {
				if !strings.Contains(d.path+d.body,
					"{givens}") { // whoever has a grid needs nothing of ours to solve it
					// A day's page is the same shell for all, with no grid.
					isShell := strings.HasPrefix(route, "GET /days/")
					d.tryClosed(t, serve, secrets, reader, isShell)
				}
			}
		}
		assert.NotContains(t, serve.stderr.String(), cmp.Or(reader.token, readerSecret))
	}
	assert.NotContains(t, query[string](s, `SELECT settings::text FROM gridpress.calendar`), readerSecret)

	_, refusal := get(t, serve.public+"/api/v1/days/2")
	assert.Contains(t, refusal, `"subscribe_url":"https://example.org/join"`)
	_, list := get(t, serve.public+"/api/v1/days?to=2&limit=1")
	assert.Regexp(t, `"number":2,"date":"[-\d]+".*"closed":true.*"label":"Open"`, list)
	assert.NotContains(t, list, "givens")
}

func TestAServerWithNoConfigObeysAPaywallThatComesLater(t *testing.T) {
	t.Parallel()
	s := newPaywalledSite(t, paywallConfig)
	serve := s.withoutConfig().serve("--no-schedule")
	serve.awaitStatus("/api/v1/days/2", http.StatusOK)
	s.configure(paywallConfig + paywall)
	s.ok("migrate")
	serve.awaitStatus("/api/v1/days/2", http.StatusUnauthorized)

	s.configure(paywallConfig)
	s.ok("migrate")
	assert.Equal(t, http.StatusUnauthorized, s.serve("--no-schedule").status("/api/v1/days/2"), "only fill loosens")
	s.ok("fill")
	serve.awaitStatus("/api/v1/days/2", http.StatusOK)
}

func TestAnOutageDoesNotOpenAnIssueThatHasClosed(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3, strings.Replace(paywallConfig, "private_database: false\n", "", 1)+paywall)
	s.env = []string{"GRIDPRESS_READER_SECRET=" + readerSecret}
	s.usePrivate()
	s.ok("backfill")
	s.ok("fill")
	s.url = strings.TrimSpace(s.ok("db", "url"))
	serve, secrets := s.serve("--no-schedule"), secretsOf(s)
	serve.awaitStatus("/api/v1/days", http.StatusOK) // and so day 3 is in memory, as it was while free

	query[int](s, `UPDATE gridpress.days SET release_at = now(), visible_from = now() WHERE number = 5 RETURNING 1`)
	serve.awaitStatus("/api/v1/days/5", http.StatusOK)
	s.url = ""
	s.ok("db", "stop")

	assert.Equal(t, http.StatusOK, serve.status("/api/v1/days/4"))
	assert.Equal(t, http.StatusUnauthorized, serve.status("/api/v1/days/3"))
	_, list := get(t, serve.public+"/api/v1/days")
	third := secrets[slices.IndexFunc(secrets, func(s secret) bool { return s.Day == 3 })]
	assert.NotContains(t, list, third.Givens)
	_, day := getAs(t, signedToken(t, "subscriber", true, time.Hour), serve.public+"/api/v1/days/3")
	assert.Contains(t, day, third.Givens)
}

const nginxConfig = `daemon off; master_process off; pid DIR/pid; error_log stderr; events {}
http {
	access_log off;
	client_body_temp_path DIR; proxy_temp_path DIR; fastcgi_temp_path DIR; uwsgi_temp_path DIR; scgi_temp_path DIR;
	proxy_cache_path DIR/cache keys_zone=days:1m;
	server {
		listen ADDRESS;
		location / { proxy_pass UPSTREAM; proxy_cache days; add_header X-Cache $upstream_cache_status always; }
	}
}`

// behindNginx returns a server whose public address is a cache in front of another's.
func behindNginx(t *testing.T, upstream server) server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	dir, address := serverDir(t), listener.Addr().String()
	config := strings.NewReplacer("DIR", dir, "ADDRESS", address, "UPSTREAM", upstream.public).Replace(nginxConfig)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	nginx := launch(t, exec.Command(tool(t, "nginx"), "-e", "stderr", "-c", filepath.Join(dir, "nginx.conf")))
	await(t, "nginx", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return server{process: nginx, public: "http://" + address}
}

func TestASharedCacheKeepsFreeIssuesAndNoSubscribersAnswer(t *testing.T) {
	t.Parallel()
	s := newPaywalledSite(t, paywallConfig+paywall)
	cached, secrets := behindNginx(t, s.serve("--no-schedule")), secretsOf(s)
	subscriber := signedToken(t, "subscriber", true, time.Hour)
	for _, path := range []string{
		"/api/v1/days/2", "/api/v1/days", "/feed.atom", "/api/v1/series/main/days/2/open/picture.png",
		"/api/v1/series/main/days/2/open/walkthrough", "/player/cards/2/open/1",
	} {
		// Whoever asks first, each gets their own answer.
		var answers []string
		for _, token := range []string{"", subscriber, "", subscriber} {
			response, body := getting(path)[0].ask(t, cached, token, secret{})
			answers = append(answers, body)
			if token == "" {
				assert.Zero(t, closedGrids(secrets, body), path)
			} else {
				assert.Equal(t, "200 MISS", fmt.Sprint(response.StatusCode, " ", response.Header.Get("X-Cache")), path)
			}
		}
		assert.Equal(t, answers[:2], answers[2:], path)
		assert.NotEqual(t, answers[0], answers[1], path)
	}
	for _, want := range []string{"MISS", "HIT"} {
		response, _ := getting("/api/v1/days/today")[0].ask(t, cached, subscriber, secret{})
		assert.Equal(t, want, response.Header.Get("X-Cache"))
	}
}

func TestASiteDropsClosedIssuesAndIsThenNotTheOnlyState(t *testing.T) {
	t.Parallel()
	s, dir := newPaywalledSite(t, paywallConfig), t.TempDir()
	secrets := secretsOf(s)
	s.ok("publish", dir)
	published := func() string { return exportedText(t, dir, exportWay{}, "main", secrets) }
	require.Equal(t, 2, closedGrids(secrets, published()))
	refuses := func(message string) {
		before, run := modified(t, dir), s.onFreshMachine().start("publish", dir)
		assert.Equal(t, 1, run.wait())
		assert.Contains(t, run.stderr.String(), message)
		assert.Equal(t, before, modified(t, dir))
	}

	s.configure(paywallConfig + paywall)
	refuses("a database that you keep")
	assert.Contains(t, s.ok("publish", dir), "Taken out: days 1..2")
	assert.Zero(t, closedGrids(secrets, published()))
	assert.NoDirExists(t, filepath.Join(dir, "days", "2"))
	assert.FileExists(t, filepath.Join(dir, "data", "3.json"))
	refuses("leaves out days 1..2")

	exported := t.TempDir()
	s.withoutConfig().ok("export", "1..4", "--format", "site", "--out", exported)
	assert.Zero(t, closedGrids(secrets, exportedText(t, exported, exportWay{}, "main", secrets)))

	for format, warning := range map[string]string{"site": "left out of the site", "json": "do not serve this folder"} {
		run := s.start("export", "1..4", "--format", format, "--out", t.TempDir())
		require.Zero(t, run.wait())
		assert.Regexp(t, warning+".*: days 1..2\n", run.stderr.String())
	}
	s.configure(paywallConfig + "subscribers: {free_issues: 0}\n")
	assert.Contains(t, s.ok("publish", dir), "all are for subscribers")
}

func TestOnlyAPlayerWhoBeganAPuzzleCanFinishItOnceClosed(t *testing.T) {
	t.Parallel()
	s := newPaywalledSite(t, paywallConfig+paywall)
	serve, secrets := s.serve("--no-schedule"), secretsOf(s)
	third := secrets[slices.IndexFunc(secrets, func(s secret) bool { return s.Day == 3 })]
	const puzzle = "/api/v1/series/main/days/3/open/"
	early, late := signedToken(t, "early", false, time.Hour), signedToken(t, "late", false, time.Hour)
	posting(puzzle+"start", "")[0].ask(t, serve, early, third)
	query[int](s, `UPDATE gridpress.results SET started_at = started_at - interval '10 minutes' RETURNING 1`)
	query[int](s, `UPDATE gridpress.days SET release_at = now(), visible_from = now() WHERE number = 5 RETURNING 1`)
	serve.awaitStatus("/api/v1/days/3", http.StatusUnauthorized)

	finish := posting(puzzle+"finish", `{"grid": "`+third.Solution+`", "seconds": 300}`)[0]
	for token, want := range map[string]int{early: http.StatusOK, late: http.StatusForbidden} {
		response, _ := finish.ask(t, serve, token, third)
		assert.Equal(t, want, response.StatusCode)
	}
}

func TestThePublisherErasesAReaderByTheirSubject(t *testing.T) {
	t.Parallel()
	s := newPaywalledSite(t, paywallConfig+paywall)
	serve, token := s.serve("--no-schedule"), signedToken(t, "ann@example.org", false, time.Hour)
	exchange := func(body string) (int, results.Exchanged) {
		response, text := posting("/api/v1/series/main/saves", body)[0].ask(t, serve, token, secret{})
		var answer results.Exchanged
		require.NoError(t, json.Unmarshal([]byte(text), &answer))
		return response.StatusCode, answer
	}
	_, saved := exchange(`{"saves": [{"key": "streak:4", "value": {}}]}`)
	_, elsewhere := exchange(`{}`)
	require.Len(t, elsewhere.Changed, 1)
	assert.NotContains(t, query[string](s, `SELECT string_agg(p::text, '') FROM gridpress.players p`), "ann@")

	assert.Equal(t, "Erased.\n", s.ok("readers", "erase", "ann@example.org"))
	assert.Zero(t, query[int](s, `SELECT count(*) FROM gridpress.saves`))
	assert.Contains(t, s.ok("readers", "erase", "ann@example.org"), "Nothing is kept")
	status, _ := exchange(fmt.Sprintf(`{"since": %d, "saves": [{"key": "streak:3", "value": {}}]}`, saved.Version))
	assert.Equal(t, http.StatusUnauthorized, status, "a device from before must not send it all again")
	assert.Zero(t, query[int](s, `SELECT count(*) FROM gridpress.saves`))
}

// BenchmarkSubscriber is a free day and a closed one, with a token that is signed with RSA.
func BenchmarkSubscriber(b *testing.B) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(b, err)
	keys := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		assert.NoError(b, json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: key.Public()}}}))
	}))
	defer keys.Close()
	claims := jwt.MapClaims{"sub": "ann", "subscriber": true, "exp": time.Now().Add(time.Hour).Unix()}
	token, err := jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key)
	require.NoError(b, err)
	s := newPaywalledSite(b, quick+"days_ahead: 1\nsubscribers: {free_issues: 2, jwks_url: "+keys.URL+"}\n")
	address := strings.TrimPrefix(s.serve("--no-schedule").public, "http://")
	b.Run("open", func(b *testing.B) { loadFromMany(b, address, "/api/v1/days/3", b.N) })
	b.Run("closed", func(b *testing.B) {
		loadFromMany(b, address, "/api/v1/days/2", b.N, "Authorization: Bearer "+token+"\r\n")
	})
}

func TestAReaderIsSignedInToEverySeriesThoughEachIsSoldApart(t *testing.T) {
	t.Parallel()
	s := newPaywalledSite(t,
		paywallConfig+paywall+"series: {sunday: {subscribers: {free_issues: 0, audience: sunday}}}\n")
	serve := s.serve("--no-schedule")
	status, refusal := getAs(t, signedToken(t, "ann", true, time.Hour), serve.public+"/api/v1/series/sunday/days/today")
	assert.Equal(t, http.StatusUnauthorized, status)
	assert.Contains(t, refusal, `"reason":"closed"`, "to sign in again would not help")

	// No token is sent here, so the keys are never fetched.
	s.env = nil
	s.configure(paywallConfig + "series: {sunday: {subscribers: {jwks_url: " + serve.public + "/keys}}}\n")
	_, page := get(t, s.serve("--no-schedule").public+"/")
	assert.Contains(t, page, `"signs_in":true`, "or main would lose the games that became the reader's")
}
