// Package staff keeps the editors, and the browsers that they have signed in to the desk.
package staff

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/store"
)

// Directory is the editors of one database, whatever the series.
type Directory struct{ conn pg.Conn }

// In returns the directory of a database.
func In(db *store.Store) Directory { return Directory{db.Conn()} }

// Editor is someone who may use the desk.
type Editor struct {
	Name    string
	AddedAt time.Time
	Rights
	// Bound means that they have signed in through the provider, which now knows them by its own id.
	Bound bool
}

const editorColumns = `name, created_at, role, only_series, subject IS NOT NULL`

func editorFields(e *Editor) []any { return []any{&e.Name, &e.AddedAt, &e.Role, &e.Only, &e.Bound} }

// A token has 128 random bits or more, so a fast hash without salt is enough.
func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Add adds an editor and returns their token, of which only a hash is stored.
// It fails with store.ErrExists if the name is taken.
func (d Directory) Add(ctx context.Context, name string, rights Rights) (token string, err error) {
	if err := text.Require("the editor's name", name, text.MaxName); err != nil {
		return "", err
	}
	name = strings.TrimSpace(name)
	token = "gp_" + rand.Text()
	_, err = d.conn.Exec(ctx, `
		INSERT INTO gridpress.editors (name, token_hash, role, only_series) VALUES ($1, $2, $3, coalesce($4::text[], '{}'))`,
		name, hashToken(token), rights.Role, rights.Only)
	if pg.Violated(err) == "editors_pkey" {
		return "", fmt.Errorf("editor %q is %w", name, pg.ErrExists)
	}
	if err != nil {
		return "", fmt.Errorf("add the editor: %w", err)
	}
	return token, nil
}

// List lists the editors by name.
func (d Directory) List(ctx context.Context) ([]Editor, error) {
	return pg.Collect(ctx, d.conn, editorFields, `SELECT `+editorColumns+` FROM gridpress.editors ORDER BY name`)
}

// Change is what to alter of an editor. A zero field alters nothing.
type Change struct {
	Role Role
	// Only is empty, and not nil, to give them every series.
	Only []string
	// Unbind forgets who they are at the provider, and signs them out.
	Unbind bool
}

// Set alters an editor, and returns them as they then are. It fails with store.ErrNotFound.
func (d Directory) Set(ctx context.Context, name string, change Change) (Editor, error) {
	editor, err := pg.First(pg.Collect(ctx, d.conn, editorFields, `
		WITH ended AS (DELETE FROM gridpress.sessions WHERE editor = $1 AND $4)
		UPDATE gridpress.editors SET role = coalesce(nullif($2, ''), role), only_series = coalesce($3, only_series),
			issuer = CASE WHEN NOT $4 THEN issuer END, subject = CASE WHEN NOT $4 THEN subject END
		WHERE name = $1 RETURNING `+editorColumns, name, change.Role, change.Only, change.Unbind))
	if errors.Is(err, pg.ErrNotFound) {
		return Editor{}, fmt.Errorf("editor %q %w", name, pg.ErrNotFound)
	}
	return editor, err
}

// Remove revokes an editor's token and ends their sessions; the history keeps their name.
// It fails with store.ErrNotFound.
func (d Directory) Remove(ctx context.Context, name string) error {
	rows, err := d.conn.Exec(ctx, `DELETE FROM gridpress.editors WHERE name = $1`, name)
	if err == nil && rows == 0 {
		return fmt.Errorf("editor %q %w", name, pg.ErrNotFound)
	}
	return err
}
