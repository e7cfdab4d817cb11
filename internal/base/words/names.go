package words

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/text/language"
)

// Weekday names a date's day of the week.
func (c Catalogue) Weekday(t time.Time) string {
	return c.Say("print." + strings.ToLower(t.Weekday().String()))
}

// Date writes a date in the pattern of a key, such as print.date.
func (c Catalogue) Date(key string, t time.Time) string {
	month := c.Say("print." + strings.ToLower(t.Month().String()))
	return c.Say(key, "weekday", c.Weekday(t), "day", t.Day(), "month", month, "year", t.Year())
}

// Label translates a puzzle's label if it only names a level or a kind. A publisher's own stays as it is.
func (c Catalogue) Label(label string) string {
	name, mini := strings.CutPrefix(strings.ToLower(label), "mini ")
	own := cmp.Or(c.Say("level."+name), c.Say("kind."+name))
	switch {
	case own == "" || strings.Contains(own, "{") || c.Name == English().Name:
		return label
	case mini:
		return c.Say("level.mini", "level", own)
	case strings.EqualFold(own, name):
		return label
	}
	return own
}

// Direction is "rtl" for a language that is written from right to left, and else "ltr".
func (c Catalogue) Direction() string {
	switch script, _ := language.Make(c.Tag).Script(); script.String() {
	case "Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa":
		return "rtl"
	}
	return "ltr"
}
