package api_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
)

func (f *fixture) description() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData(f.get("/openapi.json").Body.Bytes())
	require.NoError(f.t, err)
	require.NoError(f.t, doc.Validate(f.t.Context()))
	for _, schema := range doc.Components.Schemas {
		schema.Value.WithoutAdditionalProperties()
	}
	return doc
}

// TestOpenAPIDescribesTheRealAnswers provokes every response that the document lists, and allows
// no field that it does not.
func TestOpenAPIDescribesTheRealAnswers(t *testing.T) {
	f, held := newFixture(t, "api: {solutions: next-day}"), newFixture(t, "review: required")
	doc := f.description()
	for path, item := range doc.Paths.Map() {
		if item.Get == nil || len(item.Get.Tags) > 0 { // the tests of results hold each of their calls to the document
			doc.Paths.Delete(path)
		}
	}
	unseen := map[string]bool{}
	for path, item := range doc.Paths.Map() {
		for status := range item.Get.Responses.Map() {
			unseen[path+" "+status] = true
		}
		delete(unseen, path+" 429") // which the limiter's own tests provoke
	}
	check := func(f *fixture, path, target string, header http.Header) {
		response := f.do(http.MethodGet, target, header)
		delete(unseen, path+" "+strconv.Itoa(response.Code))
		described := doc.Paths.Value(path).Get.Responses.Status(response.Code)
		require.NotNil(t, described, "%s gave %d", target, response.Code)
		for name := range described.Value.Headers {
			require.NotEmpty(t, response.Header().Get(name), "%s: %s", target, name)
		}
		if response.Code == http.StatusNotModified {
			return
		}
		contentType := response.Header().Get("Content-Type")
		media := described.Value.Content.Get(contentType)
		require.NotNil(t, media, "%s gave %s", target, contentType)
		if strings.HasSuffix(contentType, "json") {
			var body any
			require.NoError(t, json.Unmarshal(response.Body.Bytes(), &body))
			require.NoError(t, media.Schema.Value.VisitJSON(body), target)
		}
	}
	checkAll := func(f *fixture, header http.Header) {
		for path := range doc.Paths.Map() {
			check(f, path, strings.NewReplacer("{day}", "3", "{name}", "main", "{slot}", "big").Replace(path), header)
		}
	}
	checkAll(f, nil)
	checkAll(f, http.Header{"If-None-Match": {"*"}})
	checkAll(held, nil)
	closed := newFixture(t, "subscribers: {free_issues: 0, subscribe_url: https://example.org/join}")
	claims := jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(time.Hour).Unix()}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(readerSecret))
	require.NoError(t, err)
	checkAll(closed, nil)
	checkAll(closed, http.Header{"Authorization": {"Bearer " + token}})
	for path := range doc.Paths.Map() {
		if strings.Contains(path, "{name}") {
			check(f, path, strings.Replace(path, "{day}", "3", 1), nil) // no series is called {name}
		}
	}
	for _, series := range []string{"", "/series/{name}"} {
		for path, target := range map[string]string{"/days/today": "/days/today?tz=Mars", "/days/{day}": "/days/someday", "/days": "/days?limit=0"} {
			check(f, "/api/v1"+series+path, "/api/v1"+strings.Replace(series, "{name}", "main", 1)+target, nil)
		}
	}
	check(f, "/api/v1/days", "/api/v1/days?limit=1", nil)
	const puzzle = "/api/v1/series/{name}/days/{day}/{slot}/"
	check(f, puzzle+"walkthrough", big+"/walkthrough", nil)
	for _, route := range []string{"walkthrough", "picture.png", "picture.svg"} {
		check(f, puzzle+route, "/api/v1/series/main/days/someday/big/"+route, nil)
	}
	f.db.Close()
	f.restart()
	checkAll(f, nil)
	require.Empty(t, unseen)
}
