//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/gridpress/gridpress/internal/results"
)

// withResults has so many results of today's puzzle, and so many players who began it an hour ago. Player N's token is
// N.
func withResults(b *testing.B, stored, begun int) *site {
	s := newSite(b, 0, twoSlots+"results: true\ntrusted_proxies: [127.0.0.1]\n")
	s.ok("fill")
	query[int](s, fmt.Sprintf(`WITH
		players AS (INSERT INTO gridpress.players (token_hash) SELECT sha256(n::text::bytea)
			FROM generate_series(1, %d) n RETURNING id),
		added AS (INSERT INTO gridpress.results (player, series, day_number, slot, revision, standing, started_at,
			seconds)
			SELECT id, 'main', 1, 'big', 1, CASE WHEN id > %d THEN 'ranked' ELSE 'begun' END, now() - interval '1 hour',
				CASE WHEN id > %[2]d THEN 600 * exp(0.5 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())) END
					FROM players)
		SELECT 0`, stored+begun, begun))
	return s
}

// BenchmarkFinishes sends first finishes, each from another address, and times today meanwhile. In one run, other
// connections save games as fast as they can. Use -benchtime 10000x.
func BenchmarkFinishes(b *testing.B) {
	for name, run := range map[string]struct{ perSecond, savers int }{
		"flat-out":          {1e9, 0},
		"1000-a-second":     {1000, 0},
		"1000-beside-saves": {1000, 16},
	} {
		b.Run(name, func(b *testing.B) {
			s := withResults(b, 10_000, b.N)
			public := s.serve("--no-schedule").public
			grid := query[string](s, `SELECT solution FROM gridpress.puzzles WHERE (day_number, slot) = (1, 'big')`)
			client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 48}}
			post := func(path, body string, player int64) error {
				return exchange(client, http.MethodPost, public+"/api/v1/series/main/"+path, body, asPlayer(player))
			}
			var sent atomic.Int64
			quiet := medianToday(b, client, public, func(calls int) bool { return calls < 300 })
			var readers errgroup.Group
			b.ResetTimer()
			began := time.Now()
			for range 16 {
				readers.Go(func() (err error) {
					for n := sent.Add(1); n <= int64(b.N) && err == nil; n = sent.Add(1) {
						time.Sleep(time.Until(began.Add(time.Duration(n) * time.Second / time.Duration(run.perSecond))))
						finish := fmt.Sprintf(`{"grid": %q, "seconds": %d}`, grid, 200+n%900)
						err = post("days/1/big/finish", finish, n)
					}
					if err != nil {
						sent.Store(int64(b.N))
					}
					return err
				})
			}
			var saved atomic.Int64
			for range run.savers {
				readers.Go(func() (err error) {
					for sent.Load() < int64(b.N) && err == nil {
						n := saved.Add(1)
						err = post("saves", gameToSave(n), 1+n%int64(b.N))
					}
					return err
				})
			}
			busy := medianToday(b, client, public,
				func(calls int) bool { return calls == 0 || sent.Load() < int64(b.N) })
			require.NoError(b, readers.Wait())
			b.ReportMetric(float64(b.N)/time.Since(began).Seconds(), "finishes/s")
			b.ReportMetric(float64(saved.Load())/time.Since(began).Seconds(), "saves/s")
			b.ReportMetric(quiet, "today-quiet-ms")
			b.ReportMetric(busy, "today-busy-ms")
		})
	}
}

func asPlayer(n int64) http.Header {
	return http.Header{
		"Authorization":   {fmt.Sprint("Bearer ", n)},
		"X-Forwarded-For": {fmt.Sprintf("10.0.%d.%d", n/256%256, n%256)},
	}
}

// gameToSave is about as large as a 9×9's.
func gameToSave(n int64) string {
	return fmt.Sprintf(`{"saves": [{"key": "game:%d", "value": {"places": [%s0]}}]}`, n, strings.Repeat("0,", 700))
}

func exchange(client *http.Client, method, url, body string, header http.Header) error {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = header
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if answer, err := io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s (%w)", response.Status, answer, err)
	}
	return nil
}

// medianToday asks every 2 ms.
func medianToday(b *testing.B, client *http.Client, public string, more func(calls int) bool) (milliseconds float64) {
	var took []time.Duration
	for more(len(took)) {
		began := time.Now()
		require.NoError(b, exchange(client, http.MethodGet, public+"/api/v1/days/today", "", http.Header{}))
		took = append(took, time.Since(began))
		time.Sleep(2 * time.Millisecond)
	}
	slices.Sort(took)
	return took[len(took)/2].Seconds() * 1000
}

// BenchmarkStandings reads one puzzle's figures from Postgres, past the cache.
func BenchmarkStandings(b *testing.B) {
	for _, stored := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint("results=", stored), func(b *testing.B) {
			db, err := results.New(withResults(b, stored, 0).url)
			require.NoError(b, err)
			defer db.Close()
			for b.Loop() {
				tallies, err := db.Tallies(b.Context(), "main", 1, 1)
				require.NoError(b, err)
				require.Equal(b, stored,
					tallies[results.PuzzleKey{Series: "main", Day: 1, Slot: "big", Revision: 1}].Figures().Ranked)
			}
		})
	}
}
