package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Client tells one reader from another, for limits: by address, or for IPv6 by network. Behind trusted proxies that
// is the last address in X-Forwarded-For that is not one of them, as a client can write anything before it.
func Client(r *http.Request, trusted []netip.Prefix) netip.Prefix {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // without an address, all count as one
	address := peer.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		hop = strings.TrimSpace(hop)
		forwarded, err := netip.ParseAddr(hop)
		if withPort, portErr := netip.ParseAddrPort(hop); portErr == nil {
			forwarded, err = withPort.Addr(), nil
		}
		if err != nil ||
			!slices.ContainsFunc(trusted, func(network netip.Prefix) bool { return network.Contains(address) }) {
			break
		}
		address = forwarded.Unmap()
	}
	client, _ := address.Prefix(min(address.BitLen(), 64))
	return client
}

// Bearer returns the token that a request carries, and whether it has one. Nothing else reads the Authorization header.
func Bearer(r *http.Request) (string, bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", false
	}
	return strings.TrimSpace(token), true
}
