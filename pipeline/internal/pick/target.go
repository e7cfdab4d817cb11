// Package pick decides what each slot aims at, and which candidate comes nearest. It makes
// no puzzle and reads no database.
package pick

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Targets are chosen as shares of a slot's profile: 0.5 aims at its median puzzle. A pick must fall in a narrow window
// around it.
//
// Each slot would like its median. But a typical medium takes nearly three times the effort of a typical easy,
// and a typical expert less than a typical hard. So wherever two neighbours' windows are too close or too far
// apart, both move by equal shares until they are not. Neighbours are the slots of a day in order of level,
// and one slot on two weekdays in a row.
//
// The moves are made for the week as a whole. Otherwise a neighbour that runs only
// at weekends would push a slot's Saturday below its Friday.
const (
	// The effort of each level is from minRatio to maxRatio times that of the one below.
	minRatio, maxRatio = 1.2, 1.9
	// maxWindow is how far from its target a window may reach, as a share of that.
	maxWindow = 0.05
	// No target comes closer than this to either end of a profile, where puzzles are scarce.
	edgeShare = 0.06
	stepShare = 0.005
	// rampReach is how much of the way to the nearer end of its profile a ramp goes.
	rampReach = 0.65
)

// Week is what the targets are chosen from.
type Week struct {
	Slots [7][]store.Slot
	// Ramp makes targets climb from Monday to Sunday.
	Ramp   bool
	Curves store.Calibration
	// Profile samples a slot's recipe.
	Profile func(store.Slot) Profile
}

// group is one or more slots with the same recipe and the same minutes.
type group struct {
	recipe  puzzles.Recipe
	profile Profile
	middle  float64 // the share aimed at, on a Thursday if there is a ramp
	// fixed is the effort of the publisher's own target, if there is one, and slack how far that may be missed.
	fixed, slack float64
}

// placement is a group on one weekday, whose tilt goes from -1 on Monday to 1 on Sunday.
type placement struct {
	*group
	tilt float64
}

func (s placement) window() (least, target, most float64) {
	target = roundEffort(cmp.Or(s.fixed, s.profile.at(s.middle+s.tilt*rampReach*min(s.middle, 1-s.middle))))
	// A third of the middle four fifths keeps the spread of the picks under a third of a plain draw's.
	half := max(0.01, min(s.slack*target, (s.profile.at(0.9)-s.profile.at(0.1))/6))
	if s.fixed != 0 {
		half = s.slack * target
	}
	return roundEffort(target - half), target, roundEffort(target + half)
}

func (r *group) move(by float64) { r.middle = min(max(r.middle+by, edgeShare), 1-edgeShare) }

func (r *group) level() int { return slices.Index(r.recipe.Ladder.Levels(), r.recipe.Level) }

// scale is shared by ladders whose levels mean the same.
func (r *group) scale() puzzles.Ladder {
	if r.recipe.Ladder == puzzles.Tiers {
		return puzzles.Tiers
	}
	return puzzles.Classic
}

func compareKinds(a, b *group) int {
	return cmp.Or(cmp.Compare(a.recipe.Variant, b.recipe.Variant), cmp.Compare(a.recipe.Shape, b.recipe.Shape),
		cmp.Compare(a.scale(), b.scale()))
}

// compareGroups puts slots in order of kind, then level, then falling floor.
func compareGroups(a, b *group) int {
	return cmp.Or(compareKinds(a, b), a.level()-b.level(), b.recipe.MinClues-a.recipe.MinClues)
}

// Aim returns the slots of one weekday with their targets and bounds. issue counts from 0, and says whose turn it is.
func (w Week) Aim(today time.Weekday, issue int) []store.Slot {
	placements := w.placements()
	var pairs []pair
	for weekday := range placements {
		pairs = append(append(pairs, neighbours(placements[weekday])...), w.weekdayPairs(placements, weekday)...)
	}
	spread(pairs)
	slots := slices.Clone(w.Slots[today])
	for i, s := range placements[today] {
		if slot := &slots[i]; s.group == nil {
			slot.Candidates = 0
		} else {
			slot.EffortMin, slot.EffortTarget, slot.EffortMax = s.window()
			takeTurn(slot, issue)
		}
	}
	return slots
}

// placements has an item for each slot, with no group if the slot has no pool or no profile.
func (w Week) placements() (placements [7][]placement) {
	groups := map[store.Slot]*group{}
	for weekday, slots := range w.Slots {
		for _, slot := range slots {
			var s placement
			if w.Ramp {
				s.tilt = float64((weekday+6)%7-3) / 3
			}
			if slot.Candidates > 0 {
				key := store.Slot{Recipe: slot.Recipe, Minutes: slot.Minutes}
				if _, known := groups[key]; !known {
					groups[key] = w.newGroup(slot)
				}
				s.group = groups[key]
			}
			placements[weekday] = append(placements[weekday], s)
		}
	}
	return placements
}

// newGroup returns nil for a slot that has no profile. It asks only once, as a cancelled sample is not kept.
func (w Week) newGroup(slot store.Slot) *group {
	profile := w.Profile(slot)
	if len(profile) == 0 {
		return nil
	}
	curve := w.Curves[store.Kind(slot.Recipe.Variant, slot.Recipe.Shape)]
	return &group{
		recipe:  slot.Recipe,
		profile: profile,
		middle:  0.5,
		fixed:   curve.Effort(slot.Minutes),
		slack:   maxWindow / max(1, curve.Power),
	}
}

// pair is two slots of which the higher should take more effort and, if they are adjacent, not too much more.
type pair struct {
	lower, higher placement
	adjacent      bool
}

// canSeparate leaves out any two that no choice of targets could part.
func (p pair) canSeparate() bool {
	return compareKinds(p.lower.group, p.higher.group) == 0 &&
		p.higher.profile.at(1-edgeShare) >= minRatio*p.lower.profile.at(edgeShare)
}

// neighbours pairs each slot of a day with those of its kind on the next step up.
func neighbours(day []placement) (pairs []pair) {
	day = slices.DeleteFunc(slices.Clone(day), func(s placement) bool { return s.group == nil })
	slices.SortStableFunc(day, func(a, b placement) int { return compareGroups(a.group, b.group) })
	for i, lower := range day {
		next := i + slices.IndexFunc(day[i:],
			func(s placement) bool { return compareGroups(lower.group, s.group) != 0 })
		for j := next; j > i && j < len(day) && compareGroups(day[next].group, day[j].group) == 0; j++ {
			p := pair{
				lower,
				day[j],
				day[j].level() == lower.level()+1 &&
					day[j].profile.at(edgeShare) <= maxRatio*lower.profile.at(1-edgeShare),
			}
			if p.canSeparate() {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// weekdayPairs pairs each slot of a weekday with itself on the next that has it, if its level is higher there.
func (w Week) weekdayPairs(placements [7][]placement, weekday int) (pairs []pair) {
	for i, slot := range w.Slots[weekday] {
		for next := (weekday + 1) % 7; next != weekday; next = (next + 1) % 7 {
			j := slices.IndexFunc(w.Slots[next], func(other store.Slot) bool { return other.Name == slot.Name })
			if j < 0 {
				continue
			}
			p := pair{lower: placements[weekday][i], higher: placements[next][j]}
			if p.lower.group != nil && p.higher.group != nil && p.lower.level() < p.higher.level() && p.canSeparate() {
				pairs = append(pairs, p)
			}
			break
		}
	}
	return pairs
}

// push is 1 if the two must move apart, -1 if together, and else 0.
func (p pair) push() float64 {
	lowerLeast, _, lowerMost := p.lower.window()
	higherLeast, _, higherMost := p.higher.window()
	switch {
	case higherLeast <= minRatio*lowerMost:
		return 1
	case p.adjacent && higherMost >= maxRatio*lowerLeast:
		return -1
	}
	return 0
}

// spread moves neighbours until all fit on each weekday on which they meet. A slot that is pushed from
// both sides stays put, so the rounds are counted. That effort rises matters more than that it
// rises gently, so the last rounds only move slots apart.
func spread(pairs []pair) {
	const rounds = int(2 / stepShare)
	for round := range 2 * rounds {
		moved := map[[2]*group]bool{}
		for _, p := range pairs {
			both := [2]*group{p.lower.group, p.higher.group}
			if push := p.push(); !moved[both] && (push > 0 || push < 0 && round < rounds) {
				p.lower.move(-push * stepShare)
				p.higher.move(push * stepShare)
				moved[both] = true
			}
		}
		if len(moved) == 0 {
			return
		}
	}
}
