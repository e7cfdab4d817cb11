//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// visitor is a reader of a folder that a plain file server has under a path.
type visitor struct {
	*browsertest.Page
	t    *testing.T
	host *httptest.Server
}

const subPath = "/some/where/"

func newVisitor(t *testing.T, dir string) visitor {
	host := httptest.NewServer(http.StripPrefix(subPath, http.FileServer(http.Dir(dir))))
	t.Cleanup(host.Close)
	v := visitor{browsertest.New(t), t, host}
	v.Resize(390, 844)
	return v
}

func (v visitor) ready() { v.Wait(`document.body.classList.contains("ready")`) }

func (v visitor) visit(path string) {
	v.Open(v.host.URL + subPath + path)
	v.ready()
}

func (v visitor) follow(selector string) {
	v.Follow(selector)
	v.ready()
}

// inspect also follows every link on the page, as none may need a server.
func (v visitor) inspect(name string) {
	v.t.Helper()
	v.CheckAccessibility()
	v.Screenshot("site-" + name)
	for _, link := range browsertest.Eval[[]string](v.Page, `[...document.querySelectorAll("[href]")].map((e) => e.href)`) {
		status, _ := get(v.t, link)
		assert.Equal(v.t, http.StatusOK, status, "%s links to %s", name, link)
	}
}

// solveByHints takes each hint to its end.
func (v visitor) solveByHints() {
	v.Run(
		`window.helper = setInterval(() => (document.querySelector("#hint-next") ?? document.querySelector("#hint"))?.click(), 1)`,
	)
	v.Wait(`document.body.innerText.includes("Solved!")`)
	v.Run(`clearInterval(helper)`)
}

func TestASiteOfFilesCanBePlayedUnderAnyPath(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 15, siteConfig), t.TempDir()
	s.ok("publish", dir)
	v := newVisitor(t, dir)
	v.visit("")
	assert.Equal(t, "Today\nArchive\nHow to solve\nRecord", v.Text(".masthead nav"))
	v.Click("#behind summary")
	assert.Contains(t, v.Text("#behind .prose .prose"), "Gentle")
	v.inspect("today")
	v.solveByHints()
	v.follow(`.tabs a[href$="/prize/"]`)
	v.Click("#hint")
	assert.Contains(t, v.Text("#message"), "no hints")

	v.follow(`.tabs a[href$="/cages/"]`)
	v.Click("#fill")
	v.Wait(`[...document.querySelectorAll(".sheet [data-cell]")].some((cell) => /notes/i.test(cell.ariaLabel))`)
	for cell, digit := range dayIn(t, dir, "today").Puzzles[1].Solution {
		label := browsertest.Eval[string](v.Page,
			fmt.Sprintf(`document.querySelector('.sheet [data-cell="%d"]').ariaLabel`, cell))
		assert.Regexp(t, `(?i)notes[ \d,and]*`+string(digit), label, "notes never lose the answer")
	}
	for _, button := range []string{"#hint", "#hint-next", "#hint-next"} {
		v.Click(button)
	}
	v.inspect("hint")

	v.follow("#nav-archive")
	v.inspect("archive")
	v.follow("#older")
	assert.Equal(t, 2, v.Count(".archive li"))
	v.Run(fmt.Sprintf(`document.querySelector("#date").value = %q`, dayIn(t, dir, "3").Date))
	v.follow("form button")
	assert.Contains(t, v.Text(".kicker"), "NO. 3 ")
	v.follow("#nav-learn")
	assert.Greater(t, v.Count(".spread"), 30)
	v.inspect("learn")
	v.follow("#nav-record")
	assert.Contains(t, v.Text("main"), "Gentle")
	v.inspect("record")
	v.follow(".series a")
	assert.Contains(t, v.Text(".brand"), "For Kids")
	v.inspect("series")

	v.visit("?lang=ko")
	v.Wait(`(caches.match("lessons/ko.json", {ignoreVary: true}).then((found) => (window.kept = found)), window.kept)`)
	v.Wait(`localStorage["gridpress:` + subPath + `:walkthroughs:latest"].includes('"ko"')`)
	v.AllowErrors("net::ERR_", "when fetching the script")
	v.host.CloseClientConnections()
	v.host.Close()
	v.visit("days/16/cages/")
	for _, button := range []string{"#hint", "#hint-next", "#hint-next"} {
		v.Click(button)
	}
	assert.Regexp(t, `\p{Hangul}`, v.Text("#hint-text"))
	v.Run("scrollTo(0, 0)") // the hint has scrolled the navigation under the notice
	v.follow("#nav-learn")
	assert.Regexp(t, `\p{Hangul}`, v.Text(".example"))
	v.follow("#nav-archive")
	assert.Equal(t, 2, v.Count(".archive li"), "the days that were opened")
	v.follow("#day-3 .chips a")
	assert.Equal(t, 36, v.Count("[role=gridcell]"))
}

func TestReadersOfALateSiteAreToldAndKeepTheirStreak(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 0, quick+"days_ahead: 0\nslots: [{name: four, size: 4, level: gentle}]\n"), t.TempDir()
	s.ok("publish", dir)
	turnBack(t, dir, 2)
	v := newVisitor(t, dir)
	v.visit("")
	assert.Contains(t, v.Text("#late"), "The next issue is late")
	v.inspect("late")
	v.solveByHints()

	s.onFreshMachine().withoutConfig().ok("publish", dir)
	v.visit("")
	assert.Contains(t, v.Text("#batch"), "still count")
	for _, page := range []string{"days/2/", ""} {
		v.visit(page)
		assert.Zero(t, v.Count("#late"))
		v.solveByHints()
	}
	assert.Regexp(t, `Issues in a row\s+3`, v.Text("main"))
}

func TestTheGuidesAppPlaysTodayWithHints(t *testing.T) {
	t.Parallel()
	serve := newSite(t, 0, twoSlots).serve()
	serve.awaitMetric("gridpress_runs_total 1")
	source := blocksOf(t, "docs/guides/app.md", "html")[0]
	assert.Less(t, strings.Count(source, "\n"), 100)
	file := filepath.Join(t.TempDir(), "app.html")
	require.NoError(t,
		os.WriteFile(file, []byte(strings.ReplaceAll(source, "http://127.0.0.1:8080", serve.public)), 0o600))
	page := browsertest.New(t)
	page.Open("file://" + file)
	page.Wait(`document.querySelectorAll("input").length === 81`)
	page.Click("#hint")
	page.Wait(`/R\dC\d/.test(document.querySelector("#say").textContent)`)
	page.Screenshot("own-app")
	page.Run(`setInterval(() => document.querySelector("#hint").click(), 1)`)
	page.Wait(`document.querySelector("#say").textContent === "Solved!"`)
}

func TestTheWorkflowIsClean(t *testing.T) {
	launch(t, exec.Command(tool(t, "actionlint"), repository+"/configs/github/daily-site.yml")).ok()
}
