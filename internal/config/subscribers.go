package config

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// minSecretBytes keeps out a password, which anyone who has one token could guess at their leisure.
const minSecretBytes = 16

func (r *seriesReader) subscriberKeys() keys {
	s := &r.Subscribers
	return keys{
		"free_issues":   scalar(&r.Plan.Spoilers.FreeIssues, parseFreeIssues),
		"subscribe_url": scalar(&s.SubscribeURL, series.ParseHTTPURL),
		"jwks_url":      scalar(&s.KeysURL, series.ParseSecureURL),
		"issuer":        scalar(&s.Issuer, parseText),
		"audience":      scalar(&s.Audience, parseText),
	}
}

// parseFreeIssues returns nil for all.
func parseFreeIssues(text string) (*int, error) {
	if text == "all" {
		return nil, nil //nolint:nilnil // nil is a value here
	}
	count, err := parseInt(0, calendar.MaxNumber)(text)
	if err != nil {
		return nil, fmt.Errorf("want all, or a number from 0, not %.40q", text)
	}
	return &count, nil
}

// checkOneSigner refuses series with different signers. A reader is one player in every series, known by their sub
// alone, so one signer's reader 17 would get the record of the other's.
func (c *Config) checkOneSigner() error {
	var keysURL, issuer string
	for _, s := range c.All() {
		own := s.Subscribers
		keysURL, issuer = cmp.Or(keysURL, own.KeysURL), cmp.Or(issuer, own.Issuer)
		if cmp.Or(own.KeysURL, keysURL) != keysURL || cmp.Or(own.Issuer, issuer) != issuer {
			return fmt.Errorf(
				"series %s: its jwks_url or issuer is not that of another series, and all series have the "+
					"same readers: give it an audience of its own instead",
				s.Name,
			)
		}
	}
	return nil
}

func parseReaderSecret(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text != "" && len(text) < minSecretBytes {
		return "", fmt.Errorf("it is under %d bytes, and so could be guessed: make one with `openssl rand -hex 32`",
			minSecretBytes)
	}
	return text, nil
}
