// Package web is the one way in which routes answer: documents, problems and cache headers.
package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"
)

// Document is a body that is ready to send.
type Document struct {
	contentType, etag string
	body              []byte
}

// NewDocument tags a body by its content.
func NewDocument(contentType string, body []byte) Document {
	sum := sha256.Sum256(body)
	return Document{contentType: contentType, etag: `"` + hex.EncodeToString(sum[:12]) + `"`, body: body}
}

// NewJSON returns a value as a document.
func NewJSON(value any) (Document, error) {
	body, err := json.Marshal(value)
	return NewDocument("application/json", append(body, '\n')), err
}

// Send answers with the document, or with 304 if the client has it.
func (d Document) Send(w http.ResponseWriter, r *http.Request, maxAge time.Duration) {
	w.Header().Set("Etag", d.etag)
	CacheFor(w, maxAge)
	if r.Header.Get("If-None-Match") != "" {
		w.Header().Set("Content-Type", d.contentType)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(d.body))
		return
	}
	d.write(w) // ServeContent would copy the body, and send it in two writes
}

// SendUnkept answers with the document, which no cache may keep.
func (d Document) SendUnkept(w http.ResponseWriter) {
	NoStore(w)
	d.write(w)
}

func (d Document) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", d.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(d.body)))
	_, _ = w.Write(d.body) // it fails only if the client has gone
}

// NoStore keeps every cache from holding the answer. Some CDNs obey only private, and others only no-store.
func NoStore(w http.ResponseWriter) { w.Header().Set("Cache-Control", "private, no-store") }

// KeepPrivate is NoStore for good: CacheFor can no longer undo it. Its mark, "Vary: *", also makes a service worker's
// cache refuse the answer, as that ignores Cache-Control.
func KeepPrivate(w http.ResponseWriter) {
	NoStore(w)
	w.Header().Set("Vary", "*")
}

// CacheFor lets any cache hold the answer for so long and, while we cannot be reached, for a day more.
func CacheFor(w http.ResponseWriter, maxAge time.Duration) {
	if slices.Contains(w.Header()["Vary"], "*") {
		return
	}
	w.Header().Set("Cache-Control", "public, max-age="+strconv.Itoa(int(maxAge/time.Second))+", stale-if-error=86400")
}

// SendJSON answers with a value that no cache may keep.
func SendJSON(w http.ResponseWriter, value any) { send(w, http.StatusOK, "application/json", value) }

func send(w http.ResponseWriter, status int, contentType string, value any) {
	NoStore(w)
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // it fails only if the client has gone
}

// Problem is a refusal, as RFC 9457 describes. Its detail is safe to show to anyone.
type Problem struct {
	Status int `json:"status"`
	// Reason, if set, is a key by which the player words the problem in the reader's language.
	Reason string `json:"reason,omitempty"`
	Detail string `json:"detail"`
	// Values, if set, fill in those words.
	Values any `json:"values,omitempty"`
	// SubscribeURL is set for a closed issue, if the publisher has one.
	SubscribeURL string `json:"subscribe_url,omitempty"`
	// RetryAfter, if set, is the seconds after which the same request may work.
	RetryAfter int `json:"-"`
}

func (p Problem) Error() string { return p.Detail }

// Send answers with the problem. No cache may keep it, so no 404 outlives a release.
func (p Problem) Send(w http.ResponseWriter) {
	if p.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if p.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(p.RetryAfter))
	}
	send(w, p.Status, "application/problem+json", struct {
		Type  string `json:"type"`
		Title string `json:"title"`
		Problem
	}{"about:blank", http.StatusText(p.Status), p})
}

// ThrottledLog returns a function that logs a failure every ten seconds at most, since a lost
// database fails every request.
func ThrottledLog(logger *slog.Logger, message string) func(error) {
	sometimes := &rate.Sometimes{Interval: 10 * time.Second}
	return func(err error) { sometimes.Do(func() { logger.Error(message, "error", err) }) }
}
