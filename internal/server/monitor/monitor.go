// Package monitor tells the operator of trouble before a player meets it, through an alert
// webhook, a heartbeat and Prometheus metrics. Nothing here can fail a run.
package monitor

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/store"
)

const (
	// A problem that lasts is sent again after repeatAfter; one that ends and returns, after flapAfter.
	repeatAfter  = 6 * time.Hour
	flapAfter    = 15 * time.Minute
	readTimeout  = 5 * time.Second
	claimTimeout = time.Second
)

// Source is what a monitor looks at. A *pipeline.Pipeline is one.
type Source interface {
	Calendar(context.Context) (pipeline.Calendar, error)
	Status(context.Context) (pipeline.Status, error)
}

// Options say where and when a monitor reports.
type Options struct {
	// Series is the name of the series. Named says to put it in each text too, as there are several.
	Series string
	Named  bool
	// AlertURL may be empty. It is never logged. Format is the config's alert_format.
	AlertURL, Format string
	// Claims, if set, is where replicas agree on which of them sends an alert.
	Claims *store.Store
	// FindStale, if set, lists the stale exports.
	FindStale func(context.Context) ([]export.Stale, error)
	// BelowDays is the number of days ready under which an alert goes out.
	BelowDays int
	Logger    *slog.Logger
	// Now defaults to time.Now.
	Now func() time.Time
}

// Monitor remembers what it has sent, so as not to flood. It is safe for concurrent use.
type Monitor struct {
	opts Options

	mu          sync.Mutex
	failure     error // of the last run
	failedReads int   // in a row
	sent        map[string]notice
}

// notice is the last sending of one kind of alert.
type notice struct {
	at               time.Time
	lastDay          int
	delivered, ended bool
}

// New returns a monitor that has sent nothing yet.
func New(opts Options) *Monitor {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	return &Monitor{opts: opts, sent: map[string]notice{}}
}

// AfterRun checks the series, which may be nil if the run never reached the database.
func (m *Monitor) AfterRun(ctx context.Context, source Source, runErr error) {
	m.mu.Lock()
	m.failure = runErr
	m.mu.Unlock()
	m.Check(ctx, source)
}

// Check looks at the series, and logs and sends each alert that is due. One that is not delivered
// is sent again by the next check. It reports whether the series could be read.
func (m *Monitor) Check(ctx context.Context, source Source) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	var alerts []Alert
	if m.failure != nil {
		alerts = append(alerts, Alert{Event: runFailed, Text: "the run failed: " + m.failure.Error()})
	}
	if source != nil {
		alerts = append(alerts, m.inspect(ctx, source)...)
	}
	if ctx.Err() != nil {
		return false
	}
	open, reachable := map[string]bool{}, true
	for _, alert := range alerts {
		open[alert.Event] = true
		reachable = m.send(ctx, alert, reachable)
	}
	for event, last := range m.sent {
		// While the series cannot be read, its problems are unknown and not over.
		if !open[event] && m.failedReads == 0 && !last.ended {
			last.ended = true
			m.sent[event] = last
			m.forget(ctx, event)
		}
	}
	return m.failedReads == 0
}

// CheckExports is Check for stale exports alone, straight after a change. What it cannot send, the next Check does.
func (m *Monitor) CheckExports(ctx context.Context) {
	m.mu.Lock()
	defer m.mu.Unlock()
	alerts, _ := surveyExports(ctx, m.opts.FindStale)
	for _, alert := range alerts {
		m.send(ctx, alert, true)
	}
}

// Failed reports whether the last run did.
func (m *Monitor) Failed() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.failure != nil
}

// claim reports whether this replica is the one to send an alert. If the database cannot say, each sends its own.
func (m *Monitor) claim(ctx context.Context, alert Alert) bool {
	if m.opts.Claims == nil {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, claimTimeout)
	defer cancel()
	won, err := claimAlert(ctx, m.opts.Claims, alert.Event, alert.lastDay(), repeatAfter-time.Minute)
	return won || err != nil
}

func (m *Monitor) forget(ctx context.Context, event string) {
	if m.opts.Claims != nil {
		ctx, cancel := context.WithTimeout(ctx, claimTimeout)
		defer cancel()
		_ = forgetAlerts(ctx, m.opts.Claims, event) // the claim then lapses by itself
	}
}

func (m *Monitor) inspect(ctx context.Context, source Source) []Alert {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	alerts, err := survey(ctx, source, m.opts.BelowDays, m.opts.Now())
	if err == nil {
		var stale []Alert
		stale, err = surveyExports(ctx, m.opts.FindStale)
		alerts = append(alerts, stale...)
	}
	if err == nil {
		m.failedReads = 0
		return alerts
	}
	// One failed read may be a mere restart, and a failed run has already given the cause.
	m.failedReads++
	if m.failedReads < 2 || m.failure != nil {
		return nil
	}
	return []Alert{{Event: checkFailed, Text: "the series cannot be read: " + err.Error()}}
}

// send logs and posts an alert if it is due. It returns whether the webhook is still worth trying.
func (m *Monitor) send(ctx context.Context, alert Alert, reachable bool) bool {
	now, last := m.opts.Now(), m.sent[alert.Event]
	alert.Series = m.opts.Series
	if m.opts.Named {
		alert.Text = "series " + alert.Series + ": " + alert.Text
	}
	quiet := repeatAfter
	if last.ended || alert.lastDay() > last.lastDay {
		quiet = flapAfter
	}
	if now.Sub(last.at) >= quiet {
		last = notice{at: now, lastDay: alert.lastDay(), delivered: m.opts.AlertURL == ""}
		if alert.Event != runFailed { // whoever ran it has said so
			m.opts.Logger.Warn(alert.Text, "event", alert.Event)
		}
	}
	if !last.delivered && reachable && !m.claim(ctx, alert) {
		last.delivered = true // by another replica
	}
	if !last.delivered && reachable {
		alert.At, alert.Text = now.UTC().Truncate(time.Second), "gridpress: "+alert.Text
		err := call(ctx, m.opts.AlertURL, payload(alert, m.opts.AlertURL, m.opts.Format))
		if err != nil && ctx.Err() == nil {
			m.opts.Logger.Warn("alert_url did not take the alert", "event", alert.Event, "error", err)
			m.forget(ctx, alert.Event)
		}
		last.delivered, reachable = err == nil, err == nil
	}
	m.sent[alert.Event] = last
	return reachable
}
