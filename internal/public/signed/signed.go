// Package signed checks the tokens by which a publisher says who a reader is, and whether they subscribe.
package signed

import (
	"crypto/sha256"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/gridpress/gridpress/internal/series"
	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	maxTokenBytes = 8 << 10
	// maxRemembered is how many readers are spared a check of their signature at each request.
	maxRemembered = 20_000
	// clockSkew is allowed to a token that is not valid yet. One that has expired gets none.
	clockSkew = time.Minute
)

// The reasons for a refusal. They are safe to show, and to log: none quotes the token.
var (
	ErrNotSetUp  = errors.New("this site takes no signed tokens")
	ErrMalformed = errors.New("the token is not a JWT with a sub, as text, and an exp")
	ErrSignature = errors.New("the token is not signed with a key and an algorithm of the publisher's")
	ErrExpired   = errors.New("the token has expired, or is not valid yet")
	ErrNotForUs  = errors.New("the token is from another issuer, or for another audience")
)

// Reader is who a token speaks of.
type Reader struct {
	Subject    string
	Subscriber bool
}

// IsToken reports whether a bearer token is a publisher's. An anonymous player's has no dot.
func IsToken(token string) bool { return strings.Contains(token, ".") }

// Checker checks tokens for one series. It is safe for concurrent use, and a nil one takes none.
type Checker struct {
	secret []byte
	keys   *keySet
	parser *jwt.Parser
	now    func() time.Time
	known  *lru.Cache[[sha256.Size]byte, checked]
}

// checked is a token that has passed, under one edition of the keys.
type checked struct {
	Reader
	expires time.Time
	edition *edition
}

type claims struct {
	jwt.RegisteredClaims
	// Subscriber counts only if it is the boolean true.
	Subscriber any `json:"subscriber"`
}

// NewChecker returns nil if there is neither a secret nor a URL of keys.
func NewChecker(settings series.Subscribers, secret string, now func() time.Time, logger *slog.Logger) *Checker {
	c := &Checker{secret: []byte(secret), now: now}
	var methods []string
	if secret != "" {
		methods = append(methods, jwt.SigningMethodHS256.Alg())
	}
	if settings.KeysURL != "" {
		c.keys = &keySet{url: settings.KeysURL, now: now, logger: logger}
		methods = append(methods, "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512",
			"EdDSA")
	}
	if methods == nil {
		return nil
	}
	options := []jwt.ParserOption{
		jwt.WithValidMethods(methods), jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew), jwt.WithTimeFunc(now),
		jwt.WithIssuer(settings.Issuer),
	}
	if settings.Audience != "" {
		options = append(options, jwt.WithAudience(settings.Audience))
	}
	c.parser = jwt.NewParser(options...)
	c.known, _ = lru.New[[sha256.Size]byte, checked](maxRemembered) // only a size below 1 fails
	return c
}

// Check returns the reader of a valid token, or one of the package's errors.
func (c *Checker) Check(token string) (Reader, error) {
	if c == nil {
		return Reader{}, ErrNotSetUp
	} else if len(token) > maxTokenBytes {
		return Reader{}, ErrMalformed
	}
	digest, keys := sha256.Sum256([]byte(token)), c.keys.current()
	passed, isKnown := c.known.Get(digest)
	if !isKnown || passed.edition != keys {
		var err error
		passed, err = c.parse(token, keys)
		if errors.Is(err, ErrSignature) && c.keys != nil { // the publisher may have a new key
			passed, err = c.parse(token, c.keys.fresh())
		}
		if err != nil {
			return Reader{}, err
		}
		c.known.Add(digest, passed)
	}
	if !c.now().Before(passed.expires) {
		return Reader{}, ErrExpired
	}
	return passed.Reader, nil
}

func (c *Checker) parse(token string, keys *edition) (checked, error) {
	var said claims
	_, err := c.parser.ParseWithClaims(token, &said, func(t *jwt.Token) (any, error) {
		if t.Method == jwt.SigningMethodHS256 {
			return c.secret, nil
		}
		return keys.matching(t), nil
	})
	switch {
	case errors.Is(err, jwt.ErrTokenSignatureInvalid), errors.Is(err, jwt.ErrTokenUnverifiable):
		return checked{}, ErrSignature
	case errors.Is(err, jwt.ErrTokenExpired), errors.Is(err, jwt.ErrTokenNotValidYet):
		return checked{}, ErrExpired
	case errors.Is(err, jwt.ErrTokenMalformed), said.Subject == "", said.ExpiresAt == nil:
		return checked{}, ErrMalformed
	case err != nil:
		return checked{}, ErrNotForUs
	}
	reader := Reader{Subject: said.Subject, Subscriber: said.Subscriber == true}
	return checked{Reader: reader, expires: said.ExpiresAt.Time, edition: keys}, nil
}
