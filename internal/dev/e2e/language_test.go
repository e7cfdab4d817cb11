//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	oneMini = "days_ahead: 0\nslots: [{name: mini-easy, size: 6, level: easy}]\n"
	notoCJK = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
)

func TestAGermanSiteSharesAndFeedsInGerman(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, oneMini+"player: {language: de, offer: [de, fr]}\n")
	running := s.serve()
	running.awaitStatus("/api/v1/days/today", 200)
	served := func(path string) string {
		_, body := get(t, running.public+path)
		return body
	}
	dir := filepath.Join(t.TempDir(), "site")
	s.ok("publish", dir)
	for _, page := range []string{served("/days/1"), fileIn(t, dir, "days/1/index.html")} {
		assert.Contains(t, page, `og:title" content="Sudoku Nr. 1 · Mini Leicht"`)
	}
	for _, feed := range []string{served("/feed.atom"), fileIn(t, dir, "feed.atom")} {
		assert.Regexp(t, `xml:lang="de".* Nr\. 1, \pL+, \d+\. \pL+ \d{4}</title>.*Mini Leicht`, feed)
		assert.NotContains(t, feed, "Daily")
	}
	const card = "/player/cards/1/mini-easy/1"
	assert.Regexp(t, `1 · Mini Facile"(?s:.*)`+card+`\?lang=fr"`, served("/days/1?lang=fr"))
	assert.True(t, served(card) == fileIn(t, dir, "days/1/mini-easy/card-1.png"))
	assert.True(t, served(card) != served(card+"?lang=fr"))
	walkthroughs, err := filepath.Glob(filepath.Join(dir, "days/1/mini-easy/walkthrough-*"))
	require.NoError(t, err)
	assert.Len(t, walkthroughs, 2)
}

func TestJapaneseNeedsAFontAndPrintsWithIt(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(notoCJK); err != nil {
		t.Skip("fonts-noto-cjk is not installed")
	}
	s := newSite(t, 0, oneMini+"player: {language: ja, name: Grid}\nprint: {language: ja}\n")
	s.ok("fill")
	dir := t.TempDir()
	pdf := filepath.Join(dir, "day.pdf")
	card := func() string {
		s.ok("publish", filepath.Join(dir, "site"))
		return fileIn(t, dir, "site/days/1/mini-easy/card-1.png")
	}
	refused := s.start("export", "today", "--format", "pdf", "--out", pdf)
	require.Equal(t, 2, refused.wait())
	assert.Contains(t, refused.stderr.String(), "fonts-noto-cjk")
	inEnglish := card()

	s.configure(oneMini + "player: {language: ja, name: Grid}\nprint: {language: ja, font: " + notoCJK + "}\n")
	s.ok("export", "today", "--format", "pdf", "--out", pdf)
	text := launch(t, exec.Command(tool(t, "pdftotext"), pdf, "-"))
	require.Zero(t, text.wait())
	assert.Contains(t, text.stdout.String(), "ミニ初級")
	assert.NotRegexp(t, "[A-Za-z]", text.stdout.String())
	assert.True(t, card() != inEnglish)
}
