package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits on what people type, in characters.
const (
	MaxName = 200
	MaxNote = 10_000
)

// Check refuses what Postgres cannot store, and what is too long. Anything else is stored as
// typed; whoever shows it escapes it for their medium.
func Check(what, text string, limit int) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fmt.Errorf("%s is not UTF-8 text", what)
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return fmt.Errorf("%s has %d characters: shorten it to %d", what, length, limit)
	}
	return nil
}

// Require is Check for a text that must not be blank.
func Require(what, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%s is empty", what)
	}
	return Check(what, text, limit)
}
