package player_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

const (
	// The flood is paced, since its clients share the server's cores: 2,000 requests a second at most.
	floodClients = 100
	floodPause   = 50 * time.Millisecond
)

// flood sends the costliest requests there are until the benchmark ends, and counts the 429s.
func flood(b *testing.B, f *fixture) (sent, busy *atomic.Int64) {
	sent, busy = new(atomic.Int64), new(atomic.Int64)
	hard := made(b, "TV-20").Givens.String()
	ctx, stop := context.WithCancel(b.Context())
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: floodClients}}
	var clients sync.WaitGroup
	for i := range floodClients {
		route, body := []string{"/player/practice", "/api/v1/hint", "/player/check"}[i%3], fmt.Sprintf(
			`{"code": "H6-%d", "givens": %q, "text": %[2]q}`, i, hard,
		)
		clients.Go(func() {
			time.Sleep(floodPause * time.Duration(i) / floodClients)
			for tick := time.Tick(floodPause); ctx.Err() == nil; <-tick {
				request, _ := http.NewRequestWithContext(ctx, http.MethodPost, f.url+route,
					strings.NewReader(body))
				if response, err := client.Do(request); err == nil {
					_, _ = io.Copy(io.Discard, response.Body)
					_ = response.Body.Close()
					sent.Add(1)
					if response.StatusCode == http.StatusTooManyRequests {
						busy.Add(1)
					}
				}
			}
		})
	}
	b.Cleanup(func() {
		stop()
		clients.Wait()
	})
	return sent, busy
}

// BenchmarkFlood times today, and the making of a day's puzzles, with and without a flood of computing requests.
func BenchmarkFlood(b *testing.B) {
	for _, task := range []string{"today", "day"} {
		for _, load := range []string{"quiet", "flood"} {
			b.Run(task+"/"+load, func(b *testing.B) {
				f := newFixture(b, "", compute.Limits{})
				var sent, busy *atomic.Int64
				if load == "flood" {
					sent, busy = flood(b, f)
				}
				var took []time.Duration
				for b.Loop() {
					began := time.Now()
					if task == "today" {
						require.Equal(b, http.StatusOK, f.get("/api/v1/days/today").status)
					} else {
						_, err := f.series.Reroll(b.Context(), calendar.Span{From: 3, To: 3}, "",
							pipeline.Edit{Editor: "the editor"})
						require.NoError(b, err)
					}
					took = append(took, time.Since(began))
					time.Sleep(2 * time.Millisecond)
				}
				slices.Sort(took)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
				if sent != nil {
					b.ReportMetric(float64(sent.Load())/b.Elapsed().Seconds(), "flood/s")
					b.ReportMetric(100*float64(busy.Load())/float64(sent.Load()), "%429")
				}
			})
		}
	}
}
