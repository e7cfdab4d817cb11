package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/migrations"
)

const (
	versionTable = "gridpress.goose_db_version"
	// schemaVersion goes into each query for days, so that none is read from a schema that this build does not know.
	schemaVersion = `(SELECT coalesce(max(version_id), 0) FROM ` + versionTable + `)`
	// The key spells "gridpres". The lock ends with its transaction, so a pooler or a kill cannot strand it.
	// A migration may take long, but no wait for a lock does.
	lockMigrations = `SET LOCAL lock_timeout = '25s'; SELECT pg_advisory_xact_lock(x'6772696470726573'::bigint)`
)

// ErrNewerSchema means that a later gridpress has migrated the database.
var ErrNewerSchema = errors.New("the database is newer than this gridpress")

// Schema says how far the database has been migrated.
type Schema struct {
	// Version is the database's, 0 if it is empty. Latest is the one that this build needs.
	Version, Latest int64
}

// Schema reads the database's version. It fails with ErrNewerSchema if that is past the latest.
func (s *Store) Schema(ctx context.Context) (Schema, error) {
	schema := Schema{Latest: migrations.Latest()}
	exists, err := pg.Value[bool](ctx, s.conn, `SELECT to_regclass($1) IS NOT NULL`, versionTable)
	if err == nil && exists {
		schema.Version, err = pg.Value[int64](ctx, s.conn, `SELECT `+schemaVersion)
	}
	if err != nil {
		return Schema{}, fmt.Errorf("read the schema version: %w", err)
	}
	return schema, checkSchema(schema.Version)
}

func checkSchema(version int64) error {
	if latest := migrations.Latest(); version > latest {
		return fmt.Errorf("%w: its schema is version %d and this build knows %d; upgrade gridpress",
			ErrNewerSchema, version, latest)
	}
	return nil
}

// Migrate applies all pending migrations or none, and returns the schema as it was before.
// Any number of processes may call it at once. A newer database is left untouched.
//
// The same transaction makes the stored puzzles withhold whatever the configured series do, so that no process
// can read an upgraded puzzle without its rule.
func (s *Store) Migrate(ctx context.Context, configured ...series.Settings) (Schema, error) {
	schema, err := s.migrate(ctx, configured)
	if err != nil {
		return schema, err
	}
	if err := s.grantReader(ctx); err != nil {
		return schema, err
	}
	if schema.Version < schema.Latest {
		if err := s.upgradePrizes(ctx, configured); err != nil {
			return schema, err
		}
	}
	return schema, s.rate(ctx)
}

// grantReader gives the reader role its rights, if an admin has created it since. Only the schema's owner can.
func (s *Store) grantReader(ctx context.Context) error {
	needed, err := pg.Value[bool](ctx, s.conn, `
		SELECT coalesce(NOT has_schema_privilege(to_regrole('gridpress_reader'), oid, 'USAGE'), false)
			AND pg_has_role(nspowner, 'USAGE')
		FROM pg_namespace WHERE nspname = 'gridpress'`)
	if err != nil || !needed {
		return err
	}
	// Two grants at once fail, so they take the migrations' lock. Sent together, the statements are one transaction.
	if _, err := s.conn.Exec(
		ctx,
		lockMigrations+`; CALL gridpress.grant_reader()`,
		pgx.QueryExecModeSimpleProtocol,
	); err != nil {
		return fmt.Errorf("give the role gridpress_reader its rights: %w", err)
	}
	return nil
}

func (s *Store) migrate(ctx context.Context, configured []series.Settings) (Schema, error) {
	schema, err := s.Schema(ctx)
	if err != nil || schema.Version == schema.Latest {
		return schema, err
	}
	db := stdlib.OpenDB(*s.conn.Pool.Config().ConnConfig)
	err = createVersionTable(ctx, db)
	if err == nil {
		err = applyMigrations(ctx, db, func(conn *pgx.Conn) error {
			for _, settings := range configured {
				if err := (link{settings.Name, pg.Conn{Pool: s.conn.Pool, DB: conn}}).tightenSpoilers(
					ctx,
					settings,
				); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = errors.Join(err, db.Close())
	if err != nil {
		if pg.SQLState(err) == pg.LockNotAvailable {
			_, err = s.conn.ExplainWait(ctx, err)
		}
		return schema, fmt.Errorf("migrate: %w", err)
	}
	return schema, nil
}

// createVersionTable does under our lock what goose would do before taking it.
func createVersionTable(ctx context.Context, db *sql.DB) error {
	versions, err := database.NewStore(database.DialectPostgres, versionTable)
	if err != nil {
		return err
	}
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.ExecContext(ctx, lockMigrations); err != nil {
		return err
	}
	var hasSchema, hasTable bool
	if err := tx.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'gridpress'),
		       EXISTS (SELECT FROM pg_tables WHERE schemaname || '.' || tablename = $1)`,
		versionTable).Scan(&hasSchema, &hasTable); err != nil || hasTable {
		return err
	}
	// IF NOT EXISTS would still need the right to create schemas, which the owner of a ready one may lack.
	if !hasSchema {
		if _, err := tx.ExecContext(ctx, `CREATE SCHEMA gridpress`); err != nil {
			return fmt.Errorf("create the schema gridpress (an admin can, with AUTHORIZATION for this user): %w", err)
		}
	}
	if err := versions.CreateVersionTable(ctx, tx); err != nil {
		return err
	}
	if err := versions.Insert(ctx, tx, database.InsertRequest{Version: 0}); err != nil {
		return err
	}
	return tx.Commit()
}

// applyMigrations calls last in their transaction, just before it commits.
func applyMigrations(ctx context.Context, db *sql.DB, last func(*pgx.Conn) error) error {
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files(),
		goose.WithTableName(versionTable),
		goose.WithDisableGlobalRegistry(true),
		goose.WithIsolateDDL(true), // goose opens no transactions: the locker's holds everything
		goose.WithSessionLocker(transactionLocker{interrupted: ctx.Err, last: last}))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// transactionLocker wraps goose's work in one transaction that holds the migration lock. Unlike
// goose's own lockers it does not poll, outlive a killed process or need a second connection.
type transactionLocker struct {
	interrupted func() error
	last        func(*pgx.Conn) error
}

func (transactionLocker) SessionLock(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, `BEGIN ISOLATION LEVEL READ COMMITTED; `+lockMigrations)
	return err
}

func (l transactionLocker) SessionUnlock(ctx context.Context, conn *sql.Conn) error {
	// After a failed statement COMMIT rolls back by itself; after a cancellation it would keep half.
	cause := l.interrupted()
	if cause == nil {
		cause = conn.Raw(func(driver any) error {
			const failed = 'E'
			if conn := driver.(*stdlib.Conn).Conn(); conn.PgConn().TxStatus() != failed {
				return l.last(conn)
			}
			return nil
		})
	}
	if cause != nil {
		_, err := conn.ExecContext(ctx, `ROLLBACK`)
		return errors.Join(cause, err)
	}
	_, err := conn.ExecContext(ctx, `COMMIT`)
	return err
}
