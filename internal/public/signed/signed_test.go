package signed_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"github.com/gridpress/gridpress/internal/public/signed"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const secret = "a secret of thirty-two bytes, so"

// publisher serves its keys, and has a clock that only the test moves.
type publisher struct {
	t       *testing.T
	url     string
	keys    atomic.Pointer[[]jose.JSONWebKey]
	fetches atomic.Int64
	ahead   atomic.Int64
	log     bytes.Buffer
}

func newPublisher(t *testing.T) *publisher {
	p := &publisher{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		p.fetches.Add(1)
		if keys := p.keys.Load(); keys != nil {
			assert.NoError(t, json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: *keys}))
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(server.Close)
	p.url = server.URL + "/keys?key=hush"
	return p
}

func (p *publisher) now() time.Time       { return time.Unix(2e9, p.ahead.Load()) }
func (p *publisher) wait(d time.Duration) { p.ahead.Add(int64(d)) }

func (p *publisher) checker(secret string) *signed.Checker {
	settings := series.Subscribers{KeysURL: p.url, Issuer: "https://example.org", Audience: "sudoku"}
	return signed.NewChecker(settings, secret, p.now, slog.New(slog.NewTextHandler(&p.log, nil)))
}

// rotate publishes a new key in place of the others.
func (p *publisher) rotate(id string) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(p.t, err)
	p.keys.Store(&[]jose.JSONWebKey{{Key: key.Public(), KeyID: id}, {Key: []byte(secret), KeyID: "shared"}})
	return key
}

// sign takes the claims to change. A nil one is left out.
func (p *publisher) sign(method jwt.SigningMethod, key any, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{
		"sub":        "ann",
		"exp":        p.now().Add(time.Hour).Unix(),
		"iss":        "https://example.org",
		"aud":        "sudoku",
		"subscriber": true,
	}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	token, err := jwt.NewWithClaims(method, claims).SignedString(key)
	require.NoError(p.t, err)
	return token
}

func TestOnlyATrueTokenPasses(t *testing.T) {
	p := newPublisher(t)
	other, key := p.rotate("0"), p.rotate("1")
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	require.NoError(t, err)
	with := func(changes jwt.MapClaims) string { return p.sign(jwt.SigningMethodES256, key, changes) }
	checker := p.checker("")

	for token, want := range map[string]error{
		with(nil): nil,
		with(jwt.MapClaims{"aud": []string{"news", "sudoku"}, "nbf": p.now().Unix() + 5}): nil,

		with(jwt.MapClaims{"exp": p.now().Unix()}):       signed.ErrExpired,
		with(jwt.MapClaims{"nbf": p.now().Unix() + 999}): signed.ErrExpired,
		with(jwt.MapClaims{"exp": nil}):                  signed.ErrMalformed,
		with(jwt.MapClaims{"sub": nil}):                  signed.ErrMalformed,
		with(jwt.MapClaims{"sub": 17}):                   signed.ErrMalformed,
		with(jwt.MapClaims{"aud": "news"}):               signed.ErrNotForUs,
		with(jwt.MapClaims{"aud": nil}):                  signed.ErrNotForUs,
		with(jwt.MapClaims{"iss": "https://else"}):       signed.ErrNotForUs,
		"a.b.c": signed.ErrMalformed,

		p.sign(jwt.SigningMethodES256, other, nil):                           signed.ErrSignature,
		p.sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil): signed.ErrSignature,
		p.sign(jwt.SigningMethodHS256, public, nil):                          signed.ErrSignature,
		p.sign(jwt.SigningMethodHS256, []byte(secret), nil):                  signed.ErrSignature,
		p.sign(jwt.SigningMethodHS256, []byte{}, nil):                        signed.ErrSignature,
	} {
		_, err := checker.Check(token)
		assert.Equal(t, want, err, token)
	}
	assert.EqualValues(t, 1, p.fetches.Load(), "forged tokens in one second")

	for claim, want := range map[any]bool{true: true, false: false, "true": false, 1: false, nil: false} {
		reader, err := checker.Check(with(jwt.MapClaims{"subscriber": claim}))
		require.NoError(t, err)
		assert.Equal(t, signed.Reader{Subject: "ann", Subscriber: want}, reader, claim)
	}

	_, err = p.checker(secret).Check(p.sign(jwt.SigningMethodHS256, []byte(secret), nil))
	require.NoError(t, err)
	_, err = p.checker(secret).Check(p.sign(jwt.SigningMethodHS512, []byte(secret), nil))
	assert.Equal(t, signed.ErrSignature, err)
}

func TestKeysRotateAndOutlastTheirServer(t *testing.T) {
	p := newPublisher(t)
	checker := p.checker("")
	passes := func(token string) bool {
		_, err := checker.Check(token)
		return err == nil
	}
	first := p.sign(jwt.SigningMethodES256, p.rotate("1"), nil)
	require.True(t, passes(first))

	key := p.rotate("2")
	second := p.sign(jwt.SigningMethodES256, key, nil)
	p.wait(time.Second)
	assert.True(t, passes(second), "a new key")
	assert.False(t, passes(first), "a withdrawn one, though its token was remembered")

	p.keys.Store(nil)
	p.wait(30 * time.Minute)
	assert.True(t, passes(p.sign(jwt.SigningMethodES256, key, jwt.MapClaims{"sub": "bob"})), "in an outage")
	assert.Contains(t, p.log.String(), "502")
	assert.NotContains(t, p.log.String(), "hush")

	p.rotate("3")
	p.wait(2 * time.Minute)
	assert.False(t, passes(second), "withdrawn, with no new token seen")
}

func TestARememberedTokenStillExpires(t *testing.T) {
	p := newPublisher(t)
	checker, token := p.checker(secret), p.sign(jwt.SigningMethodHS256, []byte(secret), nil)
	_, err := checker.Check(token)
	require.NoError(t, err)
	p.wait(time.Hour)
	_, err = checker.Check(token)
	assert.Equal(t, signed.ErrExpired, err)
}

func FuzzCheck(f *testing.F) {
	f.Add("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIiwiZXhwIjo5ZTl9.")
	f.Add("eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIiwiZXhwIjo5ZTl9.")
	checker := signed.NewChecker(series.Subscribers{}, secret, time.Now, slog.Default())
	f.Fuzz(func(t *testing.T, token string) {
		_, err := checker.Check(token)
		assert.Error(t, err)
	})
}
