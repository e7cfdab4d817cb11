package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/localpg"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/store"
)

func (s *session) connect(ctx context.Context) (db *store.Store, err error) {
	url, err := s.findDatabase(ctx)
	if err != nil {
		return nil, err
	}
	db, err = store.Open(ctx, url)
	if errors.Is(err, store.ErrBadURL) {
		return nil, exit.Usage(err)
	} else if err == nil {
		s.results, err = results.New(url)
	}
	return db, err
}

// findDatabase returns the URL that was given, or else that of the private Postgres, which it starts.
func (s *session) findDatabase(ctx context.Context) (url string, err error) {
	url = s.value(s.databaseURL)
	if url == "" {
		url, err = s.startPrivate(ctx)
	}
	return s.withPoolSize(url), err
}

// withPoolSize adds max_connections to a URL. It comes from the config, since pg_dump and psql refuse it in a URL.
func (s *session) withPoolSize(url string) string {
	separator := " "
	switch {
	case s.config.MaxConnections == 0:
		return url
	case strings.Contains(url, "://") && strings.Contains(url, "?"):
		separator = "&"
	case strings.Contains(url, "://"):
		separator = "?"
	}
	return fmt.Sprint(url, separator, "pool_max_conns=", s.config.MaxConnections)
}

func (s *session) startPrivate(ctx context.Context) (url string, err error) {
	if !s.config.PrivateDatabase {
		return "", exit.Usagef(
			"private_database is false, so no private Postgres is started: set DATABASE_URL or pass --database-url",
		)
	}
	return localpg.Start(ctx, s.privateOptions())
}

func (a *app) privateOptions() localpg.Options {
	return localpg.Options{DataDir: a.value(a.dataDir), Notify: func(line string) { a.say("%s", line) }}
}

func (s *session) ensureSchema(ctx context.Context, upgrade bool) error {
	schema, err := s.store.Schema(ctx)
	switch {
	case err != nil || schema.Version == schema.Latest:
		return err
	case schema.Version > 0 && !upgrade:
		return fmt.Errorf("the database's schema is version %d and this build needs %d: run `gridpress migrate`",
			schema.Version, schema.Latest)
	}
	_, err = s.store.Migrate(ctx, s.config.All()...)
	if err == nil && schema.Version > 0 {
		s.app.say("Migrated the database from version %d to %d.", schema.Version, schema.Latest)
	}
	return err
}

func closeSoon(db interface{ Close() }) {
	closed, done := context.WithTimeout(context.Background(), closeTimeout)
	go func() {
		db.Close()
		done()
	}()
	<-closed.Done()
}

// closeTimeout bounds the wait for connections to a database that has stopped answering.
const closeTimeout = time.Second

// reachDatabase sets the schema up, after starting the private Postgres again if that has gone.
func (s *session) reachDatabase(ctx context.Context, upgrade bool) error {
	err := s.store.Ping(ctx)
	if err != nil && s.value(s.databaseURL) == "" {
		_, err = s.startPrivate(ctx)
		if err == nil {
			err = s.store.Ping(ctx)
		}
	}
	if err != nil {
		return err
	}
	return s.ensureSchema(ctx, upgrade)
}
