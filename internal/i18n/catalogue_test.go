package i18n_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/config"
	"github.com/gridpress/gridpress/internal/i18n"
	"github.com/gridpress/gridpress/internal/series"
)

func own(tag string, messages map[string]string) i18n.Catalogue {
	return i18n.Catalogues(map[string]i18n.Catalogue{tag: {Name: tag, Text: messages}})[tag]
}

func TestEveryShippedFileIsComplete(t *testing.T) {
	require.Equal(t, []string{"de", "en", "es", "fr", "ja", "ko"}, series.Player{}.LanguageTags())
	for tag, language := range i18n.Catalogues(nil) {
		content, _ := i18n.Shipped(tag)
		file := i18n.ReadFile(tag+".json", content)
		assert.Empty(t, file.Faults, tag)
		assert.Empty(t, file.Gaps(), tag)
		assert.Empty(t, file.StillEnglish(), tag)
		assert.Len(t, language.Text, len(i18n.Catalogues(nil)["en"].Text), tag)
		assert.Equal(t, file.Catalogue, i18n.ReadFile(tag+".json", i18n.Encode(language)).Catalogue, tag)
	}
}

func TestEveryDateThatWePrintCanBeImported(t *testing.T) {
	for tag, language := range i18n.Catalogues(nil) {
		for day := range 365 {
			date := time.Date(2026, time.January, 1+day, 0, 0, 0, 0, time.UTC)
			read, err := dates.Parse(language.Date("print.date", date), dates.Unknown)
			require.NoError(t, err, tag)
			require.Equal(t, date, read, tag)
		}
	}
}

func TestFaultsOfAFileAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		`{"name": "I", "texts": {}}`:                                                `no "text", which holds the messages, but only ["name" "texts"]`,
		`{"text": {}}`:                                                              `no "name"`,
		`{"name": "I", "text": {"close": ""}}`:                                      "close is empty",
		`{"name": "I", "text": {"close": 3}}`:                                       "line 1 has a JSON number",
		`{"name": "I", "text": {"shut": "x"}}`:                                      `"shut" is not one of English`,
		`{"name": "I", "text": {"hint.place": "{ digit }"}}`:                        "hint.place has braces that are no placeholder",
		`{"name": "I", "text": {"hint.place": "{digit"}}`:                           "hint.place has braces that are no placeholder",
		`{"name": "I", "text": {"hint.place": "{cifra}"}}`:                          "has {cifra}, which English does not",
		`{"name": "I", "text": {"hint.place": "{digit:a/b}"}}`:                      `the endings "a/b"`,
		`{"name": "I", "text": {"print.puzzles": "{count, plural, one {#}}"}}`:      `no "other"`,
		`{"name": "I", "text": {"print.puzzles": "{count, plural, uno {#}}"}}`:      `the plural "uno"`,
		"{\"name\": \"I\",\n\"text\": {\"close\": \"Schlie\xdfen\"}}":               "line 2 is not UTF-8",
		"{\"name\": \"I\",\n\"text\": {\"close\": \"Chiudi\",\n\"open\": \"Apri\",": "its line 3",
	} {
		require.ErrorContains(t, errors.Join(i18n.ReadFile("it.json", []byte(content)).Faults...), want)
	}
	file := i18n.ReadFile("it.json",
		[]byte("\ufeff"+`{"name": "I", "text": {"hint.place": "Metti", "open": "a", "open": "b"}}`))
	assert.Empty(t, file.Faults)
	assert.Subset(t, file.Gaps(), []string{
		`it lacks "close": "Close"`, `"open" comes twice, and only the last counts`,
		`hint.place leaves out {digit}, which English has: "Place the {digit}"`,
	})
}

func TestSlipsOfSyntaxAreExplained(t *testing.T) {
	for content, want := range map[string]string{
		`{"name": „Deutsch“}`:       `it has „ where a straight "`,
		`{"name": "I",}`:            "remove the comma",
		`{"name": "I" "text": {}}`:  "a comma is missing",
		`{"name": "Der "beste" I"}`: `not written as \"`,
		``:                          "line 1 is not JSON",
	} {
		require.ErrorContains(t, errors.Join(i18n.ReadFile("it.json", []byte(content)).Faults...), want)
	}
}

func TestWhatATranslatorOverlooksCountsAsLacking(t *testing.T) {
	spanish, _ := i18n.Shipped("es")
	slips := strings.NewReplacer(
		`"Español"`, `"English"`, `"Cómo se juega"`, `"How to play"`, `"Copiado."`, `"Copied."`,
		`"Índice"`, `"Ã\u00adndice"`, `"Único desnudo"`, `"Naked single"`)
	file := i18n.ReadFile("it.json", []byte(slips.Replace(string(spanish))))
	require.Empty(t, file.Faults)
	assert.Regexp(t, `^its "name".*\nshare.copied is still in English.*\nprint.how-to-play is still in English.*\n`+
		`print.contents is garbled.*$`, strings.Join(file.Gaps(), "\n"))
	assert.Equal(t, map[string]bool{"share.copied": true, "print.how-to-play": true},
		own("it", file.Catalogue.Text).Untranslated)
}

func TestRewordingABuiltInLanguageNeedsNoName(t *testing.T) {
	file := i18n.ReadFile("de.json", []byte(`{"text": {"tool.hint": "Hilfe"}}`))
	require.Empty(t, file.Faults)
	german := i18n.Catalogues(map[string]i18n.Catalogue{"de": file.Catalogue})["de"]
	assert.Equal(t, "Deutsch: Hilfe, Notizen", german.Name+": "+german.Say("tool.hint")+", "+german.Say("tool.notes"))
}

func TestAMessageThatPassesLeavesNoBraces(t *testing.T) {
	pieces := []string{
		"{",
		"}",
		"count",
		" ",
		"#",
		"{count}",
		"{count, plural,",
		"one {",
		"other {",
		"=2 {",
		"other {#}}",
		":",
	}
	rapid.Check(t, func(t *rapid.T) {
		message := ""
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "pieces") {
			message += piece
		}
		said := own("pl", map[string]string{"print.puzzles": message}).Say("print.puzzles", "count",
			rapid.Int().Draw(t, "n"))
		require.NotRegexp(t, `[{}]`, said)
	})
}

func TestPluralsNumbersAndDatesFollowTheLanguage(t *testing.T) {
	polish := own("pl", map[string]string{
		"print.puzzles": "{count, plural, =0 {brak} one {# zagadka} few {# zagadki} other {# zagadek}}",
		"print.number":  "Nr {number}",
	})
	for count, want := range map[int]string{0: "brak", 1: "1 zagadka", 22: "22 zagadki", 12: "12 zagadek", 12000: "12\u00a0000 zagadek"} {
		assert.Equal(t, want, polish.Say("print.puzzles", "count", count))
	}
	assert.Equal(t, "Nr 12000", polish.Say("print.number", "number", 12000))
	shipped := i18n.Catalogues(nil)
	assert.Equal(t, "1.200 Rätsel", shipped["de"].Say("print.puzzles", "count", 1200))
	assert.Equal(t, "1 o 2, 7 u 8", shipped["es"].Or([]string{"1", "2"})+", "+shipped["es"].Or([]string{"7", "8"}))
	assert.Equal(t, "1er mai",
		shipped["fr"].Date("print.short-date", time.Date(2026, time.May, 1, 0, 0, 0, 0, time.UTC)))
	assert.Empty(t, own("de-AT", map[string]string{"print.january": "Jänner"}).Untranslated)
	date := time.Date(2026, time.May, 26, 0, 0, 0, 0, time.UTC)
	for tag, want := range map[string]string{
		"it": "martedì 26 maggio 2026", "ru": "вторник, 26 мая 2026 г.", "pt-BR": "terça-feira, 26 de maio de 2026",
		"sv": "tisdag 26 maj 2026", "en-GB": "tuesday 26 may 2026",
	} {
		assert.Equal(t, want, strings.ToLower(own(tag, nil).Date("print.date", date)))
	}
	assert.Equal(t, []string{"rtl", "rtl", "ltr"},
		[]string{own("he", nil).Direction(), own("az-Arab", nil).Direction(), polish.Direction()})
}

func TestAFileOfAnEarlierReleaseGoesOnWorking(t *testing.T) {
	content, err := os.ReadFile("testdata/ko-19a74f1.json")
	require.NoError(t, err)
	file := i18n.ReadFile("it.json", content) // so that no built-in language fills its gaps
	require.Empty(t, file.Faults)
	for key := range i18n.Catalogues(map[string]i18n.Catalogue{"it": file.Catalogue})["it"].Untranslated {
		assert.NotRegexp(t, `^(print|level|kind|rule)\.`, strings.TrimPrefix(key, "print.foreword")) // which is new
	}
	old := own("it", map[string]string{"print.puzzles": "{count} giochi", "print.one-puzzle": "{count} gioco"})
	assert.Equal(t, "1 gioco, 2 giochi", old.Say("print.puzzles", "count", 1)+", "+old.Say("print.puzzles", "count", 2))
}

func TestStoredSettingsOpenWithFaultsThatWereOnceLetThrough(t *testing.T) {
	parsed, err := config.Parse(nil)
	require.NoError(t, err)
	parsed.Main.Player.Languages = map[string]i18n.Catalogue{
		"it": {Name: "Italiano", Text: map[string]string{"close": "", "hint.place": "Metti { digit }", "open": "Apri"}},
		"nl": {Name: "Nederlands"}, // whose file had "texts"
	}
	stored, err := parsed.Main.Encode()
	require.NoError(t, err)
	settings, err := series.Decode("main", stored)
	require.NoError(t, err)
	italian := settings.Player.Catalogues()["it"]
	assert.Equal(t, []string{"Close", "Place the 3", "Apri"},
		[]string{italian.Say("close"), italian.Say("hint.place", "digit", 3), italian.Say("open")})
}

func TestMatch(t *testing.T) {
	tags := []string{"en", "pt-PT", "pt-BR", "zh-Hans", "zh-Hant", "de-AT", "de"}
	for asked, want := range map[string]string{
		"pt": "pt-BR", "pt-pt": "pt-PT", "en-GB": "en", "de-CH": "de", "zh-TW": "zh-Hant", "zh": "zh-Hans", "it": "", "": "",
	} {
		tag, _ := i18n.Match(asked, tags)
		assert.Equal(t, want, tag, asked)
	}
}
