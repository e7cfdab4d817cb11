package dates

import (
	"maps"
	"slices"
	"strings"
)

// monthNames has each month in German, French and Spanish, whole and cut short.
var monthNames = [12]string{
	"januar jänner janvier janv enero ene",
	"februar février fevrier févr fevr fév febrero",
	"märz maerz mär mrz mars marzo",
	"avril avr abril abr",
	"mai mayo",
	"juni juin junio",
	"juli juillet juil julio",
	"août aout agosto ago",
	"septembre septiembre setiembre",
	"oktober okt octobre octubre",
	"novembre noviembre",
	"dezember dez décembre decembre déc diciembre dic", //nolint:misspell // French with no accent
}

// otherWeekdays are those of the same languages.
const otherWeekdays = `montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonnabend|sonntag|mo|di|mi|do|fr|sa|so|` +
	`lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|lun|mar|mer|jeu|ven|sam|dim|` +
	`lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo|mi[eé]|jue|vie|s[aá]b|dom`

var otherMonths = func() map[string]int {
	numbers := map[string]int{}
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			numbers[name] = i + 1
		}
	}
	return numbers
}()

// anyMonth matches a month's name in any of the languages.
var anyMonth = `(?:` + strings.Join(slices.Sorted(maps.Keys(otherMonths)), "|") + `|` + month + `)`

var shortMonths = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")

// monthNumber takes a word in lower case, and returns 0 unless it names a month.
func monthNumber(word string) int {
	if number, ok := otherMonths[word]; ok {
		return number
	}
	return 1 + slices.IndexFunc(shortMonths, func(short string) bool { return strings.HasPrefix(word, short) })
}
