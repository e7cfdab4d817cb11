package pipeline

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
)

const (
	profileSize = 128
	// A recipe that is dear to make gets a smaller sample: past leastProfile puzzles, it
	// ends with profileRemovals. That is twice what a full sample of hard puzzles takes.
	leastProfile    = 5
	profileRemovals = 400_000
)

// profile is the efforts, in order, of a sample of one recipe's puzzles taken as
// they come. The seeds are fixed, so every process arrives at the same targets. The
// puzzles themselves are thrown away. It is empty if the recipe is too rare to sample.
type profile []float64

// at returns the effort that a share of the puzzles stay under.
func (p profile) at(share float64) float64 {
	place := min(max(share, 0), 1) * float64(len(p)-1)
	below, above := p[int(place)], p[int(math.Ceil(place))]
	return below + (above-below)*(place-math.Floor(place))
}

// profiles measures each recipe once.
type profiles struct {
	mutex    sync.Mutex
	measured map[puzzles.Recipe]profile
}

func (ps *profiles) of(ctx context.Context, recipe puzzles.Recipe, workers int) profile {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	p, known := ps.measured[recipe]
	if known {
		return p
	}
	if p = measure(ctx, recipe, workers); ctx.Err() == nil {
		if ps.measured == nil {
			ps.measured = map[puzzles.Recipe]profile{}
		}
		ps.measured[recipe] = p
	}
	return p
}

func measure(ctx context.Context, recipe puzzles.Recipe, workers int) (p profile) {
	type sample struct {
		minutes  float64
		removals int
	}
	seeds := make([]uint64, profileSize)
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
		return sample{effort.Minutes(made.Givens, made.Solution), made.Work.Removals}
	}
	removals := 0
	for s := range inOrder(ctx, workers, slices.Values(seeds), take) {
		if s.minutes == 0 {
			break
		}
		if p, removals = append(p, s.minutes), removals+s.removals; len(p) >= leastProfile && removals > profileRemovals {
			break
		}
	}
	if len(p) < leastProfile {
		return nil
	}
	slices.Sort(p)
	return p
}
