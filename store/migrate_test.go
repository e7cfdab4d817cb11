package store_test

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestManyMigrateAtOnceInTwoDatabases(t *testing.T) {
	urls := []string{storetest.NewDatabase(t), storetest.NewDatabase(t)}
	var all errgroup.Group
	for i := range 12 {
		db := open(t, urls[i%2])
		all.Go(func() error {
			_, err := db.Migrate(t.Context())
			return err
		})
	}
	require.NoError(t, all.Wait())
	for _, url := range urls {
		db := &database{Store: open(t, url), t: t, sql: connect(t, url)}
		schema, err := db.Schema(t.Context())
		require.NoError(t, err)
		assert.Equal(t, schema.Latest, schema.Version)
		assert.EqualValues(t, schema.Latest+1, db.count("gridpress.goose_db_version"))
		assert.Zero(t, db.count("pg_tables WHERE schemaname = 'public'"))
	}
}

func TestAFailedMigrationLeavesNoPart(t *testing.T) {
	url := storetest.NewDatabase(t)
	db := &database{Store: open(t, url), t: t, sql: connect(t, url)}
	require.NoError(t, db.exec("CREATE SCHEMA gridpress; CREATE TABLE gridpress.history ()"))
	_, err := db.Migrate(t.Context())
	require.ErrorContains(t, err, "history")
	assert.Zero(t, db.count("pg_tables WHERE tablename = 'days'"))

	require.NoError(t, db.exec("DROP TABLE gridpress.history"))
	_, err = db.Migrate(t.Context())
	require.NoError(t, err)
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	db := newDatabase(t)
	require.NoError(t, db.exec("INSERT INTO gridpress.goose_db_version (version_id, is_applied) VALUES (9999, true)"))
	_, err := db.Migrate(t.Context())
	require.ErrorIs(t, err, store.ErrNewerSchema)
	assert.ErrorContains(t, err, "9999")
}

func TestAUserWhoMayOnlyUseItsSchemaCanMigrate(t *testing.T) {
	address, err := url.Parse(storetest.NewDatabase(t))
	require.NoError(t, err)
	admin, role, password := connect(t, address.String()), "owner_"+strings.ToLower(rand.Text()), rand.Text()
	_, err = admin.Exec(
		t.Context(),
		"CREATE ROLE "+role+" LOGIN PASSWORD '"+password+"'; CREATE SCHEMA gridpress AUTHORIZATION "+role,
	)
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec(context.Background(), "DROP OWNED BY "+role+" CASCADE; DROP ROLE "+role)
		assert.NoError(t, err)
	})
	query := address.Query()
	query.Del("user")
	address.User, address.RawQuery = url.UserPassword(role, password), query.Encode()

	_, err = open(t, address.String()).Migrate(t.Context())
	require.NoError(t, err)
	var owner string
	require.NoError(
		t,
		admin.QueryRow(t.Context(), "SELECT tableowner FROM pg_tables WHERE tablename = 'days'").Scan(&owner),
	)
	assert.Equal(t, role, owner)
}

func TestOpenNeverQuotesThePassword(t *testing.T) {
	nowhere := t.TempDir()
	for _, url := range []string{
		"postgres://paper:s3cr3t@/db?host=" + nowhere,
		"postgres://paper:s3cr3t@localhost:port/db",
		"postgres://paper:s3cr3t%zz@/db?host=" + nowhere,
		"postgres://paper:12/s3cr3t@/db?host=" + nowhere,
		"postgres:///db?password=s3cr3t&sslmode=wrong&host=" + nowhere,
		"host=" + nowhere + " password = s3cr3t port=x",
		"host=" + nowhere + " user=s3cr3t password=s3cr3t",
	} {
		_, err := store.Open(t.Context(), url)
		require.Error(t, err, url)
		assert.NotContains(t, err.Error(), "s3cr3t")
	}
}
