package store

import (
	"context"
	"fmt"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/rating"
)

// rate gives their rating to the puzzles that an earlier release stored, which SQL cannot. It goes on from wherever
// it was stopped, and costs one look at an empty index once it is done.
func (s *Store) rate(ctx context.Context) error {
	for after := int64(-1); ; {
		unrated, err := pg.Collect(ctx, s.conn, func(p *Puzzle) []any { return []any{&p.Fingerprint, &p.Givens} }, `
			SELECT fingerprint, givens FROM gridpress.puzzles
			WHERE rating IS NULL AND size = 9 AND rules IS NULL AND fingerprint > $1
				ORDER BY fingerprint LIMIT 500`, after)
		if err != nil || len(unrated) == 0 {
			return err
		}
		for i, p := range unrated {
			if givens, err := puzzles.ParseGrid(p.Givens); err == nil { // a damaged row is the audit's to report
				unrated[i].Rating, _ = rating.Of(ctx, givens)
			}
			after = p.Fingerprint
		}
		if _, err := s.conn.Exec(ctx, `
			UPDATE gridpress.puzzles p SET rating = r.rating
				FROM jsonb_populate_recordset(NULL::gridpress.puzzles, $1::jsonb) r
			WHERE p.rating IS NULL AND p.size = 9 AND p.rules IS NULL
				AND p.fingerprint = r.fingerprint`, unrated); err != nil {
			return fmt.Errorf("store ratings: %w", err)
		}
	}
}
