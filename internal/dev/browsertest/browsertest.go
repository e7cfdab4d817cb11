// Package browsertest drives headless Chromium for tests. Every method fails the test if it cannot do its job.
//
// Without Chromium on PATH, or without `npm ci` for axe-core, tests are skipped, unless CI is "true".
// If GRIDPRESS_SCREENSHOTS names a folder, screenshots are saved there.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience bounds each action. It is long only so that a busy machine fails no test.
const patience = 60 * time.Second

// Page is the one tab of a browser of its own.
type Page struct {
	t   testing.TB
	ctx context.Context
	// inFrame turns scripts to the first frame of the tab.
	inFrame bool
	*console
}

type console struct {
	mu      sync.Mutex
	errors  []string
	allowed []string
}

// chromiums are tried in order. The first has no window of its own to draw, and takes far less time.
var chromiums = []string{
	"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
}

// New starts a browser, 1280 by 900 and light, which ends with the test. The test then fails if the
// console has shown an error that AllowErrors does not cover.
func New(t testing.TB) *Page {
	t.Helper()
	options := append(
		slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findBrowser(t, chromiums...)),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("enable-bfcache", true), // as readers have it; the headless shell does not by itself
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// Frames share the tab's process, so that Frame can reach them. Their storage is still kept apart.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not start as root with one
	)
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := &Page{t: t, ctx: ctx, console: new(console)}
	var watcher sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		watcher.Wait()
		assert.Empty(t, p.ConsoleErrors(), "errors in the browser's console")
	})
	require.NoError(t, chromedp.Do(ctx), "start the browser")
	messages := chromedp.Console(ctx)
	watcher.Go(func() { p.watch(messages) })
	p.Resize(1280, 900)
	p.SetDark(false)
	return p
}

func findBrowser(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacking(t, names[0]+" is not on PATH")
	return ""
}

func lacking(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(what)
	}
	t.Skip(what)
}

// Context is for chromedp calls that Page has no method for.
func (p *Page) Context() context.Context { return p.ctx }

// Do runs chromedp actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	result(p, "run actions", chromedp.Steps(actions...))
}

func result[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	require.NoError(p.t, err, "%.200s; console: %q", what, p.ConsoleErrors())
	return value
}
