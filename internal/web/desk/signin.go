package desk

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/store"
)

const (
	// The cookie holds a session and never the token, since a browser sends it to every port of the
	// host. Each request looks it up, so a removed editor is out at once, on every replica.
	cookieName = "gridpress_desk"
	cookieLife = 30 * 24 * time.Hour
	// mostUnsigned is the largest form that is read for someone who is not signed in.
	mostUnsigned = 1 << 20
	// guestName stands in the history for whoever came by the one-time link.
	guestName = "first editor"
)

// invitation lets one browser in while there is no editor.
type invitation struct {
	mu sync.Mutex
	// code is in the link, and is exchanged once for pass, which goes in the cookie.
	code, pass string
}

func (i *invitation) redeem(code string) (pass string, ok bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if !sameSecret(code, i.code) {
		return "", false
	}
	i.code, i.pass = "", rand.Text()
	return i.pass, true
}

func (i *invitation) admits(pass string) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return sameSecret(pass, i.pass)
}

func (i *invitation) reset(code string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.code, i.pass = code, ""
}

func sameSecret(given, kept string) bool {
	return kept != "" && subtle.ConstantTimeCompare([]byte(given), []byte(kept)) == 1
}

// Invite returns the path of a one-time sign-in link, or "" if an editor has been added. The link, and
// the visit that it begins, hold only in this process and only while there is no editor.
func (d *Desk) Invite(ctx context.Context) (string, error) {
	if editors, err := staff.In(d.opts.Store).List(ctx); err != nil || len(editors) > 0 {
		return "", err
	}
	code := rand.Text()
	d.invitation.reset(code)
	return "/sign-in?code=" + code, nil
}

// identify sets the visit's editor from a cookie's value, or fails with store.ErrNotFound.
func (v *visit) identify(secret string) error {
	if !v.invitation.admits(secret) {
		editor, err := staff.In(v.opts.Store).BySession(v.ctx, secret)
		v.editor = editor.Name
		return err
	}
	editors, err := staff.In(v.opts.Store).List(v.ctx)
	if err != nil {
		return err
	}
	if len(editors) > 0 {
		v.invitation.reset("")
		return store.ErrNotFound
	}
	v.editor, v.guest = guestName, true
	return nil
}

// signedIn lets only editors reach a handler.
func signedIn(next handler) handler {
	return func(v *visit) error {
		err := store.ErrNotFound
		if cookie, missing := v.r.Cookie(cookieName); missing == nil {
			err = v.identify(cookie.Value)
		}
		if err != nil {
			_ = v.readForm(mostUnsigned) // only so as to give back what was typed
		}
		if errors.Is(err, store.ErrNotFound) {
			if v.r.Method == http.MethodPost {
				return v.askToken(
					v.back(),
					"You are signed out, so nothing was changed. Sign in to return to the page.",
				)
			}
			return v.askToken(v.r.URL.RequestURI(), "")
		} else if err != nil {
			return err
		}
		if err := v.begin(); err != nil {
			return err
		}
		return next(v)
	}
}

type signInView struct{ Next, Problem, Typed string }

func (v *visit) askToken(next, problem string) error {
	return v.render(
		http.StatusUnauthorized,
		"sign-in",
		"Sign in",
		signInView{Next: next, Problem: problem, Typed: cmp.Or(v.typed(), v.field("typed"))},
	)
}

func (v *visit) signInPage() error {
	code := v.r.URL.Query().Get("code")
	if code == "" || v.r.Method == http.MethodHead {
		return v.render(http.StatusOK, "sign-in", "Sign in", signInView{Next: "/"})
	}
	const spent = "That link no longer works. Sign in with a token."
	pass, ok := v.invitation.redeem(code)
	if !ok {
		return v.askToken("/", spent)
	}
	if err := v.identify(pass); errors.Is(err, store.ErrNotFound) {
		return v.askToken("/", spent)
	} else if err != nil {
		return err
	}
	v.setCookie(pass, cookieLife)
	return v.redirect("/")
}

func (v *visit) signIn() error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, mostUnsigned)
	next := localPath(v.r.PostFormValue("next"))
	if err := v.startSession(strings.TrimSpace(v.r.PostFormValue("token"))); errors.Is(err, store.ErrNotFound) {
		return v.askToken(next, "That token is not known. It may have been revoked.")
	} else if err != nil {
		return err
	}
	return v.redirect(next)
}

func (v *visit) startSession(token string) error {
	session, err := staff.In(v.opts.Store).SignIn(v.ctx, token, cookieLife)
	if err == nil {
		v.setCookie(session, cookieLife)
	}
	return err
}

func (v *visit) signOut() error {
	if cookie, missing := v.r.Cookie(cookieName); missing == nil {
		if v.invitation.admits(cookie.Value) {
			v.invitation.reset("")
		} else if err := staff.In(v.opts.Store).SignOut(v.ctx, cookie.Value); err != nil {
			return err
		}
	}
	v.setCookie("", -time.Second)
	return v.redirect("/sign-in")
}

func (v *visit) setCookie(secret string, life time.Duration) {
	origin, err := url.Parse(v.r.Header.Get("Origin"))
	https := v.r.TLS != nil || v.r.Header.Get("X-Forwarded-Proto") == "https" || err == nil && origin.Scheme == "https"
	http.SetCookie(v.w, &http.Cookie{
		Name: cookieName, Value: secret, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: https,
	})
}

// addFirstEditor gives a guest a name and a token of their own.
func (v *visit) addFirstEditor() error {
	if !v.guest {
		return store.ErrNotFound
	}
	token, err := staff.In(v.store).Add(v.ctx, v.field("name"))
	if err != nil {
		return v.refuse(err)
	}
	v.invitation.reset("")
	if err := v.startSession(token); err != nil {
		// The token can be shown only now, and signs them in later.
		v.opts.Logger.ErrorContext(v.ctx, "the first editor cannot be signed in", "error", err)
	}
	v.editor, v.guest = v.field("name"), false
	return v.render(http.StatusOK, "token", "Your token", token)
}
