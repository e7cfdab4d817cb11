package series

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// ParseHTTPURL takes "" for none. Its error quotes nothing, as any part of a webhook's URL may be its secret.
func ParseHTTPURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return "", errors.New("want a URL that begins with http:// or https://")
	}
	return text, nil
}

// ParseBaseURL reads the address at which readers reach a series, and drops its last slash.
func ParseBaseURL(text string) (string, error) {
	if strings.ContainsAny(text, "?#@") {
		return "", errors.New("want a URL such as https://example.org/sudoku, with no user, query or fragment")
	}
	return ParseHTTPURL(strings.TrimRight(text, "/"))
}

// ParseSecureURL reads an address from which keys are fetched. Over plain HTTP anyone on the way could put in their own.
func ParseSecureURL(text string) (string, error) {
	if _, err := ParseHTTPURL(text); err != nil || text == "" {
		return "", err
	}
	address, _ := url.Parse(text) // it has just been read
	ip, _ := netip.ParseAddr(address.Hostname())
	switch {
	case address.User != nil:
		return "", errors.New("want a URL with no user or password")
	case address.Scheme != "https" && address.Hostname() != "localhost" && !ip.IsLoopback():
		return "", errors.New("want a URL that begins with https://, unless it is on this machine")
	}
	return text, nil
}
