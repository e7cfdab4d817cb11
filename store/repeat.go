package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	// TwinWaived means that the twin is itself stored as a waived repeat.
	TwinWaived bool
}

// RepeatError says which puzzles were refused as repeats. It lists at least one.
type RepeatError struct {
	Repeats []Repeat
}

func (e *RepeatError) Error() string {
	lines := make([]string, len(e.Repeats))
	for i, repeat := range e.Repeats {
		lines[i] = fmt.Sprintf("%v: the puzzle repeats %v", repeat.Place, repeat.Twin)
	}
	return strings.Join(lines, "\n")
}

// Repeats finds, for each of the puzzles, a twin stored in another place, if there is one; it
// prefers one without a waiver. It goes by Day, Slot, Shape, Givens and Fingerprint.
func (s *Store) Repeats(ctx context.Context, probes []Puzzle) ([]Repeat, error) {
	return findRepeats(ctx, s.pool, probes)
}

func findRepeats(ctx context.Context, q querier, probes []Puzzle) ([]Repeat, error) {
	if len(probes) == 0 {
		return nil, nil
	}
	repeats, err := collect(ctx, q, func(r *Repeat) []any {
		return []any{&r.Day, &r.Slot, &r.Twin.Day, &r.Twin.Slot, &r.TwinWaived}
	}, `
		SELECT probe.day_number, probe.slot, twin.*
		FROM jsonb_populate_recordset(NULL::gridpress.puzzles, $1::jsonb) probe, LATERAL (
			SELECT p.day_number, p.slot, p.waives_repeat FROM gridpress.puzzles p
			WHERE (p.day_number, p.slot) <> (probe.day_number, probe.slot) AND (
				p.fingerprint = probe.fingerprint
					AND (probe.size = 9 OR p.givens = probe.givens OR abs(p.day_number - probe.day_number) <= 365)
				-- As the index has it, which matters if a row was altered and its fingerprint was not.
				OR p.size = 6 AND NOT p.waives_repeat AND p.givens = probe.givens)
			ORDER BY p.waives_repeat, p.day_number LIMIT 1) twin`, probes)
	if err != nil {
		return nil, fmt.Errorf("look for repeats: %w", err)
	}
	return repeats, nil
}

// explainRepeats works out which puzzles of a new day a constraint has refused.
func explainRepeats(ctx context.Context, q querier, day []Puzzle) error {
	bound := slices.DeleteFunc(slices.Clone(day), func(p Puzzle) bool { return p.Repeat })
	repeats, err := findRepeats(ctx, q, bound)
	if err != nil {
		return err
	}
	for i, p := range bound {
		known := slices.ContainsFunc(repeats, func(r Repeat) bool { return r.Slot == p.Slot })
		twin := slices.IndexFunc(bound[:i], func(other Puzzle) bool { return other.Fingerprint == p.Fingerprint })
		if !known && twin >= 0 {
			repeats = append(repeats, Repeat{Place: Place{p.Day, p.Slot}, Twin: Place{p.Day, bound[twin].Slot}})
		}
	}
	if len(repeats) == 0 {
		return fmt.Errorf("day %d repeated a puzzle that has just been replaced: try again", day[0].Day)
	}
	return &RepeatError{Repeats: repeats}
}

// Printing is a puzzle that stands, or once stood, in a slot.
type Printing struct {
	Place
	Revision         int
	Givens, Solution string
	// Replaced means that a later revision has taken its place.
	Replaced bool
}

// EachPrinting calls visit for every puzzle of a shape, those in the history too.
func (s *Store) EachPrinting(ctx context.Context, shape puzzles.Shape, visit func(Printing)) error {
	rows, err := s.pool.Query(ctx, `
		SELECT day_number, slot, revision, givens, solution, false FROM gridpress.puzzles WHERE size = $1
		UNION ALL
		SELECT day_number, slot, (previous ->> 'revision')::integer, previous ->> 'givens', previous ->> 'solution', true
		FROM gridpress.history WHERE (previous ->> 'size')::integer = $1`, shape.Size())
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var p Printing
		if err := rows.Scan(&p.Day, &p.Slot, &p.Revision, &p.Givens, &p.Solution, &p.Replaced); err != nil {
			return err
		}
		visit(p)
	}
	return rows.Err()
}
