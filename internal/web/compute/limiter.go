// Package compute bounds the public routes that work something out, and keeps what they make of the daily puzzles.
package compute

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/gridpress/gridpress/internal/web"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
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
	// dailyTime is what a day's puzzle may take. The publisher chose it, so it gets more than one that anybody sent.
	dailyTime = 8 * time.Second
	// maxDocuments bounds what is kept of the daily puzzles: about a week of them.
	maxDocuments = 256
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

// Job is the costly part of a request.
type Job func(context.Context) (any, error)

// Limiter keeps computing from taking the whole machine, and one client from taking all of it. Every series shares one.
type Limiter struct {
	// Making a puzzle may take seconds, and a hint a thousandth of that, so neither waits behind the other.
	Making, Reasoning *Lane
	// daily makes the documents that are kept.
	daily     *Lane
	documents *lru.Cache[string, web.Document]
	flights   singleflight.Group
}

// NewLimiter returns a limiter with no request in it.
func NewLimiter(limits Limits) *Limiter {
	workers := cmp.Or(limits.Workers, max(1, runtime.GOMAXPROCS(0)-1))
	newLane := func(perClient int, limit time.Duration) *Lane {
		clients, _ := lru.New[netip.Prefix, *client](maxClients) // only a size below 1 fails
		return &Lane{
			admitted: make(chan struct{}, workers*(1+waitersPerWorker)), working: make(chan struct{}, workers),
			perClient: perClient, trusted: limits.TrustedProxies, limit: limit, clients: clients,
		}
	}
	limit := cmp.Or(limits.Time, 2*time.Second)
	documents, _ := lru.New[string, web.Document](maxDocuments)
	return &Limiter{
		Making:    newLane(maxPerClient, limit),
		Reasoning: newLane(maxPerClient, limit),
		daily:     newLane(waitersPerWorker, max(limit, dailyTime)), // a newsletter asks for a whole day at once
		documents: documents,
	}
}

// Document returns something that is made from a day's puzzle, once for all who ask. The key names all that it
// depends on. Ask the gate first: what is kept outlives a change of rule.
func (l *Limiter) Document(
	r *http.Request, key string, create func(context.Context) (web.Document, error),
) (web.Document, error) {
	if kept, ok := l.documents.Get(key); ok {
		return kept, nil
	}
	r = r.WithContext(context.WithoutCancel(r.Context())) // the first to ask may hang up while others wait
	made, err, _ := l.flights.Do(key, func() (any, error) {
		return l.daily.Run(r, func(ctx context.Context) (any, error) {
			document, err := create(ctx)
			if err == nil {
				l.documents.Add(key, document)
			}
			return document, err
		})
	})
	document, _ := made.(web.Document)
	return document, err
}

// Lane is a queue of jobs, with workers of its own.
type Lane struct {
	perClient         int
	trusted           []netip.Prefix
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

func (l *Lane) client(address netip.Prefix) *client {
	fresh := &client{
		admitted: make(chan struct{}, l.perClient), turn: make(chan struct{}, 1),
		budget: rate.NewLimiter(shareOfWorker*rate.Limit(time.Second/time.Microsecond), int(burst/time.Microsecond)),
	}
	known, _, _ := l.clients.PeekOrAdd(address, fresh)
	return cmp.Or(known, fresh)
}

// Run does a request's job in its turn, or gives ErrBusy or ErrSlow.
func (l *Lane) Run(r *http.Request, work Job) (any, error) {
	return l.run(r.Context(), web.Client(r, l.trusted), work)
}

// run answers within twice the time limit. A job that overruns it keeps its worker until it does end.
func (l *Lane) run(ctx context.Context, address netip.Prefix, work Job) (any, error) {
	c := l.client(address)
	if c.budget.Tokens() <= 0 {
		return nil, ErrBusy
	}
	for _, places := range []chan struct{}{c.admitted, l.admitted} {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		default:
			return nil, ErrBusy
		}
	}
	waiting, stop := context.WithTimeout(ctx, l.limit)
	defer stop()
	if !enter(waiting, c.turn) {
		return nil, ErrBusy
	}
	defer func() { <-c.turn }()
	if c.budget.Tokens() <= 0 || !enter(waiting, l.working) {
		return nil, ErrBusy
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

func (l *Lane) compute(ctx context.Context, c *client, work Job) (any, error) {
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
			return nil, ErrSlow
		}
		return value, err
	case <-ctx.Done():
		return nil, ErrSlow
	}
}
