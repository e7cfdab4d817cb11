package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"
)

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

// AddEditor adds an editor and returns their token, of which only a hash is stored.
// It fails with ErrExists if the name is taken.
func (s *Store) AddEditor(ctx context.Context, name string) (token string, err error) {
	token = "gp_" + rand.Text()
	_, err = s.pool.Exec(ctx, `INSERT INTO gridpress.editors (name, token_hash) VALUES ($1, $2)`, name, hashToken(token))
	if violated(err) == "editors_pkey" {
		return "", fmt.Errorf("editor %q is %w", name, ErrExists)
	}
	if err != nil {
		return "", fmt.Errorf("add the editor: %w", err)
	}
	return token, nil
}

// Editors lists the editors by name.
func (s *Store) Editors(ctx context.Context) ([]Editor, error) {
	return collect(ctx, s.pool, editorFields, `SELECT name, created_at FROM gridpress.editors ORDER BY name`)
}

// EditorByToken returns the editor who holds a token, or ErrNotFound.
func (s *Store) EditorByToken(ctx context.Context, token string) (Editor, error) {
	return first(collect(ctx, s.pool, editorFields,
		`SELECT name, created_at FROM gridpress.editors WHERE token_hash = $1`, hashToken(token)))
}

// RemoveEditor revokes an editor's token; the history keeps their name. It fails with ErrNotFound.
func (s *Store) RemoveEditor(ctx context.Context, name string) error {
	tag, err := s.pool.Exec(ctx, `DELETE FROM gridpress.editors WHERE name = $1`, name)
	if err == nil && tag.RowsAffected() == 0 {
		return fmt.Errorf("editor %q %w", name, ErrNotFound)
	}
	return err
}
