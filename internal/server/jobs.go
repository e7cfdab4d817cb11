package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/series/registry"
	"github.com/gridpress/gridpress/internal/server/monitor"
	"github.com/gridpress/gridpress/internal/server/schedule"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

const (
	// watchEvery is how often the series are checked between runs, since midnight and editors change them too.
	watchEvery = 20 * time.Second
	// A check that could not read is soon made again, as it takes two to raise the alarm.
	watchAgain   = 2 * time.Second
	reachTimeout = 5 * time.Second
)

// NewMonitor returns the monitor of one series. If it shares, it leaves out the alerts that another process has sent.
func NewMonitor(
	c config.Config,
	of series.Settings,
	named bool,
	db *store.Store,
	shares bool,
	logger *slog.Logger,
) *monitor.Monitor {
	claims := db
	if !shares {
		claims = nil
	}
	return monitor.New(monitor.Options{
		Series:    of.Name,
		Named:     named,
		AlertURL:  c.Alerts.URL,
		Format:    c.Alerts.Format,
		Claims:    claims,
		FindStale: func(ctx context.Context) ([]export.Stale, error) { return export.FindStale(ctx, db, of) },
		Logger:    logger,
		// From midnight to the nightly run, a sound series has only days_ahead days ready.
		BelowDays: min(c.Alerts.BelowDays, of.Plan.DaysAhead),
	})
}

// work fills and watches until ctx ends, or another site takes this one's place.
func (st *site) work(ctx context.Context) error {
	ctx, st.stop = context.WithCancel(ctx)
	defer st.stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return st.invite(ctx, st.Staff.Addr()) })
	group.Go(func() error { st.watch(ctx); return nil })
	group.Go(func() error { st.expirePlayers(ctx); return nil })
	for _, one := range st.watched {
		if !st.NoSchedule {
			group.Go(func() error { st.fillOnSchedule(ctx, one); return nil })
		}
	}
	return group.Wait()
}

// reach makes the database ready, and replaces the site if the database now has other series or settings.
// Nothing is filled before that.
func (st *site) reach(ctx context.Context) error {
	list, err := st.readList(ctx)
	if err != nil {
		if list, standbyErr := st.readStandbyList(ctx); standbyErr == nil {
			_ = st.replaceIfOutdated(list) // the primary's failure is the one to tell
		}
		return err
	}
	if !st.tightened.Load() {
		if err := registry.Tighten(ctx, st.Store, list); err != nil {
			return err
		}
		st.tightened.Store(true)
	}
	return st.replaceIfOutdated(list)
}

// replaceIfOutdated returns an error unless the site may go on.
func (st *site) replaceIfOutdated(list []series.Settings) error {
	if slices.EqualFunc(list, st.list, sameSeries) {
		return nil
	}
	next, err := st.newSite(list)
	if err != nil {
		return err
	}
	st.site.CompareAndSwap(st, next)
	st.stop()
	return context.Canceled
}

// sameSeries reports whether a series can be served as it was.
func sameSeries(a, b series.Settings) bool {
	switch {
	case a.Name != b.Name || a.Origin != b.Origin || a.Retired != b.Retired:
		return false
	case a.Origin == series.FromDatabase:
		return reflect.DeepEqual(a, b)
	}
	// A config file is read once, and the slots of the latest days vary with the days.
	return a.Origin == series.FromFile || a.Plan.Spoilers.Equal(b.Plan.Spoilers)
}

func (st *site) fillOnSchedule(ctx context.Context, one *watched) {
	zone, logger := time.UTC, st.Logger // until the database has said
	if len(st.list) > 1 {
		logger = logger.With("series", one.Name)
	}
	schedule.Scheduler{
		Schedule: st.Config.Schedule.Schedule,
		Zone:     func() *time.Location { return zone },
		Logger:   logger,
		Job: func(ctx context.Context, trigger string) error {
			if err := st.fill(ctx, one, trigger, logger); err != nil {
				return err
			}
			cal, err := one.pipeline.Calendar(ctx)
			if err == nil {
				zone = cal.Zone
			}
			return err
		},
		After: func(ctx context.Context, err error) {
			if err == nil {
				st.days.Refresh(one.Name)
			}
			one.begun.Store(true)
			one.counters.CountRun(err)
			one.monitor.AfterRun(ctx, one.pipeline, err)
			if !slices.ContainsFunc(
				st.watched,
				func(other *watched) bool { return !other.begun.Load() || other.monitor.Failed() },
			) {
				monitor.Heartbeat(ctx, st.Config.Alerts.HeartbeatURL, st.Logger)
			}
		},
	}.Run(ctx)
}

func (st *site) fill(ctx context.Context, one *watched, trigger string, logger *slog.Logger) error {
	if err := st.running.Acquire(ctx, 1); err != nil {
		return err
	}
	defer st.running.Release(1)
	began := time.Now()
	if err := st.reach(ctx); err != nil {
		return err
	}
	report, err := one.pipeline.Fill(ctx, pipeline.RunOptions{Trigger: trigger, OnDay: one.counters.CountDay})
	if report.Span.Len() > len(report.Failed) && (err == nil || errors.Is(err, pipeline.ErrDaysFailed)) {
		err = cmp.Or(err, st.saveOnce(ctx, one.Settings))
	}
	if err == nil {
		logger.Info("the run ended well", "trigger", trigger, "days_made", len(report.Made), "tries", report.Tries,
			"seconds", float64(time.Since(began).Milliseconds())/1000)
	}
	return err
}

// saveOnce stores a series' settings after its first good run. To do so again would undo what a newer config has
// stored since, and could give away the answers that it withholds.
func (st *site) saveOnce(ctx context.Context, settings series.Settings) error {
	if _, done := st.saved.Load(settings.Name); done {
		return nil
	}
	if err := registry.Save(ctx, st.Store, settings, st.list); err != nil {
		return err
	}
	st.saved.Store(settings.Name, true)
	return nil
}

// expirePlayers goes on when results are turned off, as readers were told how long theirs are kept.
func (st *site) expirePlayers(ctx context.Context) {
	for pause := time.Minute; ; pause = time.Hour {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		timed, cancel := context.WithTimeout(ctx, time.Minute)
		if err := st.Results.Expire(timed); err != nil && ctx.Err() == nil {
			st.Logger.Warn("players who have not been seen for long could not be erased", "error", err)
		}
		cancel()
	}
}

// watch checks the series between runs, and keeps their latest days at hand.
func (st *site) watch(ctx context.Context) {
	for wasRead := true; ; {
		read, pause := true, watchEvery
		_ = schedule.Guard(st.Logger, func() error { read = st.check(ctx); return nil }) // Guard logs a panic
		if wasRead && !read {
			pause = watchAgain
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			wasRead = read
		}
	}
}

// check reports whether every series could be read. It leaves alone one that its first run is still filling.
func (st *site) check(ctx context.Context) bool {
	if !slices.ContainsFunc(st.watched, func(one *watched) bool { return one.begun.Load() }) && len(st.watched) > 0 {
		return true
	}
	reachCtx, cancel := context.WithTimeout(ctx, reachTimeout)
	defer cancel()
	reached, read := st.reach(reachCtx) == nil, true
	if reached || st.ReadStore != st.Store {
		// It stops at the first series that cannot be read.
		refreshed := !slices.ContainsFunc(st.list, func(s series.Settings) bool { return !st.days.Refresh(s.Name) })
		reached = reached && refreshed
	}
	for _, one := range st.watched {
		// A lost database is told of once, and not for each series.
		if one.begun.Load() && !one.monitor.Check(ctx, one.pipeline) {
			read = false
			if !reached {
				break
			}
		}
	}
	return read
}
