package i18n

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gridpress/gridpress/internal/base/words"
)

var (
	placeholder = regexp.MustCompile(`\{(\w+)(?::([^{}]+))?\}`)
	// languageTag keeps to what every browser's date formats take.
	languageTag = regexp.MustCompile(`^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|\d{3}))?$`)
	exactCase   = regexp.MustCompile(`^=\d+$`)
	twoWords    = regexp.MustCompile(`\pL +\pL`)
)

// CheckTagAndName refuses a language that no reader could choose.
func CheckTagAndName(tag string, c Catalogue) error {
	if !languageTag.MatchString(tag) {
		return fmt.Errorf("%.40q is not a language's tag: name the file as in it.json or pt-BR.json", tag)
	} else if strings.TrimSpace(c.Name) == "" && builtIn()[tag].Name == "" {
		return errors.New(`it has no "name", by which readers choose it`)
	}
	return nil
}

// checkMessage holds a message to the key and the placeholders of English.
func checkMessage(key, text string, forms map[string]string) error {
	english, known := words.English().Text[key]
	switch {
	case !known:
		return fmt.Errorf("the key %.60q is not one of English", key)
	case strings.TrimSpace(text) == "" && !strings.HasPrefix(key, "list.") || text == "" && key != "list.sentences":
		return fmt.Errorf("%s is empty: translate %q", key, english)
	case strings.ContainsRune(text, '\ufffd'):
		return fmt.Errorf("%s has a letter that was lost when the file was saved: %q", key, text)
	case strings.ContainsAny(placeholder.ReplaceAllString(words.Plural.ReplaceAllString(text, ""), ""), "{}"):
		return fmt.Errorf("%s has braces that are no placeholder, in %q: "+
			"write {name} with no spaces, or # for the number within a plural", key, text)
	}
	for _, name := range placeholders(text) {
		if !slices.Contains(placeholders(english), name) {
			return fmt.Errorf("%s has {%s}, which English does not: %q", key, name, english)
		}
	}
	for _, match := range placeholder.FindAllStringSubmatch(words.Plural.ReplaceAllString(text, ""), -1) {
		if _, listed := forms[match[2]]; match[2] != "" && (!listed || strings.Count(match[2], "/") != 1) {
			return fmt.Errorf(`%s has the endings %.40q: want a pair A/B that "forms" lists`, key, match[2])
		}
	}
	return checkPlurals(key, text)
}

func checkPlurals(key, text string) error {
	for _, match := range words.Plural.FindAllStringSubmatch(text, -1) {
		hasOther := false
		for _, each := range words.PluralCase.FindAllStringSubmatch(match[2], -1) {
			if !slices.Contains(words.PluralNames, each[1]) && !exactCase.MatchString(each[1]) {
				return fmt.Errorf("%s has the plural %.40q: want zero, one, two, few, many, other or =N", key, each[1])
			}
			hasOther = hasOther || each[1] == "other"
		}
		if !hasOther {
			return fmt.Errorf(`%s has a plural with no "other"`, key)
		}
	}
	return nil
}

// isEnglishPhrase reports whether a message is left as in English, where no language would borrow it as it might
// a technique's name.
func isEnglishPhrase(key, text string) bool {
	isPhrase := strings.HasSuffix(text, ".") || strings.HasPrefix(key, "print.") && twoWords.MatchString(text)
	return isPhrase && text == words.English().Text[key]
}

// overlooked lists the phrases that a translator has left as they stood in the English file. A file that is still
// mostly English is no translation, and has none.
func overlooked(tag string, messages map[string]string) (keys []string) {
	translated := 0
	for key, text := range messages {
		if isEnglishPhrase(key, text) {
			keys = append(keys, key)
		} else if isEnglishPhrase(key, words.English().Text[key]) {
			translated++
		}
	}
	if baseOf(tag) == "en" || translated <= len(keys) {
		return nil
	}
	return keys
}

// placeholders lists the names of the values that a message takes.
func placeholders(text string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(words.Plural.ReplaceAllString(text, "{$1}"), -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}
