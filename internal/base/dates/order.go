package dates

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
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

// ParseOrder reads day-first, month-first or, for Unknown, "".
func ParseOrder(name string) (order Order, ok bool) {
	order, ok = map[string]Order{"": Unknown, "day-first": DayFirst, "month-first": MonthFirst}[name]
	return order, ok
}

// Survey finds the order that the dates of one file share. Its zero value has seen none.
type Survey struct {
	// The first date that has only the one reading, only the other, or both; each with its place.
	dayFirst, monthFirst, either string
}

var yearFirst = regexp.MustCompile(`^\d{4}`)

// Add takes a date, and where it stands, such as "line 3".
func (s *Survey) Add(text, place string) {
	if yearFirst.MatchString(text) {
		return
	}
	dayFirst, dayErr := Parse(text, DayFirst)
	monthFirst, monthErr := Parse(text, MonthFirst)
	example := fmt.Sprintf("%.40q (%s)", text, place)
	switch {
	case dayErr == nil && monthErr != nil:
		s.dayFirst = cmp.Or(s.dayFirst, example)
	case dayErr != nil && monthErr == nil:
		s.monthFirst = cmp.Or(s.monthFirst, example)
	case !dayFirst.Equal(monthFirst):
		s.either = cmp.Or(s.either, example)
	}
}

// Order checks the order that was asked for against the dates that have only one reading. If none was asked for, and
// one is needed, it goes by those dates, and the note says so.
func (s *Survey) Order(asked Order) (order Order, note string, err error) {
	switch {
	case asked == DayFirst && s.dayFirst == "" && s.monthFirst != "":
		return asked, "", fmt.Errorf("the dates cannot have the day first, as %s shows", s.monthFirst)
	case asked == MonthFirst && s.monthFirst == "" && s.dayFirst != "":
		return asked, "", fmt.Errorf("the dates cannot have the month first, as %s shows", s.dayFirst)
	case asked != Unknown || s.either == "":
		return asked, "", nil
	case s.dayFirst != "" && s.monthFirst != "":
		return asked, "", fmt.Errorf("%s has the day first and %s the month, so for %s %w",
			s.dayFirst, s.monthFirst, s.either, ErrAmbiguous)
	case s.dayFirst != "":
		return DayFirst, "the dates are read with the day first, as in " + s.dayFirst, nil
	case s.monthFirst != "":
		return MonthFirst, "the dates are read with the month first, as in " + s.monthFirst, nil
	}
	return asked, "", fmt.Errorf("the date %s: %w", s.either, ErrAmbiguous)
}
