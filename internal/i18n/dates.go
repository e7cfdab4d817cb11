package i18n

import (
	"regexp"
	"strings"
	"time"

	"github.com/goodsign/monday"
	"golang.org/x/text/language"
)

var (
	layoutToPattern = strings.NewReplacer(
		"Monday", "{weekday}", "January", "{month}", "Jan", "{month}", "2006", "{year}", "02", "{day}", "2", "{day}")
	// inflected finds a weekday with an ending, as in Swedish, whose pattern then suits only some dates.
	inflected = regexp.MustCompile(`\{weekday\}\pL`)
)

// dateWords returns a language's months, weekdays and patterns of dates under their keys, if the library knows them.
func dateWords(tag string) map[string]string {
	region, _ := language.Make(tag).Region()
	locale := monday.Locale(baseOf(tag) + "_" + region.String())
	full := layoutToPattern.Replace(monday.FullFormatsByLocale[locale])
	long := layoutToPattern.Replace(monday.LongFormatsByLocale[locale])
	if !strings.Contains(full, "{month}") || !strings.Contains(long, "{month}") {
		return nil
	}
	if inflected.MatchString(full) {
		full = "{weekday} " + long
	}
	messages := map[string]string{"print.date": full, "print.short-date": long}
	for month := time.January; month <= time.December; month++ {
		// After a day, so that it comes in the case that a date needs.
		date := monday.Format(time.Date(2000, month, 1, 0, 0, 0, 0, time.UTC), "2 January", locale)
		messages["print."+strings.ToLower(month.String())] = strings.TrimPrefix(date, "1 ")
	}
	for day := range 7 {
		date := time.Date(2000, time.January, 1+day, 0, 0, 0, 0, time.UTC)
		messages["print."+strings.ToLower(date.Weekday().String())] = monday.Format(date, "Monday", locale)
	}
	return messages
}
