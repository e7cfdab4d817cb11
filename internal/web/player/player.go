// Package player is the readers' site: one HTML shell, plain ES modules that read the public API,
// and the few routes that reason about Sudoku for them.
//
// Every URL that it writes is relative, so a proxy may serve it under any path.
package player

import (
	"cmp"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/klauspost/compress/gzhttp"

	"github.com/gridpress/gridpress/internal/export/print"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/puzzles"
)

// Options say what a player shows. Only Days is needed.
type Options struct {
	Days     hints.Days
	Settings series.Player
	// Fonts are the house's, for share pictures in a script that the built-in font lacks.
	Fonts series.Fonts
	// Series is the name under which the API has its days, and Title, if set, its name for readers.
	Series, Title string
	// BaseURL, if known, is where readers reach the public address. Results says that times are compared.
	BaseURL string
	Results bool
	// SignsIn means that the publisher signs tokens for its readers. ClosesIssues is for files, where no server can say
	// that an issue is closed.
	SignsIn, ClosesIssues bool
	SubscribeURL          string
	// Ladder is the one of practice puzzles and of the checker.
	Ladder  puzzles.Ladder
	Limiter *compute.Limiter
	Logger  *slog.Logger
}

// mode is how a site reaches its reader.
type mode int

const (
	served mode = iota
	// previewed is an editor's test-solve, of which nothing may be kept or framed.
	previewed
	// inFiles has no server. A series that is aloneInFiles stands at the top, whatever its name.
	inFiles
	aloneInFiles
)

type site struct {
	Options
	mode       mode
	catalogues map[string]i18n.Catalogue
	// first is the language of a reader whose own is unknown.
	first  i18n.Catalogue
	house  func() print.House
	assets assets
	frame  frame
	// replays, by puzzle, spare every reader but the first the making of a daily puzzle.
	replays    *lru.Cache[string, replayAnswer]
	logFailure func(error)
}

// New returns the public site. It expects to stand at the root or, for any series but main, under /series/NAME, with
// the API under /api/v1/.
func New(opts Options) Handler {
	s := newSite(opts, served)
	mux := s.solvingRoutes()
	for pattern, name := range map[string]string{
		"/{$}": "day", "/archive": "archive", "/practice": "practice", "/practice/{code}": "code",
		"/check": "check", "/play/{givens}": "pasted", "/learn": "learn", "/record": "record", "/circles": "circles",
	} {
		if !s.hasPage(name) {
			name = missingPage
		}
		mux.Handle("GET "+pattern, s.page(name))
	}
	mux.Handle("POST /player/practice", s.ofPage("practice", s.computing(s.Limiter.Making, s.practice)))
	mux.Handle("POST /player/check", s.ofPage("check", s.computing(s.Limiter.Reasoning, s.check)))
	mux.Handle("POST /player/picture", s.computing(s.Limiter.Reasoning, ownPicture))
	mux.Handle("GET /player/lessons", s.ofPage("learn", gzhttp.GzipHandler(s.lessonsHandler())))
	mux.Handle("GET /player/cards/{day}/{slot}/{revision}", s.pictured(s.card))
	s.addInstalling(mux)
	return Handler{mux}
}

// hasPage reports whether the publisher has left a page on. A practice puzzle and a pasted one go with their forms.
func (s *site) hasPage(name string) bool {
	form := map[string]string{"code": "practice", "pasted": "check"}[name]
	return s.Settings.HasPage(cmp.Or(form, name))
}

// ofPage turns a route off with the page that it serves.
func (s *site) ofPage(name string, route http.Handler) http.Handler {
	if s.hasPage(name) {
		return route
	}
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { compute.ErrMissing.Send(w) })
}

// daysFor returns the days as the sender of a request may have them. Only released days can be closed.
func (s *site) daysFor(w http.ResponseWriter, r *http.Request) hints.Days {
	if released, ok := s.Days.(*cache.Days); ok {
		return released.For(w, r)
	}
	return s.Days
}

func newSite(opts Options, mode mode) *site {
	opts.Ladder = cmp.Or(opts.Ladder, puzzles.Classic)
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	if opts.Limiter == nil {
		opts.Limiter = compute.NewLimiter(compute.Limits{})
	}
	s := &site{
		Options:    opts,
		mode:       mode,
		catalogues: opts.Settings.Offered(),
		assets:     newAssets(opts.Settings),
	}
	s.first, s.house = s.catalogues[opts.Settings.FirstLanguage()], sync.OnceValue(s.cardHouse)
	s.frame, s.replays = s.newFrame(), must(lru.New[string, replayAnswer](maxReplays))
	s.logFailure = web.ThrottledLog(opts.Logger, "the player cannot answer")
	return s
}

// solvingRoutes are those of a day's page.
func (s *site) solvingRoutes() *web.Mux {
	mux := new(web.Mux)
	mux.Handle("GET /", s.page(missingPage))
	mux.Handle("GET /days/{day}", s.page("day"))
	mux.Handle("GET /days/{day}/{slot}", s.page("day"))
	mux.Handle("GET /assets/{version}/{file...}", gzhttp.GzipHandler(s.assets))
	mux.Handle("GET /player/pictures/{day}/{slot}/{revision}", s.pictured(boardPicture))
	mux.Handle("POST /player/notes", s.computing(s.Limiter.Reasoning, notes))
	mux.Handle("POST /player/making", s.computing(s.Limiter.Reasoning, s.making))
	mux.Handle("POST /player/replay", s.computing(s.Limiter.Making, s.replay))
	return mux
}

// languageOf returns the language that suits a request's ?lang=, or else the site's first.
func (s *site) languageOf(r *http.Request) i18n.Catalogue {
	if tag, found := i18n.Match(r.URL.Query().Get("lang"), slices.Collect(maps.Keys(s.catalogues))); found {
		return s.catalogues[tag]
	}
	return s.first
}

// Handler serves a site, and can list its routes.
type Handler struct{ *web.Mux }

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	web.NoStore(w) // until a route knows better
	h.Mux.ServeHTTP(w, r)
}
