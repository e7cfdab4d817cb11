// Package i18n holds the translations of what readers meet, and checks a publisher's own.
// The English that they translate is in base/words.
package i18n

import (
	"cmp"
	"embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"github.com/gridpress/gridpress/internal/base/words"
)

//go:embed lang
var files embed.FS

// Catalogue is a language's own name, and its messages by key.
type Catalogue = words.Catalogue

// Shipped returns the file of a built-in language.
func Shipped(tag string) (file []byte, found bool) {
	if tag == "en" {
		return words.EnglishFile(), true
	}
	file, err := files.ReadFile("lang/" + tag + ".json")
	return file, err == nil
}

var builtIn = sync.OnceValue(func() map[string]Catalogue {
	catalogues := map[string]Catalogue{"en": words.English()}
	entries, _ := files.ReadDir("lang") // embedded and tested, so none of this fails
	for _, entry := range entries {
		catalogue := Catalogue{Tag: strings.TrimSuffix(entry.Name(), ".json")}
		file, _ := Shipped(catalogue.Tag)
		_ = json.Unmarshal(file, &catalogue)
		catalogues[catalogue.Tag] = catalogue
	}
	return catalogues
})

// wordless are messages that suit any language, so a file that lacks them mixes in no English.
var wordless = map[string]string{
	"level.tiny":  "4×4 {level}",
	"print.isbn":  "ISBN {isbn}",
	"print.page":  "→ {page}",
	"step.titled": "{technique}: {sentence}",
}

// Catalogues returns the built-in languages and a publisher's own, by tag, such as "ko". What a publisher's file lacks
// comes from the same language if there is one, as de is for de-AT, or else from English, so that a file goes on
// working when a release adds words.
func Catalogues(publishers map[string]Catalogue) map[string]Catalogue {
	catalogues := maps.Clone(builtIn())
	for tag, own := range publishers {
		base := baseOf(tag)
		name := cmp.Or(strings.TrimSpace(own.Name), builtIn()[tag].Name)
		whole := Catalogue{Tag: tag, Name: name, Forms: map[string]string{}, Text: maps.Clone(wordless)}
		maps.Copy(whole.Text, dateWords(tag))
		for _, layer := range []Catalogue{builtIn()[base], publishers[base], own} {
			maps.Copy(whole.Forms, layer.Forms)
			inEnglish := overlooked(tag, layer.Text)
			for key, text := range upgraded(layer.Text) {
				// Settings that an earlier release stored may have faults that it let through.
				if checkMessage(key, text, whole.Forms) == nil && !slices.Contains(inEnglish, key) {
					whole.Text[key] = text
				}
			}
		}
		whole.Untranslated = map[string]bool{}
		for key, text := range words.English().Text {
			if _, translated := whole.Text[key]; !translated {
				whole.Text[key], whole.Untranslated[key] = text, true
			}
		}
		catalogues[tag] = whole
	}
	return catalogues
}

// upgraded gives the messages of an earlier release's file the keys of this one.
func upgraded(messages map[string]string) map[string]string {
	one, old := messages["print.one-puzzle"]
	if !old {
		return messages
	}
	messages = maps.Clone(messages)
	delete(messages, "print.one-puzzle")
	if other := messages["print.puzzles"]; other != "" && !words.Plural.MatchString(other) {
		one, other = placeholder.ReplaceAllString(one, "#"), placeholder.ReplaceAllString(other, "#")
		messages["print.puzzles"] = "{count, plural, =1 {" + cmp.Or(one, other) + "} other {" + other + "}}"
	}
	return messages
}

func baseOf(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return strings.ToLower(base)
}

// Match returns the tag that suits one that was asked for: the same, or else the first in the same language and
// script, as pt-BR is for pt. text.js in the player does the same.
func Match(asked string, tags []string) (tag string, found bool) {
	scriptOf := func(tag string) language.Script {
		script, _ := language.Make(tag).Script()
		return script
	}
	same := func(tag string) bool { return strings.EqualFold(tag, asked) }
	akin := func(tag string) bool { return baseOf(tag) == baseOf(asked) && scriptOf(tag) == scriptOf(asked) }
	tags = slices.Sorted(slices.Values(tags)) // so pt comes before pt-BR
	for _, suits := range []func(string) bool{same, akin} {
		if i := slices.IndexFunc(tags, suits); i >= 0 {
			return tags[i], true
		}
	}
	return "", false
}
