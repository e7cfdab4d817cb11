package compute

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridpress/gridpress/internal/web"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAJobThatOverrunsKeepsItsWorkerAndOthersGet429(t *testing.T) {
	lane, release := NewLimiter(Limits{Workers: 1, Time: 200 * time.Millisecond}).Reasoning, make(chan struct{})
	_, err := lane.run(t.Context(), netip.Prefix{}, func(context.Context) (any, error) { return <-release, nil })
	require.ErrorIs(t, err, ErrSlow)

	ask := func() error {
		_, err := lane.Run(httptest.NewRequest(http.MethodPost, "/", nil),
			func(context.Context) (any, error) { return 1, nil })
		return err
	}
	require.ErrorIs(t, ask(), ErrBusy)
	require.Equal(t, 1, ErrBusy.RetryAfter)
	close(release)
	require.Eventually(t, func() bool { return ask() == nil }, 10*time.Second, time.Millisecond)
}

func TestACrowdSharesOneDocument(t *testing.T) {
	limiter := NewLimiter(Limits{Workers: 1})
	var made atomic.Int32
	create := func(context.Context) (web.Document, error) {
		made.Add(1)
		time.Sleep(100 * time.Millisecond)
		return web.NewJSON(1)
	}
	var crowd sync.WaitGroup
	for range 200 {
		crowd.Go(func() {
			_, err := limiter.Document(httptest.NewRequest(http.MethodGet, "/", nil), "today", create)
			assert.NoError(t, err)
		})
	}
	crowd.Wait()
	assert.EqualValues(t, 1, made.Load())
}

func TestAPanicCostsOneRequest(t *testing.T) {
	g := NewLimiter(Limits{Workers: 1}).Making
	_, err := g.run(t.Context(), netip.Prefix{}, func(context.Context) (any, error) { panic("broken") })
	require.ErrorContains(t, err, "broken")
	value, err := g.run(t.Context(), netip.Prefix{}, func(context.Context) (any, error) { return 1, nil })
	require.NoError(t, err)
	require.Equal(t, 1, value)
}

func TestSlowWorkHoldsUpNoHintAndOneClientNoOther(t *testing.T) {
	limiter := NewLimiter(Limits{Workers: 1, Time: time.Minute})
	greedy, other := netip.MustParsePrefix("192.0.2.1/32"), netip.MustParsePrefix("192.0.2.2/32")
	started, release, results := make(chan string, 99), make(chan struct{}), make(chan error, 99)
	send := func(from netip.Prefix) {
		_, err := limiter.Making.run(t.Context(), from, func(context.Context) (any, error) {
			started <- from.String()
			return <-release, nil
		})
		results <- err
	}
	for range 20 {
		go send(greedy)
	}
	for range 20 - maxPerClient {
		require.ErrorIs(t, <-results, ErrBusy)
	}
	<-started
	_, err := limiter.Reasoning.run(t.Context(), greedy, func(context.Context) (any, error) { return nil, nil })
	require.NoError(t, err, "a hint has a lane of its own")

	limiter.Making.client(greedy).budget.ReserveN(time.Now(), int(burst/time.Microsecond))
	limiter.Making.client(greedy).budget.ReserveN(time.Now().Add(time.Hour), int(burst/time.Microsecond))
	limiter.Making.client(greedy).budget.SetLimit(1)
	go send(other)
	close(release)
	require.Equal(t, other.String(), <-started, "the greedy client's share is spent")
}
