package results

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/store"
)

// MaxSeconds is the most seconds that still count as one sitting.
const MaxSeconds = 6 * 60 * 60

// PuzzleKey is what results are kept by. A correction begins them afresh.
type PuzzleKey struct {
	Series   string
	Day      int
	Slot     string
	Revision int
}

// KeyOf names a stored puzzle.
func KeyOf(p store.Puzzle) PuzzleKey { return PuzzleKey{p.Series, p.Day, p.Slot, p.Revision} }

// queryArgs returns the key as the first four arguments of a statement, before the others.
func (p PuzzleKey) queryArgs(args ...any) []any {
	return append([]any{p.Series, p.Day, p.Slot, p.Revision}, args...)
}

// MinSeconds is the least that a solve can take: half a second for each empty cell.
func MinSeconds(p store.Puzzle) float64 { return float64(strings.Count(p.Givens, ".")) / 2 }

// Standing says how a result counts.
type Standing string

// The standings. A solve is aided if it had hints or came after the replay, and unranked if nobody saw it start.
const (
	Begun    Standing = "begun"
	Ranked   Standing = "ranked"
	Aided    Standing = "aided"
	Unranked Standing = "unranked"
)

// renewPlayer begins a statement whose fifth argument is a player, and keeps them from expiring.
const renewPlayer = `
	WITH seen AS (UPDATE gridpress.players SET seen = current_date WHERE id = $5 AND seen < current_date)`

// Start notes when a player began. Only the first time counts.
func (s *Store) Start(ctx context.Context, player Player, puzzle PuzzleKey) error {
	_, err := s.pool.Exec(ctx, renewPlayer+`
		INSERT INTO gridpress.results (series, day_number, slot, revision, player, standing, started_at)
		VALUES ($1, $2, $3, $4, $5, 'begun', statement_timestamp())
		ON CONFLICT DO NOTHING`, puzzle.queryArgs(player)...)
	return err
}

// Finish is what a player claims.
type Finish struct {
	Grid     string  `json:"grid"`
	Seconds  float64 `json:"seconds"`
	Hints    int32   `json:"hints"`
	Replayed bool    `json:"replayed"`
}

// Result is a finish as it counts.
type Result struct {
	Seconds  int      `json:"seconds"`
	Standing Standing `json:"standing"`
}

// Finish checks a claim, and returns the player's first finish of the puzzle.
func (s *Store) Finish(ctx context.Context, player Player, puzzle public.Puzzle, claim Finish) (Result, error) {
	key, minSeconds := KeyOf(puzzle.Puzzle), MinSeconds(puzzle.Puzzle)
	tooQuick := invalid("quick", "this puzzle takes %g seconds at least, by your clock and by ours", minSeconds)
	switch {
	case !puzzle.IsSolvedBy(claim.Grid):
		return Result{}, invalid("unsolved", "the grid is not this puzzle's solution")
	case claim.Hints < 0:
		return Result{}, invalid("request", "hints is %d: want 0 or more", claim.Hints)
	case claim.Seconds < minSeconds:
		return Result{}, tooQuick
	}
	standing := Ranked
	if claim.Hints > 0 || claim.Replayed {
		standing = Aided
	}
	const elapsed = `extract(epoch FROM statement_timestamp() - r.started_at)`
	const finish = renewPlayer + `
		INSERT INTO gridpress.results AS r (series, day_number, slot, revision, player, standing, seconds, hints)
		VALUES ($1, $2, $3, $4, $5, 'unranked', $6, $7)
		ON CONFLICT (player, series, day_number, slot, revision) WHERE player IS NOT NULL
		DO UPDATE SET seconds = least($6, floor(` + elapsed + `)), hints = $7,
			standing = CASE WHEN least($6, ` + elapsed + `) > $10 THEN 'unranked' ELSE $8 END
		WHERE r.standing = 'begun' AND ` + elapsed + ` >= $9
		RETURNING seconds, standing`
	args := key.queryArgs(player, int(min(claim.Seconds, math.MaxInt32)), claim.Hints, standing, minSeconds, MaxSeconds)
	var result Result
	err := s.pool.QueryRow(ctx, finish, args...).Scan(&result.Seconds, &result.Standing)
	if errors.Is(err, pgx.ErrNoRows) { // finished before, or begun too short a time ago
		const earlier = `SELECT coalesce(seconds, 0), standing FROM gridpress.results
			WHERE (series, day_number, slot, revision, player) = ($1, $2, $3, $4, $5)`
		err = s.pool.QueryRow(ctx, earlier, key.queryArgs(player)...).Scan(&result.Seconds, &result.Standing)
	}
	if result.Standing == Begun {
		return Result{}, tooQuick
	}
	return result, err
}
