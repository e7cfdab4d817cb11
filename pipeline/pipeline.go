// Package pipeline is what happens to days: filling, auditing and review.
//
// Any number of pipelines, in any number of processes, may work on one database at once.
package pipeline

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

// MaxDaysAhead is the most days past today that Fill will keep.
const MaxDaysAhead = 3660

// Settings are the publisher's choices.
type Settings struct {
	Calendar CalendarSettings
	// DaysAhead is how many days after today Fill keeps.
	DaysAhead int
	// Ladder grades slots and imported puzzles that name none. The default is puzzles.Classic.
	Ladder puzzles.Ladder
	// Slots are the puzzles of a day not yet made. The default is DefaultSlots of the ladder.
	Slots []Slot
	// Candidates is how many puzzles a slot picks its own from, by effort, unless it sets
	// a number itself. With 0 or 1 it takes the first that is made.
	Candidates int
	// WeeklyRamp makes each slot's effort climb from Monday to Sunday.
	WeeklyRamp bool
	// Specials change the puzzles of some dates. Where two set the same thing, the later wins.
	Specials []Special
}

// Options are what a pipeline draws on. A zero field means its default.
type Options struct {
	// Now says which day is today. Release is judged by the database's clock alone.
	Now func() time.Time
	// Seed draws each puzzle's seed, by default from crypto/rand. Calls never overlap.
	Seed func() uint64
	// Generate makes a puzzle, and is not trusted. The default is generate.Generate.
	Generate func(context.Context, puzzles.Recipe) (generate.Result, error)
	// Logger hears of puzzles that fail verification and days that cannot be made. The default discards.
	Logger *slog.Logger
	// Workers is how many days are made or audited at once. The default is GOMAXPROCS.
	Workers int
}

// Pipeline works on the series in one store. It is safe for concurrent use.
type Pipeline struct {
	store    *store.Store
	settings Settings
	opts     Options
	seeding  sync.Mutex
	// week holds each weekday's slots, before specials and effort targets.
	week [7][]store.Slot
}

// SettingsError is a fault in one slot or special, or in the slots as a whole.
type SettingsError struct {
	// Slot and Special count from 1. At most one is set.
	Slot, Special int
	Err           error
}

func (e *SettingsError) Error() string { return e.Err.Error() }
func (e *SettingsError) Unwrap() error { return e.Err }

// New checks the settings and returns a pipeline. It does not touch the database.
func New(db *store.Store, settings Settings, opts Options) (*Pipeline, error) {
	if settings.DaysAhead < 0 || settings.DaysAhead > MaxDaysAhead {
		return nil, fmt.Errorf("days_ahead is %d: want 0 to %d", settings.DaysAhead, MaxDaysAhead)
	}
	var err error
	if settings.Ladder, err = puzzles.ParseLadder(string(cmp.Or(settings.Ladder, puzzles.Classic))); err != nil {
		return nil, err
	}
	week, err := settings.week()
	if err != nil {
		return nil, err
	}
	for i, special := range settings.Specials {
		if err := special.check(week); err != nil {
			return nil, &SettingsError{Special: i + 1, Err: err}
		}
	}
	return &Pipeline{store: db, settings: settings, opts: opts.withDefaults(), week: week}, nil
}

func (o Options) withDefaults() Options {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Seed == nil {
		o.Seed = randomSeed
	}
	if o.Generate == nil {
		o.Generate = generate.Generate
	}
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	return o
}

func randomSeed() uint64 {
	var word [8]byte
	_, _ = rand.Read(word[:]) // documented never to fail
	return binary.LittleEndian.Uint64(word[:])
}

// drawSeed returns a seed that no code leads to.
func (p *Pipeline) drawSeed() uint64 {
	p.seeding.Lock()
	defer p.seeding.Unlock()
	seed := p.opts.Seed()
	if seed < puzzles.CodeSeeds {
		seed += puzzles.CodeSeeds
	}
	return seed
}
