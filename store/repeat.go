package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/puzzles"
)

// Place is one slot of one day.
type Place struct {
	Day  int
	Slot string
}

// String returns, for example, "day 41 hard", or "day 41" if there is no slot.
func (p Place) String() string { return strings.TrimSpace(fmt.Sprintf("day %d %s", p.Day, p.Slot)) }

// ID returns the public id of the place's puzzle, such as "41-hard".
func (p Place) ID() string { return fmt.Sprintf("%d-%s", p.Day, p.Slot) }

// Repeat is a puzzle that the rule on repeats forbids, given its twin.
type Repeat struct {
	Place
	Twin Place
	// TwinSeries is set if the twin is in another series.
	TwinSeries string
	// TwinInPack is set, in place of Twin, if the twin is a pack's.
	TwinInPack PackPlace
	// TwinWaived means that the twin is itself stored as a waived repeat, or that a correction has replaced it, as
	// TwinReplaced says.
	TwinWaived, TwinReplaced bool
}

// TwinName says where the twin is.
func (r Repeat) TwinName() string {
	switch {
	case r.TwinInPack.Pack != "":
		return r.TwinInPack.String()
	case r.TwinSeries != "":
		return fmt.Sprintf("%v of the series %s", r.Twin, r.TwinSeries)
	}
	return r.Twin.String()
}

// Problem says what the puzzle repeats.
func (r Repeat) Problem() string {
	problem := "the puzzle repeats " + r.TwinName()
	if r.TwinReplaced {
		problem += ", as readers saw it before a correction"
	}
	return problem
}

// RepeatError says which puzzles were refused as repeats. It lists at least one.
type RepeatError struct {
	Repeats []Repeat
}

func (e *RepeatError) Error() string {
	lines := make([]string, len(e.Repeats))
	for i, repeat := range e.Repeats {
		lines[i] = fmt.Sprintf("%v: %s", repeat.Place, repeat.Problem())
	}
	return strings.Join(lines, "\n")
}

// Repeats finds, for each of the puzzles, a twin stored in another place, if there is one; it
// prefers one without a waiver. It goes by Day, Slot, Shape, Givens, Rules and Fingerprint.
func (l link) Repeats(ctx context.Context, probes []Puzzle) ([]Repeat, error) {
	if len(probes) == 0 {
		return nil, nil
	}
	probes = slices.Clone(probes)
	for i := range probes {
		probes[i].Series = l.series
	}
	repeats, err := pg.Collect(ctx, l.conn, func(r *Repeat) []any {
		return []any{
			&r.Day, &r.Slot, &r.Twin.Day, &r.Twin.Slot, &r.TwinSeries, &r.TwinWaived, &r.TwinReplaced,
			&r.TwinInPack.Pack, &r.TwinInPack.Section, &r.TwinInPack.Number,
		}
	}, `
		SELECT probe.day_number, probe.slot, twin.*
		FROM jsonb_populate_recordset(NULL::gridpress.puzzles, $1::jsonb) probe, LATERAL (
			SELECT day_number, slot, CASE WHEN series = probe.series THEN '' ELSE series END AS series, waived, replaced,
				'' AS pack, '' AS section, 0 AS number
			FROM gridpress.twins(probe)
			UNION ALL
			SELECT 0, '', '', false, false, pack, section, coalesce(number, 0)
			FROM gridpress.pack_twins(probe.size, probe.fingerprint, probe.givens, probe.rules)
			ORDER BY waived, replaced, pack, series, day_number LIMIT 1) twin`, probes)
	if err != nil {
		return nil, fmt.Errorf("look for repeats: %w", err)
	}
	return repeats, nil
}

// explainRepeats works out which puzzles of new days a constraint has refused.
func (l link) explainRepeats(ctx context.Context, day []Puzzle) error {
	bound := slices.DeleteFunc(slices.Clone(day), func(p Puzzle) bool { return p.Repeat })
	repeats, err := l.Repeats(ctx, bound)
	if err != nil {
		return err
	}
	for i, p := range bound {
		known := slices.ContainsFunc(repeats, func(r Repeat) bool { return r.Place == Place{p.Day, p.Slot} })
		twin := slices.IndexFunc(bound[:i], p.repeatsNew)
		if !known && twin >= 0 {
			repeats = append(repeats,
				Repeat{Place: Place{p.Day, p.Slot}, Twin: Place{bound[twin].Day, bound[twin].Slot}})
		}
	}
	if len(repeats) == 0 {
		return fmt.Errorf("day %d repeated a puzzle that has just been replaced: try again", day[0].Day)
	}
	return &RepeatError{Repeats: repeats}
}

// repeatsNew reports whether a puzzle repeats another that is being stored with it.
func (p Puzzle) repeatsNew(other Puzzle) bool {
	switch {
	case other.Fingerprint != p.Fingerprint:
		return false
	case p.Shape == puzzles.Shape9:
		return true
	case p.Shape == puzzles.Shape6 && other.Day == p.Day:
		return true
	}
	return other.Givens == p.Givens
}
