// Package i18n holds the words that readers meet, in each language.
package i18n

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

//go:embed lang
var files embed.FS

// Catalogue is a language's own name, and its words by key.
type Catalogue struct {
	Name string `json:"name"`
	// Forms has, for each pair of endings "A/B", the last characters of a value after which A is right.
	Forms map[string]string `json:"forms"`
	Text  map[string]string `json:"text"`
}

var builtIn = sync.OnceValue(func() map[string]Catalogue {
	catalogues := map[string]Catalogue{}
	entries, _ := files.ReadDir("lang") // embedded and tested, so none of this fails
	for _, entry := range entries {
		var catalogue Catalogue
		text, _ := files.ReadFile("lang/" + entry.Name())
		_ = json.Unmarshal(text, &catalogue)
		catalogues[strings.TrimSuffix(entry.Name(), ".json")] = catalogue
	}
	return catalogues
})

// Catalogues returns the built-in languages and a publisher's own, by tag, such as "ko". What a publisher's file lacks comes from the built-in
// language of its tag, or else from English, so that a file goes on working when a release adds words.
func Catalogues(publishers map[string]Catalogue) map[string]Catalogue {
	catalogues := maps.Clone(builtIn())
	for tag, own := range publishers {
		whole := Catalogue{Name: own.Name, Forms: map[string]string{}, Text: map[string]string{}}
		for _, layer := range []Catalogue{builtIn()["en"], builtIn()[tag], own} {
			maps.Copy(whole.Forms, layer.Forms)
			maps.Copy(whole.Text, layer.Text)
		}
		catalogues[tag] = whole
	}
	return catalogues
}

var (
	placeholder = regexp.MustCompile(`\{(\w+)(?::(.+?))?\}`)
	// languageTag keeps to what every browser's date formats take.
	languageTag = regexp.MustCompile(`^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|\d{3}))?$`)
)

// Check holds a publisher's language to the keys and the placeholders of English.
func (c Catalogue) Check(tag string) error {
	if !languageTag.MatchString(tag) {
		return fmt.Errorf("%.40q is not a language's tag: name the file as in fr.json or pt-BR.json", tag)
	} else if strings.TrimSpace(c.Name) == "" {
		return errors.New(`it has no "name", by which readers choose it`)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Text)) {
		english, known := builtIn()["en"].Text[key]
		if !known {
			return fmt.Errorf("the key %.60q is not one of English", key)
		}
		for _, match := range placeholder.FindAllStringSubmatch(c.Text[key], -1) {
			_, listed := c.Forms[match[2]]
			if _, builtInForm := builtIn()[tag].Forms[match[2]]; !strings.Contains(english, "{"+match[1]+"}") {
				return fmt.Errorf("%s has {%s}, which English does not: %q", key, match[1], english)
			} else if match[2] != "" && (!listed && !builtInForm || strings.Count(match[2], "/") != 1) {
				return fmt.Errorf(`%s has the endings %.40q: want a pair A/B that "forms" lists`, key, match[2])
			}
		}
	}
	return nil
}

// Say returns the words of a key, or "". values are the name and then the value of each placeholder.
func (c Catalogue) Say(key string, values ...any) string {
	return placeholder.ReplaceAllStringFunc(c.Text[key], func(whole string) string {
		match, value := placeholder.FindStringSubmatch(whole), ""
		for pair := range slices.Chunk(values, 2) {
			if pair[0] == match[1] {
				value = fmt.Sprint(pair[1])
			}
		}
		first, second, _ := strings.Cut(match[2], "/")
		if last, _ := utf8.DecodeLastRuneInString(value); strings.ContainsRune(c.Forms[match[2]], last) {
			return value + first
		}
		return value + second
	})
}
