package words

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var (
	// Plural matches ICU's choice of words by a number, as in "{count, plural, one {# cell} other {# cells}}".
	// Its groups are the number's name, and the cases.
	Plural = regexp.MustCompile(`\{(\w+), *plural,((?: *=?\w+ *\{[^{}]*\})+) *\}`)
	// PluralCase matches one of those cases. Its groups are its name and its words.
	PluralCase = regexp.MustCompile(`(=?\w+) *\{([^{}]*)\}`)
	// PluralNames has CLDR's name for each form.
	PluralNames = []string{
		plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few",
		plural.Many: "many",
	}
)

// choosePlurals leaves of each plural in a message the case that suits its number.
func (c Catalogue) choosePlurals(text string, values []any) string {
	if !strings.Contains(text, "plural,") {
		return text
	}
	return Plural.ReplaceAllStringFunc(text, func(choice string) string {
		match := Plural.FindStringSubmatch(choice)
		value, _ := valueOf(match[1], values)
		suiting := []string{fmt.Sprint("=", value), "other"}
		if n, isNumber := value.(int); isNumber {
			form := plural.Cardinal.MatchPlural(language.Make(c.Tag), max(n, 0), 0, 0, 0, 0)
			suiting = slices.Insert(suiting, 1, PluralNames[form])
		}
		cases := PluralCase.FindAllStringSubmatch(match[2], -1)
		for _, name := range suiting {
			if i := slices.IndexFunc(cases, func(each []string) bool { return each[1] == name }); i >= 0 {
				return strings.ReplaceAll(cases[i][2], "#", c.number(value))
			}
		}
		return choice
	})
}

// number writes a quantity as the language does: 1,200 or 1.200.
func (c Catalogue) number(value any) string {
	return message.NewPrinter(language.Make(c.Tag)).Sprint(value)
}
