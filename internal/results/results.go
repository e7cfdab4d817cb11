// Package results keeps readers' times, saves and circles, and fits the calibration. It has a small pool of its
// own, so that nothing here can hold up a reader who only wants a puzzle, nor an editor.
package results

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"

	"github.com/gridpress/gridpress/internal/base/pg"
)

const (
	maxConnections = 4
	// maxExchanges is how many of them saves may take, so that a finish never waits behind those.
	maxExchanges = 2
	// KeptFor is how many days a player is kept after their last game.
	KeptFor = 730
)

// The kinds of refusal. A Refusal has one of them.
var (
	ErrNoPlayer = errors.New("the token is unknown, or its player was erased")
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
	crowds    *expirable.LRU[PuzzleKey, Tally]
	exchanges *semaphore.Weighted
}

// New connects on first use.
func New(url string) (*Store, error) {
	config, err := pg.ParseURL(url)
	if err != nil {
		return nil, err
	}
	config.MaxConns, config.MinConns = min(config.MaxConns, maxConnections), 0
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	return &Store{
		pool:      pool,
		crowds:    expirable.NewLRU[PuzzleKey, Tally](256, nil, time.Second),
		exchanges: semaphore.NewWeighted(maxExchanges),
	}, err
}

// Close waits for queries in hand.
func (s *Store) Close() { s.pool.Close() }

// collect runs a query, and scans each row into the fields of a T in order.
func collect[T any](ctx context.Context, s *Store, sql string, args ...any) ([]T, error) {
	rows, _ := s.pool.Query(ctx, sql, args...) // CollectRows reports it
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}
