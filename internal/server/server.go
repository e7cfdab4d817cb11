// Package server is what `serve` runs: the two listeners, the scheduled fill and the watch for trouble.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"golang.org/x/sync/errgroup"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/public/cache"
	"github.com/gridpress/gridpress/internal/public/signed"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/series/registry"
	"github.com/gridpress/gridpress/internal/server/monitor"
	"github.com/gridpress/gridpress/internal/web/api"
	"github.com/gridpress/gridpress/internal/web/compute"
	"github.com/gridpress/gridpress/internal/web/desk"
	"github.com/gridpress/gridpress/internal/web/hints"
	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

// Options are what a server runs on. All are needed but NoSchedule and Only.
type Options struct {
	Config config.Config
	// ReadStore is where the public routes read. It may be Store, or a standby.
	Store, ReadStore *store.Store
	Results          *results.Store
	Public, Staff    net.Listener
	// NoSchedule leaves the making of days to another process.
	NoSchedule bool
	// Only, if set, is the one series to fill and watch. All are served.
	Only string
	// Reach makes the database ready for use, which may come and go.
	Reach func(context.Context) error
	// Print tells the operator the addresses, and the link that signs in.
	Print  func(string) error
	Logger *slog.Logger
}

// startTimeout is how long a start waits for a database.
const startTimeout = 3 * time.Second

type server struct {
	Options
	// site is replaced when the database turns out to hold other series or settings than it was made for.
	site atomic.Pointer[site]
	// tightened means that the stored puzzles have been given the rules of the config file.
	tightened atomic.Bool
	// saved has the names of the series whose settings this process has stored.
	saved sync.Map
}

// site is what serves one list of series.
type site struct {
	*server
	list          []series.Settings
	watched       []*watched
	days          *cache.Cache
	desk          *desk.Desk
	public, staff http.Handler
	// running lets only a few runs work at once. More than one, so that a series that hangs stops no other.
	running  *semaphore.Weighted
	stop     context.CancelFunc
	checkers map[series.Subscribers]*signed.Checker
}

// watched is a series that this process fills and watches.
type watched struct {
	series.Settings
	pipeline *pipeline.Pipeline
	monitor  *monitor.Monitor
	counters *monitor.Counters
	// begun is set once its first run has ended, or is not this process's to do.
	begun atomic.Bool
}

// ballastBytes is held and never touched. Without it the heap is so small that the collector runs dozens of times a
// second under load. A higher GOGC would do as well, but would also multiply the memory of a book or an upload.
const ballastBytes = 16 << 20

// Run serves until ctx ends. It does not wait for the database to answer.
func Run(ctx context.Context, opts Options) error {
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)

	s := &server{Options: opts}
	list, err := s.listAtStart(ctx)
	if err != nil {
		return err
	}
	first, err := s.newSite(list)
	if err != nil {
		return err
	}
	s.site.Store(first)
	if err := s.Print(
		fmt.Sprintf("public: http://%s\ndesk: http://%s\n", s.Public.Addr(), s.Staff.Addr()),
	); err != nil {
		return err
	}
	s.Logger.Info("serving", "public", s.Public.Addr().String(), "desk", s.Staff.Addr().String())
	defer s.Logger.Info("stopped")

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return s.serveHTTP(ctx, s.Public,
			func(w http.ResponseWriter, r *http.Request) { s.site.Load().public.ServeHTTP(w, r) }, maxBodyBytes)
	})
	group.Go(func() error {
		return s.serveHTTP(ctx, s.Staff,
			func(w http.ResponseWriter, r *http.Request) { s.site.Load().staff.ServeHTTP(w, r) }, desk.MaxBody)
	})
	group.Go(func() (err error) {
		for ctx.Err() == nil && err == nil {
			err = s.site.Load().work(ctx)
		}
		return err
	})
	return group.Wait()
}

// listAtStart refuses what no waiting will cure, while someone is still there to read it. A calendar that
// disagrees in one series of several does not stop the others, and fails each of its own runs.
func (s *server) listAtStart(parent context.Context) ([]series.Settings, error) {
	ctx, cancel := context.WithTimeout(parent, startTimeout)
	defer cancel()
	list, err := s.readList(ctx)
	if err == nil && len(list) == 1 {
		var only *pipeline.Pipeline
		only, err = pipeline.New(s.Store.Series(list[0].Name), list[0].Plan, pipeline.Options{})
		if err == nil {
			_, err = only.Calendar(ctx)
		}
	}
	if errors.Is(err, pipeline.ErrCalendarDiffers) || errors.Is(err, store.ErrNewerSchema) ||
		errors.Is(err, series.ErrUnknown) {
		return nil, err
	}
	if err == nil {
		return list, nil
	}
	s.Logger.Warn("the database is not ready; starting without it", "error", err)
	if list, err := s.readStandbyList(parent); err == nil {
		return list, nil
	}
	return s.Config.All(), nil
}

func (s *server) readList(ctx context.Context) ([]series.Settings, error) {
	if err := s.Reach(ctx); err != nil {
		return nil, err
	}
	list, err := registry.List(ctx, s.Store, s.Config.All())
	if err == nil && s.Only != "" {
		_, err = series.Named(list, s.Only)
	}
	return list, err
}

// readStandbyList lets the public address know of every series while the primary is away.
func (s *server) readStandbyList(ctx context.Context) ([]series.Settings, error) {
	if s.ReadStore == s.Store {
		return nil, errors.New("there is no standby")
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	return registry.List(ctx, s.ReadStore, s.Config.All())
}

func (s *server) newSite(list []series.Settings) (_ *site, err error) {
	st := &site{server: s, list: list, days: cache.New(time.Now, s.Logger), running: semaphore.NewWeighted(2)}
	st.checkers = map[series.Subscribers]*signed.Checker{}
	limiter := compute.NewLimiter(compute.Limits{TrustedProxies: s.Config.TrustedProxies})
	metrics, public := monitor.NewMetrics(len(list)), map[string]api.Site{}
	for _, c := range list {
		public[c.Name] = st.publish(c, limiter)
		logger := s.Logger
		if len(list) > 1 {
			logger = logger.With("series", c.Name)
		}
		if note := c.Note(); note != "" {
			logger.Warn(note)
		}
		if c.Retired || s.Only != "" && c.Name != s.Only {
			continue
		}
		one := &watched{
			Settings: c,
			monitor:  NewMonitor(s.Config, c, len(list) > 1, s.Store.Series(c.Name), true, logger),
		}
		one.pipeline, err = pipeline.New(s.Store.Series(c.Name), c.Plan, pipeline.Options{Logger: logger})
		if err != nil {
			return nil, err
		}
		one.counters = metrics.Add(c.Name, one.pipeline)
		one.begun.Store(s.NoSchedule)
		st.watched = append(st.watched, one)
	}
	st.desk, err = desk.New(desk.Options{
		Store: s.Store, Results: s.Results, Series: list, Hosts: s.Config.Desk.Hosts,
		Company: desk.Company(s.Config.Desk.OIDC), Logger: s.Logger,
	})
	if err != nil {
		return nil, err
	}
	routes := api.Options{
		Series:         public,
		Starting:       st.starting,
		Limiter:        limiter,
		Logger:         s.Logger,
		TrustedProxies: s.Config.TrustedProxies,
	}
	if s.Config.Results {
		routes.Results = s.Results
	}
	st.public = metrics.CountRequests(api.NewHandler(st.days, routes))
	staff := http.NewServeMux()
	staff.Handle("GET /metrics", metrics.Handler())
	staff.Handle("/", st.desk)
	st.staff = staff
	return st, nil
}

// publish is all that the public address gets of a series. Give it nothing that sees unreleased days.
func (st *site) publish(c series.Settings, limiter *compute.Limiter) api.Site {
	days := st.days.Add(c.Name, st.ReadStore.Series(c.Name).Reader(), c.ConfiguredSpoilers())
	days.Subscribers = cache.Subscribers{Checker: st.checkerFor(c), SubscribeURL: c.Subscribers.SubscribeURL}
	public := api.Site{
		Title: c.Heading(), FeedTitle: c.API.Title, FeedLanguage: c.Player.FirstCatalogue(), BaseURL: c.API.BaseURL,
	}
	public.Hints = hints.NewSettings(c.Plan.Ladder, c.Player)
	if c.Player.Enabled {
		public.Pages = player.New(player.Options{
			Days:         days,
			Settings:     c.Player,
			Fonts:        c.Print.Fonts,
			Series:       c.Name,
			Title:        c.Title,
			Ladder:       c.Plan.Ladder,
			Limiter:      limiter,
			Logger:       st.Logger,
			BaseURL:      c.API.BaseURL,
			Results:      st.Config.Results,
			SignsIn:      st.signsReadersIn(),
			SubscribeURL: c.Subscribers.SubscribeURL,
		})
	}
	return public
}

// signsReadersIn reports whether any series takes the publisher's tokens. A reader is one player in all of them, so a
// series that did not know who is signed in would show them an empty record.
func (st *site) signsReadersIn() bool {
	hasKeys := func(c series.Settings) bool { return c.Subscribers.KeysURL != "" }
	return st.Config.ReaderSecret != "" || slices.ContainsFunc(st.list, hasKeys)
}

// checkerFor returns the checker of a series' tokens. Series with the same settings share one, and so its keys.
func (st *site) checkerFor(c series.Settings) *signed.Checker {
	settings := c.Subscribers
	settings.SubscribeURL = ""
	checker, made := st.checkers[settings]
	if !made {
		checker = signed.NewChecker(settings, st.Config.ReaderSecret, time.Now, st.Logger)
		st.checkers[settings] = checker
	}
	if checker == nil && c.Plan.Spoilers.FreeIssues != nil {
		st.Logger.Warn("nobody can open closed issues: set subscribers.jwks_url or GRIDPRESS_READER_SECRET", "series",
			c.Name)
	}
	return checker
}

func (st *site) starting() bool {
	return slices.ContainsFunc(st.watched, func(one *watched) bool { return !one.begun.Load() })
}
