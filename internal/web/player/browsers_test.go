package player_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
)

// A page beside the site plays it in a frame, and reports what it saw.
const smokePage = `<!doctype html><iframe width="390" height="760" src="/sudoku/"></iframe><script type="module">
const $ = (selector) => frames[0].document.querySelector(selector);
const until = async (selector) => { while (!$(selector)) await new Promise((resume) => setTimeout(resume, 20)); return $(selector) };
const saw = [];
try {
  await until("body.ready");
  saw.push(frames[0].getComputedStyle($(".box-left"), "::before").borderLeftWidth, $(".mark-dashes").getBBox().width > 5, $("[role=gridcell]").ariaLabel);
  $("#hint").click();
  saw.push(!!(await until("#hint-text")).textContent);
  for (const [cell, digit] of [...%q].entries()) {
    $('[data-cell="' + cell + '"]').dispatchEvent(new Event("focus"));
    $("#digit-" + digit).click();
  }
  saw.push((await until("#result h2")).textContent);
  $("#settings summary").click();
  const theme = await until("#set-theme");
  theme.value = "dark";
  theme.dispatchEvent(new Event("change"));
  saw.push(frames[0].getComputedStyle($("html")).backgroundColor);
} catch (error) {
  saw.push(error);
}
fetch("/saw?" + new URLSearchParams({ saw: saw.join("|") }));
</script>`

func TestAKillerIsSolvedInFirefox(t *testing.T) { solveAKillerIn(t, browsertest.OpenInFirefox) }

func TestAKillerIsSolvedInWebKit(t *testing.T) { solveAKillerIn(t, browsertest.OpenInWebKit) }

func solveAKillerIn(t *testing.T, open func(testing.TB, string)) {
	t.Parallel()
	f := newFixture(t, "results: true\nslots: [{name: killer, variant: killer, size: 6, level: easy}]")
	saw := make(chan string, 1)
	f.mux.HandleFunc("/smoke", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, smokePage, f.puzzle(2, "killer").Solution)
	})
	f.mux.HandleFunc("/saw", func(_ http.ResponseWriter, r *http.Request) { saw <- r.URL.Query().Get("saw") })
	open(t, strings.TrimSuffix(f.url, "sudoku")+"smoke")
	select {
	case text := <-saw:
		assert.Regexp(t, `^2px\|true\|Row 1, column 1, empty, cage of .*\|true\|Solved!\|rgb\(18, 20, 24\)$`, text)
		f.awaitSave("solve:2-killer", "")
	case <-time.After(4 * patience):
		t.Fatal("the browser has not reported")
	}
}
