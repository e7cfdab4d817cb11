package desk

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/web"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guard turns away what another site can make an editor's browser send.
func (d *Desk) guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin") // no-referrer would blank the Origin of our own forms
		web.NoStore(w)
		if name := (&url.URL{Host: r.Host}).Hostname(); !d.answersTo(name) {
			http.Error(
				w,
				fmt.Sprintf(
					"The desk does not answer to the name %.80q. If it should, add it to desk.hosts in the config.",
					name,
				),
				http.StatusForbidden,
			)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// answersTo accepts any IP address, since only a name can be rebound to the desk by someone else.
func (d *Desk) answersTo(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	matches := func(host string) bool { return host != "" && strings.EqualFold(host, strings.TrimSuffix(name, ".")) }
	return matches("localhost") || slices.ContainsFunc(d.opts.Hosts, matches)
}

// localPath returns a path that a form or link supplied, unless it could lead off the desk.
func localPath(text string) string {
	address, err := url.Parse(text)
	if err != nil || !strings.HasPrefix(text, "/") || strings.HasPrefix(address.Path, "//") || address.Host != "" ||
		strings.Contains(text, `\`) {
		return "/"
	}
	return text
}
