package web

import (
	"net/http"
	"slices"
)

// Mux is an http.ServeMux that can list its routes, so that a test can hold every one to a rule.
type Mux struct {
	mux      http.ServeMux
	patterns []string
}

// Handle adds a route.
func (m *Mux) Handle(pattern string, handler http.Handler) {
	m.mux.Handle(pattern, handler)
	m.patterns = append(m.patterns, pattern)
}

// Patterns lists the routes in order.
func (m *Mux) Patterns() []string { return slices.Sorted(slices.Values(m.patterns)) }

func (m *Mux) ServeHTTP(w http.ResponseWriter, r *http.Request) { m.mux.ServeHTTP(w, r) }
