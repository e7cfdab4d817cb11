package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// OpenInFirefox shows a page in a headless Firefox, which looks up no name, until the test ends. The page must drive
// itself.
func OpenInFirefox(t testing.TB, url string) {
	t.Helper()
	program := findBrowser(t, "firefox-esr", "firefox")
	profile, err := os.MkdirTemp("", "gridpress-firefox-")
	require.NoError(t, err)
	require.NoError(
		t,
		os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("network.dns.disabled", true);`), 0o600),
	)
	cmd := exec.CommandContext(t.Context(), program, "--headless", "--no-remote", "--profile", profile, url)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), "HOME="+profile), 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait()            // it was interrupted
		_ = os.RemoveAll(profile) // in which its children may still be writing
	})
}
