package desk_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/series"
)

func TestOnlyAnEditorCanTestSolve(t *testing.T) {
	f := newFixture(t)
	editor := f.editor("The editor")
	require.NotContains(t, editor.get("/days/5").body, "Test-solve", "with the player off")
	require.Equal(t, http.StatusNotFound, editor.get("/solve/days/5/mini").status)

	f.opts.Series[0].Player = series.Player{Enabled: true, FrameAncestors: []string{"https://example.org"}}
	f.desk, f.url = f.serve()
	for _, path := range []string{"/solve/days/5/mini", "/solve/api/v1/days/5"} {
		require.Equal(t, http.StatusUnauthorized, f.stranger().get(path).status)
		require.Equal(t, "private, no-store", editor.get(path).header.Get("Cache-Control"))
		require.Contains(t, editor.get(path).header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
	}
	require.Equal(t, http.StatusUnauthorized, f.stranger().post("/solve/player/replay").status)
	require.Contains(t, editor.get("/solve/api/v1/days/5").body, f.puzzle(5, "mini").Givens)
}

func TestATestSolveLeavesNothingInTheBrowser(t *testing.T) {
	s := sitting{page: browsertest.New(t), fixture: newFixture(t)}
	s.opts.Series[0].Player = series.Player{Enabled: true}
	s.desk, s.url = s.serve()
	s.page.AllowErrors("status of 401")
	s.page.Open(s.url + "/days/5")
	s.page.Fill("[name=token]", s.token("The editor"))
	s.submit("sign-in")
	s.page.Follow(`a[href="/solve/days/5/mini"]`)
	s.page.Click("#hint")
	s.page.Wait(`document.querySelector("#hint-text")`)
	s.inspect("test-solve")

	mini := s.puzzle(5, "mini")
	s.page.Run(`for (const [cell, digit] of [..."` + mini.Solution + `"].entries()) {
		document.querySelectorAll("[role=gridcell]")[cell].focus();
		document.querySelector("#digit-" + digit).click();
	}`)
	require.Contains(t, s.page.Text("#result"), "Solved!")
	require.Zero(t, s.page.Count("#share"))
	require.Zero(t, browsertest.Eval[int](s.page, "localStorage.length + sessionStorage.length"))
	s.page.Follow(".masthead nav a")
	require.True(t, strings.HasSuffix(s.page.Text("h1"), "No. 5"))

	s.page.AllowErrors("status of 404")
	s.page.Open(s.url + "/solve/days/99/mini")
	s.page.Follow(".masthead nav a")
	require.Equal(t, "/", browsertest.Eval[string](s.page, "location.pathname"), "from a day that is not there")
}
