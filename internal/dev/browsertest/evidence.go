package browsertest

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p *Page) watch(messages iter.Seq2[chromedp.ConsoleMessage, error]) {
	for message, err := range messages {
		if err != nil {
			return
		}
		if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException {
			p.mu.Lock()
			p.errors = append(p.errors, message.Text+" at "+message.URL)
			p.mu.Unlock()
		}
	}
}

// AllowErrors excuses console errors that hold any of the texts, such as "status of 422".
func (p *Page) AllowErrors(texts ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.allowed = append(p.allowed, texts...)
}

// ConsoleErrors lists the errors so far that are not excused: exceptions, failed loads and policy violations.
func (p *Page) ConsoleErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.errors), func(message string) bool {
		return slices.ContainsFunc(p.allowed, func(text string) bool { return strings.Contains(message, text) })
	})
}

// CheckAccessibility fails the test on any finding of axe-core in the page as it stands.
func (p *Page) CheckAccessibility() {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		p.Run(p.axeSource())
	}
	findings := Eval[[]string](
		p,
		`axe.run({preload: false, resultTypes: ["violations"]}).then((r) => r.violations.map((v) =>
		v.impact + " " + v.id + ": " + v.nodes.slice(0, 3).map((n) => n.target + " " + n.failureSummary).join("; ")))`,
	)
	assert.Empty(p.t, findings, "axe-core on %s", Eval[string](p, "location.pathname"))
}

func (p *Page) axeSource() string {
	p.t.Helper()
	source, err := os.ReadFile(filepath.Join(NodeModule(p.t, "axe-core"), "axe.min.js"))
	require.NoError(p.t, err)
	return string(source)
}

// NodeModule returns the folder of a package that `npm ci` installs. Without it, the test is skipped outside CI.
func NodeModule(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folder := filepath.Join(dir, "node_modules", name)
		if _, err := os.Stat(folder); err == nil {
			return folder
		}
	}
	lacking(t, name+" is not installed: run `npm ci`")
	return ""
}

// Screenshot saves the whole page as NAME.png, if GRIDPRESS_SCREENSHOTS names a folder.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	dir := os.Getenv("GRIDPRESS_SCREENSHOTS")
	if dir == "" {
		return
	}
	image := result(p, "take a screenshot", chromedp.FullScreenshot(100))
	require.NoError(p.t, os.MkdirAll(dir, 0o755))
	require.NoError(p.t, os.WriteFile(filepath.Join(dir, name+".png"), image, 0o644))
}
