package results

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridpress/gridpress/store"
)

const (
	// minDays is how many days a fit needs, each with a puzzle that has Enough times.
	minDays = 10
	folds   = 5
	// minGain is the share of the error that a fit must remove.
	minGain = 0.05
	// stiffness holds the power near 1 where efforts differ too little to tell it, as within one slot.
	stiffness = 0.02
)

// Sample is one puzzle's effort, the minutes that are now given for it, and its real median.
type Sample struct {
	Day                   int
	Effort, Minutes, Real float64
}

// Fitted is the outcome for one kind and size.
type Fitted struct {
	Curve store.Curve
	Days  int
	// Before and After are the typical error as a share, on days that the fit did not see.
	Before, After float64
	// Refusal, if set, says why the curve is not to be used.
	Refusal string
}

// Fit finds the curve from effort to real minutes, and tries it on days left out.
func Fit(samples []Sample) (f Fitted) {
	var days []int
	for _, s := range samples {
		days = append(days, s.Day)
	}
	slices.Sort(days)
	days = slices.Compact(days)
	f.Days = len(days)
	if f.Days < minDays {
		f.Refusal = fmt.Sprintf("too few days have a puzzle with %d ranked times: it takes %d", Enough, minDays)
		return f
	}
	foldOf := func(s Sample) int {
		i, _ := slices.BinarySearch(days, s.Day)
		return i % folds
	}
	var curves [folds]store.Curve
	for fold := range curves {
		others := slices.DeleteFunc(slices.Clone(samples), func(s Sample) bool { return foldOf(s) == fold })
		curves[fold] = fitCurve(others)
	}
	f.Curve = fitCurve(samples)
	f.Before = typicalError(samples, func(s Sample) float64 { return s.Minutes })
	f.After = typicalError(samples, func(s Sample) float64 { return curves[foldOf(s)].Minutes(s.Effort) })
	if f.After > (1-minGain)*f.Before || f.Before-f.After < 0.005 {
		f.Refusal = "a new curve would be no better than the present minutes"
	}
	return f
}

// typicalError is the mean distance between logarithms, so that twice too long weighs as half too short.
func typicalError(samples []Sample, estimate func(Sample) float64) (total float64) {
	for _, s := range samples {
		total += math.Abs(math.Log(s.Real / estimate(s)))
	}
	return math.Expm1(total / float64(len(samples)))
}

// fitCurve fits a line to the logarithms. It then fits again with less weight on the puzzles that lay far off.
func fitCurve(samples []Sample) store.Curve {
	const nearEnough = 0.15
	level, power := 0.0, 1.0
	for round := range 10 {
		var total, x, y, xx, xy float64 // weighted sums and then means, with x for effort and y for real minutes
		for _, s := range samples {
			effort, actual, weight := math.Log(s.Effort), math.Log(s.Real), 1.0
			if round > 0 {
				weight = min(1, nearEnough/math.Abs(actual-level-power*effort))
			}
			total += weight
			x += weight * effort
			y += weight * actual
			xx += weight * effort * effort
			xy += weight * effort * actual
		}
		x, y, xx, xy = x/total, y/total, xx/total, xy/total
		covariance, variance := xy-x*y, xx-x*x
		slope := (covariance + stiffness) / (variance + stiffness)
		// A power that stays above 0 keeps the order of the efforts.
		power = min(max(slope, 0.3), 2)
		level = y - power*x
	}
	return store.Curve{Scale: math.Exp(level), Power: power}
}
