package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/puzzles"
)

// Curve is the step from effort to an audience's minutes: Scale × effort^Power. The zero value changes nothing.
type Curve struct {
	Scale float64 `json:"scale"`
	Power float64 `json:"power"`
}

// Minutes returns an effort as calibrated.
func (c Curve) Minutes(effort float64) float64 {
	if c.Scale <= 0 {
		return effort
	}
	return math.Round(100*c.Scale*math.Pow(effort, c.Power)) / 100
}

// Effort returns the effort that takes so many minutes.
func (c Curve) Effort(minutes float64) float64 {
	if c.Scale <= 0 {
		return minutes
	}
	return math.Pow(minutes/c.Scale, 1/c.Power)
}

// Calibration is a series' curves, by the names that Kind gives.
type Calibration map[string]Curve

// Check refuses curves that no fit could have given.
func (c Calibration) Check() error {
	for kind, curve := range c {
		if curve.Scale <= 0 || curve.Scale > 1e6 || curve.Power <= 0 || curve.Power > 10 {
			return fmt.Errorf("the calibration of %.40q has a scale of %g and a power of %g",
				kind, curve.Scale, curve.Power)
		}
	}
	return nil
}

// Kind names the puzzles that share a curve, such as "killer 9×9".
func Kind(variant puzzles.Variant, shape puzzles.Shape) string {
	return fmt.Sprint(cmp.Or(variant, puzzles.VariantStandard), " ", shape)
}

// Minutes returns a puzzle's effort as its series is calibrated.
func (p Puzzle) Minutes() float64 { return p.curve.Minutes(p.Effort) }

// Calibration returns the series' curves, of which there may be none.
func (s *Store) Calibration(ctx context.Context) (Calibration, error) {
	curves, err := pg.Value[Calibration](ctx, s.conn, `SELECT calibration FROM gridpress.calendar WHERE series = $1`,
		s.series)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return curves, err
}

// Calibrate stores curves in place of those of the same kinds.
func (s *Store) Calibrate(ctx context.Context, curves Calibration) error {
	_, err := s.conn.Exec(ctx,
		`UPDATE gridpress.calendar SET calibration = coalesce(calibration, '{}') || $2::jsonb WHERE series = $1`,
		s.series, curves)
	return err
}
