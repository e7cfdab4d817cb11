// Package desk is the editor's web interface: server-rendered pages over the same pipeline functions
// that the review commands call. Everything but the board's walk-through works without JavaScript.
package desk

import (
	"cmp"
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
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
	// Company, if set, lets editors sign in through their company's provider.
	Company Company
	// Now says which day is today. The default is time.Now.
	Now func() time.Time
	// Logger hears of failures that are not the editor's. The default discards.
	Logger *slog.Logger
}

// Desk serves the desk. Apart from the one-time link it keeps no state, so any replica can answer any request.
type Desk struct {
	opts        Options
	seriesDesks []*seriesDesk
	invitation  invitation
	handler     http.Handler
	// access is that of each route, by its pattern.
	access map[string]access
}

// seriesDesk is the desk's part for one series.
type seriesDesk struct {
	config   series.Settings
	store    *store.Store
	pipeline *pipeline.Pipeline
	// root begins each of its paths. It is empty where there is only one series.
	root      string
	pages     func() (map[string]*template.Template, error)
	testSolve func() http.Handler
}

// New returns a desk. It does not touch the database.
func New(opts Options) (*Desk, error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	d := &Desk{opts: opts}
	for _, settings := range opts.Series {
		s, err := newSeriesDesk(opts, settings)
		if err != nil {
			return nil, err
		}
		d.seriesDesks = append(d.seriesDesks, s)
	}
	d.handler = d.guard(d.newMux())
	return d, nil
}

func newSeriesDesk(opts Options, settings series.Settings) (*seriesDesk, error) {
	db := opts.Store.Series(settings.Name)
	p, err := pipeline.New(db, settings.Plan, pipeline.Options{Now: opts.Now, Logger: opts.Logger})
	if err != nil {
		return nil, err
	}
	s := &seriesDesk{config: settings, store: db, pipeline: p}
	if len(opts.Series) > 1 {
		s.root = "/series/" + settings.Name
	}
	s.pages = sync.OnceValues(func() (map[string]*template.Template, error) { return parsePages(s.root) })
	s.testSolve = sync.OnceValue(func() http.Handler {
		return player.NewPreview(player.Options{
			Days: player.StoredDays(db.Day), Settings: settings.Player, Title: settings.Title, Logger: opts.Logger,
		})
	})
	return s, nil
}

// ServeHTTP answers a request to the desk's address.
func (d *Desk) ServeHTTP(w http.ResponseWriter, r *http.Request) { d.handler.ServeHTTP(w, r) }
