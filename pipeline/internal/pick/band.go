package pick

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// A section of a pack keeps every candidate in its band of effort. Each would like the middle half of its profile.
// But the bands of one kind of puzzle must rise with the level, and the profiles overlap. So all take the same share
// of their profiles, the largest that lets them stand apart, and then widen into whatever room is left.

const (
	// effortStep is the smallest difference between two efforts.
	effortStep = 0.01
	// widestShare is the share of its profile that a band takes if nothing is in its way.
	widestShare = 0.5
	// narrowestShare is the least that a band may take: fifty candidates for each puzzle.
	narrowestShare = 0.02
	// firstClimb is how much of its band a new section climbs through. The rest is kept for a raised count.
	firstClimb = 0.9
)

// Band is a range of effort, with both its ends.
type Band struct{ Min, Max float64 }

// Has reports whether an effort lies in the band.
func (b Band) Has(effort float64) bool { return b.Min <= effort && effort <= b.Max }

// Section is what a band is chosen from.
type Section struct {
	Recipe puzzles.Recipe
	// Band is set beforehand if the section already has one, or the publisher gave one. Otherwise it needs a Profile.
	Band    Band
	Profile Profile
}

// SetBands gives a band to each section that has none. It returns those for which there is no room.
func SetBands(sections []*Section) (crowded []*Section) {
	var free []*Section
	for _, section := range sections {
		if section.Band == (Band{}) {
			free = append(free, section)
		}
	}
	for len(free) > 0 {
		first := free[0]
		var kind, rest []*Section
		for _, section := range free {
			switch {
			case compareKinds(section.group(), first.group()) != 0:
				rest = append(rest, section)
			case section.Profile.share(section.room(sections)) < narrowestShare:
				crowded = append(crowded, section)
			default:
				kind = append(kind, section)
			}
		}
		if !newLadder(kind, sections).setBands() {
			crowded = append(crowded, kind...)
		}
		free = rest
	}
	return crowded
}

func (s *Section) group() *group { return &group{recipe: s.Recipe} }

// room returns the efforts that the bands of the others leave to a section.
func (s *Section) room(others []*Section) Band {
	room := Band{0, math.Inf(1)}
	for _, other := range others {
		if other.Band == (Band{}) || compareKinds(s.group(), other.group()) != 0 {
			continue
		}
		switch cmp.Compare(other.group().level(), s.group().level()) {
		case -1:
			room.Min = max(room.Min, other.Band.Max+effortStep)
		case 1:
			room.Max = min(room.Max, other.Band.Min-effortStep)
		}
	}
	return room
}

// ladder is the sections of one kind that need bands, from the lowest level up, and all those of the pack.
type ladder struct{ rungs, all []*Section }

func newLadder(rungs, all []*Section) ladder {
	slices.SortStableFunc(rungs, func(a, b *Section) int { return a.group().level() - b.group().level() })
	return ladder{rungs, all}
}

func (l ladder) setBands() bool {
	for share := widestShare; share >= narrowestShare; share -= stepShare {
		if l.stack(share) {
			l.widen()
			return true
		}
	}
	return false
}

// stack gives each rung a share of its profile, as near to the middle as lets the others have theirs.
func (l ladder) stack(share float64) bool {
	// From the top down, each goes as high as it can. That tells how far each may rise.
	for i, rung := range slices.Backward(l.rungs) {
		room := rung.room(l.all)
		top := min(1-edgeShare/2, rung.Profile.below(room.Max))
		if top-share < max(edgeShare/2, rung.Profile.below(room.Min)) {
			for _, placed := range l.rungs[i:] {
				placed.Band = Band{}
			}
			return false
		}
		rung.Band = rung.Profile.band(top-share, top).within(room)
	}
	// From the bottom up, each comes back down towards its middle.
	for _, rung := range l.rungs {
		room := rung.room(l.all)
		bottom := max((1-share)/2, rung.Profile.below(room.Min))
		if bottom < rung.Profile.below(rung.Band.Min) {
			rung.Band = rung.Profile.band(bottom, bottom+share).within(room)
		}
	}
	return true
}

func (l ladder) widen() {
	for _, rung := range l.rungs {
		middle := rung.Profile.band((1-widestShare)/2, (1+widestShare)/2)
		rung.Band = Band{min(rung.Band.Min, middle.Min), max(rung.Band.Max, middle.Max)}.within(rung.room(l.all))
	}
}

func (b Band) within(room Band) Band {
	return Band{roundEffort(max(b.Min, room.Min)), roundEffort(min(b.Max, room.Max))}
}

// Climb returns the part of a band in which to look for the puzzles that a section lacks. They must be no easier than
// the last that it has, and leave room above them for another raise of the count.
func Climb(profile Profile, band Band, lastEffort float64, has, wants int) Band {
	part := firstClimb
	if has > 0 {
		band.Min = max(band.Min, lastEffort)
		part = min(0.5, max(0.1, float64(wants-has)/float64(wants)))
	}
	from, to := profile.below(band.Min), profile.below(band.Max)
	if from >= to {
		return band
	}
	return Band{band.Min, min(band.Max, max(band.Min, roundEffort(profile.at(from+part*(to-from)))))}
}

func roundEffort(effort float64) float64 { return math.Round(100*effort) / 100 }
