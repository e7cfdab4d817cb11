package cache

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// MaxAge is how long a cache may go on showing a day that has been corrected.
const MaxAge = time.Minute

// Mistake returns the error for a request that cannot be read.
func Mistake(format string, args ...any) error {
	return web.Problem{Status: http.StatusBadRequest, Detail: fmt.Sprintf(format, args...)}
}

// Days looks up the released days of one series. What it returns is shared between requests, and must not be changed.
type Days struct {
	*Cache
	Name string
	// Subscribers may be set before the first request. Without it, a closed issue opens to nobody.
	Subscribers Subscribers

	prefix string
	reader *store.Reader
	// configured is what the config withholds, which may be more than is stored.
	configured        series.Spoilers
	clock             atomic.Pointer[clock]
	stalled, launched atomic.Bool
}

func (d *Days) gate() public.Gate { return public.NewGate(d.configured) }

// Found is a day, and how long a cache may hold whatever is made from it.
type Found struct {
	public.Day
	MaxAge time.Duration
	// Document and PlainDocument encode the day once for all who ask. The second has only its standard 9×9s and 6×6s.
	Document, PlainDocument func() (web.Document, error)
}

// isPlain reports whether a client that knows no other rules can show a puzzle.
func isPlain(p public.Puzzle) bool { return p.IsPlain() }

func (d *Days) isLaunched() bool {
	if !d.launched.Load() {
		_, _ = d.lookUp("today", "") // which sets it
	}
	return d.launched.Load()
}

// Find returns the released day that name stands for: today, a number or a date. zone, if not
// empty, is the reader's, and keeps today from passing their date. The error is a web.Problem,
// store.ErrNotFound for a day that is absent or unreleased, or the database's. A closed issue is refused: see For.
func (d *Days) Find(name, zone string) (Found, error) { return View{Days: d}.Find(name, zone) }

// lookUp is Find for a day that is open or closed.
func (d *Days) lookUp(name, zone string) (Found, error) {
	var found Found
	var at clock
	var err error
	if name == "today" {
		return d.today(zone)
	} else if date, notADate := calendar.ParseDate(name); notADate == nil {
		found, at, err = d.find("on "+name,
			func(ctx context.Context) (store.Day, error) { return d.reader.DayOn(ctx, date.Time()) })
	} else if number, ok := ParseNumber(name); ok {
		found, at, err = d.find(fmt.Sprint("day ", number),
			func(ctx context.Context) (store.Day, error) { return d.reader.Day(ctx, number) })
	} else {
		err = Mistake("%.40q is not a day: want today, a number or YYYY-MM-DD", name)
	}
	found.MaxAge = at.maxAge(time.Time{}, found.Day)
	return found, err
}

func (d *Days) today(zoneName string) (Found, error) {
	zone, err := d.zone(zoneName)
	if err != nil {
		return Found{}, err
	}
	found, at, err := d.find("latest", d.reader.Latest)
	changes := found.Stored().NextReleaseAt
	if err == nil && zone != nil {
		date := calendar.DateOf(at.Now.In(zone))
		if !found.Stored().Date.Before(date.Time()) {
			changes = at.midnight(zone)
		}
		if found.Stored().Date.After(date.Time()) {
			found, at, err = d.find("up to "+date.String(),
				func(ctx context.Context) (store.Day, error) { return d.reader.LatestOnOrBefore(ctx, date.Time()) })
		}
	}
	found.MaxAge = at.maxAge(changes, found.Day)
	return found, err
}

func (d *Days) find(key string, read func(context.Context) (store.Day, error)) (Found, clock, error) {
	return ask(d, question[Found]{key: key, load: func(ctx context.Context, at clock) (Found, error) {
		day, err := read(ctx)
		if err != nil {
			return Found{}, err
		}
		return d.remember(day, at)
	}})
}

// remember passes a day through the gate, and keeps it under each question that it answers, so that an outage
// finds it by any of them.
func (d *Days) remember(stored store.Day, at clock) (Found, error) {
	day, err := d.gate().Open(stored)
	if err != nil {
		return Found{}, err
	}
	found := Found{
		Day:           day,
		Document:      sync.OnceValues(func() (web.Document, error) { return web.NewJSON(day.JSON()) }),
		PlainDocument: sync.OnceValues(func() (web.Document, error) { return web.NewJSON(day.Only(isPlain).JSON()) }),
	}
	date := stored.Date.Format(time.DateOnly)
	for _, key := range []string{fmt.Sprint("day ", stored.Number), "on " + date, "up to " + date} {
		d.answers.Add(d.prefix+key, answer{found, at})
	}
	if latest, ok := d.answers.Peek(d.prefix + "latest"); ok && latest.value.(Found).Stored().Number <= stored.Number {
		expired := clock{Outlook: at.Outlook, read: at.read.Add(-momentLength)} // so it serves only in an outage
		d.answers.Add(d.prefix+"latest", answer{found, expired})
	}
	d.launched.Store(true)
	return found, nil
}

// ParseNumber reads decimal digits. Too large a number is as good as any other that has no day.
func ParseNumber(text string) (int, bool) {
	if text == "" || strings.Trim(text, "0123456789") != "" {
		return 0, false
	}
	number, _ := strconv.ParseUint(text, 10, 31) // the largest, if out of range
	return int(number), true
}
