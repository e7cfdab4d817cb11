package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// runsKept bounds the table under a schedule that ticks every few seconds.
const runsKept = 10_000

// Run is the record of one fill or backfill.
type Run struct {
	ID        int64
	Trigger   string
	StartedAt time.Time
	// FinishedAt is zero while the run goes on, and for ever if its process was killed.
	FinishedAt time.Time
	DaysMade   int
	Tries      int
	// Error is empty unless the run failed.
	Error string
}

// StartRun records that a run has begun. Only the latest 10,000 of each series are kept.
func (s *Store) StartRun(ctx context.Context, trigger string, at time.Time) (Run, error) {
	id, err := pg.Value[int64](ctx, s.conn, `
		WITH pruned AS (DELETE FROM gridpress.runs WHERE series = $1
			AND id <= (SELECT id FROM gridpress.runs WHERE series = $1 ORDER BY id DESC OFFSET $4 LIMIT 1))
		INSERT INTO gridpress.runs (series, trigger, started_at) VALUES ($1, $2, $3)
			RETURNING id`, s.series, trigger, at, runsKept-1)
	if err != nil {
		return Run{}, fmt.Errorf("record the run: %w", err)
	}
	return Run{ID: id, Trigger: trigger, StartedAt: at}, nil
}

// FinishRun records how a run ended.
func (s *Store) FinishRun(ctx context.Context, run Run) error {
	message := strings.ToValidUTF8(strings.ReplaceAll(run.Error, "\x00", ""), "?")
	if _, err := s.conn.Exec(ctx, `
			UPDATE gridpress.runs SET finished_at = $2, days_made = $3, tries = $4, error = nullif($5, '')
				WHERE id = $1`,
		run.ID, run.FinishedAt, run.DaysMade, run.Tries, message); err != nil {
		return fmt.Errorf("record the end of the run: %w", err)
	}
	return nil
}

// LastRun returns the run that began last, or ErrNotFound.
func (s *Store) LastRun(ctx context.Context) (Run, error) { return s.lastRun(ctx, `true`) }

// LastGoodRun returns the last run that finished without an error, or ErrNotFound.
func (s *Store) LastGoodRun(ctx context.Context) (Run, error) {
	return s.lastRun(ctx, `finished_at IS NOT NULL AND error IS NULL`)
}

func (s *Store) lastRun(ctx context.Context, condition string) (Run, error) {
	var finishedAt *time.Time
	run, err := pg.First(pg.Collect(ctx, s.conn, func(r *Run) []any {
		return []any{&r.ID, &r.Trigger, &r.StartedAt, &finishedAt, &r.DaysMade, &r.Tries, &r.Error}
	}, `SELECT id, trigger, started_at, finished_at, days_made, tries, coalesce(error, '')
		FROM gridpress.runs WHERE series = $1 AND `+condition+` ORDER BY id DESC LIMIT 1`, s.series))
	run.StartedAt = run.StartedAt.UTC()
	if finishedAt != nil {
		run.FinishedAt = finishedAt.UTC()
	}
	return run, err
}
