package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/series"
)

func TestAPISectionKeepsItsOtherDefaults(t *testing.T) {
	parsed, err := config.Parse([]byte("api: {base_url: 'https://example.org/sudoku/'}"))
	require.NoError(t, err)
	require.Equal(t, series.API{Title: "Daily Sudoku", BaseURL: "https://example.org/sudoku"}, parsed.Main.API)
	require.Equal(t, series.SolutionsAlways, parsed.Main.Plan.Spoilers.Solutions)
	_, err = config.Parse([]byte("api: {base_url: 'https://example.org/?a'}"))
	require.ErrorContains(t, err, "no user, query or fragment")
}

func TestWebhookURLsComeFromTheEnvironmentAndAreNeverQuoted(t *testing.T) {
	parsed, err := config.Parse([]byte("alert_url: https://example.org/a\nheartbeat_url: https://example.org/b"))
	require.NoError(t, err)
	env := map[string]string{"GRIDPRESS_ALERT_URL": "https://example.org/c\n"}
	getenv := func(name string) string { return env[name] }
	require.NoError(t, parsed.ReadEnv(getenv))
	require.Equal(
		t,
		config.Alerts{
			URL:          "https://example.org/c",
			HeartbeatURL: "https://example.org/b",
			Format:       "auto",
			BelowDays:    3,
		},
		parsed.Alerts,
	)

	for _, bad := range []string{"s3cret", "ftp://example.org/s3cret", "https:///s3cret", "https://example.org/%s3cret"} {
		env["GRIDPRESS_ALERT_URL"] = bad
		require.EqualError(t, parsed.ReadEnv(getenv),
			"GRIDPRESS_ALERT_URL: want a URL that begins with http:// or https://")
	}
}
