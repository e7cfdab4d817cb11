package monitor

import (
	"context"
	"net/http"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gridpress/gridpress/pipeline"
)

// Metrics counts what this process does, and reads the state of each series at each scrape.
type Metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	// labelled adds the label series, which a lone series does without.
	labelled bool
}

// NewMetrics returns metrics for so many series, on a registry of their own.
func NewMetrics(series int) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return &Metrics{
		registry: registry,
		labelled: series > 1,
		requests: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "gridpress_http_requests_total", Help: "Requests to the public address.",
		}, []string{"code"}),
	}
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// CountRequests wraps the public handler. The wrapper of promhttp would take a twentieth of a request for today.
func (m *Metrics) CountRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := &statusWriter{ResponseWriter: w, status: "200"}
		next.ServeHTTP(answer, r)
		m.requests.WithLabelValues(answer.status).Inc()
	})
}

type statusWriter struct {
	http.ResponseWriter
	status string
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = strconv.Itoa(status)
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap is for http.ResponseController.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// Counters are the metrics of one series.
type Counters struct {
	runs, failures, daysMade, rejected prometheus.Counter
	making                             *prometheus.HistogramVec
}

// Add begins the metrics of a series.
func (m *Metrics) Add(name string, source Source) *Counters {
	var registry prometheus.Registerer = m.registry
	if m.labelled {
		registry = prometheus.WrapRegistererWith(prometheus.Labels{"series": name}, registry)
	}
	registry.MustRegister(statusCollector{source})
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	return &Counters{
		runs:     counter("gridpress_runs_total", "Runs that this process ended, well or not."),
		failures: counter("gridpress_run_failures_total", "Runs of this process that failed."),
		daysMade: counter("gridpress_days_made_total", "Days that this process stored."),
		rejected: counter("gridpress_puzzles_rejected_total", "Generated puzzles that failed verification."),
		making: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gridpress_puzzle_duration_seconds", Help: "Time to make one slot's puzzle, with every attempt.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 4, 9),
		}, []string{"size", "level"}),
	}
}

// CountDay records a day that a run dealt with.
func (m *Counters) CountDay(day pipeline.DayReport) {
	if day.Made {
		m.daysMade.Inc()
	}
	for _, cost := range day.Costs {
		m.making.WithLabelValues(strconv.Itoa(cost.Shape.Size()), string(cost.Level)).Observe(cost.Took.Seconds())
		m.rejected.Add(float64(cost.Rejected))
	}
}

// CountRun records the end of a run.
func (m *Counters) CountRun(err error) {
	m.runs.Inc()
	if err != nil {
		m.failures.Inc()
	}
}

// statusCollector reads the database, so that every replica tells the same, whoever made the days.
type statusCollector struct {
	source Source
}

// Describe names nothing in advance, as most gauges are absent while the database is away.
func (statusCollector) Describe(chan<- *prometheus.Desc) {}

func (c statusCollector) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value int64) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), prometheus.GaugeValue, float64(value))
	}
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	status, err := c.source.Status(ctx)
	const up, upHelp = "gridpress_database_up", "1 if the series could be read for this scrape."
	if err != nil {
		gauge(up, upHelp, 0)
		return
	}
	gauge(up, upHelp, 1)
	gauge("gridpress_days_ready", "Days in a row, from today on, that need nothing more to go out.",
		int64(status.DaysReady))
	gauge("gridpress_days_safe", "Dates, from today on, before the first issue that cannot go out.",
		int64(status.DaysSafe))
	gauge("gridpress_days_missing", "Absent days from the first to the last that fill keeps.",
		int64(len(status.Missing)))
	gauge("gridpress_days_unapproved", "Days that wait for a required approval.", int64(len(status.Unapproved)))
	gauge("gridpress_days_urgent", "Days from the first to tomorrow that cannot go out.", int64(len(status.Urgent)))
	gauge("gridpress_last_success_timestamp_seconds", "When the last good run of any process ended, or 0.",
		max(0, status.LastSuccess.Unix()))
}
