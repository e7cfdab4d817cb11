package text

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var passwordInURL = regexp.MustCompile(`(postgres(?:ql)?://[^:/\s"]+:)(?:PASSWORD(@)|\S*(@)|[^\s"]*)`)

// Plural counts things, as in "1 day" and "2 days".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// Scrub takes out of a message the known secrets, and the password of any Postgres URL: one may have been typed
// where something else belongs, and be quoted back. A secret that is only part of a word is left, as hiding it
// there would spoil the message and point the secret out.
func Scrub(message string, secrets ...string) string {
	for _, secret := range secrets {
		message = hide(message, `^|[^\pL\pN]`, secret)
	}
	return passwordInURL.ReplaceAllString(message, "${1}PASSWORD$2$3")
}

// ScrubValue is Scrub for a secret that a message can hold only as a value: in quotes, or after = or a colon.
func ScrubValue(message, secret string) string {
	return Scrub(hide(message, `["'=:]`, secret))
}

// hide replaces a secret where it follows a match of the pattern before, and ends a word.
func hide(message, before, secret string) string {
	if secret == "" {
		return message
	}
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(secret, string(utf8.RuneError)))
	return regexp.MustCompile(`(`+before+`)`+quoted+`([^\pL\pN]|$)`).ReplaceAllString(message, "${1}xxxxx$2")
}
