package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// OpenInWebKit shows a page in WebKit, Safari's engine, until the test ends. The page must drive itself.
func OpenInWebKit(t testing.TB, url string) {
	t.Helper()
	program := findBrowser(t, "WebKitWebDriver")
	display, port := startDisplay(t), freePort(t)
	home, err := os.MkdirTemp("", "gridpress-webkit-")
	require.NoError(t, err)
	driver := exec.Command(program, "--port="+port)
	driver.Env = append(os.Environ(), "HOME="+home, "DISPLAY="+display, "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	require.NoError(t, driver.Start())
	t.Cleanup(func() {
		stop(driver)
		_ = os.RemoveAll(home) // in which its children may still be writing
	})

	sessions := "http://127.0.0.1:" + port + "/session"
	require.Eventually(t, func() bool {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil
	}, patience, 20*time.Millisecond, "WebKit's driver does not listen")
	var session struct{ SessionID string }
	capabilities := map[string]any{"alwaysMatch": map[string]string{"pageLoadStrategy": "none"}}
	command(t, http.MethodPost, sessions, map[string]any{"capabilities": capabilities}, &session)
	t.Cleanup(func() { command(t, http.MethodDelete, sessions+"/"+session.SessionID, struct{}{}, nil) })
	command(t, http.MethodPost, sessions+"/"+session.SessionID+"/url", map[string]string{"url": url}, nil)
}

// startDisplay runs an X server, as this WebKit has no headless mode.
func startDisplay(t testing.TB) string {
	server := exec.Command(findBrowser(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp")
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { stop(server) })
	var number int
	_, err = fmt.Fscan(output, &number)
	require.NoError(t, err, "read Xvfb's display")
	return fmt.Sprint(":", number)
}

func stop(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(os.Interrupt) // it may have ended by itself
	_ = cmd.Wait()
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// command sends one of WebDriver's, and reads its value.
func command(t testing.TB, method, url string, body, value any) {
	t.Helper()
	text, err := json.Marshal(body)
	require.NoError(t, err)
	request, err := http.NewRequest(method, url, bytes.NewReader(text))
	require.NoError(t, err)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&answer))
	require.Equal(t, http.StatusOK, response.StatusCode, "%s %s: %s", method, url, answer.Value)
	if value != nil {
		require.NoError(t, json.Unmarshal(answer.Value, value))
	}
}
