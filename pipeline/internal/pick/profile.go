package pick

import (
	"math"
	"slices"
)

// Profile is the efforts, in order, of a sample of one recipe's puzzles taken as they come.
// It is empty if the recipe is too rare to sample.
type Profile []float64

// at returns the effort that a share of the puzzles stay under.
func (p Profile) at(share float64) float64 {
	place := min(max(share, 0), 1) * float64(len(p)-1)
	below, above := p[int(place)], p[int(math.Ceil(place))]
	return below + (above-below)*(place-math.Floor(place))
}

// Reach returns the lowest and the highest target that picks can keep to: about one puzzle in 250 lies beyond each.
func (p Profile) Reach() (least, most float64) {
	return p.at(0.004) / (1 + maxWindow), p.at(0.996) * (1 + maxWindow)
}

// below is the inverse of at: the share of the puzzles that stay under an effort.
func (p Profile) below(effort float64) float64 {
	above, _ := slices.BinarySearch(p, effort)
	switch above {
	case 0:
		return 0
	case len(p):
		return 1
	}
	between := (effort - p[above-1]) / (p[above] - p[above-1])
	return (float64(above-1) + between) / float64(len(p)-1)
}

func (p Profile) share(band Band) float64 { return p.below(band.Max) - p.below(band.Min) }

// band returns the efforts between two shares.
func (p Profile) band(from, to float64) Band { return Band{p.at(from), p.at(to)} }
