package cache

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/store"
)

func TestTodayInAZoneChangesAtItsMidnight(t *testing.T) {
	santiago, err := time.LoadLocation("America/Santiago")
	require.NoError(t, err)
	// There is no midnight on 5 September: the date begins at 01:00.
	at := clock{Outlook: store.Outlook{Now: time.Date(2027, 9, 4, 23, 59, 50, 0, santiago).UTC()}}
	require.Equal(t, 10*time.Second, at.maxAge(at.midnight(santiago)))
}
