// Package pg is how every statement reaches Postgres: the reading of its URL, and waits that end in good time.
package pg

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

var (
	// ErrNotFound means that a query gave no row.
	ErrNotFound = errors.New("not found")
	// ErrExists means that a row is already stored.
	ErrExists = errors.New("already stored")
)

// Conn sends statements by a pool, or within a transaction of that pool.
type Conn struct {
	Pool *pgxpool.Pool
	DB   interface {
		Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
		Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
		SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	}
	// ReadOnly means that no statement changes anything, so one may be sent again.
	ReadOnly bool
}

// Collect runs a query and scans each row into the fields that the function picks.
func Collect[T any](
	ctx context.Context,
	c Conn,
	fields func(*T) []any,
	sql string,
	args ...any,
) (values []T, err error) {
	err = c.Bounded(ctx, func(ctx context.Context) error {
		rows, _ := c.DB.Query(ctx, sql, args...) // CollectRows reports it
		values, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (T, error) {
			var value T
			err := row.Scan(fields(&value)...)
			return value, err
		})
		return err
	})
	return values, err
}

// Column runs a query of one column.
func Column[T any](ctx context.Context, c Conn, sql string, args ...any) ([]T, error) {
	return Collect(ctx, c, func(value *T) []any { return []any{value} }, sql, args...)
}

// Value runs a query of one column, and returns its first row or ErrNotFound.
func Value[T any](ctx context.Context, c Conn, sql string, args ...any) (T, error) {
	return First(Column[T](ctx, c, sql, args...))
}

// First returns the first of the values that a query gave, or ErrNotFound.
func First[T any](values []T, err error) (T, error) {
	var none T
	if err != nil {
		return none, err
	}
	if len(values) == 0 {
		return none, ErrNotFound
	}
	return values[0], nil
}

// Exec runs a statement, and returns the number of rows that it touched.
func (c Conn) Exec(ctx context.Context, sql string, args ...any) (rows int64, err error) {
	err = c.Bounded(ctx, func(ctx context.Context) error {
		tag, err := c.DB.Exec(ctx, sql, args...)
		rows = tag.RowsAffected()
		return err
	})
	return rows, err
}

// Violated returns the name of the constraint that err reports, or "".
func Violated(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.ConstraintName
	}
	return ""
}
