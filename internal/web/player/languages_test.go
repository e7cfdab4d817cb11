package player_test

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/dev/browsertest"
	"github.com/gridpress/gridpress/internal/series"
)

// languageFile writes a publisher's language, and returns its path in quotes.
func languageFile(t *testing.T, tag, messages string) string {
	name := filepath.Join(t.TempDir(), tag+".json")
	require.NoError(t, os.WriteFile(name, fmt.Appendf(nil, `{"name": %q, "text": {%s}}`, tag, messages), 0o600))
	return fmt.Sprintf("%q", name)
}

func (r reader) prefer(tags string) {
	r.onEachPage(`Object.defineProperty(navigator, "languages", {configurable: true, value: ` + tags + `})`)
}

func (r reader) shownLanguage() string {
	return browsertest.Eval[string](r.Page, `document.documentElement.lang`)
}

func TestAReaderLoadsOneLanguageAndKeepsItOffline(t *testing.T) {
	r := newReader(t, minis)
	r.AllowErrors("net::ERR_")
	var others sync.Map
	r.fault.Store(new(func(request *http.Request) bool {
		if strings.Contains(request.URL.Path, "/lang/") && path.Base(request.URL.Path) != "de.json" {
			others.Store(request.URL.Path, true)
		}
		return false
	}))
	r.prefer(`["it-CH", "de-CH", "en"]`)
	r.visit("/")
	r.Wait(`navigator.serviceWorker.controller`)
	for name := range others.Range {
		t.Errorf("a German reader loaded %s", name)
	}
	r.cutOff("/")
	r.visit("/record")
	assert.Equal(t, "Bilanz", r.Text("h1"))
	r.follow(`.languages [lang="ja"]`)
	assert.Equal(t, "Bilanz", r.Text("h1"), "until the other can be loaded")

	r.cutOff("")
	r.visit("/")
	r.Wait(`(caches.match("player/lessons?lang=ja", {ignoreVary: true})
		.then((found) => (window.kept = found)), window.kept)`)
	r.cutOff("/")
	r.visit("/record")
	assert.Equal(t, "記録", r.Text("h1"))
}

func TestAPublishersLanguages(t *testing.T) {
	portuguese := languageFile(t, "pt-BR",
		`"done.faster": "{solvers, plural, =2 {ambos} one {# leitor} other {# leitores}}"`)
	hebrew := languageFile(t, "he", `"nav.day": "היום"`)
	r := newReader(t, minis+fmt.Sprintf("player: {languages: [%s, %s], offer: [de, pt-BR, he]}", portuguese, hebrew))
	r.prefer(`["ko", "en"]`)
	r.visit("/?lang=ko")
	assert.Equal(t, "de", r.shownLanguage())
	assert.Equal(t, 3, r.Count(".languages button"))

	r.prefer(`["pt", "de"]`)
	r.visit("/record")
	assert.Equal(t, "pt-BR", r.shownLanguage())
	for solvers, want := range map[int]string{1: "1 leitor", 2: "ambos", 1200: "1.200 leitores"} {
		assert.Equal(t, want, r.call("text.js", "t", "done.faster", map[string]int{"solvers": solvers}))
	}

	r.Resize(360, 740)
	r.visit("/?lang=he")
	isLeftOf := func(a, b string) bool {
		const left = `document.querySelector(%q).getBoundingClientRect().left`
		return browsertest.Eval[bool](r.Page, fmt.Sprintf(left+" < "+left, a, b))
	}
	assert.True(t, isLeftOf("#nav-archive", "#nav-day"))
	assert.True(t, isLeftOf(cell(0), cell(1)))
	assert.True(t, isLeftOf(".pad :first-child", ".pad :last-child"))
	r.inspect("right-to-left")
	assert.Contains(t, r.get("/?lang=he").body, `<html lang="he" dir="rtl">`)
}

func TestEveryLanguageFitsAPhone(t *testing.T) {
	r := newReader(t, minis)
	r.AllowErrors("status of 400")
	r.Resize(360, 740)
	const overflowing = `[...document.querySelectorAll("html, .tools button, .button, h1")]
		.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent.slice(0, 40))`
	const navigationRows = `new Set([...document.querySelectorAll(".masthead nav a")].map((a) => a.offsetTop)).size`
	for _, tag := range (series.Player{}).LanguageTags() {
		r.visit("/?lang=" + tag)
		assert.Empty(t, browsertest.Eval[[]string](r.Page, overflowing), tag)
		assert.Equal(t, 1, browsertest.Eval[int](r.Page, navigationRows), tag)
		assert.True(t, r.inView(".pad button, #hint"), tag)
	}
	r.visit("/check?lang=de")
	r.Fill("#puzzle", fmt.Sprintf(`{"givens": %q, "rules": {"cages": [{"sum": 2, "cells": ["r1c1", "r1c2"]}]}}`,
		strings.Repeat(".", 81)))
	r.Click("#check")
	assert.Equal(t, "Der Käfig bei Z1S1 kann nicht 2 ergeben: Seine Felder ergeben mindestens 3 und höchstens 17.",
		r.Text("#problem"))
}
