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
		"behind", "cancel", "cell", "close", "color", "day", "done", "error", "kind", "level", "list",
		"name", "nav", "play", "prize", "rule", "share", "standing", "tool",
	}
	// laterKeys are in those topics, but only scripts that load later say them.
	laterKeys = strings.Fields(`done.faster done.faster-aided done.few done.histogram done.kept done.unranked
		error.code error.differs error.fruitless error.full error.grid error.imported error.improper error.large
		error.name error.no-circle error.no-solution error.no-token error.not-maker error.not-playing error.script
		name.house name.house.variant`)
	// serverTopics are worded in Go, so no browser needs them.
	serverTopics = []string{"print", "step"}
)

// wordsFile is the Catalogue of static/text.js.
type wordsFile struct {
	Direction string            `json:"dir,omitempty"`
	Forms     map[string]string `json:"forms"`
	Text      map[string]string `json:"text"`
}

// splitWords parts a catalogue into what every page loads, and what withAllWords in text.js loads when it is needed.
func splitWords(whole i18n.Catalogue) (first, rest wordsFile) {
	first = wordsFile{Direction: whole.Direction(), Forms: whole.Forms, Text: map[string]string{}}
	rest = wordsFile{Text: map[string]string{}}
	for key, text := range whole.Text {
		topic, _, _ := strings.Cut(key, ".")
		if slices.Contains(firstTopics, topic) && !slices.Contains(laterKeys, key) {
			first.Text[key] = text
		} else if !slices.Contains(serverTopics, topic) {
			rest.Text[key] = text
		}
	}
	return first, rest
}
