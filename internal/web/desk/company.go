package desk

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/store"
	"golang.org/x/oauth2"
)

// Signing in through a company's OpenID Connect provider: the code flow, with PKCE.

const (
	// attemptCookie holds a sign-in that is under way, so that any replica can finish it.
	attemptCookie = "gridpress_desk_attempt"
	attemptLife   = 10 * time.Minute
	// companySessionLife is short, as we do not hear when the company closes an account.
	companySessionLife = 12 * time.Hour
	providerTimeout    = 10 * time.Second
)

// Company names a provider, and the desk as its client. It is zero if there is none.
type Company struct{ Issuer, ClientID, Secret string }

// companyClient asks the provider for its addresses. That is done at each sign-in, so the desk starts without it.
func (v *visit) companyClient(ctx context.Context) (*oidc.Provider, *oauth2.Config, error) {
	company := v.opts.Company
	provider, err := oidc.NewProvider(ctx, company.Issuer)
	if err != nil {
		return nil, nil, err
	}
	callback := url.URL{Scheme: "http", Host: v.r.Host, Path: "/sign-in/callback"}
	if v.isHTTPS() {
		callback.Scheme = "https"
	}
	return provider, &oauth2.Config{
		ClientID: company.ClientID, ClientSecret: company.Secret, Endpoint: provider.Endpoint(),
		RedirectURL: callback.String(), Scopes: []string{oidc.ScopeOpenID, "email"},
	}, nil
}

func (v *visit) goToProvider() error {
	if v.opts.Company.Issuer == "" {
		return notFoundf("the desk has no company sign-on")
	}
	ctx, cancel := context.WithTimeout(v.ctx, providerTimeout)
	defer cancel()
	next := localPath(v.r.URL.Query().Get("next"))
	_, client, err := v.companyClient(ctx)
	if err != nil {
		return v.providerFailed(next, err)
	}
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	attempt := url.Values{"state": {state}, "nonce": {nonce}, "verifier": {verifier}, "next": {next}}
	v.setCookie(attemptCookie, attempt.Encode(), attemptLife)
	address := client.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

func (v *visit) returnFromProvider() error {
	var attempt url.Values
	if cookie, err := v.r.Cookie(attemptCookie); err == nil {
		attempt, _ = url.ParseQuery(cookie.Value) // a damaged one has no state
	}
	answer, next := v.r.URL.Query(), localPath(attempt.Get("next"))
	refuse := func(problem string) error { return v.askToken(signInView{Next: next, Problem: problem}) }
	if v.opts.Company.Issuer == "" || !sameSecret(answer.Get("state"), attempt.Get("state")) {
		return refuse("That sign-in was not begun in this browser, or took too long. Try again.")
	}
	v.setCookie(attemptCookie, "", -time.Second)
	if answer.Has("error") {
		return refuse(fmt.Sprintf("Your company did not sign you in: %.60q.", answer.Get("error")))
	}
	who, err := v.askProvider(answer.Get("code"), attempt)
	if err != nil {
		return v.providerFailed(next, err)
	}
	session, err := staff.In(v.opts.Store).SignInAs(v.ctx, who, companySessionLife)
	switch {
	case errors.Is(err, store.ErrNotFound) && who.Email == "":
		return refuse("Your company has no verified e-mail address for you, so the desk cannot tell who you are.")
	case errors.Is(err, store.ErrNotFound):
		return refuse(fmt.Sprintf("%.200s is not an editor here, or that editor is another account. "+
			"Ask whoever runs gridpress.", who.Email))
	case err != nil:
		return err
	}
	v.setCookie(cookieName, session, companySessionLife)
	return v.redirect(next)
}

// askProvider exchanges a code for who signed in.
func (v *visit) askProvider(code string, attempt url.Values) (staff.Identity, error) {
	ctx, cancel := context.WithTimeout(v.ctx, providerTimeout)
	defer cancel()
	provider, client, err := v.companyClient(ctx)
	if err != nil {
		return staff.Identity{}, err
	}
	tokens, err := client.Exchange(ctx, code, oauth2.VerifierOption(attempt.Get("verifier")))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok { // its body may quote what we sent
		return staff.Identity{}, fmt.Errorf("it refused the code: %s, %.60q", refused.Response.Status,
			refused.ErrorCode)
	} else if err != nil {
		return staff.Identity{}, err
	}
	signed, _ := tokens.Extra("id_token").(string)
	id, err := provider.VerifierContext(ctx, &oidc.Config{ClientID: client.ClientID}).Verify(ctx, signed)
	if err != nil {
		return staff.Identity{}, err
	}
	if id.Subject == "" || !sameSecret(id.Nonce, attempt.Get("nonce")) {
		return staff.Identity{}, errors.New("its ID token is not for this sign-in")
	}
	var address emailClaims
	err = id.Claims(&address)
	if err == nil && address.Email == "" && provider.UserInfoEndpoint() != "" {
		address, err = askForEmail(ctx, provider, tokens, id.Subject)
	}
	return staff.Identity{Issuer: id.Issuer, Subject: id.Subject, Email: address.trusted()}, err
}

// askForEmail is for a provider that leaves the address out of its ID tokens.
func askForEmail(
	ctx context.Context, provider *oidc.Provider, tokens *oauth2.Token, subject string,
) (emailClaims, error) {
	var address emailClaims
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return address, err
	}
	if info.Subject != subject {
		return address, errors.New("its user info is of someone else")
	}
	err = info.Claims(&address)
	return address, err
}

type emailClaims struct {
	Email string `json:"email"`
	// Verified is a boolean, or the text of one. A company's own directory may leave it out.
	Verified any `json:"email_verified"`
}

func (c emailClaims) trusted() string {
	if c.Verified == nil || c.Verified == true || c.Verified == "true" {
		return c.Email
	}
	return ""
}

func (v *visit) providerFailed(next string, cause error) error {
	v.opts.Logger.ErrorContext(v.ctx, "the company's sign-on failed", "error", cause)
	const problem = "Your company’s sign-on is not working just now. Try again, or sign in with your token."
	return v.showSignIn(http.StatusBadGateway, signInView{Next: next, Problem: problem})
}
