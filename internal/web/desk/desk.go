// Package desk is the editor's web interface: server-rendered pages over the same pipeline functions
// that the review commands call. Everything but the board's walk-through works without JavaScript.
package desk

import (
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

//go:embed templates static
var files embed.FS

// Options say what the desk works on.
type Options struct {
	Store   *store.Store
	Results *results.Store
	// Series has main first.
	Series []series.Settings
	// Hosts are the names by which the desk may be reached, beside localhost and IP addresses.
	Hosts []string
	// Now says which day is today. The default is time.Now.
	Now func() time.Time
	// Logger hears of failures that are not the editor's. The default discards.
	Logger *slog.Logger
}

// Desk serves the desk. Apart from the one-time link it keeps no state, so any replica can answer any request.
type Desk struct {
	opts       Options
	sections   []*section
	invitation invitation
	handler    http.Handler
}

// section is the desk's part for one series.
type section struct {
	config   series.Settings
	store    *store.Store
	pipeline *pipeline.Pipeline
	// root begins each of its paths. It is empty where there is only one series.
	root      string
	pages     func() (map[string]*template.Template, error)
	testSolve func() http.Handler
}

// New returns a desk. It does not touch the database.
func New(opts Options) (d *Desk, err error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	d = &Desk{opts: opts}
	for _, settings := range opts.Series {
		s := &section{config: settings, store: opts.Store.Series(settings.Name)}
		if s.pipeline, err = pipeline.New(
			s.store,
			settings.Plan,
			pipeline.Options{Now: opts.Now, Logger: opts.Logger},
		); err != nil {
			return nil, err
		}
		if len(opts.Series) > 1 {
			s.root = "/series/" + settings.Name
		}
		s.pages = sync.OnceValues(func() (map[string]*template.Template, error) { return parsePages(s.root) })
		s.testSolve = sync.OnceValue(func() http.Handler {
			return player.NewPreview(
				player.Options{
					Days:     player.StoredDays(s.store.Day),
					Settings: settings.Player,
					Title:    settings.Title,
					Logger:   opts.Logger,
				},
			)
		})
		d.sections = append(d.sections, s)
	}
	d.handler = d.guard(d.routes())
	return d, nil
}

// ServeHTTP answers a request to the desk's address.
func (d *Desk) ServeHTTP(w http.ResponseWriter, r *http.Request) { d.handler.ServeHTTP(w, r) }

func (d *Desk) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/{file}", serveFile(files, "static/"))
	mux.Handle("GET /board/{file}", serveFile(board.Files(), ""))
	for pattern, handle := range map[string]handler{
		"GET /sign-in":   (*visit).signInPage,
		"POST /sign-in":  (*visit).signIn,
		"POST /sign-out": (*visit).signOut,
	} {
		mux.Handle(pattern, d.open(handle))
	}
	mux.Handle("/", d.open(signedIn(func(*visit) error { return notFoundf("the desk has no such page") })))
	for pattern, handle := range map[string]handler{
		"GET /{$}":                      (*visit).home,
		"GET /solve/":                   (*visit).solve,
		"POST /solve/":                  (*visit).solve,
		"POST /remake":                  action("remade", (*visit).remake),
		"GET /weeks/{day}":              (*visit).weekPage,
		"GET /days/{day}":               (*visit).dayPage,
		"GET /days/{day}/{slot}/path":   (*visit).solvingPath,
		"GET /days/{day}/{slot}/reroll": (*visit).candidatesPage,
		"GET /days/{day}/{slot}/swap":   (*visit).swapPage,
		"GET /effort":                   (*visit).effortPage,
		"GET /readers":                  (*visit).readersPage,
		"POST /names":                   action("named", (*visit).setHidden),
		"GET /find":                     (*visit).findPage,
		"GET /replace":                  (*visit).replacePage,
		"GET /print":                    (*visit).printPage,
		"POST /dismiss":                 action("dismissed", (*visit).dismiss),
		"POST /approve":                 mark("approved", (*pipeline.Pipeline).Approve),
		"POST /unapprove":               mark("unapproved", (*pipeline.Pipeline).Unapprove),
		"POST /lock":                    mark("locked", (*pipeline.Pipeline).Lock),
		"POST /unlock":                  mark("unlocked", (*pipeline.Pipeline).Unlock),
		"POST /reroll":                  (*visit).reroll,
		"POST /choose":                  change("changed", (*visit).choose),
		"POST /swap":                    change("swapped", (*visit).swap),
		"POST /restore":                 change("restored", (*visit).restore),
		"POST /note":                    action("noted", (*visit).note),
		"POST /backfill":                action("filled", (*visit).backfill),
		"POST /fill":                    action("filled", (*visit).fill),
		"POST /find":                    (*visit).find,
		"POST /replace":                 (*visit).replace,
		"POST /print":                   (*visit).downloadDays,
		"POST /print/again":             (*visit).downloadAgain,
		"POST /book":                    (*visit).downloadBook,
		"POST /book/preview":            (*visit).bookPage,
		"POST /first-editor":            (*visit).addFirstEditor,
	} {
		// A path that names no series is main's.
		mux.Handle(pattern, d.open(signedIn(handle)))
		mux.Handle(strings.Replace(pattern, "/", "/series/{series}/", 1), d.open(signedIn(handle)))
	}
	return mux
}

func serveFile(from fs.FS, folder string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, from, folder+r.PathValue("file")) }
}
