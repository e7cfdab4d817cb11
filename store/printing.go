package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
)

// Printing is a puzzle that stands, or once stood, in a slot.
type Printing struct {
	Place
	// InPack is set for a pack's puzzle, which has only its grids besides.
	InPack           PackPlace
	Revision         int
	Givens, Solution string
	Rules            Rules
	// Replaced means that a later revision has taken its place.
	Replaced bool
	// Rule is the one that its place has now.
	Rule series.Rule
	// The rest is of its day. OutAt is in the series' zone.
	Series                                string
	Date, ReleaseAt, NextReleaseAt, OutAt time.Time
}

// Grids is Puzzle.Grids for a printing.
func (p Printing) Grids() (givens, solution puzzles.Grid, err error) {
	return Puzzle{Day: p.Day, Slot: p.Slot, Givens: p.Givens, Solution: p.Solution, Rules: p.Rules}.Grids()
}

// EachPrinting calls visit for every puzzle of a shape, in every series and pack, those in the history too.
func (s *Store) EachPrinting(ctx context.Context, shape puzzles.Shape, visit func(Printing)) error {
	if err := s.eachPrinting(ctx, visit, `length(p.givens) = $1`, shape.Cells()); err != nil {
		return err
	}
	return s.conn.Bounded(ctx, func(ctx context.Context) error {
		rows, _ := s.conn.DB.Query(ctx, `
			SELECT pack, section, number, givens, solution, coalesce(rules, 'null')
			FROM gridpress.pack_puzzles WHERE size = $1 AND number IS NOT NULL`, shape.Size())
		p := Printing{Revision: 1}
		var rules []byte
		columns := []any{&p.InPack.Pack, &p.InPack.Section, &p.InPack.Number, &p.Givens, &p.Solution, &rules}
		_, err := pgx.ForEachRow(rows, columns, func() error {
			p.Rules = rulesOf(rules)
			visit(p)
			return nil
		})
		return err
	})
}

func rulesOf(stored []byte) (rules Rules) {
	if string(stored) != "null" {
		_ = rules.UnmarshalJSON(stored) // it takes anything
	}
	return rules
}

func (l link) eachPrinting(ctx context.Context, visit func(Printing), condition string, arg any) error {
	return l.conn.Bounded(ctx, func(ctx context.Context) error {
		rows, _ := l.conn.DB.Query(ctx, `
			SELECT d.series, d.number, d.date, d.release_at, d.next_release_at, d.visible_from, c.timezone,
				p.slot, p.revision, p.givens, p.solution, coalesce(p.rules, 'null'), p.replaced,
				coalesce(place.solutions, 'never'), place.hints
			FROM (
				SELECT series, day_number, slot, revision, givens, solution, rules, false AS replaced, true AS seen
				FROM gridpress.puzzles
				UNION ALL
				SELECT series, day_number, slot, (previous ->> 'revision')::integer, previous ->> 'givens',
					previous ->> 'solution', previous -> 'rules', true, seen_fingerprint IS NOT NULL
				FROM gridpress.history WHERE previous IS NOT NULL) p
			JOIN gridpress.days d ON (d.series, d.number) = (p.series, p.day_number)
			JOIN gridpress.calendar c ON c.series = p.series
			LEFT JOIN gridpress.puzzles place ON (place.series, place.day_number, place.slot) = (p.series,
				p.day_number, p.slot)
			WHERE `+condition, arg)
		defer rows.Close()
		for rows.Next() {
			printing, err := scanPrinting(rows)
			if err != nil {
				return err
			}
			visit(printing)
		}
		return rows.Err()
	})
}

func scanPrinting(row pgx.Row) (Printing, error) {
	var p Printing
	var timezone string
	var rules []byte
	err := row.Scan(&p.Series, &p.Day, &p.Date, &p.ReleaseAt, &p.NextReleaseAt, (*zeronull.Timestamptz)(&p.OutAt),
		&timezone, &p.Slot, &p.Revision, &p.Givens, &p.Solution, &rules, &p.Replaced, &p.Rule.Solutions, &p.Rule.Hints)
	if err != nil {
		return p, err
	}
	zone, err := loadZone(timezone)
	if err != nil {
		return p, err
	}
	p.ReleaseAt, p.NextReleaseAt, p.OutAt = p.ReleaseAt.UTC(), p.NextReleaseAt.UTC(), p.OutAt.In(zone)
	p.Rules = rulesOf(rules)
	return p, nil
}
