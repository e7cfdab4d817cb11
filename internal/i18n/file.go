package i18n

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/base/words"
)

// garbled finds the commonest accents and quotes of UTF-8, once they have been read as Latin-1 and saved again.
var garbled = regexp.MustCompile(`Ã[¡-ª\x{ad}±-º¼]|â€|â\x{80}`)

// File is a publisher's language file, with what is amiss in it.
type File struct {
	Tag       string
	Catalogue Catalogue
	// Faults keep it from being used.
	Faults []error
	// written has its keys in order, with any that come twice.
	written []string
}

// ReadFile reads the content of a file, which is named by its tag.
func ReadFile(path string, content []byte) File {
	f := File{Tag: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	content, _ = io.ReadAll(text.NewReader(bytes.NewReader(content))) // memory does not fail
	if !utf8.Valid(content) {
		line := 1 + slices.IndexFunc(bytes.Split(content, []byte("\n")), func(b []byte) bool { return !utf8.Valid(b) })
		f.fail(fmt.Errorf("its line %d is not UTF-8, and may be Latin-1: save the file as UTF-8", line))
		content = []byte(text.String(content)) // to find its other faults too
	}
	if err := json.Unmarshal(content, &f.Catalogue); err != nil {
		f.fail(onLine(content, err))
		return f
	}
	f.written = keysOf(content)
	f.fail(CheckTagAndName(f.Tag, f.Catalogue))
	if f.Catalogue.Text == nil {
		var found []string
		for _, key := range gjson.GetBytes(content, "@keys").Array() {
			found = append(found, key.String())
		}
		f.fail(fmt.Errorf(`it has no "text", which holds the messages, but only %.20q`, found[:min(len(found), 5)]))
	}
	forms := map[string]string{}
	maps.Copy(forms, builtIn()[baseOf(f.Tag)].Forms)
	maps.Copy(forms, f.Catalogue.Forms)
	messages := upgraded(f.Catalogue.Text)
	for _, key := range slices.Sorted(maps.Keys(messages)) {
		f.fail(checkMessage(key, messages[key], forms))
	}
	return f
}

func (f *File) fail(err error) {
	if err != nil {
		f.Faults = append(f.Faults, err)
	}
}

func onLine(content []byte, err error) error {
	lineAt := func(offset int64) int { return 1 + bytes.Count(content[:min(int(offset), len(content))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("its line %d is not JSON: %s", lineAt(syntax.Offset), slipAt(content, syntax))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf(`its line %d has a JSON %s: want {"name": "…", "text": {"key": "message"}}`,
			lineAt(wrong.Offset), wrong.Value)
	}
	return err
}

// slipAt words a fault of syntax for a translator, who may never have seen JSON.
func slipAt(content []byte, syntax *json.SyntaxError) string {
	at := max(0, int(syntax.Offset)-1)
	found, _ := utf8.DecodeRune(content[at:])
	before := bytes.TrimSpace(content[:at])
	switch {
	case strings.ContainsRune("“”„«»'", found):
		return fmt.Sprintf(`it has %c where a straight " should stand around a key or a message`, found)
	case found == '}' && bytes.HasSuffix(before, []byte(",")):
		return "remove the comma after the last message"
	case strings.Contains(syntax.Error(), "after object key:value pair"):
		return `a comma is missing after the message before, or a " within a message is not written as \"`
	}
	return syntax.Error()
}

func keysOf(file []byte) (keys []string) {
	for key := range gjson.GetBytes(file, "text").ForEach {
		keys = append(keys, key.String())
	}
	return keys
}

// Gaps lists what a file leaves to do, though it can be used: messages that it lacks, has twice, has garbled
// or has left in English, and values that it leaves out of them.
func (f File) Gaps() (gaps []string) {
	if f.Catalogue.Text == nil {
		return nil // a fault says why
	}
	messages, dates := upgraded(f.Catalogue.Text), dateWords(f.Tag)
	inEnglish := overlooked(f.Tag, messages)
	isTranslated := baseOf(f.Tag) != "en" && len(f.StillEnglish()) == len(inEnglish)
	if isTranslated && f.Catalogue.Name == words.English().Name {
		gaps = append(gaps, `its "name", by which readers choose it, is still "English"`)
	}
	for _, key := range keysOf(words.EnglishFile()) {
		english := words.English().Text[key]
		own, has := messages[key]
		if !has && dates[key] == "" {
			gaps = append(gaps, fmt.Sprintf("it lacks %q: %q", key, english))
		}
		if slices.Contains(inEnglish, key) {
			gaps = append(gaps, fmt.Sprintf("%s is still in English: %q", key, english))
		}
		if garbled.MatchString(own) {
			gaps = append(gaps, fmt.Sprintf("%s is garbled, as if the file was opened as Latin-1: %q", key, own))
		}
		for _, name := range placeholders(english) {
			if own != "" && !strings.Contains(own, "{ ") && !slices.Contains(placeholders(own), name) {
				gaps = append(gaps, fmt.Sprintf("%s leaves out {%s}, which English has: %q", key, name, english))
			}
		}
	}
	for i, key := range f.written {
		if slices.Contains(f.written[:i], key) {
			gaps = append(gaps, fmt.Sprintf("%.60q comes twice, and only the last counts", key))
		}
	}
	return gaps
}

// StillEnglish lists the keys of phrases that are word for word as in English.
func (f File) StillEnglish() (keys []string) {
	for _, key := range f.written {
		if isEnglishPhrase(key, f.Catalogue.Text[key]) && baseOf(f.Tag) != "en" {
			keys = append(keys, key)
		}
	}
	return keys
}

// Encode writes a catalogue as a file, with its keys in the order of English.
func Encode(c Catalogue) []byte {
	quote := func(value any) []byte {
		quoted, _ := json.Marshal(value) // of strings, so it cannot fail
		return quoted
	}
	var lines []string
	messages := upgraded(c.Text)
	for _, key := range keysOf(words.EnglishFile()) {
		if message, has := messages[key]; has {
			lines = append(lines, fmt.Sprintf("    %s: %s", quote(key), quote(message)))
		}
	}
	forms := map[string]string{} // and not null
	maps.Copy(forms, c.Forms)
	return fmt.Appendf(nil, "{\n  \"name\": %s,\n  \"forms\": %s,\n  \"text\": {\n%s\n  }\n}\n",
		quote(c.Name), quote(forms), strings.Join(lines, ",\n"))
}
