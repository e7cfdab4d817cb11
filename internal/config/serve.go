package config

import (
	"fmt"
	"net/netip"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gridpress/gridpress/internal/series"
)

// Alerts says who hears of trouble, and how early.
type Alerts struct {
	// URL and HeartbeatURL are empty if unset. They may hold secrets, so never print them.
	URL, HeartbeatURL string
	// Format is json, teams, or auto, which goes by the URL.
	Format string
	// BelowDays is the number of days ready under which an alert goes out.
	BelowDays int
}

func (r *seriesReader) apiKeys() keys {
	return keys{
		"solutions": scalar(&r.Plan.Spoilers.Solutions, series.ParseSolutionRule),
		"base_url":  scalar(&r.API.BaseURL, series.ParseBaseURL),
		"title": func(node *yaml.Node) error {
			r.API.OwnTitle = true
			return scalar(&r.API.Title, parseText[string])(node)
		},
	}
}

// ReadEnv takes from the environment what is secret, and so can stay out of the file.
func (c *Config) ReadEnv(getenv func(string) string) (err error) {
	c.Desk.OIDC.Secret = strings.TrimSpace(getenv("GRIDPRESS_OIDC_SECRET"))
	c.ReaderSecret, err = parseReaderSecret(getenv("GRIDPRESS_READER_SECRET"))
	if err != nil {
		return fmt.Errorf("GRIDPRESS_READER_SECRET: %w", err)
	}
	a := &c.Alerts
	for name, into := range map[string]*string{"GRIDPRESS_ALERT_URL": &a.URL, "GRIDPRESS_HEARTBEAT_URL": &a.HeartbeatURL} {
		if text := strings.TrimSpace(getenv(name)); text != "" {
			*into, err = series.ParseHTTPURL(text)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func parseAlertFormat(text string) (string, error) {
	if text != "auto" && text != "json" && text != "teams" {
		return "", fmt.Errorf("want auto, json or teams, not %.40q", text)
	}
	return text, nil
}

func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("want an address or a network, such as 10.0.0.0/8, not %.40q", text)
	}
	return network, nil
}
