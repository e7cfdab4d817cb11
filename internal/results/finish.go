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

// longest is the most seconds that still count as one sitting.
const longest = 6 * 60 * 60

// Puzzle is what results are kept by. A correction begins them afresh.
type Puzzle struct {
	Series   string
	Day      int
	Slot     string
	Revision int
}

// Of names a stored puzzle.
func Of(p store.Puzzle) Puzzle { return Puzzle{p.Series, p.Day, p.Slot, p.Revision} }

func (p Puzzle) with(args ...any) []any {
	return append([]any{p.Series, p.Day, p.Slot, p.Revision}, args...)
}

// quickest is half a second for each empty cell.
func quickest(p store.Puzzle) float64 { return float64(strings.Count(p.Givens, ".")) / 2 }

// Standing says how a result counts.
type Standing string

// The standings. A solve is aided if it had hints or came after the replay, and unranked if nobody saw it start.
const (
	Begun    Standing = "begun"
	Ranked   Standing = "ranked"
	Aided    Standing = "aided"
	Unranked Standing = "unranked"
)

// renewing begins a statement whose fifth argument is a player, and keeps them from expiring.
const renewing = `WITH seen AS (UPDATE gridpress.players SET seen = current_date WHERE id = $5 AND seen < current_date)`

// Start notes when a player began. Only the first time counts.
func (s *Store) Start(ctx context.Context, player Player, puzzle Puzzle) error {
	_, err := s.pool.Exec(ctx, renewing+`
		INSERT INTO gridpress.results (series, day_number, slot, revision, player, standing, started_at)
		VALUES ($1, $2, $3, $4, $5, 'begun', statement_timestamp()) ON CONFLICT DO NOTHING`, puzzle.with(player)...)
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
func (s *Store) Finish(
	ctx context.Context,
	player Player,
	puzzle public.Puzzle,
	claim Finish,
) (result Result, err error) {
	tooQuick := invalid(
		"quick",
		"this puzzle takes %g seconds at least, by your clock and by ours",
		quickest(puzzle.Puzzle),
	)
	switch {
	case !puzzle.IsSolvedBy(claim.Grid):
		return result, invalid("unsolved", "the grid is not this puzzle's solution")
	case claim.Hints < 0:
		return result, invalid("request", "hints is %d: want 0 or more", claim.Hints)
	case claim.Seconds < quickest(puzzle.Puzzle):
		return result, tooQuick
	}
	standing := Ranked
	if claim.Hints > 0 || claim.Replayed {
		standing = Aided
	}
	const since = `extract(epoch FROM statement_timestamp() - r.started_at)`
	err = s.pool.QueryRow(
		ctx,
		renewing+`
		INSERT INTO gridpress.results AS r (series, day_number, slot, revision, player, standing, seconds, hints)
		VALUES ($1, $2, $3, $4, $5, 'unranked', $6, $7)
		ON CONFLICT (player, series, day_number, slot, revision) WHERE player IS NOT NULL
		DO UPDATE SET seconds = least($6, floor(`+since+`)), hints = $7, standing = CASE WHEN least($6, `+since+`) > $10 THEN 'unranked' ELSE $8 END
		WHERE r.standing = 'begun' AND `+since+` >= $9
		RETURNING seconds, standing`,
		Of(
			puzzle.Puzzle,
		).with(
			player,
			int(min(claim.Seconds, math.MaxInt32)),
			claim.Hints,
			standing,
			quickest(puzzle.Puzzle),
			longest,
		)...).Scan(&result.Seconds, &result.Standing)
	if errors.Is(err, pgx.ErrNoRows) {
		err = s.pool.QueryRow(ctx, `SELECT coalesce(seconds, 0), standing FROM gridpress.results
			WHERE (series, day_number, slot, revision, player) = ($1, $2, $3, $4, $5)`, Of(puzzle.Puzzle).with(player)...).Scan(&result.Seconds, &result.Standing)
	}
	if result.Standing == Begun {
		return Result{}, tooQuick
	}
	return result, err
}
