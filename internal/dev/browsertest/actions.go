package browsertest

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Open loads a URL.
func (p *Page) Open(url string) {
	p.t.Helper()
	result(p, "open "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	result(p, "reload", chromedp.Reload())
}

// Resize sets the viewport in CSS pixels. Below 1000 it is a touch screen.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if width < 1000 {
		options = append(options, chromedp.EmulateTouch)
	}
	result(p, "resize", chromedp.EmulateViewport(int64(width), int64(height), options...))
}

// SetDark sets the preferred colour scheme.
func (p *Page) SetDark(dark bool) {
	p.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	require.NoError(p.t, err)
}

// Click clicks the first match of a CSS selector, once it is visible.
func (p *Page) Click(selector string) {
	p.t.Helper()
	if p.inFrame {
		p.Wait(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
		p.Run(fmt.Sprintf("document.querySelector(%q).click()", selector))
		return
	}
	result(p, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Tap is Click by touch, for a narrow viewport.
func (p *Page) Tap(selector string) {
	p.t.Helper()
	result(p, "tap "+selector, chromedp.Tap(chromedp.CSS(selector)))
}

// Follow clicks something that loads another page, and waits for that page.
func (p *Page) Follow(selector string) {
	p.t.Helper()
	p.Run("window.browsertestLeft = true")
	p.Click(selector)
	p.Wait(`!window.browsertestLeft && document.readyState === "complete"`)
}

// Press types keys at the focus. Package chromedp/kb names the special ones.
func (p *Page) Press(keys string) {
	p.t.Helper()
	result(p, "press keys", chromedp.KeyEvent(keys))
}

// Fill sets the value of a field, as a paste would.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	p.Run(fmt.Sprintf(`{ const field = document.querySelector(%q); field.value = %q;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true})) }`, selector, value))
}

// Upload puts a file into a file field.
func (p *Page) Upload(selector, path string) {
	p.t.Helper()
	result(p, "upload to "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// Text returns the visible text of the first match of a selector, once there is one.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
	return Eval[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Count returns how many elements match a selector now.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Run runs JavaScript in the page.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return result(p, expression, evaluate[T](p, expression))
}

// Wait polls until a JavaScript expression is truthy. It outlasts a change of page.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for {
		done, err := chromedp.Run(ctx, evaluate[bool](p, "Boolean("+expression+")"))
		if done {
			return
		}
		require.NoError(p.t, ctx.Err(), "wait for %s: %v; console: %q", expression, err, p.ConsoleErrors())
		time.Sleep(15 * time.Millisecond)
	}
}
