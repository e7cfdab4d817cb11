package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/web"
)

const (
	maxCallBytes  = 4 << 10
	maxSavesBytes = 64 << 10
	callTimeout   = 5 * time.Second
	maxClients    = 50_000
)

// limit is so many calls at once for each client, and then one more at each interval. Addresses are held in memory
// only.
type limit struct {
	every   time.Duration
	burst   int
	clients *lru.Cache[netip.Prefix, *rate.Limiter]
}

func newLimit(burst int, every time.Duration) *limit {
	clients, _ := lru.New[netip.Prefix, *rate.Limiter](maxClients) // only a size below 1 fails
	return &limit{every, burst, clients}
}

func (l *limit) take(client netip.Prefix) error {
	allowance, known := l.clients.Get(client)
	if !known {
		allowance = rate.NewLimiter(rate.Every(l.every), l.burst)
		l.clients.Add(client, allowance)
	}
	if !allowance.Allow() {
		return web.Problem{
			Status:     http.StatusTooManyRequests,
			Reason:     "busy",
			Detail:     "too many calls from this address",
			RetryAfter: 1 + int(l.every/time.Second),
		}
	}
	return nil
}

// call is one request to a route of results.
type call struct {
	*server
	ctx    context.Context
	w      http.ResponseWriter
	r      *http.Request
	player results.Player
}

// calling answers with what work returns, in good time, within a limit.
func (s *server) calling(l *limit, work func(call) (any, error)) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := l.take(web.Client(r, s.TrustedProxies)); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
		defer cancel()
		value, err := work(call{server: s, ctx: ctx, w: w, r: r})
		refusal, refused := errors.AsType[results.Refusal](err)
		switch {
		case refused && errors.Is(err, results.ErrNotFound):
			return web.Problem{Status: http.StatusNotFound, Reason: refusal.Reason, Detail: refusal.Detail}
		case refused:
			return web.Problem{Status: http.StatusUnprocessableEntity, Reason: refusal.Reason, Detail: refusal.Detail}
		case err == nil:
			web.SendJSON(w, value)
		}
		return err
	}
}

func (c call) read(body any) error { return c.readUpTo(maxCallBytes, body) }

func (c call) readUpTo(maxBytes int, body any) error {
	text, err := io.ReadAll(io.LimitReader(c.r.Body, int64(maxBytes)+1))
	if len(text) > maxBytes {
		detail := fmt.Sprintf("the body is over %d KiB", maxBytes>>10)
		return web.Problem{Status: http.StatusRequestEntityTooLarge, Detail: detail}
	}
	if err == nil {
		err = json.Unmarshal(text, body)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return web.Problem{
			Status: http.StatusBadRequest,
			Detail: wrong.Field + " has a value of the wrong kind: /openapi.json describes it",
		}
	} else if err != nil {
		return web.Problem{Status: http.StatusBadRequest, Detail: "the body is not a JSON object"}
	}
	return nil
}
