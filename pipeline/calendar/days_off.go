package calendar

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
)

const (
	monthDayLayout = "01-02"
	// maxYearlyDaysOff leaves every year some issues.
	maxYearlyDaysOff = 300
	// lastYear is the last that a date can be written in. The bound keeps a huge day number cheap.
	lastYear = 9999
)

// DaysOff is a set of dates with no issue. The zero value has none.
type DaysOff struct {
	text   string
	once   []Date
	yearly []monthDay
}

type monthDay struct {
	month time.Month
	day   int
}

// ParseDaysOff returns the set of those dates, each written YYYY-MM-DD, or MM-DD for every year.
func ParseDaysOff(dates ...string) (DaysOff, error) {
	yearly := 0
	var kept []string
	for _, date := range dates {
		if _, err := time.Parse(monthDayLayout, date); err == nil {
			yearly++
			kept = append(kept, date)
			continue
		}
		if _, err := ParseDate(date); err != nil {
			return DaysOff{}, fmt.Errorf("%.40q is not a day off: want YYYY-MM-DD, or MM-DD for every year", date)
		}
		if offEveryYear := slices.Contains(dates, date[len("YYYY-"):]); !offEveryYear {
			kept = append(kept, date)
		}
	}
	if yearly > maxYearlyDaysOff {
		return DaysOff{}, fmt.Errorf("%d days off in every year: want at most %d", yearly, maxYearlyDaysOff)
	}
	slices.Sort(kept)
	return DaysOffOf(strings.Join(slices.Compact(kept), ",")), nil
}

// DaysOffOf is the inverse of DaysOff.String. It is for stored text: use ParseDaysOff for what people write.
func DaysOffOf(stored string) DaysOff {
	off := DaysOff{text: stored}
	for text := range strings.SplitSeq(stored, ",") {
		if date, err := ParseDate(text); err == nil {
			off.once = append(off.once, date)
		} else if t, err := time.Parse(monthDayLayout, text); err == nil {
			off.yearly = append(off.yearly, monthDay{t.Month(), t.Day()})
		}
	}
	return off
}

// String gives the set as it is stored, such as "12-25,2027-05-03". Equal sets have the same text.
func (d DaysOff) String() string { return d.text }

// IsZero reports whether the set is empty.
func (d DaysOff) IsZero() bool { return d.text == "" }

// between yields the days off that lie after one date, and up to another.
func (d DaysOff) between(after, through Date) iter.Seq[Date] {
	inRange := func(date Date) bool { return date.Sub(after) > 0 && date.Sub(through) <= 0 }
	return func(yield func(Date) bool) {
		for _, date := range d.once {
			if inRange(date) && !yield(date) {
				return
			}
		}
		for _, off := range d.yearly {
			for year := max(0, after.Time().Year()); year <= min(through.Time().Year(), lastYear); year++ {
				t := time.Date(year, off.month, off.day, 0, 0, 0, 0, time.UTC)
				exists := t.Day() == off.day // 29 February may not
				if exists && inRange(DateOf(t)) && !yield(DateOf(t)) {
					return
				}
			}
		}
	}
}
