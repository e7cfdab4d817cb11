// Package dates reads dates as people and spreadsheets spell them.
package dates

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Order says which of two numbers before a year is the day.
type Order int

// The orders.
const (
	Unknown Order = iota
	DayFirst
	MonthFirst
)

// ErrAmbiguous is a date such as 4/1/2027, in the Unknown order.
var ErrAmbiguous = errors.New("its day and month could be exchanged: write it as YYYY-MM-DD")

const (
	months  = "janfebmaraprmayjunjulaugsepoctnovdec"
	month   = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	weekday = `(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? +)?`
	day     = `\d\d?(?:st|nd|rd|th)?`
	year    = `(?:19|20)\d\d`
	clock   = `(?:(?:T|,? +(?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d))?)?`
	// A short year needs slashes or padding, since 4.1.27 is as likely a version or a row of cells.
	spellings = year + `[-./]\d\d?[-./]\d\d?|` + year + `[01]\d[0-3]\d|` + year + `(?:年|년) ?\d\d?(?:月|월) ?\d\d?(?:日|일)|` +
		`\d\d?(?:[-./]|\. )\d\d?(?:[-./]|\. )` + year + `|\d\d?/\d\d?/\d\d|` +
		`(?:(?:[012]\d|3[01])[-.](?:0\d|1[012])|(?:0\d|1[012])[-.](?:[12]\d|3[01]))[-.]\d\d|` +
		year + `[- ]` + month + `[- ]` + day + `|` +
		day + `(?:\.? *| of |[-/])` + month + `(?:\.?,? *` + year + `|[-/ ]\d\d(?:\d\d)?)?|` +
		month + `\.?[- ]` + day + `(?:(?:, *|[- ])` + year + `)?`
)

var (
	alone  = regexp.MustCompile(`(?i)^` + weekday + `(` + spellings + `)` + clock + `$`)
	inText = regexp.MustCompile(
		`(?i)(?:^|[^\pL\d./-])(` + weekday + `(?:` + spellings + `)` + clock + `)(?:$|[^\pL\d./-]|\.(?:$|\s|[a-w]))`,
	)
	// hint is part of every spelling, and far quicker to look for.
	hint = regexp.MustCompile(`\d(?:[-./]\d\d?[-./]\d|\. \d\d?\. \d\d|\d\d\d[01]\d[0-3]\d|[-./ ]* ?\pL)|\pL\.?[- ]\d`)
	part = regexp.MustCompile(`\d+|` + month)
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

// Parse returns a date as midnight in UTC. It ignores a weekday before it and a time after it.
// The order binds only dates of three numbers that end with the year.
func Parse(text string, order Order) (time.Time, error) {
	var parts []string
	if match := alone.FindStringSubmatch(strings.Join(strings.Fields(text), " ")); match != nil {
		parts = part.FindAllString(strings.ToLower(match[1]), -1)
	}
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
		return 1 + strings.Index(months, part[:3])/3
	}
	n, _ := strconv.Atoi(part) // a few digits
	return n
}
