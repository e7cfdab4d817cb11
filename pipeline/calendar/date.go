package calendar

import (
	"fmt"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// Date is a date of the Gregorian calendar, with no time and no zone. Dates compare with ==.
type Date struct {
	sinceEpoch int // dates since 1970-01-01
}

// DateOf returns the date that t has in its own location.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date{int(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)}
}

// ParseDate reads a date written as YYYY-MM-DD.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return Date{}, fmt.Errorf("%.40q is not a date: want YYYY-MM-DD", text)
	}
	return DateOf(t), nil
}

// Add returns the date so many dates later, or earlier if days is negative.
func (d Date) Add(days int) Date { return Date{d.sinceEpoch + days} }

// Sub returns the number of dates from other to d.
func (d Date) Sub(other Date) int { return d.sinceEpoch - other.sinceEpoch }

// Time returns the date's midnight in UTC, which is how Postgres drivers carry a date.
func (d Date) Time() time.Time { return time.Unix(int64(d.sinceEpoch)*secondsPerDay, 0).UTC() }

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return d.Time().Weekday() }

// Monday returns the Monday that begins the date's week.
func (d Date) Monday() Date {
	sinceMonday := (int(d.Weekday()) + 6) % 7
	return d.Add(-sinceMonday)
}

// String returns the date as YYYY-MM-DD.
func (d Date) String() string { return d.Time().Format(time.DateOnly) }
