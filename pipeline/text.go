package pipeline

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits on what people type, in characters.
const (
	maxName = 200
	maxNote = 10_000
)

// checkText refuses what Postgres cannot store, and what is too long. Anything else is stored as
// typed; whoever shows it escapes it for their medium.
func checkText(what, text string, limit int) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fmt.Errorf("%s is not UTF-8 text", what)
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return fmt.Errorf("%s has %d characters: shorten it to %d", what, length, limit)
	}
	return nil
}

// requireText is checkText for a text that must not be blank.
func requireText(what, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%s is empty", what)
	}
	return checkText(what, text, limit)
}

func checkCredits(title, author string) error {
	return errors.Join(checkText("the title", title, maxName), checkText("the author's name", author, maxName))
}
