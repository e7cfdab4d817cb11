package player_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
)

// reader is someone at a real browser, in the series' time zone.
type reader struct {
	*fixture
	*browsertest.Page
	t *testing.T
}

func newReader(t *testing.T, keys string) reader {
	t.Parallel()
	return newFixture(t, keys).newDevice(t)
}

// newDevice is another browser, which ends before the server does.
func (f *fixture) newDevice(t *testing.T) reader {
	r := reader{Page: browsertest.New(t), fixture: f, t: t}
	_, err := chromedp.Call(r.Context(), emulation.SetTimezoneOverride,
		emulation.SetTimezoneOverrideParams{TimezoneID: r.zone.String()})
	require.NoError(t, err)
	r.AllowErrors("when fetching the script") // the service worker's, if the page is left meanwhile
	return r
}

// framed is the reader in the page's frame.
func (r reader) framed() reader {
	r.Page = r.Frame()
	return r
}

// comeBack is a return to the tab, on which the page looks for news.
func (r reader) comeBack() { r.Run(`document.dispatchEvent(new Event("visibilitychange"))`) }

// sync waits until the page has exchanged all that it can with the server.
func (r reader) sync() { r.call("sync.js", "sync") }

// awaitText waits until something shows some text.
func (r reader) awaitText(selector, text string) {
	r.t.Helper()
	r.Wait(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q)`, selector, text))
}

// inSight reports whether something is wholly on the screen, with nothing over its middle.
func (r reader) inSight(selector string) bool {
	return r.inView(selector) && browsertest.Eval[bool](r.Page, fmt.Sprintf(`[...document.querySelectorAll(%q)].every(
		(e) => (({x, y, width, height}) => e.contains(document.elementFromPoint(x + width / 2, y + height / 2)))(
			e.getBoundingClientRect()))`, selector))
}

func (r reader) ready() { r.Wait(`document.body.classList.contains("ready")`) }

func (r reader) visit(path string) {
	r.Open(r.url + path)
	r.ready()
}

func (r reader) reload() {
	r.Reload()
	r.ready()
}

func (r reader) follow(selector string) {
	r.Follow(selector)
	r.ready()
}

// setLost makes requests for a path fail, as on a lost connection, or work again.
func (r reader) setLost(path string, lost bool) {
	patterns := []*network.BlockPattern{{URLPattern: r.url + path, Block: lost}}
	_, err := chromedp.Call(r.Context(), network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: patterns})
	require.NoError(r.t, err)
}

// inView reports whether every match of a selector is wholly on the screen.
func (r reader) inView(selector string) bool {
	return browsertest.Eval[bool](r.Page, fmt.Sprintf(`((boxes) => boxes.length > 0 && boxes.every((b) =>
		b.height > 0 && b.top >= 0 && b.left >= 0 && b.bottom <= innerHeight + 1 && b.right <= innerWidth))(
		[...document.querySelectorAll(%q)].map((e) => e.getBoundingClientRect()))`, selector))
}

// inspect checks the page as it stands, and saves its picture.
func (r reader) inspect(name string) {
	r.t.Helper()
	r.CheckAccessibility()
	assert.False(r.t, browsertest.Eval[bool](r.Page, "document.documentElement.scrollWidth > innerWidth"),
		"%s scrolls sideways", name)
	assert.NotRegexp(r.t, `undefined|NaN|[{}]`, r.Text("body"), name)
	r.Screenshot("player-" + name)
}

// grid reads the first board within a selector.
func (r reader) grid(within string) string {
	return browsertest.Eval[string](
		r.Page,
		fmt.Sprintf(
			`[...document.querySelector(%q).querySelectorAll("[role=gridcell]")].map((c) => c.textContent || ".").join("")`,
			within,
		),
	)
}

func (r reader) label(index int) string {
	return browsertest.Eval[string](r.Page, fmt.Sprintf("document.querySelector(%q).ariaLabel", cell(index)))
}

// call runs a function that a module of the player exports.
func (r reader) call(module, function string, args ...any) string {
	text, err := json.Marshal(append([]any{}, args...))
	require.NoError(r.t, err)
	return browsertest.Eval[string](r.Page, fmt.Sprintf(
		`import(document.querySelector("script[src]").src.replace("main.js", %q))
.then((m) => m.%s(...%s)).then((value) => String(value))`,
		module,
		function,
		text,
	))
}

func cell(index int) string { return fmt.Sprintf(`.sheet [data-cell="%d"]`, index) }

// enterFirst writes the right digit into the first empty cell, and returns the grid that results.
func (r reader) enterFirst(givens, solution string) string {
	first := strings.Index(givens, ".")
	r.Click(cell(first))
	r.Press(solution[first : first+1])
	return givens[:first] + solution[first:first+1] + givens[first+1:]
}
