package store_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

// waitFor runs a call that must block, until the holder's transaction is old enough to be named.
func (db *database) waitFor(holder uint32, call func(context.Context) error) (err error) {
	require.Eventually(db.t, func() bool {
		ctx, cancel := context.WithTimeout(db.t.Context(), 300*time.Millisecond)
		defer cancel()
		err = call(ctx)
		require.ErrorIs(db.t, err, context.DeadlineExceeded)
		return strings.Contains(err.Error(), fmt.Sprint("process ", holder, " "))
	}, time.Minute, time.Millisecond)
	return err
}

func TestAWaitNamesTheHolderAndStarvesNoReader(t *testing.T) {
	db := newDatabase(t)
	db.add(db.day(today, gentle(t, 9, 1)))
	holder := connect(t, db.url)
	_, err := holder.Exec(t.Context(), "BEGIN; SELECT FROM gridpress.calendar FOR UPDATE")
	require.NoError(t, err)
	edit := func(ctx context.Context) error {
		return db.Edit(ctx, func(context.Context, *store.Tx) error { return nil })
	}
	assert.NotContains(t, db.waitFor(holder.PgConn().PID(), edit).Error(), "ended", "it is no writer of ours")

	var staff sync.WaitGroup
	for range 3*runtime.NumCPU() + 4 {
		staff.Go(func() { assert.NoError(t, edit(t.Context())) })
	}
	require.Eventually(t, func() bool {
		return db.count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'") >= 3
	}, time.Minute, time.Millisecond)
	_, err = db.Reader().Latest(t.Context())
	require.NoError(t, err)
	_, err = db.Day(t.Context(), today)
	require.NoError(t, err, "nor those of the staff who only look")
	require.NoError(t, holder.Close(t.Context()))
	staff.Wait()
}

func TestAWriterThatFallsSilentInMidBatchIsEnded(t *testing.T) {
	db := newDatabase(t)
	db.add(db.day(today, gentle(t, 9, 1)))
	silent := connect(t, db.url)
	_, err := silent.Exec(t.Context(), "SET application_name = gridpress")
	require.NoError(t, err)
	batch := silent.PgConn().StartPipeline(t.Context())
	batch.SendQueryParams("SELECT FROM gridpress.calendar FOR UPDATE", nil, nil, nil, nil)
	batch.SendFlushRequest()
	require.NoError(t, batch.Flush())
	result, err := batch.GetResults()
	require.NoError(t, err)
	require.NoError(t, result.(*pgconn.ResultReader).Read().Err)

	shortenSilence(t)
	next := db.day(today+1, gentle(t, 9, 2))
	assert.ErrorContains(t,
		db.waitFor(silent.PgConn().PID(), func(ctx context.Context) error { return db.AddDay(ctx, next) }),
		"has now been ended")
	db.add(next)
}

func TestThePoolDropsConnectionsThatWereReadOnly(t *testing.T) {
	db := newDatabase(t)
	setting := func(value string) {
		require.NoError(
			t,
			db.exec(
				`DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_read_only = `+value+`', current_database()); END $$`,
			),
		)
	}
	setting("on")
	later := open(t, db.url)
	require.ErrorContains(t, later.AddDay(t.Context(), db.day(today, gentle(t, 9, 1))), "read-only")
	setting("off")
	require.NoError(t, later.AddDay(t.Context(), db.day(today, gentle(t, 9, 1))))
}

func TestTheURLTakesWhatPsqlTakes(t *testing.T) {
	url := storetest.NewDatabase(t)
	open(
		t,
		url+"&keepalives=1&keepalives_idle=30&gssencmode=disable&tcp_user_timeout=9000&fallback_application_name=x&pool_max_conns=2",
	)
	for options, want := range map[string]string{"gssencmode=require": "gssencmode", "sslmode=verify-full&sslrootcert=/no/such.pem": "/no/such.pem"} {
		_, err := store.New("postgres://user:s3cret@localhost/db?" + options)
		require.ErrorIs(t, err, store.ErrBadURL)
		assert.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "password")
	}
}

// shortenSilence lets a test's writer count as silent at once.
func shortenSilence(t *testing.T) {
	usual := pg.MaxSilence
	pg.MaxSilence = time.Millisecond
	t.Cleanup(func() { pg.MaxSilence = usual })
}
