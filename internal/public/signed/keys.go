package signed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"github.com/gridpress/gridpress/internal/series"
	"golang.org/x/sync/singleflight"
)

const (
	// keysLife is how long a key may go on working after the publisher has withdrawn it.
	keysLife = time.Minute
	// minFetchGap keeps forged tokens from being a way to flood the publisher.
	minFetchGap  = time.Second
	fetchTimeout = 3 * time.Second
	maxKeysBytes = 1 << 20
)

// keySet is the publisher's public keys. If they cannot be fetched, it keeps those that it has.
type keySet struct {
	url    string
	now    func() time.Time
	logger *slog.Logger

	latest atomic.Pointer[edition]
	// triedAt is when the last fetch ended, in Unix nanoseconds.
	triedAt atomic.Int64
	fetches singleflight.Group
}

// edition is the keys as they were at one time.
type edition struct {
	text []byte
	keys []jose.JSONWebKey
}

// matching returns the keys that a token's header allows.
func (e *edition) matching(token *jwt.Token) (set jwt.VerificationKeySet) {
	if e == nil {
		return set
	}
	id, _ := token.Header["kid"].(string)
	for _, key := range e.keys {
		hasID := id == "" || key.KeyID == "" || key.KeyID == id
		if hasID && cmp.Or(key.Algorithm, token.Method.Alg()) == token.Method.Alg() {
			set.Keys = append(set.Keys, key.Key)
		}
	}
	return set
}

func (s *keySet) sinceTried() time.Duration { return s.now().Sub(time.Unix(0, s.triedAt.Load())) }

// current returns the keys in hand, which may be none. Halfway through their life it fetches newer ones in the
// background. It waits for that only if no fetch was tried for a whole life, as after a quiet night.
func (s *keySet) current() *edition {
	if s == nil {
		return nil
	}
	switch age := s.sinceTried(); {
	case age > keysLife:
		return s.fresh()
	case age > keysLife/2:
		s.fetches.DoChan("", s.update)
	}
	return s.latest.Load()
}

// fresh fetches the keys, unless that has just been tried.
func (s *keySet) fresh() *edition {
	if s.sinceTried() >= minFetchGap {
		<-s.fetches.DoChan("", s.update)
	}
	return s.latest.Load()
}

func (s *keySet) update() (any, error) {
	fetched, err := s.fetch()
	if err != nil {
		s.logger.Warn("the keys at jwks_url cannot be fetched, so those already seen stay in use", "error", err)
	} else if had := s.latest.Load(); had == nil || !bytes.Equal(had.text, fetched.text) {
		s.latest.Store(fetched)
	}
	s.triedAt.Store(s.now().UnixNano())
	return nil, err
}

func (s *keySet) fetch() (*edition, error) {
	staysSecure := func(next *http.Request, _ []*http.Request) error {
		_, err := series.ParseSecureURL(next.URL.String())
		return err
	}
	response, err := (&http.Client{Timeout: fetchTimeout, CheckRedirect: staysSecure}).Get(s.url)
	if err != nil {
		return nil, errors.Unwrap(err) // without the URL, whose query may be a secret
	}
	defer func() { _ = response.Body.Close() }() // it is only read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the answer is %s", response.Status)
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, maxKeysBytes))
	if err != nil {
		return nil, err
	}
	return parseKeys(text)
}

// parseKeys passes over a key that is not public, or of a kind that we do not know, as RFC 7517 asks.
func parseKeys(text []byte) (*edition, error) {
	var set struct{ Keys []json.RawMessage }
	if json.Unmarshal(text, &set) != nil || set.Keys == nil {
		return nil, errors.New("the answer is not a JSON Web Key Set")
	}
	parsed := &edition{text: text}
	for _, raw := range set.Keys {
		var key jose.JSONWebKey
		if json.Unmarshal(raw, &key) == nil && key.IsPublic() && cmp.Or(key.Use, "sig") == "sig" {
			parsed.keys = append(parsed.keys, key)
		}
	}
	return parsed, nil
}
