package storetest_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestEachDatabaseIsFreshAndIsDroppedEvenWhileInUse(t *testing.T) {
	var url string
	for range 2 {
		t.Run("use", func(inner *testing.T) {
			url = storetest.NewDatabase(inner)
			conn, err := pgx.Connect(t.Context(), url)
			require.NoError(inner, err)
			t.Cleanup(func() { _ = conn.Close(t.Context()) })
			_, err = conn.Exec(t.Context(), "CREATE TABLE once ()")
			require.NoError(inner, err)
		})
	}
	_, err := pgx.Connect(t.Context(), url)
	require.ErrorContains(t, err, "does not exist")
}
