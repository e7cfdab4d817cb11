package store

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/puzzles"
)

// Pack is a stored pack of puzzles with no date. It belongs to no series.
type Pack struct {
	Name, Title string
	Sections    []Section
}

// Section is a stored section of a pack.
type Section struct {
	Pack string
	// Slot has the section's name, label and recipe. Its EffortMin and EffortMax are the section's band.
	Slot
	// Wanted is the count that the config last asked for.
	Wanted int
	// Count is how many puzzles have their ids. Waiting is how many more are made, and not yet put in order.
	Count, Waiting int
	// FirstEffort and LastEffort are those of the first and the last puzzle that has an id.
	FirstEffort, LastEffort float64
}

// Count returns how many of the pack's puzzles have their ids.
func (p Pack) Count() (count int) {
	for _, section := range p.Sections {
		count += section.Count
	}
	return count
}

// Section returns the section of that name, if the pack has one.
func (p Pack) Section(name string) (Section, bool) {
	i := slices.IndexFunc(p.Sections, func(section Section) bool { return section.Name == name })
	if i < 0 {
		return Section{}, false
	}
	return p.Sections[i], true
}

// PackPlace is where a puzzle stands in a pack. Its JSON names are the columns'.
type PackPlace struct {
	Pack    string `json:"pack"`
	Section string `json:"section"`
	// Number counts from 1. It is 0 while the puzzle waits for its section to be put in order.
	Number int `json:"number,omitzero"`
}

// ID returns the id of the place's puzzle, such as "starter-easy-17".
func (p PackPlace) ID() string { return fmt.Sprintf("%s-%s-%d", p.Pack, p.Section, p.Number) }

// String returns, for example, "easy 17 of the pack starter".
func (p PackPlace) String() string {
	if p.Number == 0 {
		return fmt.Sprintf("the section %s of the pack %s", p.Section, p.Pack)
	}
	return fmt.Sprintf("%s %d of the pack %s", p.Section, p.Number, p.Pack)
}

// PackPuzzle is a pack's puzzle as stored. Its Puzzle has no series, day or details.
type PackPuzzle struct {
	PackPlace
	Puzzle
}

// Grids is Puzzle.Grids, with an error that names the place in the pack.
func (p PackPuzzle) Grids() (givens, solution puzzles.Grid, err error) {
	givens, solution, err = p.Puzzle.Grids()
	if err != nil {
		err = fmt.Errorf("%v is damaged, as an audit will show", p.PackPlace)
	}
	return givens, solution, err
}

// Packs lists the stored packs by name, each with its sections in order.
func (s *Store) Packs(ctx context.Context) ([]Pack, error) {
	type row struct {
		title string
		Section
	}
	rows, err := pg.Collect(ctx, s.conn, func(r *row) []any {
		return []any{&r.Pack, &r.title, &r.Slot, &r.Wanted, &r.Count, &r.Waiting, &r.FirstEffort, &r.LastEffort}
	}, `
		SELECT s.pack, p.title, s.slot, s.wanted, held.*
		FROM gridpress.packs p JOIN gridpress.pack_sections s ON s.pack = p.name, LATERAL (
			SELECT count(number), count(*) - count(number),
				coalesce(min(effort) FILTER (WHERE number IS NOT NULL), 0),
				coalesce(max(effort) FILTER (WHERE number IS NOT NULL), 0)
			FROM gridpress.pack_puzzles WHERE (pack, section) = (s.pack, s.name)) held
		ORDER BY s.pack, s.position, s.name`)
	if err != nil {
		return nil, fmt.Errorf("read the packs: %w", err)
	}
	var packs []Pack
	for _, r := range rows {
		if len(packs) == 0 || packs[len(packs)-1].Name != r.Pack {
			packs = append(packs, Pack{Name: r.Pack, Title: r.title})
		}
		last := &packs[len(packs)-1]
		last.Sections = append(last.Sections, r.Section)
	}
	return packs, nil
}

// Pack returns the stored pack of that name, or an ErrNotFound.
func (s *Store) Pack(ctx context.Context, name string) (Pack, error) {
	packs, err := s.Packs(ctx)
	if err != nil {
		return Pack{}, err
	}
	i := slices.IndexFunc(packs, func(pack Pack) bool { return pack.Name == name })
	if i < 0 {
		return Pack{}, fmt.Errorf("the pack %.40q was %w", name, ErrNotFound)
	}
	return packs[i], nil
}

// PackPuzzles yields a section's puzzles in order, from the number first to last, a page at a time.
// Their minutes are as the store's series is calibrated.
func (s *Store) PackPuzzles(ctx context.Context, section Section, first, last int) iter.Seq2[PackPuzzle, error] {
	const pageSize = 1000
	return func(yield func(PackPuzzle, error) bool) {
		curves, err := s.Calibration(ctx)
		for from := first; err == nil && from <= last; from += pageSize {
			var page []PackPuzzle
			page, err = pg.Column[PackPuzzle](ctx, s.conn, `
				SELECT to_jsonb(p) FROM gridpress.pack_puzzles p
				WHERE (pack, section) = ($1, $2) AND number BETWEEN $3 AND $4 ORDER BY number`,
				section.Pack, section.Name, from, min(last, from+pageSize-1))
			for _, puzzle := range page {
				puzzle.Slot, puzzle.Label = section.Name, section.Label
				puzzle.curve = curves[Kind(puzzle.Variant, puzzle.Shape)]
				if !yield(puzzle, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(PackPuzzle{}, fmt.Errorf("read the pack %s: %w", section.Pack, err))
		}
	}
}

// PackEfforts returns the efforts of a section's puzzles, in order.
func (s *Store) PackEfforts(ctx context.Context, section Section) ([]float64, error) {
	return pg.Column[float64](ctx, s.conn, `
		SELECT effort FROM gridpress.pack_puzzles
		WHERE (pack, section) = ($1, $2) AND number IS NOT NULL ORDER BY number`, section.Pack, section.Name)
}

// PackRepeat is a pack's puzzle that a day has too.
type PackRepeat struct {
	PackPlace
	Series string
	Twin   Place
}

// PackRepeats finds the puzzles of a pack that repeat a day's. It leaves out those that an editor let a day repeat.
func (s *Store) PackRepeats(ctx context.Context, pack string) ([]PackRepeat, error) {
	return pg.Collect(ctx, s.conn, func(r *PackRepeat) []any {
		return []any{&r.Pack, &r.Section, &r.Number, &r.Series, &r.Twin.Day, &r.Twin.Slot}
	}, `
		SELECT p.pack, p.section, coalesce(p.number, 0), twin.series, twin.day_number, twin.slot
		FROM gridpress.puzzles twin, gridpress.pack_twins(twin.size, twin.fingerprint, twin.givens, twin.rules) p
		WHERE p.pack = $1 AND NOT twin.waives_repeat ORDER BY p.section, p.number`, pack)
}
