package pg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// maxWait bounds each statement. It is kept here, as a frozen server enforces no timeout of its own.
	maxWait        = 25 * time.Second
	inquiryTimeout = 2 * time.Second
)

// The SQL states that are acted on.
const (
	serializationFailure = "40001"
	readOnly             = "25006"
	LockNotAvailable     = "55P03"
)

// MaxSilence is how long a writer may hold the lock and send nothing. Tests shorten it.
var MaxSilence = 20 * time.Second

// Bounded does one round trip, and gives it up in good time. Outside a transaction it tries again
// after a lost race, which only a server whose default isolation is above read committed reports,
// and after ending a silent writer. Some writer wins each round, so it ends.
func (c Conn) Bounded(ctx context.Context, trip func(context.Context) error) error {
	_, inTransaction := c.DB.(pgx.Tx)
	for tries := 1; ; tries++ {
		timed, cancel := context.WithTimeout(ctx, maxWait)
		err := trip(timed)
		timedOut := errors.Is(timed.Err(), context.DeadlineExceeded)
		cancel()
		again := SQLState(err) == serializationFailure
		switch {
		case err == nil:
			return nil
		case timedOut:
			again, err = c.ExplainWait(ctx, err)
		case SQLState(err) == readOnly: // the other connections lead to the same standby, or have the same setting
			c.Pool.Reset()
		case c.ReadOnly && tries == 1 && ctx.Err() == nil && lostServer(err): // the URL may list another
			c.Pool.Reset()
			again = true
		}
		if !again || inTransaction || ctx.Err() != nil {
			return err
		}
	}
}

// lostServer reports whether a connection broke, or its server is shutting down.
func lostServer(err error) bool {
	_, broke := errors.AsType[*net.OpError](err)
	return broke || errors.Is(err, io.ErrUnexpectedEOF) || strings.HasPrefix(SQLState(err), "57P")
}

// SQLState returns the code of an error of Postgres, or "".
func SQLState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}

// waitError says what a statement waited for in vain.
type waitError struct {
	cause string
	err   error
}

func (e waitError) Error() string { return "gave up waiting for the database: " + e.cause }
func (e waitError) Unwrap() error { return e.err }

// ExplainWait names the sessions that hold locks on our tables, and reports whether it ended one.
// No timeout of Postgres ends a client that falls silent in the middle of a batch, so whoever waits does.
func (c Conn) ExplainWait(ctx context.Context, err error) (freed bool, _ error) {
	if _, explained := errors.AsType[waitError](err); explained {
		return false, err
	}
	c.Pool.Reset() // the others may hang too
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), inquiryTimeout)
	defer cancel()
	conn, connErr := pgx.ConnectConfig(ctx, c.Pool.Config().ConnConfig) // the pool may be full of waiters
	if connErr != nil {
		return false, waitError{"it does not answer", err}
	}
	defer func() { _ = conn.Close(ctx) }()
	rows, _ := conn.Query(ctx, `
		SELECT format('process %s (user %s, application %L, %s, for %s)', pid, usename, application_name,
				coalesce(state, 'state unknown'), coalesce(date_trunc('second', now() - xact_start)::text,
					'an unknown time')),
			CASE WHEN application_name = current_setting('application_name') AND usename = current_user
				AND wait_event = 'ClientRead'
				AND state_change < now() - $1::interval THEN pg_terminate_backend(pid) ELSE false END
		FROM pg_stat_activity a, LATERAL (
			SELECT bool_or(l.mode <> 'AccessShareLock') AS writes FROM pg_locks l JOIN pg_class c ON c.oid = l.relation
			WHERE l.pid = a.pid AND l.granted AND c.relnamespace = to_regnamespace('gridpress')) locks
		WHERE datname = current_database() AND writes IS NOT NULL AND cardinality(pg_blocking_pids(pid)) = 0
			AND coalesce(xact_start < now() - interval '1 second', true)
		ORDER BY writes DESC, xact_start LIMIT 3`, MaxSilence)
	var holder string
	var ended bool
	var holders []string
	if _, err := pgx.ForEachRow(rows, []any{&holder, &ended}, func() error {
		if ended {
			freed = true
			holder += ", a silent writer that has now been ended"
		}
		holders = append(holders, holder)
		return nil
	}); err != nil || len(holders) == 0 {
		return false, waitError{"it does not answer in time", context.DeadlineExceeded}
	}
	return freed, waitError{
		fmt.Sprintf("a lock is held by %s; end that transaction, if need be with pg_terminate_backend",
			strings.Join(holders, " and ")),
		err,
	}
}
