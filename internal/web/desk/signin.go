package desk

import (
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
	// maxUnsignedBody is the largest form that is read for someone who is not signed in.
	maxUnsignedBody = 1 << 20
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
		v.editor, v.rights = editor.Name, editor.Rights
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
	v.editor, v.rights, v.guest = guestName, staff.Rights{Role: staff.RoleChief}, true
	return nil
}

// signedIn lets only editors who have the right reach a handler.
func signedIn(needed access, next handler) handler {
	return func(v *visit) error {
		if err := v.identifyByCookie(); err != nil {
			return v.turnAway(err)
		}
		if err := v.begin(needed); err != nil {
			return err
		}
		return next(v)
	}
}

func (v *visit) identifyByCookie() error {
	cookie, err := v.r.Cookie(cookieName)
	if err != nil {
		return store.ErrNotFound
	}
	return v.identify(cookie.Value)
}

// turnAway answers someone who could not be identified, and keeps the form that they sent.
func (v *visit) turnAway(cause error) error {
	formErr := v.readForm(maxUnsignedBody)
	if !errors.Is(cause, store.ErrNotFound) {
		return cause
	}
	if v.r.Method != http.MethodPost {
		return v.askToken(signInView{Next: v.r.URL.RequestURI()})
	}
	page := signInView{Next: v.back(), Problem: "You are signed out, so nothing was changed. Sign in to go on."}
	if formErr == nil {
		page.Action, page.Fields = v.r.URL.Path, v.r.PostForm
	}
	return v.askToken(page)
}

// signInView asks for a token. Action and Fields are the form that found the editor signed out, if one did.
type signInView struct {
	Next, Problem, Action string
	Fields                url.Values
	// HasCompany offers the company's sign-on.
	HasCompany bool
}

// Typed is what the editor wrote in that form.
func (s signInView) Typed() string { return typedIn(s.Fields) }

func (v *visit) askToken(page signInView) error {
	return v.showSignIn(http.StatusUnauthorized, page)
}

func (v *visit) showSignIn(status int, page signInView) error {
	page.HasCompany = v.opts.Company.Issuer != ""
	return v.render(status, "sign-in", "Sign in", page)
}

func (v *visit) signInPage() error {
	code := v.r.URL.Query().Get("code")
	if code == "" || v.r.Method == http.MethodHead {
		return v.showSignIn(http.StatusOK, signInView{Next: "/"})
	}
	spent := signInView{Next: "/", Problem: "That link no longer works. Sign in with a token."}
	pass, ok := v.invitation.redeem(code)
	if !ok {
		return v.askToken(spent)
	}
	if err := v.identify(pass); errors.Is(err, store.ErrNotFound) {
		return v.askToken(spent)
	} else if err != nil {
		return err
	}
	v.setCookie(cookieName, pass, cookieLife)
	return v.redirect("/")
}

// signIn goes on to the page that was asked for, or offers to send again the form that was turned away.
func (v *visit) signIn() error {
	const escapedTwice = 5 // the most that escaping makes of a byte
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, escapedTwice*maxUnsignedBody)
	page := signInView{Next: localPath(v.r.PostFormValue("next")), Action: v.r.PostFormValue("action")}
	page.Fields, _ = url.ParseQuery(v.r.PostFormValue("fields")) // keep whatever can be read

	err := v.startSession(strings.TrimSpace(v.r.PostFormValue("token")))
	if errors.Is(err, store.ErrNotFound) {
		page.Problem = "That token is not known. It may have been revoked."
		return v.askToken(page)
	}
	if err != nil {
		return err
	}
	if page.Action == "" {
		return v.redirect(page.Next)
	}
	page.Fields.Set("back", page.Next)
	kept := refusalView{Action: localPath(page.Action), Back: page.Next, Typed: page.Typed(), Fields: page.Fields}
	return v.render(http.StatusOK, "resume", "Signed in again", kept)
}

func (v *visit) startSession(token string) error {
	session, err := staff.In(v.opts.Store).SignIn(v.ctx, token, cookieLife)
	if err == nil {
		v.setCookie(cookieName, session, cookieLife)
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
	v.setCookie(cookieName, "", -time.Second)
	return v.redirect("/sign-in")
}

// isHTTPS reports whether the browser reaches the desk over TLS, be that through a proxy.
func (v *visit) isHTTPS() bool {
	origin, err := url.Parse(v.r.Header.Get("Origin"))
	originIsHTTPS := err == nil && origin.Scheme == "https"
	return v.r.TLS != nil || v.r.Header.Get("X-Forwarded-Proto") == "https" || originIsHTTPS
}

func (v *visit) setCookie(name, value string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.isHTTPS(),
	})
}

// addFirstEditor gives a guest a name and a token of their own.
func (v *visit) addFirstEditor() error {
	if !v.guest {
		return store.ErrNotFound
	}
	token, err := staff.In(v.store).Add(v.ctx, v.field("name"), v.rights)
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
