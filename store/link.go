package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// link is how every statement reaches the database: for one series, by a pool or within a transaction.
type link struct {
	series string
	// readOnly means that no statement changes anything, so one may be sent again.
	readOnly bool
	pool     *pgxpool.Pool
	db       interface {
		Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
		Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
		SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	}
}

// collect runs a query and scans each row into the fields that the function picks.
func collect[T any](ctx context.Context, l link, fields func(*T) []any, sql string, args ...any) (values []T, err error) {
	err = l.bounded(ctx, func(ctx context.Context) error {
		rows, _ := l.db.Query(ctx, sql, args...) // CollectRows reports it
		values, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (T, error) {
			var value T
			err := row.Scan(fields(&value)...)
			return value, err
		})
		return err
	})
	return values, err
}

// field is for collecting a single column.
func field[T any](value *T) []any { return []any{value} }

// exec runs a statement, and returns the number of rows that it touched.
func (l link) exec(ctx context.Context, sql string, args ...any) (rows int64, err error) {
	err = l.bounded(ctx, func(ctx context.Context) error {
		tag, err := l.db.Exec(ctx, sql, args...)
		rows = tag.RowsAffected()
		return err
	})
	return rows, err
}

// first returns the first of the values that a query gave, or ErrNotFound.
func first[T any](values []T, err error) (T, error) {
	var none T
	if err != nil {
		return none, err
	}
	if len(values) == 0 {
		return none, ErrNotFound
	}
	return values[0], nil
}

// violated returns the name of the constraint that err reports, or "".
func violated(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.ConstraintName
	}
	return ""
}
