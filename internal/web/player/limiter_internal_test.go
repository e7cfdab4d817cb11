package player

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAJobThatOverrunsKeepsItsWorkerAndOthersGet429(t *testing.T) {
	s, mux := newSite(Options{Limiter: NewLimiter(Limits{Workers: 1, Time: 200 * time.Millisecond})}, false)
	release := make(chan struct{})
	_, err := s.Limiter.reasoning.run(
		t.Context(),
		netip.Prefix{},
		func(context.Context) (any, error) { return <-release, nil },
	)
	require.ErrorIs(t, err, errSlow)

	ask := func() *httptest.ResponseRecorder {
		response, body := httptest.NewRecorder(), `{"position": "`+strings.Repeat(".", 36)+`"}`
		mux.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/player/notes", strings.NewReader(body)))
		return response
	}
	busy := ask()
	require.Equal(t, http.StatusTooManyRequests, busy.Code)
	require.Equal(t, "1", busy.Header().Get("Retry-After"))
	close(release)
	require.Eventually(t, func() bool { return ask().Code == http.StatusOK }, 10*time.Second, time.Millisecond)
}

func TestAPanicCostsOneRequest(t *testing.T) {
	g := NewLimiter(Limits{Workers: 1}).making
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
		_, err := limiter.making.run(t.Context(), from, func(context.Context) (any, error) {
			started <- from.String()
			return <-release, nil
		})
		results <- err
	}
	for range 20 {
		go send(greedy)
	}
	for range 20 - maxPerClient {
		require.ErrorIs(t, <-results, errBusy)
	}
	<-started
	_, err := limiter.reasoning.run(t.Context(), greedy, func(context.Context) (any, error) { return nil, nil })
	require.NoError(t, err, "a hint has a lane of its own")

	limiter.making.client(greedy).budget.ReserveN(time.Now(), int(burst/time.Microsecond))
	limiter.making.client(greedy).budget.ReserveN(time.Now().Add(time.Hour), int(burst/time.Microsecond))
	limiter.making.client(greedy).budget.SetLimit(1)
	go send(other)
	close(release)
	require.Equal(t, other.String(), <-started, "the greedy client's share is spent")
}
