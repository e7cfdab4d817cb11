// Package results keeps readers' times and circles, and fits the calibration. It has a small pool of its
// own, so that nothing here can hold up a reader who only wants a puzzle, nor an editor.
package results

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/gridpress/gridpress/internal/base/pg"
)

const (
	maxConnections = 4
	// KeptFor is how many days a player is kept after their last game.
	KeptFor = 730
)

// The kinds of refusal. A Refusal has one of them.
var (
	ErrNoPlayer = errors.New("the token is missing or unknown, or its player was erased")
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid")
)

// Refusal says what is wrong with a request, in words that anyone may read.
type Refusal struct {
	Kind error
	// Reason is a key by which the player words it in the reader's language.
	Reason, Detail string
}

func (r Refusal) Error() string { return r.Detail }
func (r Refusal) Unwrap() error { return r.Kind }

func invalid(reason, format string, args ...any) error {
	return Refusal{ErrInvalid, reason, fmt.Sprintf(format, args...)}
}

// Store is safe for concurrent use. The context of each call must bound its wait.
type Store struct {
	pool *pgxpool.Pool
	// crowds caches for a second the tallies of puzzles with so many solvers that one more changes nothing.
	crowds *expirable.LRU[PuzzleKey, Tally]
}

// New connects on first use.
func New(url string) (*Store, error) {
	config, err := pg.ParseURL(url)
	if err != nil {
		return nil, err
	}
	config.MaxConns, config.MinConns = min(config.MaxConns, maxConnections), 0
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	return &Store{pool: pool, crowds: expirable.NewLRU[PuzzleKey, Tally](256, nil, time.Second)}, err
}

// Close waits for queries in hand.
func (s *Store) Close() { s.pool.Close() }

// Player is a reader, of whom nothing is known but a token.
type Player int64

func hash(token string) []byte { return new(sha256.Sum256([]byte(token)))[:] }

// NewPlayer returns a token. Only its hash is kept.
func (s *Store) NewPlayer(ctx context.Context) (string, error) {
	token := rand.Text()
	_, err := s.pool.Exec(ctx, `INSERT INTO gridpress.players (token_hash) VALUES ($1)`, hash(token))
	return token, err
}

// Player returns whose token it is, or ErrNoPlayer.
func (s *Store) Player(ctx context.Context, token string) (Player, error) {
	var player Player
	err := s.pool.QueryRow(ctx, `SELECT id FROM gridpress.players WHERE token_hash = $1`, hash(token)).Scan(&player)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, ErrNoPlayer
	}
	return player, err
}

// Erase removes a player with their times, and takes them out of every figure and circle.
func (s *Store) Erase(ctx context.Context, player Player) error {
	return s.erase(ctx, `id = $1`, player)
}

// Expire erases some of the players who have not been seen for KeptFor days. Call it regularly.
func (s *Store) Expire(ctx context.Context) error {
	const expired = `id IN (SELECT id FROM gridpress.players WHERE seen < current_date - $1::integer LIMIT 5000)`
	return s.erase(ctx, expired, KeptFor)
}

// erase also deletes the tallies that it empties, as their buckets would still show the erased times.
func (s *Store) erase(ctx context.Context, condition string, arg any) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var series []string
		var days []int
		remove := `
			WITH gone AS (DELETE FROM gridpress.players WHERE ` + condition + ` RETURNING id)
			SELECT array_agg(series), array_agg(day_number)
			FROM (SELECT DISTINCT series, day_number FROM gridpress.results JOIN gone ON player = gone.id) played`
		if err := tx.QueryRow(ctx, remove, arg).Scan(&series, &days); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM gridpress.tallies WHERE players = 0
			AND (series, day_number) IN (SELECT * FROM unnest($1::text[], $2::integer[]))`, series, days)
		return err
	})
}

// collect runs a query, and scans each row into the fields of a T in order.
func collect[T any](ctx context.Context, s *Store, sql string, args ...any) ([]T, error) {
	rows, _ := s.pool.Query(ctx, sql, args...) // CollectRows reports it
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}
