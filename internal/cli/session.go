package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/localpg"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/series/registry"
	"github.com/gridpress/gridpress/internal/server/monitor"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// session is a command's config and open database, and the series that it works on.
type session struct {
	*app
	config config.Config
	logger *slog.Logger
	// list is every series. store and pipeline are those of the one in hand.
	list     []series.Settings
	series   series.Settings
	store    *store.Store
	pipeline *pipeline.Pipeline
	results  *results.Store
	// several means that the command is going through more than one series.
	several bool
}

// needs says what a command asks of its session.
type needs struct {
	// upgrade migrates a database that an earlier gridpress left. Other commands refuse one, since
	// a glance from a newer binary must not lock older replicas out. An empty one is always set up.
	upgrade bool
	// everySeries runs the command on each series in turn, unless --series names one.
	everySeries bool
	// only, if set, names the series, whatever GRIDPRESS_SERIES says. It is main for a command that is about none.
	only string
	// usesSettings is set where the command makes or changes days by the settings, which are then stored
	// with the series. A dry run stores nothing.
	usesSettings, dryRun bool
	// asStored goes by the stored calendar, though the config's differ. It is for commands that make no puzzle.
	asStored bool
	// report tells alert_url and heartbeat_url how the command ended.
	report bool
	// spans are DAY or SPAN arguments, checked for syntax before anything is touched.
	spans []string
	// brings, if set, is a series that the command can begin without a config file.
	brings *series.Settings
}

// untilSignal returns a context that ends at the first SIGINT or SIGTERM; a second kills.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// withSession runs work on the database, until a signal.
func (a *app) withSession(ctx context.Context, n needs, work func(context.Context, *session) error) error {
	s, err := a.prepare(n)
	if err != nil {
		return exit.Usage(err)
	}
	ctx, stop := untilSignal(ctx)
	defer stop()

	chosen, err := s.open(ctx, n)
	if err != nil && ctx.Err() != nil { // the drivers' own words for this read like a broken database
		err = fmt.Errorf("interrupted while starting, so run it again: %w", ctx.Err())
	}
	if s.store != nil {
		defer closeSoon(s.store)
	}
	if s.results != nil {
		defer closeSoon(s.results)
	}
	if err == nil {
		err = s.runEach(ctx, chosen, n, work)
	} else if n.report && exit.Code(err) == 1 {
		s.series = s.config.Main
		s.reportRun(ctx, err)
	}
	if n.report && err == nil {
		monitor.Heartbeat(ctx, s.config.Alerts.HeartbeatURL, s.logger)
	}
	return err
}

// open connects, and returns the series that the command is for.
func (s *session) open(ctx context.Context, n needs) (_ []series.Settings, err error) {
	name := cmp.Or(n.only, s.value(s.seriesName))
	if n.brings != nil && s.config.Main.Origin != series.FromFile && n.brings.Name == cmp.Or(name, store.Main) {
		s.config.Bring(*n.brings)
	}
	unknown := s.checkSeries()
	if unknown != nil && !s.mayHoldSeries() {
		return nil, unknown
	}
	s.store, err = s.connect(ctx)
	if err != nil {
		return nil, err
	}
	if schema, err := s.store.Schema(ctx); err != nil || unknown != nil && schema.Version == 0 {
		return nil, cmp.Or(err, unknown)
	}
	if err := s.ensureSchema(ctx, n.upgrade); err != nil {
		return nil, err
	}
	s.list, err = registry.List(ctx, s.store, s.config.All())
	if err != nil || n.everySeries && name == "" {
		return s.list, err
	}
	chosen, err := series.Named(s.list, cmp.Or(name, store.Main))
	return []series.Settings{chosen}, exit.Usage(err)
}

// checkSeries refuses a --series that the config lacks, though the database may yet have it.
func (s *session) checkSeries() error {
	_, err := series.Named(s.config.All(), cmp.Or(s.value(s.seriesName), store.Main))
	return exit.Usage(err)
}

// mayHoldSeries keeps a mistyped name from making a private Postgres only to look in it.
func (s *session) mayHoldSeries() bool {
	return s.value(s.databaseURL) != "" || localpg.Exists(s.privateOptions())
}

// runEach does the work for each series. One that fails does not stop the others, unless the whole database hangs.
func (s *session) runEach(
	ctx context.Context, chosen []series.Settings, n needs, work func(context.Context, *session) error,
) (failure error) {
	for i, settings := range chosen {
		one := *s
		one.series, one.store, one.several = settings, s.store.Series(settings.Name), len(chosen) > 1
		err := one.run(ctx, n, work)
		if len(chosen) == 1 {
			return err
		}
		if err != nil && !errors.Is(err, exit.ErrReported) {
			s.complain(fmt.Errorf("series %s: %w", settings.Name, err))
		}
		if err != nil {
			failure = exit.ErrReported
		}
		if i+1 == len(chosen) {
			break
		}
		hangs := errors.Is(err, context.DeadlineExceeded) && !s.canRead(ctx, chosen[i+1])
		if ctx.Err() != nil || hangs {
			return errors.New("the remaining series were not reached")
		}
	}
	return failure
}

// canRead reports whether the database answers for a series, within a second.
func (s *session) canRead(ctx context.Context, settings series.Settings) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	db := s.store.Series(settings.Name)
	_, daysErr := db.Issues(ctx)
	_, runsErr := db.LastRun(ctx)
	return daysErr == nil && (runsErr == nil || errors.Is(runsErr, store.ErrNotFound))
}

func (s *session) run(ctx context.Context, n needs, work func(context.Context, *session) error) (err error) {
	if s.several {
		s.logger = s.logger.With("series", s.series.Name)
	}
	plan := s.series.Plan
	if n.asStored {
		plan = series.Plan{} // the slots too, as they suit only the config's weekdays
	}
	s.pipeline, err = pipeline.New(s.store, plan, pipeline.Options{Logger: s.logger})
	if err != nil {
		return exit.Usage(err)
	}
	if note := s.series.Note(); note != "" && (n.usesSettings || s.series.Retired) {
		s.app.say("%s", note)
	}
	if n.usesSettings && s.series.Retired && s.several {
		return nil
	} else if n.usesSettings && s.series.Retired {
		return errors.New("put the series back in the config to make or change its days by it")
	}
	if n.usesSettings && !n.dryRun {
		if err := s.store.TightenSpoilers(ctx, s.series); err != nil {
			return s.reported(ctx, n, err)
		}
	}
	tellStale := s.watchExports(ctx)
	err = work(ctx, s)
	if errors.As(err, new(*series.PlanError)) {
		err = exit.Usage(err)
	}
	tellStale()
	if n.usesSettings && !n.dryRun && (err == nil || errors.Is(err, pipeline.ErrDaysFailed)) {
		err = cmp.Or(err, registry.Save(ctx, s.store, s.series, s.list))
	}
	return s.reported(ctx, n, err)
}

// reported returns how a command ended, once alert_url has heard of it if it should.
func (s *session) reported(ctx context.Context, n needs, err error) error {
	if n.report {
		s.reportRun(ctx, err)
	}
	return err
}

// prefix names the series, if the command is at work on several.
func (s *session) prefix() string {
	if s.several {
		return s.series.Name + ": "
	}
	return ""
}

func (s *session) say(format string, args ...any) { s.app.say(s.prefix()+format, args...) }

// printHeading parts one series' table from the next.
func (s *session) printHeading() error {
	if !s.several {
		return nil
	}
	gap := "\n"
	if s.series.Name == store.Main {
		gap = ""
	}
	return s.print(fmt.Sprintf("%sSeries %s: %s\n", gap, s.series.Name, plain(s.series.Heading())))
}

// prepare does all that needs no database, so its errors are of usage or config.
func (a *app) prepare(n needs) (s *session, err error) {
	s = &session{app: a}
	s.config, err = config.Load(a.value(a.configPath))
	if err != nil {
		return nil, err
	}
	if err := s.config.ReadEnv(a.Getenv); err != nil {
		return nil, err
	}
	if a.command.Flags().Changed("series") &&
		a.seriesName.flag == "" { // an empty shell variable must not mean all of them
		return nil, errors.New("--series needs a name")
	}
	for _, span := range n.spans {
		for _, day := range strings.SplitN(span, "..", 2) {
			if _, err := (calendar.Calendar{Zone: time.UTC}).ParseSpan(day, time.Now()); err != nil {
				return nil, err
			}
		}
	}
	switch format := a.value(a.logFormat); format {
	case "", "text":
		s.logger = slog.New(slog.NewTextHandler(a.Stderr, nil))
	case "json":
		s.logger = slog.New(slog.NewJSONHandler(a.Stderr, nil))
	default:
		return nil, fmt.Errorf("unknown log format %.40q: want text or json", format)
	}
	return s, nil
}
