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

// startDelay is the seconds that a start may take to arrive. A claim may be so much over the time since then, or the
// reader would see one time and their friends another.
const startDelay = 15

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

// The standings. A solve is aided if it had hints or other help, and unranked if nobody saw it start.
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

// HasBegun reports whether a player has started or finished a puzzle.
func (s *Store) HasBegun(ctx context.Context, player Player, puzzle PuzzleKey) (begun bool, err error) {
	const find = `SELECT EXISTS (SELECT FROM gridpress.results
		WHERE (series, day_number, slot, revision, player) = ($1, $2, $3, $4, $5))`
	err = s.pool.QueryRow(ctx, find, puzzle.queryArgs(player)...).Scan(&begun)
	return begun, err
}

// Finish is what a player claims.
type Finish struct {
	Grid     string  `json:"grid"`
	Seconds  float64 `json:"seconds"`
	Hints    int32   `json:"hints"`
	Replayed bool    `json:"replayed"`
	// Checked means that wrong digits were pointed out.
	Checked bool `json:"checked"`
}

// Result is a finish as it counts.
type Result struct {
	Seconds  int      `json:"seconds"`
	Hints    int      `json:"hints"`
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
	if claim.Hints > 0 || claim.Replayed || claim.Checked {
		standing = Aided
	}
	const elapsed = `extract(epoch FROM statement_timestamp() - r.started_at)`
	const counted = `CASE WHEN $6 <= ` + elapsed + ` + $11 THEN $6 ELSE floor(` + elapsed + `) END`
	const finish = renewPlayer + `
		INSERT INTO gridpress.results AS r (series, day_number, slot, revision, player, standing, seconds, hints)
		VALUES ($1, $2, $3, $4, $5, 'unranked', $6, $7)
		ON CONFLICT (player, series, day_number, slot, revision) WHERE player IS NOT NULL
		DO UPDATE SET seconds = ` + counted + `, hints = $7,
			standing = CASE WHEN ` + counted + ` > $10 THEN 'unranked' ELSE $8 END
		WHERE r.standing = 'begun' AND ` + elapsed + ` >= $9
		RETURNING seconds, hints, standing`
	seconds := int(min(claim.Seconds, math.MaxInt32))
	args := key.queryArgs(player, seconds, claim.Hints, standing, minSeconds, MaxSeconds, startDelay)
	var result Result
	err := s.pool.QueryRow(ctx, finish, args...).Scan(&result.Seconds, &result.Hints, &result.Standing)
	if errors.Is(err, pgx.ErrNoRows) { // finished before, or begun too short a time ago
		result, err = s.Result(ctx, player, key)
	}
	if errors.Is(err, ErrNotFound) {
		return Result{}, tooQuick
	}
	return result, err
}

// Result returns the player's finish of a puzzle, or ErrNotFound.
func (s *Store) Result(ctx context.Context, player Player, puzzle PuzzleKey) (Result, error) {
	const find = `SELECT seconds, hints, standing FROM gridpress.results
		WHERE (series, day_number, slot, revision, player) = ($1, $2, $3, $4, $5) AND standing <> 'begun'`
	var result Result
	row := s.pool.QueryRow(ctx, find, puzzle.queryArgs(player)...)
	err := row.Scan(&result.Seconds, &result.Hints, &result.Standing)
	if errors.Is(err, pgx.ErrNoRows) {
		return Result{}, Refusal{ErrNotFound, "no-result", "you have not finished this puzzle"}
	}
	return result, err
}

// Finished is a puzzle in a player's record.
type Finished struct {
	Series string `json:"series"`
	Day    int    `json:"day"`
	Slot   string `json:"slot"`
	Result
}

// Finished lists all that a player has finished, in order. Of a puzzle and its correction it gives the later.
func (s *Store) Finished(ctx context.Context, player Player) ([]Finished, error) {
	return collect[Finished](ctx, s, `
		SELECT DISTINCT ON (series, day_number, slot) series, day_number, slot, seconds, hints, standing
		FROM gridpress.results WHERE player = $1 AND standing <> 'begun'
		ORDER BY series, day_number, slot, revision DESC`, player)
}
