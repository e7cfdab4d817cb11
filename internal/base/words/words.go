// Package words fills in the messages of a catalogue, and holds the English one, which every other translates.
// It lies in base so that the engine can word a step by itself. Package i18n has the other languages.
package words

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

//go:embed en.json
var englishJSON []byte

// Catalogue is a language's own name, and its messages by key.
//
// In a message, {name} stands for a value, and {name:A/B} for a value with the ending that suits it.
// Plural has the third kind of placeholder.
type Catalogue struct {
	// Tag is the language's, such as "pt-BR". A file has it as its name.
	Tag  string `json:"-"`
	Name string `json:"name"`
	// Forms has, for each pair of endings "A/B", the last characters of a value after which A is right.
	Forms map[string]string `json:"forms"`
	Text  map[string]string `json:"text"`
	// Untranslated has the keys whose messages are in English for want of a translation.
	Untranslated map[string]bool `json:"-"`
	// OnUntranslated, if set, hears of each of those that is said.
	OnUntranslated func(key string) `json:"-"`
}

// EnglishFile returns English as it is written. It must not be changed.
func EnglishFile() []byte { return englishJSON }

// English returns the English catalogue. It is shared, and must not be changed.
func English() Catalogue { return english() }

var english = sync.OnceValue(func() (c Catalogue) {
	c.Tag = "en"
	_ = json.Unmarshal(englishJSON, &c) // embedded and tested, so it cannot fail
	return c
})

// Say returns the message of a key, or "". values are the name and then the value of each placeholder.
// A placeholder with no value is left as it is.
func (c Catalogue) Say(key string, values ...any) string {
	if c.OnUntranslated != nil && c.Untranslated[key] {
		c.OnUntranslated(key)
	}
	var said strings.Builder
	rest := c.choosePlurals(c.Text[key], values)
	for {
		before, after, _ := strings.Cut(rest, "{")
		placeholder, after, found := strings.Cut(after, "}")
		if !found {
			return said.String() + rest
		}
		said.WriteString(before)
		said.WriteString(c.fill(placeholder, values))
		rest = after
	}
}

func (c Catalogue) fill(placeholder string, values []any) string {
	name, endings, _ := strings.Cut(placeholder, ":")
	given, found := valueOf(name, values)
	if !found {
		return "{" + placeholder + "}"
	}
	value := fmt.Sprint(given)
	if name == "count" { // other numbers, such as an issue's or a year, are never grouped
		value = c.number(given)
	}
	first, second, _ := strings.Cut(endings, "/")
	if last, _ := utf8.DecodeLastRuneInString(value); strings.ContainsRune(c.Forms[endings], last) {
		return value + first
	}
	return value + second
}

func valueOf(name string, values []any) (value any, found bool) {
	for pair := range slices.Chunk(values, 2) {
		if pair[0] == name {
			return pair[1], true
		}
	}
	return nil, false
}

// And lists items, as in "1, 2 and 3".
func (c Catalogue) And(items []string) string { return c.list("list.and", items) }

// Or lists items, as in "1, 2 or 3".
func (c Catalogue) Or(items []string) string { return c.list("list.or", items) }

// Commas lists items with no word before the last.
func (c Catalogue) Commas(items []string) string { return strings.Join(items, c.Text["list.comma"]) }

func (c Catalogue) list(key string, items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return c.Say(key, "first", c.Commas(items[:last]), "last", items[last])
}

// Sentences joins whole sentences.
func (c Catalogue) Sentences(sentences ...string) string {
	return strings.Join(sentences, c.Text["list.sentences"])
}
