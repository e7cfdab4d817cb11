package desk_test

import (
	"bufio"
	"bytes"
	"log/slog"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/staff"
	"github.com/gridpress/gridpress/internal/web/desk"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startProvider returns the issuer of a provider that knows a desk, and a function that stops it.
func startProvider(t *testing.T, deskURL string) (issuer string, stop func()) {
	browsertest.NodeModule(t, "oidc-provider")
	node := exec.Command("node", "testdata/provider.mjs", deskURL+"/sign-in/callback")
	output, err := node.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, node.Start())
	stop = sync.OnceFunc(func() { _, _ = node.Process.Kill(), node.Wait() })
	t.Cleanup(stop)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if issuer, ok := strings.CutPrefix(lines.Text(), "issuer "); ok {
			return issuer, stop
		}
	}
	require.FailNow(t, "the provider did not start")
	return "", nil
}

func TestSigningInThroughACompany(t *testing.T) {
	s := sitting{page: browsertest.New(t), fixture: newFixture(t)}
	server := httptest.NewUnstartedServer(nil)
	s.url = "http://" + server.Listener.Addr().String()
	issuer, stopProvider := startProvider(t, s.url)
	var log bytes.Buffer
	s.opts.Logger = slog.New(slog.NewTextHandler(&log, nil))
	s.opts.Company = desk.Company{Issuer: issuer, ClientID: "desk", Secret: "the secret"}
	server.Config.Handler, _ = s.serve()
	server.Start()
	t.Cleanup(server.Close)
	s.page.AllowErrors("status of 401", "status of 502")
	token := s.token("ann@example.org")
	s.token("kim@example.org")

	// signIn returns who the desk takes an account for, or else its refusal.
	signIn := func(account string) string {
		s.page.Open(s.url + "/days/5")
		s.page.Follow(`a[href^="/sign-in/company"]`)
		s.page.Fill("[name=account]", account)
		s.page.Follow("button")
		if s.page.Count(".account") == 0 {
			return s.page.Text("[role=alert]")
		}
		assert.Contains(t, s.page.Text("h1"), "No. 5")
		defer s.submit("sign-out")
		return s.page.Text(".account bdi")
	}
	for _, try := range []struct{ account, want string }{
		{`{"sub": "0", "email": "ann@example.org", "email_verified": false}`, "no verified e-mail address"},
		{`{"sub": "1", "email": "bob@example.org", "email_verified": true}`, "is not an editor here"},
		{`{"sub": "2", "email": "\u212aim@example.org", "email_verified": true}`, "is not an editor here"},
		{`{"sub": "3", "email": "Ann@Example.org", "email_verified": true}`, "ann@example.org"},
		{`{"sub": "4", "email": "ann@example.org", "email_verified": true}`, "that editor is another account"},
		{`{"sub": "3", "email": "kim@example.org", "email_verified": true}`, "ann@example.org"},
	} {
		assert.Contains(t, signIn(try.account), try.want, try.account)
	}
	_, err := staff.In(s.opts.Store).Set(t.Context(), "ann@example.org", staff.Change{Unbind: true})
	require.NoError(t, err)
	assert.Equal(t, "ann@example.org", signIn(`{"sub": "4", "email": "ann@example.org"}`))

	forged := s.stranger().get("/sign-in/callback?code=stolen&state=guess")
	assert.Contains(t, forged.body, "not begun in this browser")

	stopProvider()
	s.page.Open(s.url + "/")
	s.page.Follow(`a[href^="/sign-in/company"]`)
	assert.Contains(t, s.page.Text("[role=alert]"), "sign in with your token")
	s.inspect("sign-in-company")
	s.page.Fill("[name=token]", token)
	s.submit("sign-in")
	assert.Equal(t, "ann@example.org", s.page.Text(".account bdi"))
	assert.NotContains(t, log.String(), "the secret")
}
