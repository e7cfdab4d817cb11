package series

import "errors"

// Subscribers says how a publisher's signed tokens are checked, and where readers subscribe. Which issues need a
// subscriber is in Spoilers. No secret belongs here, as settings are stored and exported.
type Subscribers struct {
	SubscribeURL string `json:"subscribe_url,omitempty"`
	// KeysURL is that of a JSON Web Key Set.
	KeysURL string `json:"jwks_url,omitempty"`
	// Issuer and Audience are checked if they are set.
	Issuer   string `json:"issuer,omitempty"`
	Audience string `json:"audience,omitempty"`
}

func (s Subscribers) check() error {
	_, subscribeErr := ParseHTTPURL(s.SubscribeURL)
	_, keysErr := ParseSecureURL(s.KeysURL)
	return errors.Join(subscribeErr, keysErr)
}
