package puzzles

import "math"

// The ends of the scale. All ratings above it count as one.
const lowestRating, highestRating = 1.0, 9.0

// checkRating refuses a range that no puzzle could be in.
func (r *Recipe) checkRating() error {
	for _, bound := range []struct {
		field string
		value float64
	}{{"min_rating", r.MinRating}, {"max_rating", r.MaxRating}} {
		onScale := bound.value >= lowestRating && bound.value <= highestRating
		inTenths := math.Round(bound.value*10)/10 == bound.value
		switch {
		case bound.value == 0:
		case !onScale || !inTenths:
			return refuse(bound.field, "%s is %v: want %.1f to %.1f, in tenths",
				bound.field, bound.value, lowestRating, highestRating)
		case r.Shape != Shape9 || r.Variant != "":
			return refuse(bound.field, "only a standard 9×9 has a rating: leave out %s", bound.field)
		}
	}
	if r.MaxRating != 0 && r.MaxRating < r.MinRating {
		return refuse("max_rating", "max_rating %.1f is below min_rating %.1f", r.MaxRating, r.MinRating)
	}
	return nil
}
