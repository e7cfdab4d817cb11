package staff_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestEditorsTokensAreHashedAndRevocable(t *testing.T) {
	stored, err := store.Open(t.Context(), storetest.NewDatabase(t))
	require.NoError(t, err)
	defer stored.Close()
	_, err = stored.Migrate(t.Context())
	require.NoError(t, err)
	db := staff.In(stored)
	count := func(from string) int {
		rows, err := pg.Value[int](t.Context(), stored.Conn(), "SELECT count(*) FROM "+from)
		require.NoError(t, err)
		return rows
	}
	token, err := db.Add(t.Context(), "night desk", staff.Rights{Role: staff.RoleChief})
	require.NoError(t, err)
	_, err = db.Add(t.Context(), "night desk", staff.Rights{Role: staff.RoleChief})
	require.ErrorIs(t, err, store.ErrExists)
	assert.Equal(t, 1, count("gridpress.editors WHERE token_hash = sha256('"+token+"')"))

	expired, err := db.SignIn(t.Context(), token, -time.Second)
	require.NoError(t, err)
	_, err = db.BySession(t.Context(), expired)
	require.ErrorIs(t, err, store.ErrNotFound)
	session, err := db.SignIn(t.Context(), token, time.Hour)
	require.NoError(t, err)
	assert.Equal(t, 1, count("gridpress.sessions"), "expired sessions are cleared away")
	editor, err := db.BySession(t.Context(), session)
	require.NoError(t, err)
	assert.Equal(t, "night desk", editor.Name)
	_, err = db.SignIn(t.Context(), token+"x", time.Hour)
	require.ErrorIs(t, err, store.ErrNotFound)

	require.NoError(t, db.Remove(t.Context(), "night desk"))
	_, err = db.BySession(t.Context(), session)
	require.ErrorIs(t, err, store.ErrNotFound)
	_, err = db.SignIn(t.Context(), token, time.Hour)
	require.ErrorIs(t, err, store.ErrNotFound)
	require.ErrorIs(t, db.Remove(t.Context(), "night desk"), store.ErrNotFound)
}
