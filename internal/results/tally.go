package results

import (
	"context"
	"fmt"
	"math"
)

const (
	// Enough is how many ranked times a puzzle needs before they are held against its estimate.
	Enough = 10
	// crowd is how many players a puzzle has once one more changes no figure by a hundredth.
	crowd = 200
	bars  = 12
)

// Tally is one puzzle's results, counted up.
type Tally struct {
	Started, Solved int
	Ranked, Aided   Times
}

// GaveUp counts those who began and have not finished, so far.
func (t Tally) GaveUp() int { return t.Started - t.Solved }

// Times is how many players took each time, quickest first.
type Times []timeCount

type timeCount struct {
	seconds float64
	players int
}

// Count is how many times there are.
func (t Times) Count() (players int) {
	for _, c := range t {
		players += c.players
	}
	return players
}

// Quantile returns the time under which a share of them lie, or 0 if there are none.
func (t Times) Quantile(share float64) float64 {
	nth := func(n int) float64 {
		for _, c := range t {
			n -= c.players
			if n < 0 {
				return c.seconds
			}
		}
		return 0
	}
	at, part := math.Modf(share * float64(t.Count()-1))
	return nth(int(at))*(1-part) + nth(int(at)+1)*part
}

// Slower returns the percentage of the times that are slower than one.
func (t Times) Slower(seconds int) int {
	slower := 0
	for _, c := range t {
		if c.seconds > float64(seconds) {
			slower += c.players
		}
	}
	return 100 * slower / max(1, t.Count())
}

// Histogram is bars of equal width from 0. The last also has all the slower times.
type Histogram struct {
	Seconds int   `json:"bar_seconds"`
	Counts  []int `json:"counts"`
}

// Histogram makes its bars reach past nine tenths of the times, in round widths.
func (t Times) Histogram() Histogram {
	h := Histogram{Seconds: 5, Counts: make([]int, bars)}
	reach := t.Quantile(0.9) / (bars - 1)
	for _, round := range []int{10, 15, 30, 60, 120, 180, 300, 600, 1800} {
		if float64(h.Seconds) < reach {
			h.Seconds = round
		}
	}
	for _, c := range t {
		h.Counts[min(bars-1, int(c.seconds)/h.Seconds)] += c.players
	}
	return h
}

// Tally returns a puzzle's figures. Those of a crowd may be a second old.
func (s *Store) Tally(ctx context.Context, p PuzzleKey) (Tally, error) {
	if tally, fresh := s.crowds.Get(p); fresh {
		return tally, nil
	}
	tallies, err := s.tallies(ctx, `(series, day_number, slot, revision) = ($1, $2, $3, $4)`, p.queryArgs()...)
	if tallies[p].Solved >= crowd {
		s.crowds.Add(p, tallies[p])
	}
	return tallies[p], err
}

// Tallies returns the figures of every puzzle that has any, on the days of a series from one number to another.
func (s *Store) Tallies(ctx context.Context, series string, from, to int) (map[PuzzleKey]Tally, error) {
	return s.tallies(ctx, `series = $1 AND day_number BETWEEN $2::bigint AND $3::bigint`, series, from, to)
}

func (s *Store) tallies(ctx context.Context, condition string, args ...any) (map[PuzzleKey]Tally, error) {
	rows, err := collect[struct {
		PuzzleKey
		Standing Standing
		Players  []int
		Seconds  []float64
	}](ctx, s, `
		SELECT series, day_number, slot, revision, standing,
			array_agg(players ORDER BY bucket), array_agg(seconds::float8 / players ORDER BY bucket)
		FROM gridpress.tallies WHERE players > 0 AND `+condition+` GROUP BY 1, 2, 3, 4, 5`, args...)
	if err != nil {
		return nil, fmt.Errorf("read readers' times: %w", err)
	}
	tallies := map[PuzzleKey]Tally{}
	for _, row := range rows {
		tally, times := tallies[row.PuzzleKey], make(Times, len(row.Players))
		for i, players := range row.Players {
			times[i] = timeCount{row.Seconds[i], players}
		}
		tally.Started += times.Count()
		if row.Standing != Begun {
			tally.Solved += times.Count()
		}
		switch row.Standing {
		case Ranked:
			tally.Ranked = times
		case Aided:
			tally.Aided = times
		}
		tallies[row.PuzzleKey] = tally
	}
	return tallies, nil
}

// Figures are a tally as anyone may have it. The times are of ranked solves, and null if there are none.
type Figures struct {
	Started int `json:"started"`
	Solved  int `json:"solved"`
	Ranked  int `json:"ranked"`
	Aided   int `json:"aided"`

	Median        *float64 `json:"median_seconds"`
	LowerQuartile *float64 `json:"lower_quartile_seconds"`
	UpperQuartile *float64 `json:"upper_quartile_seconds"`
}

// Figures sums a tally up.
func (t Tally) Figures() Figures {
	f := Figures{Started: t.Started, Solved: t.Solved, Ranked: t.Ranked.Count(), Aided: t.Aided.Count()}
	if f.Ranked > 0 {
		at := func(share float64) *float64 { return new(math.Round(10*t.Ranked.Quantile(share)) / 10) }
		f.Median, f.LowerQuartile, f.UpperQuartile = at(0.5), at(0.25), at(0.75)
	}
	return f
}

// farFactor is how many times more or less than its estimate a puzzle took if it was far off.
const farFactor = 1.5

// FarOff says how the median departs from an estimate, or returns "" if it is near, or rests on too few times.
func (t Tally) FarOff(minutes float64) string {
	switch ratio := t.Ranked.Quantile(0.5) / 60 / minutes; {
	case t.Ranked.Count() < Enough || minutes == 0:
	case ratio > farFactor:
		return fmt.Sprintf("%.0f%% over the estimate", 100*(ratio-1))
	case ratio < 1/farFactor:
		return fmt.Sprintf("%.0f%% under the estimate", 100*(1-ratio))
	}
	return ""
}

// Clock writes seconds as "12:05", and 0 as "none".
func Clock(seconds float64) string {
	if seconds == 0 {
		return "none"
	}
	whole := int(seconds + 0.5)
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// Median words the median ranked time.
func (t Tally) Median() string { return Clock(t.Ranked.Quantile(0.5)) }

// MiddleHalf words the spread of the ranked times.
func (t Tally) MiddleHalf() string {
	if len(t.Ranked) == 0 {
		return "none"
	}
	return Clock(t.Ranked.Quantile(0.25)) + "–" + Clock(t.Ranked.Quantile(0.75))
}
