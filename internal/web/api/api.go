// Package api is the public JSON API and Atom feed.
package api

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/store"
)

const (
	maxTargetBytes = 2048
)

//go:embed openapi.json
var openAPI string

// Site is what the public address needs of one series, beside its days.
type Site struct {
	// Title names it in the list, and FeedTitle its feed. BaseURL, without a last slash, makes the feed's links
	// absolute.
	Title, FeedTitle, BaseURL string
	// FeedLanguage words the feed. The zero value is English.
	FeedLanguage i18n.Catalogue
	// Pages, if set, is its player: it answers each path that is not the API's, and the feed links to its /days/NUMBER.
	Pages http.Handler
	Hints hints.Settings
}

// Options are a handler's settings. Only Logger is needed.
type Options struct {
	// Series goes by name.
	Series map[string]Site
	// Starting reports that the first fill has not ended. Until it has, readyz wants a released day.
	Starting func() bool
	Logger   *slog.Logger
	// Limiter bounds the routes that compute. The players share it.
	Limiter *compute.Limiter
	// Results, if set, turns on the routes for readers' times. TrustedProxies may say who their client is.
	Results        *results.Store
	TrustedProxies []netip.Prefix
}

type server struct {
	Options
	days       *cache.Cache
	logFailure func(error)
}

// route answers a request, or returns why not.
type route func(http.ResponseWriter, *http.Request) error

// NewHandler returns the handler of the public address.
func NewHandler(days *cache.Cache, opts Options) *web.Mux {
	if opts.Limiter == nil {
		opts.Limiter = compute.NewLimiter(compute.Limits{})
	}
	s := &server{
		Options:    opts,
		days:       days,
		logFailure: web.ThrottledLog(opts.Logger, "the API cannot read the database"),
	}
	description := web.NewDocument("application/json", []byte(openAPI))
	mux := new(web.Mux)
	for pattern, answer := range map[string]route{
		"/api/v1/days/{day}":                 s.ofSeries(day),
		"/api/v1/days":                       s.ofSeries(list),
		"/feed.atom":                         s.ofSeries(sendFeed),
		"/api/v1/series":                     s.listSeries,
		"/api/v1/series/{series}/days/{day}": s.ofSeries(day),
		"/api/v1/series/{series}/days":       s.ofSeries(list),
		"/series/{series}/feed.atom":         s.ofSeries(sendFeed),
		"/healthz":                           sendOK,
		"/readyz":                            s.ready,
		"/openapi.json": func(w http.ResponseWriter, r *http.Request) error {
			description.Send(w, r, cache.MaxAge)
			return nil
		},
	} {
		mux.Handle(pattern, s.handle(answer))
	}
	mux.Handle(
		"/api/",
		s.handleMethods(
			methods{http.MethodGet: sendNoRoute, http.MethodPost: sendNoRoute, http.MethodDelete: sendNoRoute},
		),
	)
	s.addPuzzleRoutes(mux)
	if opts.Results != nil {
		s.addResults(mux)
	}
	mux.Handle("/", http.HandlerFunc(s.pages))
	mux.Handle("/series/{series}/", http.HandlerFunc(s.pages))
	return mux
}

// source is the series that a request is for.
type source struct {
	cache.View
	Site
	// plain is set on the routes that name no series. They are older than the variants, so their clients know no other
	// rules.
	plain bool
}

func (s *server) source(w http.ResponseWriter, r *http.Request) (source, error) {
	name := cmp.Or(r.PathValue("series"), store.Main)
	days, err := s.days.Series(name)
	if errors.Is(err, store.ErrNotFound) {
		err = web.Problem{Status: http.StatusNotFound, Detail: "no such series has a released day"}
	}
	return source{View: days.For(w, r), Site: s.Series[name], plain: r.PathValue("series") == ""}, err
}

func (s *server) ofSeries(answer func(source, http.ResponseWriter, *http.Request) error) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		from, err := s.source(w, r)
		if err != nil {
			return err
		}
		return answer(from, w, r)
	}
}

func (s *server) pages(w http.ResponseWriter, r *http.Request) {
	mainPages := s.Series[store.Main].Pages
	from, err := s.source(w, r)
	problem, _ := errors.AsType[web.Problem](err)
	switch {
	case problem.Status == http.StatusNotFound && mainPages != nil:
		// A reader gets a page, the same for a series to come as for a name that means nothing.
		mainPages.ServeHTTP(w, r)
	case err != nil:
		s.explain(err).Send(w)
	case from.Pages == nil:
		s.handle(sendNoRoute)(w, r)
	case from.plain:
		from.Pages.ServeHTTP(w, r)
	// One address, so that a reader has one set of saved games; relative, as a proxy may add a path.
	case from.Name == store.Main:
		rest := strings.TrimPrefix(r.URL.RequestURI(), "/series/"+store.Main+"/")
		w.Header().Set("Location", strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)+rest)
		w.WriteHeader(http.StatusTemporaryRedirect)
	default:
		http.StripPrefix("/series/"+from.Name, from.Pages).ServeHTTP(w, r)
	}
}

// handle is handleMethods for a route that only reads.
func (s *server) handle(answer route) http.HandlerFunc {
	return s.handleMethods(methods{http.MethodGet: answer})
}

type methods map[string]route

// handleMethods adds what all routes share: CORS, the methods, the size limits and the form of errors.
func (s *server) handleMethods(routes methods) http.HandlerFunc {
	if get := routes[http.MethodGet]; get != nil {
		routes[http.MethodHead] = get
	}
	allowed := strings.Join(append(slices.Sorted(maps.Keys(routes)), http.MethodOptions), ", ")
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Expose-Headers", "ETag, Retry-After")
		header.Set("X-Content-Type-Options", "nosniff")
		switch answer := routes[r.Method]; {
		case r.Method == http.MethodOptions:
			header.Set("Access-Control-Allow-Methods", allowed)
			header.Set("Access-Control-Allow-Headers", "If-None-Match, Authorization, Content-Type, *")
			header.Set("Access-Control-Max-Age", "86400")
			w.WriteHeader(http.StatusNoContent)
		case answer == nil:
			header.Set("Allow", allowed)
			web.Problem{Status: http.StatusMethodNotAllowed, Detail: "this route takes " + allowed}.Send(w)
		case len(r.RequestURI) > maxTargetBytes:
			detail := fmt.Sprintf("the path and query are over %d bytes", maxTargetBytes)
			web.Problem{Status: http.StatusRequestURITooLong, Detail: detail}.Send(w)
		default:
			if err := answer(w, r); err != nil {
				s.explain(err).Send(w)
			}
		}
	}
}

func (s *server) explain(err error) web.Problem {
	if problem, ok := errors.AsType[web.Problem](err); ok {
		return problem
	}
	if errors.Is(err, store.ErrNotFound) {
		return web.Problem{Status: http.StatusNotFound, Detail: "no such day is released"}
	}
	s.logFailure(err)
	return unavailable("the puzzles cannot be read just now: try again shortly")
}

func unavailable(detail string) web.Problem {
	return web.Problem{Status: http.StatusServiceUnavailable, Detail: detail, RetryAfter: 5}
}

// ready holds while any day can be served, even from memory.
func (s *server) ready(w http.ResponseWriter, r *http.Request) error {
	launched, err := s.days.Launched()
	switch {
	case len(launched) > 0:
	case err != nil:
		return err
	case s.Starting != nil && s.Starting():
		return unavailable("the first fill has not ended")
	}
	return sendOK(w, r)
}

func sendOK(w http.ResponseWriter, _ *http.Request) error {
	web.SendJSON(w, map[string]string{"status": "ok"})
	return nil
}

func sendNoRoute(http.ResponseWriter, *http.Request) error {
	return web.Problem{Status: http.StatusNotFound, Detail: "no such route: /openapi.json lists them"}
}
