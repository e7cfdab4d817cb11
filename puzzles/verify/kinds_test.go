package verify

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/puzzles"
)

func TestEveryKindHasItsChecks(t *testing.T) {
	for _, variant := range puzzles.Variants()[1:] {
		assert.Contains(t, checksOfKind, variant)
	}
}
