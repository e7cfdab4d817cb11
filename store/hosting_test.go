package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store"
)

func TestEveryTableHasAPrimaryKey(t *testing.T) { // which logical replication needs
	conn := newDatabase(t).sql
	var lacking []string
	require.NoError(t, conn.QueryRow(t.Context(), `
		SELECT array_agg(relname) FROM pg_class c WHERE relnamespace = 'gridpress'::regnamespace AND relkind = 'r'
		AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p'
			AND NOT condeferrable)`).Scan(&lacking))
	assert.Empty(t, lacking)
}

func TestMigrateGivesTheReaderRoleItsRights(t *testing.T) {
	db := newDatabase(t)
	conn := db.sql
	_, err := conn.Exec(t.Context(), `DROP OWNED BY gridpress_reader`) // as if an admin had only just created it
	require.NoError(t, err)
	_, err = db.Migrate(t.Context())
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), `SET ROLE gridpress_reader; SELECT solution_at, hints FROM gridpress.published`)
	assert.NoError(t, err)
}

func TestAnotherSeriesDayDoesNotFillAGap(t *testing.T) {
	db := newDatabase(t)
	db.add(db.day(today, gentle(t, 9, 1)))
	absent, err := db.Series("other").Absent(t.Context(), store.Range{From: today, To: today})
	require.NoError(t, err)
	assert.Equal(t, []int{today}, absent)
}
