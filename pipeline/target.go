package pipeline

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/gridpress/gridpress/store"
)

// Targets are chosen as shares of a slot's profile: 0.5 aims at its median puzzle.
//
// Each slot would like its median, but on every day each should also take a tenth
// more effort than the one of its size below it, and a typical expert puzzle is no
// more work than a typical hard one. So wherever two neighbours are too close, the
// lower moves down and the higher up, by equal shares, until there is room for what
// their pools are likely to give. A boundary between the two then holds each pick,
// and each later reroll, to its own side.
const (
	rise = 1.1
	// poolError is how far from its target, as a share, a pick from a usual pool may fall.
	poolError = 0.06
	// No target comes closer than this to either end of a profile, where puzzles are scarce.
	outermost = 0.12
	nudge     = 0.01
	// rampReach is how much of the way to the nearer end of its profile a ramp goes.
	rampReach = 0.65
)

// rung is a slot in the order of its day's levels.
type rung struct {
	slot    *store.Slot
	profile profile
	middle  float64 // the share aimed at, on a Thursday if there is a ramp
}

// share returns the share aimed at, for a tilt from -1 on Monday to 1 on Sunday.
func (r *rung) share(tilt float64) float64 {
	return r.middle + tilt*rampReach*min(r.middle, 1-r.middle)
}

// compareRungs puts slots in order of size, then level, then falling floor.
func compareRungs(a, b *rung) int {
	x, y := a.slot.Recipe, b.slot.Recipe
	levels := x.Ladder.Levels()
	return cmp.Or(cmp.Compare(x.Shape, y.Shape), cmp.Compare(x.Ladder, y.Ladder),
		cmp.Compare(slices.Index(levels, x.Level), slices.Index(levels, y.Level)), cmp.Compare(y.MinClues, x.MinClues))
}

// aim returns a day's slots with their effort targets and boundaries.
func (p *Pipeline) aim(ctx context.Context, slots []store.Slot, weekday time.Weekday) []store.Slot {
	slots = slices.Clone(slots)
	var rungs []*rung
	for i := range slots {
		if slots[i].Candidates == 0 {
			continue
		}
		if profile := p.profiles.of(ctx, slots[i].Recipe, p.opts.Workers); profile != nil {
			rungs = append(rungs, &rung{slot: &slots[i], profile: profile, middle: 0.5})
		} else {
			slots[i].Candidates = 0
		}
	}
	tilt, tilts := 0.0, []float64{0}
	if p.settings.WeeklyRamp {
		tilt, tilts = float64((weekday+6)%7-3)/3, []float64{-1, -2.0 / 3, -1.0 / 3, 0, 1.0 / 3, 2.0 / 3, 1}
	}
	pairs := neighbours(rungs)
	spread(pairs, tilts)
	for _, r := range rungs {
		r.slot.EffortTarget = math.Round(100*r.profile.at(r.share(tilt))) / 100
	}
	for _, pair := range pairs {
		pair.setBoundary()
	}
	return slots
}

// pair is two slots of which the higher should take more effort.
type pair struct{ lower, higher *rung }

// neighbours pairs each slot with those of its size on the next step up, leaving out
// any two that no choice of targets could part.
func neighbours(rungs []*rung) (pairs []pair) {
	slices.SortStableFunc(rungs, compareRungs)
	for i, lower := range rungs {
		next := i + slices.IndexFunc(rungs[i:], func(r *rung) bool { return compareRungs(lower, r) != 0 })
		for j := next; j > i && j < len(rungs) && compareRungs(rungs[next], rungs[j]) == 0; j++ {
			x, y := lower.slot.Recipe, rungs[j].slot.Recipe
			if x.Shape == y.Shape && x.Ladder == y.Ladder && rungs[j].profile.at(1-outermost) >= rise*lower.profile.at(outermost) {
				pairs = append(pairs, pair{lower, rungs[j]})
			}
		}
	}
	return pairs
}

func (p pair) tooClose(tilt float64) bool {
	return p.higher.profile.at(p.higher.share(tilt)-poolError) < rise*p.lower.profile.at(p.lower.share(tilt)+poolError)
}

// spread moves neighbours apart until none are too close on any day. A slot that is
// pushed from both sides stays put, so the rounds are counted.
func spread(pairs []pair, tilts []float64) {
	for range int(2 / nudge) {
		moved := false
		for _, p := range pairs {
			if slices.ContainsFunc(tilts, p.tooClose) {
				p.lower.middle, p.higher.middle = max(p.lower.middle-nudge, outermost), min(p.higher.middle+nudge, 1-outermost)
				moved = true
			}
		}
		if !moved {
			return
		}
	}
}

// setBoundary leaves a gap of just over a tenth midway between the two targets, if they have room for one.
func (p pair) setBoundary() {
	lower, higher := p.lower.slot, p.higher.slot
	most := math.Floor(100*math.Sqrt(lower.EffortTarget*higher.EffortTarget/rise)) / 100
	least := math.Ceil(100*most*rise+1e-6) / 100
	if lower.EffortTarget <= most && least <= higher.EffortTarget {
		lower.EffortMax, higher.EffortMin = min(most, cmp.Or(lower.EffortMax, most)), max(least, higher.EffortMin)
	}
}
