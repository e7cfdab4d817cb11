// Package dbclock lets a test set the time of a real Postgres, which is what releases days.
package dbclock

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// Clock is the time of one database. It stands still between calls of Set.
type Clock struct {
	t   testing.TB
	url string
	now atomic.Pointer[time.Time]
}

// New stops a database's clock at an instant. It puts functions of the same names ahead of
// Postgres's own, so call it before anything connects or migrates.
func New(t testing.TB, url string, now time.Time) *Clock {
	c := &Clock{t: t, url: url}
	c.exec(`
		CREATE SCHEMA clock CREATE TABLE face (now timestamptz);
		INSERT INTO clock.face VALUES (NULL);
		CREATE FUNCTION clock.statement_timestamp() RETURNS timestamptz STABLE LANGUAGE sql AS
			'SELECT now FROM clock.face';
		CREATE FUNCTION clock.clock_timestamp() RETURNS timestamptz LANGUAGE sql AS 'SELECT now FROM clock.face';
		DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = clock, pg_catalog', current_database());
			END $$`)
	c.Set(now)
	return c
}

// Set moves the clock.
func (c *Clock) Set(now time.Time) {
	c.exec(`UPDATE clock.face SET now = $1`, now)
	c.now.Store(&now)
}

// Now stands in for time.Now.
func (c *Clock) Now() time.Time { return *c.now.Load() }

func (c *Clock) exec(sql string, args ...any) {
	conn, err := pgx.Connect(c.t.Context(), c.url)
	require.NoError(c.t, err)
	_, err = conn.Exec(c.t.Context(), sql, args...)
	require.NoError(c.t, err)
	require.NoError(c.t, conn.Close(c.t.Context()))
}
