package staff

import (
	"fmt"
	"slices"
	"strings"
)

// Role says what an editor may do at the desk. Each may do all that those before it may.
type Role string

// The roles.
const (
	// RoleSetter sees the calendar and their own puzzles, and brings puzzles into drafts.
	RoleSetter Role = "setter"
	// RoleViewer sees every day, test-solves and adds notes.
	RoleViewer Role = "viewer"
	// RoleEditor changes, approves, locks and prints days.
	RoleEditor Role = "editor"
	// RoleChief also corrects and unlocks them.
	RoleChief Role = "chief"
)

// Roles lists the roles, from the one that may do least.
func Roles() []Role { return []Role{RoleSetter, RoleViewer, RoleEditor, RoleChief} }

// ParseRole returns the role of that name, in any letter case.
func ParseRole(name string) (Role, error) {
	role := Role(strings.ToLower(strings.TrimSpace(name)))
	if !slices.Contains(Roles(), role) {
		return "", fmt.Errorf("there is no role %.40q: want setter, viewer, editor or chief", name)
	}
	return role, nil
}

// AtLeast reports whether a role may do all that another may. An unknown role may do nothing, and no one has its rights.
func (r Role) AtLeast(least Role) bool {
	needed := slices.Index(Roles(), least)
	return needed >= 0 && slices.Index(Roles(), r) >= needed
}

// Rights are what an editor may do, and where.
type Rights struct {
	Role Role
	// Only names their series. It is empty if they have all.
	Only []string
}

// HasSeries reports whether the rights reach a series.
func (r Rights) HasSeries(name string) bool { return r.HasAll() || slices.Contains(r.Only, name) }

// HasAll reports whether the rights reach every series, and so the packs, which belong to none.
func (r Rights) HasAll() bool { return len(r.Only) == 0 }
