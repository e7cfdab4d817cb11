package series

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A field that is not stored is lost to every process that runs without the config.
func TestEveryFieldOfThePlanIsStored(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Plan]()) {
		if field.Name == "Calendar" || field.Name == "Spoilers" { // stored by itself, and under API
			continue
		}
		_, isStored := reflect.TypeFor[storedSettings]().FieldByName(field.Name)
		assert.True(t, isStored, "add %s to storedSettings, Encode and Decode", field.Name)
	}
}
