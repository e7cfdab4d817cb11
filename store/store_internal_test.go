package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOldServersAreRefused(t *testing.T) {
	assert.ErrorContains(t, checkServer(130_016), "Postgres 13")
	assert.NoError(t, checkServer(140_000))
}
