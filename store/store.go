// Package store keeps series of days in Postgres.
//
// A puzzle gets in only as an [Entry], which takes a puzzle that the verifier has passed. The
// package holds no session state and names no prepared statement, so it works behind a pooler in
// transaction mode.
package store

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/series"
)

// Main is the series that Open and New give.
const Main = series.Main

const oldestServer = 14

var (
	// ErrNotFound means that there is no such day, run, editor or calendar.
	ErrNotFound = pg.ErrNotFound
	// ErrExists means that the day or editor is already stored.
	ErrExists = pg.ErrExists
	// ErrBadURL means that the database URL cannot be read. It quotes nothing, as a password may be anywhere in it.
	ErrBadURL = pg.ErrBadURL
)

// link is what a Store, a Tx and a Reader share: a series, and the way to its rows.
type link struct {
	series string
	conn   pg.Conn
}

// Store is a view of one series, on a pool of connections. It is safe for concurrent use.
type Store struct {
	link
	// public is the Reader's own pool, so that staff who wait for a lock cannot starve readers.
	public *pgxpool.Pool
	// writers leaves one connection to those who only read.
	writers *semaphore.Weighted
}

// Open connects to Postgres 14 or later and changes nothing there. Its errors never hold the password.
func Open(ctx context.Context, url string) (*Store, error) {
	s, err := New(url)
	if err != nil {
		return nil, err
	}
	if err := s.Ping(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// New is Open for a process that must start while the database is down: it connects on first use,
// and fails only with an ErrBadURL.
func New(url string) (*Store, error) {
	config, err := pg.ParseURL(url)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, ErrBadURL
	}
	public, _ := pgxpool.NewWithConfig(context.Background(), config.Copy()) // the same config has just passed
	return &Store{
		link: link{Main, pg.Conn{Pool: pool, DB: pool}}, public: public,
		writers: semaphore.NewWeighted(max(1, int64(config.MaxConns)-1)),
	}, nil
}

// Series returns the view of another series, which need not be stored yet, on the same connections.
func (s *Store) Series(name string) *Store {
	view := *s
	view.series = name
	return &view
}

// Conn lends the connections to the parts of gridpress that have tables of their own.
func (s *Store) Conn() pg.Conn { return s.conn }

// Name returns the name of the series.
func (s *Store) Name() string { return s.series }

// Ping checks that the server answers and is new enough. Its errors never hold the password.
func (s *Store) Ping(ctx context.Context) error {
	version, err := pg.Value[int](ctx, s.conn, `SELECT current_setting('server_version_num')::integer`)
	switch {
	case err == nil:
		return checkServer(version)
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	}
	return fmt.Errorf(
		"cannot use the database: %s",
		text.ScrubValue(err.Error(), s.conn.Pool.Config().ConnConfig.Password),
	)
}

// Close waits for queries in hand and closes the connections, of every series.
func (s *Store) Close() {
	s.conn.Pool.Close()
	s.public.Close()
}

func checkServer(versionNumber int) error {
	if major := versionNumber / 10_000; major < oldestServer {
		return fmt.Errorf("the server runs Postgres %d: gridpress needs %d or later", major, oldestServer)
	}
	return nil
}
