// Package staff keeps the editors, and the browsers that they have signed in to the desk.
package staff

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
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
}

func editorFields(e *Editor) []any { return []any{&e.Name, &e.AddedAt} }

// A token has 128 random bits or more, so a fast hash without salt is enough.
func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Add adds an editor and returns their token, of which only a hash is stored.
// It fails with store.ErrExists if the name is taken.
func (d Directory) Add(ctx context.Context, name string) (token string, err error) {
	if err := text.Require("the editor's name", name, text.MaxName); err != nil {
		return "", err
	}
	name = strings.TrimSpace(name)
	token = "gp_" + rand.Text()
	_, err = d.conn.Exec(ctx, `INSERT INTO gridpress.editors (name, token_hash) VALUES ($1, $2)`, name,
		hashToken(token))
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
	return pg.Collect(ctx, d.conn, editorFields, `SELECT name, created_at FROM gridpress.editors ORDER BY name`)
}

// SignIn exchanges an editor's token for the secret of a new session, of which only a hash is
// stored. It fails with store.ErrNotFound.
func (d Directory) SignIn(ctx context.Context, token string, life time.Duration) (session string, err error) {
	session = rand.Text()
	rows, err := d.conn.Exec(ctx, `
		WITH expired AS (DELETE FROM gridpress.sessions WHERE expires_at <= now())
		INSERT INTO gridpress.sessions (secret_hash, editor, expires_at)
		SELECT $1::bytea, name, now() + $3::interval FROM gridpress.editors
			WHERE token_hash = $2`, hashToken(session), hashToken(token), life)
	if err != nil {
		return "", fmt.Errorf("sign in: %w", err)
	} else if rows == 0 {
		return "", pg.ErrNotFound
	}
	return session, nil
}

// BySession returns the editor of a session that has not ended, or store.ErrNotFound.
func (d Directory) BySession(ctx context.Context, session string) (Editor, error) {
	return pg.First(pg.Collect(ctx, d.conn, editorFields, `
		SELECT e.name, e.created_at FROM gridpress.sessions s JOIN gridpress.editors e ON e.name = s.editor
		WHERE s.secret_hash = $1 AND s.expires_at > now()`, hashToken(session)))
}

// SignOut ends a session, if there is one with that secret.
func (d Directory) SignOut(ctx context.Context, session string) error {
	_, err := d.conn.Exec(ctx, `DELETE FROM gridpress.sessions WHERE secret_hash = $1`, hashToken(session))
	return err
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
