package pipeline

import (
	"context"
	"slices"
	"sync"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/pipeline/internal/pick"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/store"
)

const (
	profileSize = 128
	// A target in minutes may lie far out in the range, of which a larger sample tells more.
	wideProfile = 1024
	// A recipe that is costly to make gets a smaller sample: past minProfile puzzles, it
	// ends with so much work for each that it was meant to have. That is twice what a hard puzzle takes.
	minProfile    = 5
	workPerSample = 3200
)

// profiles measures each recipe once. The seeds are fixed, so every process arrives at the same
// targets. The puzzles themselves are thrown away.
type profiles struct {
	mutex    sync.Mutex
	measured map[sampling]pick.Profile
}

type sampling struct {
	recipe puzzles.Recipe
	// The sample has size puzzles, or as few as least if they are costly.
	size, least int
	// maxFailures is how many searches may find no puzzle before the sample ends.
	maxFailures int
}

// sampled serves every pipeline of the process, as series often share recipes.
var sampled profiles

func (ps *profiles) of(ctx context.Context, slot store.Slot, workers int) pick.Profile {
	key := sampling{recipe: slot.Recipe, size: profileSize, least: minProfile}
	if slot.Minutes > 0 {
		key.size = wideProfile
	}
	return ps.get(ctx, key, workers)
}

// forPack takes a larger sample than a day needs, as a section fills all of its band.
func (ps *profiles) forPack(ctx context.Context, recipe puzzles.Recipe, workers int) pick.Profile {
	return ps.get(ctx, sampling{recipe: recipe, size: 2 * profileSize, least: 40, maxFailures: 8}, workers)
}

func (ps *profiles) get(ctx context.Context, key sampling, workers int) pick.Profile {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	p, known := ps.measured[key]
	if known {
		return p
	}
	p = key.measure(ctx, workers)
	if ctx.Err() == nil {
		if ps.measured == nil {
			ps.measured = map[sampling]pick.Profile{}
		}
		ps.measured[key] = p
	}
	return p
}

func (key sampling) measure(ctx context.Context, workers int) (p pick.Profile) {
	recipe, size := key.recipe, key.size
	type sample struct {
		minutes float64
		work    int
	}
	seeds := make([]uint64, size)
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	take := func(ctx context.Context, seed uint64) sample {
		seeded := recipe
		seeded.Seed = seed
		made, err := generate.Generate(ctx, seeded)
		if err != nil {
			return sample{}
		}
		return sample{
			effort.MinutesUnder(effort.Latest, made.Givens, made.Solution),
			workOf(recipe, made.Work.Removals),
		}
	}
	work, failures := 0, 0
	for s := range ordered.Map(ctx, workers, slices.Values(seeds), take) {
		if s.minutes == 0 {
			failures++
			if failures > key.maxFailures {
				break
			}
			continue
		}
		p, work = append(p, s.minutes), work+s.work
		if len(p) >= key.least && work > size*workPerSample {
			break
		}
	}
	if len(p) < minProfile {
		return nil
	}
	slices.Sort(p)
	return p
}
