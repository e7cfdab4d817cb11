package results

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Solves are a publisher's own times, by puzzle.
type Solves map[PuzzleKey][]int

// Import stores solves as ranked. They replace those imported earlier for the same puzzles, so that
// a file counts once however often it is given. It returns how many it replaced.
func (s *Store) Import(ctx context.Context, solves Solves) (replaced int64, err error) {
	const (
		lock   = `SET LOCAL lock_timeout = '25s'; SELECT pg_advisory_xact_lock(hashtext('gridpress times'))`
		remove = `DELETE FROM gridpress.results
			WHERE player IS NULL AND (series, day_number, slot, revision) = ($1, $2, $3, $4)`
		insert = `INSERT INTO gridpress.results (series, day_number, slot, revision, standing, seconds)
			SELECT $1, $2, $3, $4, 'ranked', unnest($5::integer[])`
	)
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, lock); err != nil {
			return err
		}
		for puzzle, seconds := range solves {
			old, err := tx.Exec(ctx, remove, puzzle.queryArgs()...)
			if err != nil {
				return err
			}
			replaced += old.RowsAffected()
			if _, err := tx.Exec(ctx, insert, puzzle.queryArgs(seconds)...); err != nil {
				return err
			}
		}
		return nil
	})
	return replaced, err
}
