package count

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestACountEndsAtItsLimit(t *testing.T) {
	n, err := readRules(9, `{"diagonals":true}`)
	require.NoError(t, err)
	_, err = n.count(t.Context(), [81]byte{}, 50)
	require.ErrorIs(t, err, ErrLimit)
}
