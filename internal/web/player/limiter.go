package player

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"runtime"
	"runtime/debug"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const (
	// A few requests may wait their turn, so that readers who ask at once are all answered.
	waitersPerWorker = 16
	// maxPerClient is how many of them, with those at work, may be one client's.
	maxPerClient = 4
	// Over time a client may keep one worker of a lane busy for this share of the time, with a burst to begin with.
	shareOfWorker = 0.5
	burst         = 2 * time.Second
	maxClients    = 10_000
)

// Limits bound the routes that compute. A zero field means its default.
type Limits struct {
	// Workers is how many requests of each lane compute at once: by default, all cores but one.
	Workers int
	// Time is how long one may take, and how long it may wait before that: by default 2 s.
	Time time.Duration
	// TrustedProxies may say who their client is.
	TrustedProxies []netip.Prefix
}

// job is the costly part of a request.
type job func(context.Context) (any, error)

// Limiter keeps computing from taking the whole machine, and one client from taking all of it. Every series shares one.
type Limiter struct {
	// Making a puzzle may take seconds, and a hint a thousandth of that, so neither waits behind the other.
	making, reasoning *lane
	trusted           []netip.Prefix
}

// NewLimiter returns a limiter with no request in it.
func NewLimiter(limits Limits) *Limiter {
	workers := cmp.Or(limits.Workers, max(1, runtime.GOMAXPROCS(0)-1))
	newLane := func() *lane {
		return &lane{
			admitted: make(chan struct{}, workers*(1+waitersPerWorker)), working: make(chan struct{}, workers),
			limit: cmp.Or(limits.Time, 2*time.Second), clients: must(lru.New[netip.Prefix, *client](maxClients)),
		}
	}
	return &Limiter{making: newLane(), reasoning: newLane(), trusted: limits.TrustedProxies}
}

type lane struct {
	admitted, working chan struct{}
	limit             time.Duration
	clients           *lru.Cache[netip.Prefix, *client]
}

// client is one reader's use of a lane. Their requests take turns, so that they hold one place in its queue.
type client struct {
	admitted, turn chan struct{}
	// budget counts microseconds of work. It is charged afterwards, and may be overdrawn.
	budget *rate.Limiter
}

func (l *lane) client(address netip.Prefix) *client {
	fresh := &client{
		admitted: make(chan struct{}, maxPerClient), turn: make(chan struct{}, 1),
		budget: rate.NewLimiter(shareOfWorker*rate.Limit(time.Second/time.Microsecond), int(burst/time.Microsecond)),
	}
	known, _, _ := l.clients.PeekOrAdd(address, fresh)
	return cmp.Or(known, fresh)
}

// run answers within twice the time limit. A job that overruns it keeps its worker until it does end.
func (l *lane) run(ctx context.Context, address netip.Prefix, work job) (any, error) {
	c := l.client(address)
	if c.budget.Tokens() <= 0 {
		return nil, errBusy
	}
	for _, places := range []chan struct{}{c.admitted, l.admitted} {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		default:
			return nil, errBusy
		}
	}
	waiting, stop := context.WithTimeout(ctx, l.limit)
	defer stop()
	if !enter(waiting, c.turn) {
		return nil, errBusy
	}
	defer func() { <-c.turn }()
	if c.budget.Tokens() <= 0 || !enter(waiting, l.working) {
		return nil, errBusy
	}
	return l.compute(ctx, c, work)
}

func enter(ctx context.Context, places chan struct{}) bool {
	select {
	case places <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (l *lane) compute(ctx context.Context, c *client, work job) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, l.limit)
	defer cancel()
	var value any
	done := make(chan error, 1)
	go func(began time.Time) {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
			c.budget.ReserveN(time.Now(), int(min(time.Since(began), burst)/time.Microsecond))
			<-l.working
			done <- err
		}()
		value, err = work(ctx)
	}(time.Now())
	select {
	case err := <-done:
		if err != nil && ctx.Err() != nil {
			return nil, errSlow
		}
		return value, err
	case <-ctx.Done():
		return nil, errSlow
	}
}
