// Package i18n holds the translations of what readers meet, and checks a publisher's own.
// The English that they translate is in base/words.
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

	"github.com/gridpress/gridpress/internal/base/words"
)

//go:embed lang
var files embed.FS

// Catalogue is a language's own name, and its messages by key.
type Catalogue = words.Catalogue

var builtIn = sync.OnceValue(func() map[string]Catalogue {
	catalogues := map[string]Catalogue{"en": words.English()}
	entries, _ := files.ReadDir("lang") // embedded and tested, so none of this fails
	for _, entry := range entries {
		var catalogue Catalogue
		text, _ := files.ReadFile("lang/" + entry.Name())
		_ = json.Unmarshal(text, &catalogue)
		catalogues[strings.TrimSuffix(entry.Name(), ".json")] = catalogue
	}
	return catalogues
})

// Catalogues returns the built-in languages and a publisher's own, by tag, such as "ko". What a publisher's file lacks
// comes from the built-in language of its tag, or else from English, so that a file goes on working when a release adds
// words.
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
func Check(tag string, c Catalogue) error {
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
