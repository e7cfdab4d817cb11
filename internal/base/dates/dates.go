// Package dates reads dates as people and spreadsheets spell them.
package dates

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

const (
	month = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|` +
		`sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	weekday = `(?:(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|` + otherWeekdays +
		`)\.?,? +(?:den |der |le )?)?`
	// weekdayAfter follows a date in Japanese and Korean.
	weekdayAfter = `(?: ?(?:[(（][月火水木金土日월화수목금토일][)）]|[月火水木金土日]曜日?|[월화수목금토일]요일))?`
	day          = `\d\d?(?:st|nd|rd|th)?`
	year         = `(?:19|20)\d\d`
	offset       = `(?:Z|(?:UTC|GMT)(?:[-+]\d\d?(?::?\d\d)?)?|[-+]\d\d(?::?\d\d)?)`
	clock        = `(?:(?:T|,? +(?:at |um |à |a las )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m| Uhr)?(?: ?` + offset + `)?)?`
)

var (
	// A short year needs slashes or padding, since 4.1.27 is as likely a version or a row of cells.
	// Other languages need the year, since "2 ago" and "3 mars" are English too.
	spellings = `\d\d?(?:er|\.?[º°o])?(?:\.? *| de |[-/])` + anyMonth + `(?:\.?,? *| del? |\.?[-/])` + year + `|` +
		`\d\d?[-/]` + anyMonth + `\.?[-/]\d\d(?:\d\d)?|` +
		year + `[-./]\d\d?[-./]\d\d?|` + year + `[01]\d[0-3]\d|` +
		year + `(?:年|년) ?\d\d?(?:月|월) ?\d\d?(?:日|일)` + weekdayAfter + `|` +
		`\d\d?(?:[-./]|\. )\d\d?(?:[-./]|\. )` + year + `|\d\d?/\d\d?/\d\d|` +
		`(?:(?:[012]\d|3[01])[-.](?:0\d|1[012])|(?:0\d|1[012])[-.](?:[12]\d|3[01]))[-.]\d\d|` +
		year + `[- ]` + month + `[- ]` + day + `|` +
		day + `(?:\.? *| of |[-/])` + month + `(?:\.?,? *` + year + `|[-/ ]\d\d(?:\d\d)?)?|` +
		month + `\.?[- ]` + day + `(?:(?:, *|[- ])` + year + `)?`

	// shortYear is a German spreadsheet's "3. Juni 26". Amid other text, its last number could be anything.
	shortYear = `\d\d?\.? ` + anyMonth + `\.? \d\d`

	alone = regexp.MustCompile(`(?i)^` + weekday + `(` + spellings + `|` + shortYear + `)(` + clock + `)$`)
	// zoneName follows an offset, as Go and JavaScript print it.
	zoneName = regexp.MustCompile(`([-+]\d{4}) (?:[A-Z]{3,5}|\([\pL ]+\))$`)
	// instant takes a clock apart: hour, minute, am or pm, and the offset's sign, hours and minutes.
	instant = regexp.MustCompile(
		`(?i)(\d+):(\d\d)[:.\d]* ?([ap]m)? ?(?:Z|UTC|GMT|(?:UTC|GMT)?([-+])(\d\d??):?(\d\d)?)$`,
	)
	inText = regexp.MustCompile(
		`(?i)(?:^|[^\pL\d./-])(` + weekday + `(?:` + spellings + `)` + clock + `)(?:$|[^\pL\d./-]|\.(?:$|\s|[a-w]))`,
	)
	// hint is part of every spelling, and far quicker to look for.
	hint = regexp.MustCompile(`\d(?:[-./]\d\d?[-./]\d|\. \d\d?\. \d\d|\d\d\d[01]\d[0-3]\d|[-./ ]* ?\pL)|\pL\.?[- ]\d`)
	part = regexp.MustCompile(`\d+|\pL+`)
)

// Find returns the first words of text that are spelt like a date, or "". They may lack a year.
func Find(text string) string {
	if !hint.MatchString(text) {
		return ""
	}
	if match := inText.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// Parse returns a date as it is written, as midnight in UTC. It ignores a weekday before it and a time after it.
// The order binds only dates of three numbers that end with the year.
func Parse(text string, order Order) (time.Time, error) {
	date, _ := split(text)
	return parseDate(text, date, order)
}

// ParseIn is Parse, except that a time with an offset from UTC names an instant, whose date is that in the zone.
func ParseIn(text string, order Order, zone *time.Location) (time.Time, error) {
	written, clock := split(text)
	date, err := parseDate(text, written, order)
	parts := instant.FindStringSubmatch(clock)
	if err != nil || parts == nil {
		return date, err
	}
	sinceMidnight := duration(parts[1], parts[2])
	if parts[3] != "" {
		sinceMidnight %= 12 * time.Hour
	}
	if strings.EqualFold(parts[3], "pm") {
		sinceMidnight += 12 * time.Hour
	}
	east := duration(parts[5], parts[6])
	if parts[4] == "-" {
		east = -east
	}
	y, m, d := date.Add(sinceMidnight - east).In(zone).Date()
	return time.Date(y, m, d, 0, 0, 0, 0, time.UTC), nil
}

func duration(hours, minutes string) time.Duration {
	h, _ := strconv.Atoi(hours) // a few digits, or none for 0
	m, _ := strconv.Atoi(minutes)
	return time.Duration(h)*time.Hour + time.Duration(m)*time.Minute
}

// split returns the date and the time of a text, or "" twice if it is spelt like no date.
func split(text string) (date, clock string) {
	text = strings.Join(strings.Fields(norm.NFKC.String(text)), " ") // which narrows the digits of ２０２６年
	if strings.Contains(text, ":") {
		text = zoneName.ReplaceAllString(text, "$1")
	}
	if match := alone.FindStringSubmatch(text); match != nil {
		return match[1], match[2]
	}
	return "", ""
}

// parseDate reads the date that split has found in a text.
func parseDate(text, written string, order Order) (time.Time, error) {
	parts := part.FindAllString(strings.ToLower(written), -1)
	parts = slices.DeleteFunc(parts, func(part string) bool { return isName(part) && monthNumber(part) == 0 })
	if len(parts) == 1 && len(parts[0]) == len("20270104") {
		parts = []string{parts[0][:4], parts[0][4:6], parts[0][6:]}
	}
	if len(parts) != 3 {
		return time.Time{}, fmt.Errorf("%.40q is not a date with a year: write it as YYYY-MM-DD", text)
	}
	a, b, c := number(parts[0]), number(parts[1]), number(parts[2])
	y, m, d := c, b, a
	switch {
	case len(parts[0]) == 4 && !isName(parts[0]):
		y, d = a, c
	case isName(parts[1]):
	case isName(parts[0]), order == MonthFirst, order == Unknown && b > 12:
		m, d = a, b
	case order == Unknown && a <= 12 && a != b && min(a, b) > 0:
		return time.Time{}, fmt.Errorf("the date %.40q: %w", text, ErrAmbiguous)
	}
	if y < 100 {
		y += 2000
	}
	date := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != m || date.Day() != d {
		return time.Time{}, fmt.Errorf("%.40q is not in the calendar: no day %d of month %d", text, d, m)
	}
	return date, nil
}

func isName(part string) bool { return part[0] > '9' }

func number(part string) int {
	if isName(part) {
		return monthNumber(part)
	}
	n, _ := strconv.Atoi(part) // a few digits
	return n
}
