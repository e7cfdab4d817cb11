package browsertest

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	dir, err := os.Getwd()
	require.NoError(p.t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if source, err := os.ReadFile(filepath.Join(dir, "node_modules", "axe-core", "axe.min.js")); err == nil {
			return string(source)
		}
	}
	lacking(p.t, "axe-core is not installed: run `npm ci`")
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
