//go:build unix

package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

// agedSite has so many years of days with the default slots, and the days ahead.
func agedSite(b *testing.B, years int) *site {
	s := newSite(b, years*365, quick)
	s.ok("backfill")
	s.ok("fill")
	require.Equal(b, years*365+15, s.days())
	return s
}

// BenchmarkToday loads a real serve over 32 connections. The client shares the machine with it and with Postgres.
func BenchmarkToday(b *testing.B) {
	address := strings.TrimPrefix(agedSite(b, 10).serve("--no-schedule").public, "http://")
	for name, path := range map[string]string{"plain": "/api/v1/days/today", "tz": "/api/v1/days/today?tz=Asia/Tokyo"} {
		b.Run(name, func(b *testing.B) {
			loadFromMany(b, address, path, b.N)
		})
	}
}

// BenchmarkSeries is today, and a night, with ten years of one puzzle a day in each series. Use -benchtime 20x:
// a round of today is 25,000 requests, so that 20 span one of serve's checks of every series.
func BenchmarkSeries(b *testing.B) {
	for _, count := range []int{1, 50} {
		s := newSite(b, 3650, "")
		one := "slots: [{name: big, level: gentle}], " + strings.Split(s.series, "\n")[1]
		text := quick + "slots: [{name: big, level: gentle}]\nseries:\n  s0: {" + one + "}\n"
		if count == 1 {
			text, _, _ = strings.Cut(text, "series:")
		}
		for i := 2; i < count; i++ {
			text += fmt.Sprintf("  s%d: {%s}\n", i, one)
		}
		s.configure(text)
		s.ok("backfill")
		s.ok("fill")
		require.Equal(b, count*3665, s.days())
		conn, err := pgx.Connect(b.Context(), s.url)
		require.NoError(b, err)
		_, err = conn.Exec(b.Context(),
			"VACUUM ANALYZE") // or autovacuum catches up with the backfill while today is timed
		require.NoError(b, errors.Join(err, conn.Close(b.Context())))
		running := s.serve("--no-schedule")
		b.Run(fmt.Sprint("today/series=", count), func(b *testing.B) {
			loadFromMany(b, strings.TrimPrefix(running.public, "http://"), "/api/v1/days/today", 25_000*b.N)
		})
		running.signal(syscall.SIGTERM)
		ahead := 14
		b.Run(fmt.Sprint("night/series=", count), func(b *testing.B) {
			for b.Loop() {
				ahead++
				s.ok("fill", "--json", "--days-ahead", fmt.Sprint(ahead))
			}
		})
	}
}

func loadFromMany(b *testing.B, address, path string, requests int, headers ...string) {
	request := fmt.Sprintf("GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path, address, strings.Join(headers, ""))
	var left atomic.Int64
	left.Store(int64(requests))
	var clients errgroup.Group
	for range 32 {
		clients.Go(func() error { return load(address, []byte(request), &left) })
	}
	require.NoError(b, clients.Wait())
	b.ReportMetric(float64(requests)/b.Elapsed().Seconds(), "requests/s")
}

// load sends one request at a time on one connection, until none is left.
func load(address string, request []byte, left *atomic.Int64) error {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	replies := bufio.NewReader(conn)
	for left.Add(-1) >= 0 {
		if _, err := conn.Write(request); err != nil {
			return err
		}
		response, err := http.ReadResponse(replies, nil)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, response.Body)
		err = errors.Join(err, response.Body.Close())
		if err != nil || response.StatusCode != http.StatusOK {
			return errors.Join(errors.New(response.Status), err)
		}
	}
	return nil
}

// BenchmarkNightlyRun moves the clock on a day and fills, with the default config. Each night adds
// to the history, so fix their number: -benchtime 100x.
func BenchmarkNightlyRun(b *testing.B) {
	for _, years := range []int{1, 10} {
		b.Run(fmt.Sprint("years=", years), func(b *testing.B) {
			db, err := store.Open(b.Context(), agedSite(b, years).url)
			require.NoError(b, err)
			defer db.Close()
			defaults, err := config.Parse(nil)
			require.NoError(b, err)
			now := time.Now()
			nightly, err := pipeline.New(db, defaults.Main.Plan, pipeline.Options{Now: func() time.Time { return now }})
			require.NoError(b, err)
			for b.Loop() {
				now = now.Add(24 * time.Hour)
				report, err := nightly.Fill(b.Context(), pipeline.RunOptions{})
				require.NoError(b, err)
				require.Len(b, report.Made, 1)
			}
		})
	}
}
