package cli_test

import (
	"fmt"
	"testing"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/stretchr/testify/assert"
)

func TestEditorsGetRolesAndSeries(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "days_ahead: 0\nslots: [{name: mini, size: 6, level: gentle}]\nseries: {sunday: {}}\n")
	sh.ok("fill")
	rights := func() string {
		listed := lines[wire.Editor](t, sh.ok("editor", "list", "--json"))[0]
		return fmt.Sprint(listed.Role, listed.Only)
	}
	sh.ok("editor", "add", "Ann")
	assert.Equal(t, "chief[]", rights())
	sh.ok("editor", "set", "Ann", "--only", "sunday, main")
	assert.Equal(t, "chief[sunday main]", rights())
	sh.ok("editor", "set", "Ann", "--role", "Setter")
	assert.Equal(t, "setter[sunday main]", rights())
	sh.ok("editor", "set", "Ann", "--all-series")
	assert.Equal(t, "setter[]", rights())

	sh.fails(2, "want setter, viewer, editor or chief", "editor", "add", "Bob", "--role", "")
	sh.fails(2, "want main, sunday", "editor", "add", "Bob", "--only", "monday")
	sh.fails(2, "--only needs the name", "editor", "add", "Bob", "--only", "")
	sh.fails(2, "say what to change", "editor", "set", "Ann")
	sh.fails(1, `editor "Bob"`, "editor", "set", "Bob", "--role", "viewer")
}
