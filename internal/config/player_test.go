package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/series"
)

func TestPlayerIsASwitchOrSettings(t *testing.T) {
	for text, enabled := range map[string]bool{"": true, "player: false": false, "player: {}": true, "player: {enabled: false}": false} {
		parsed, err := config.Parse([]byte(text))
		require.NoError(t, err)
		require.Equal(t, series.Player{Enabled: enabled}, parsed.Main.Player, text)
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "logo.SVG"), []byte("<svg/>"), 0o600))
	require.NoError(
		t,
		os.WriteFile(filepath.Join(dir, "config.yaml"), []byte(`player: {name: Grid, logo: logo.SVG, accent: "#F0a",
  paper: "#fff1e5", language: ko, copyright: © Grid, frame_ancestors: ["https://*.Example.org/"]}`), 0o600),
	)
	parsed, err := config.Load(filepath.Join(dir, "config.yaml"))
	require.NoError(t, err)
	require.Equal(t, series.Player{
		Enabled:        true,
		Name:           "Grid",
		Logo:           []byte("<svg/>"),
		LogoExtension:  ".svg",
		Accent:         "#ff00aa",
		Paper:          "#fff1e5",
		Language:       "ko",
		Copyright:      "© Grid",
		FrameAncestors: []string{"https://*.example.org"},
	}, parsed.Main.Player)
}

func TestPlayerMistakesNameTheirLine(t *testing.T) {
	for setting, want := range map[string]string{
		"maybe":                            "player: want true, false, or settings",
		"colour: red":                      `unknown key "colour"`,
		"accent: red":                      "accent: want a colour",
		"accent: #a3261f":                  `accent has no value`,
		`paper: "#333"`:                    "paper: text would be hard to read on #333333: choose a lighter colour",
		`paper_dark: "#ccc"`:               "paper_dark: text would be hard to read on #cccccc: choose a darker colour",
		"language: tlh":                    "language: want one of ",
		"offer: [en, tlh]":                 "offer: want one of ",
		"offer: []":                        "offer: want at least one",
		"{offer: [en], language: ko}":      "language: ko is not in offer",
		"logo: absent.png":                 "logo: open absent.png",
		"logo: https://example.org/a.png":  "logo: want the path",
		"frame_ancestors: [example.org]":   "frame_ancestors: want an origin",
		"frame_ancestors: ['https://a;b']": "frame_ancestors: want an origin",
	} {
		_, err := config.Parse([]byte("player:\n  " + setting))
		require.ErrorContains(t, err, "line 2: "+want)
	}
}
