package monitor_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/internal/server/monitor"
)

func TestRequestsAreCountedByStatus(t *testing.T) {
	metrics, mux := monitor.NewMetrics(1), http.NewServeMux()
	mux.HandleFunc("/silent", func(http.ResponseWriter, *http.Request) {})
	counted := metrics.CountRequests(mux)
	for path, status := range map[string]int{"/silent": 200, "/a": 404, "/b": 404} {
		answer := httptest.NewRecorder()
		counted.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		assert.Equal(t, status, answer.Code)
	}
	scraped := assert.HTTPBody(metrics.Handler().ServeHTTP, http.MethodGet, "/metrics", nil)
	assert.Contains(t, scraped, `gridpress_http_requests_total{code="200"} 1`)
	assert.Contains(t, scraped, `gridpress_http_requests_total{code="404"} 2`)
}
