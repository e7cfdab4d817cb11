package staff

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/gridpress/gridpress/internal/base/pg"
)

// SignIn exchanges an editor's token for the secret of a new session. It fails with store.ErrNotFound.
func (d Directory) SignIn(ctx context.Context, token string, life time.Duration) (session string, err error) {
	return d.startSession(ctx, life, `token_hash = $3`, hashToken(token))
}

// Identity is who a provider says that someone is.
type Identity struct {
	Issuer, Subject string
	// Email is empty unless it can be trusted.
	Email string
}

// SignInAs is SignIn for the editor who is bound to an identity. If there is none, it binds the editor whose name is
// the identity's address, unless they are already someone else at that provider: an address may pass to a newcomer.
func (d Directory) SignInAs(ctx context.Context, who Identity, life time.Duration) (session string, err error) {
	// Only ASCII letters are folded, as some others fold into them.
	_, err = d.conn.Exec(ctx, `
		UPDATE gridpress.editors SET issuer = $1, subject = $2
		WHERE name = (SELECT name FROM gridpress.editors WHERE lower(name COLLATE "C") = lower($3 COLLATE "C")
				ORDER BY name = $3 DESC, name LIMIT 1)
			AND name LIKE '%_@_%' AND issuer IS DISTINCT FROM $1
			AND NOT EXISTS (SELECT FROM gridpress.editors WHERE (issuer, subject) = ($1, $2))`,
		who.Issuer, who.Subject, who.Email)
	if err != nil {
		return "", fmt.Errorf("sign in: %w", err)
	}
	return d.startSession(ctx, life, `(issuer, subject) = ($3, $4)`, who.Issuer, who.Subject)
}

// startSession is for the editor who meets a condition, whose arguments begin at $3. Only the secret's hash is stored.
func (d Directory) startSession(
	ctx context.Context, life time.Duration, condition string, args ...any,
) (string, error) {
	session := rand.Text()
	rows, err := d.conn.Exec(ctx, `
		WITH expired AS (DELETE FROM gridpress.sessions WHERE expires_at <= now())
		INSERT INTO gridpress.sessions (cookie_hash, editor, expires_at)
		SELECT $1::bytea, name, now() + $2::interval FROM gridpress.editors WHERE `+condition,
		append([]any{hashToken(session), life}, args...)...)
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
		SELECT `+editorColumns+` FROM gridpress.sessions s JOIN gridpress.editors e ON e.name = s.editor
		WHERE s.cookie_hash = $1 AND s.expires_at > now()`, hashToken(session)))
}

// SignOut ends a session, if there is one with that secret.
func (d Directory) SignOut(ctx context.Context, session string) error {
	_, err := d.conn.Exec(ctx, `DELETE FROM gridpress.sessions WHERE cookie_hash = $1`, hashToken(session))
	return err
}
