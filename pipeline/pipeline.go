// Package pipeline is what happens to days: filling, auditing and review.
//
// Any number of pipelines, in any number of processes, may work on one database at once.
package pipeline

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/store"
)

type (
	// Settings are the publisher's choices: the calendar, the slots and how far ahead to fill.
	Settings = series.Plan
	// Slot is a place in each day, and the kind of puzzle that belongs there.
	Slot = series.Slot
	// Special gives a date's puzzles a pattern, a technique or a title.
	Special = series.Special
)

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
	settings series.Lineup
	opts     Options
	seeding  sync.Mutex
}

// New checks the settings and returns a pipeline. It does not touch the database.
func New(db *store.Store, settings Settings, opts Options) (*Pipeline, error) {
	lineup, err := series.NewLineup(settings)
	if err != nil {
		return nil, err
	}
	return &Pipeline{store: db, settings: lineup, opts: opts.withDefaults()}, nil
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
