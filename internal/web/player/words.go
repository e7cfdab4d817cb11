package player

import (
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/i18n"
)

// A key's topic is what comes before its first dot.
var (
	// firstTopics are said by the scripts that a day's page loads at once.
	firstTopics = []string{
		"about", "behind", "cancel", "cell", "close", "color", "day", "done", "error", "kind", "level", "list",
		"name", "nav", "play", "prize", "rule", "share", "standing", "tool",
	}
	// serverTopics are worded in Go, so no browser needs them.
	serverTopics = []string{"print", "step"}
)

// splitWords parts a catalogue into what every page loads, and what withAllWords in text.js loads when it is needed.
func splitWords(whole i18n.Catalogue) (first, rest i18n.Catalogue) {
	first = i18n.Catalogue{Name: whole.Name, Forms: whole.Forms, Text: map[string]string{}}
	rest = i18n.Catalogue{Text: map[string]string{}}
	for key, text := range whole.Text {
		topic, _, _ := strings.Cut(key, ".")
		if slices.Contains(firstTopics, topic) {
			first.Text[key] = text
		} else if !slices.Contains(serverTopics, topic) {
			rest.Text[key] = text
		}
	}
	return first, rest
}
