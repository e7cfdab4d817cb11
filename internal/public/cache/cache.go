// Package cache holds the released days for the public routes. It shares answers between requests, and goes on with
// the last ones while the database is away. It is handed readers that see no unreleased day.
package cache

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

const (
	// maxAnswers bounds what is kept for an outage: some years of days, each under three keys.
	maxAnswers = 8192
	// maxZones bounds the zones kept, as one zone has endless spellings.
	maxZones = 1000
)

// Cache is the released days of every series. Add them all first; it is then safe for concurrent use.
type Cache struct {
	series []*Days
	// answers sets those that are asked for again apart from the rest, so that a crawler cannot push today out.
	answers *lru.TwoQueueCache[string, answer]
	// indexes holds the last seriesIndex of each series, by name.
	indexes    sync.Map
	flights    singleflight.Group
	zones      *lru.Cache[string, *time.Location]
	now        func() time.Time
	logFailure func(error)
}

// New returns a cache with no series. now only measures how long ago the database was asked.
func New(now func() time.Time, logger *slog.Logger) *Cache {
	c := &Cache{
		now:        now,
		logFailure: web.ThrottledLog(logger, "the database cannot be read, so readers get the days already seen"),
	}
	c.answers, _ = lru.New2Q[string, answer](maxAnswers) // only a size below 1 fails
	c.zones, _ = lru.New[string, *time.Location](maxZones)
	return c
}

// Add puts a series in the cache. The first must be main.
func (c *Cache) Add(name string, reader *store.Reader, configured series.Spoilers) *Days {
	days := &Days{Cache: c, Name: name, prefix: name + " ", reader: reader, configured: configured}
	c.series = append(c.series, days)
	return days
}

// Launched lists the series that have a released day. If the database fails, it lists those known to, beside the error.
func (c *Cache) Launched() (launched []*Days, err error) {
	err = c.ping()
	if errors.Is(err, store.ErrNewerSchema) {
		return nil, err
	}
	for _, days := range c.series {
		if days.launched.Load() || err == nil && days.isLaunched() {
			launched = append(launched, days)
		}
	}
	return launched, err
}

func (c *Cache) ping() error {
	_, at, err := ask(
		c.series[0],
		question[bool]{key: "clock", load: func(context.Context, clock) (bool, error) { return true, nil }},
	)
	if at.stale {
		return errors.New("the database does not answer")
	}
	return err
}

// Series returns main, or a series that has a released day. Any other gives the same error as a name that means
// nothing.
func (c *Cache) Series(name string) (*Days, error) {
	i := slices.IndexFunc(c.series, func(days *Days) bool { return days.Name == name })
	if i == 0 || i > 0 && c.series[i].launched.Load() {
		return c.series[i], nil
	}
	if err := c.ping(); err != nil {
		return nil, err
	}
	if i < 0 || !c.series[i].isLaunched() {
		return nil, store.ErrNotFound
	}
	return c.series[i], nil
}

// Refresh reads the latest days of a series, so that they are at hand if the database is lost. It reports whether it
// could.
func (c *Cache) Refresh(name string) bool {
	days := c.series[slices.IndexFunc(c.series, func(days *Days) bool { return days.Name == name })]
	_, err := days.Page(Selection{Limit: DefaultLimit})
	if err == nil {
		_, _, err = c.withheld()
	}
	return err == nil && !days.stalled.Load()
}

// zone returns nil for no name.
func (c *Cache) zone(name string) (*time.Location, error) {
	if zone, known := c.zones.Get(name); known || name == "" {
		return zone, nil
	}
	// The + of Etc/GMT+5 arrives as a space unless it was escaped.
	zone, err := calendar.LoadZone(strings.ReplaceAll(name, " ", "+"))
	if err != nil {
		return nil, Mistake("tz: %v", err)
	}
	c.zones.Add(strings.Clone(name), zone)
	return zone, nil
}
