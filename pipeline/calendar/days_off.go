package calendar

import (
	"fmt"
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
	text    string
	once    []Date
	yearly  []monthDay
	movable []movable
}

type monthDay struct {
	month time.Month
	day   int
}

func (m monthDay) in(year int) (date Date, exists bool) {
	t := time.Date(year, m.month, m.day, 0, 0, 0, 0, time.UTC)
	return DateOf(t), t.Day() == m.day // 29 February may not
}

// ParseDaysOff returns the set of those dates. Each is written YYYY-MM-DD or, for every year, as in "12-25",
// "easter-2" or "fourth Thursday of November".
func ParseDaysOff(dates ...string) (DaysOff, error) {
	var yearly, once []string
	for _, date := range dates {
		if _, err := time.Parse(monthDayLayout, date); err == nil {
			yearly = append(yearly, date)
		} else if day, ok := parseMovable(date); ok {
			yearly = append(yearly, day.text)
		} else if _, err := ParseDate(date); err != nil {
			return DaysOff{}, fmt.Errorf("%.40q is not a day off: want YYYY-MM-DD or, for every year, "+
				"MM-DD, easter-2 or fourth Thursday of November", date)
		} else if offEveryYear := slices.Contains(dates, date[len("YYYY-"):]); !offEveryYear {
			once = append(once, date)
		}
	}
	if len(yearly) > maxYearlyDaysOff {
		return DaysOff{}, fmt.Errorf("%d days off in every year: want at most %d", len(yearly), maxYearlyDaysOff)
	}
	kept := slices.Concat(yearly, once)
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
		} else if day, ok := parseMovable(text); ok {
			off.movable = append(off.movable, day)
		}
	}
	return off
}

// String gives the set as it is stored, such as "12-25,2027-05-03". Equal sets have the same text.
func (d DaysOff) String() string { return d.text }

// IsZero reports whether the set is empty.
func (d DaysOff) IsZero() bool { return d.text == "" }

// between returns the days off that lie after one date, and up to another. A date that two rules give comes once.
func (d DaysOff) between(after, through Date) []Date {
	var dates []Date
	add := func(date Date, exists bool) {
		if exists && date.Sub(after) > 0 && date.Sub(through) <= 0 {
			dates = append(dates, date)
		}
	}
	for _, date := range d.once {
		add(date, true)
	}
	// A movable day may be counted from one in the year before or after.
	for year := max(0, after.Time().Year()-1); year <= min(through.Time().Year()+1, lastYear); year++ {
		for _, off := range d.yearly {
			add(off.in(year))
		}
		for _, off := range d.movable {
			add(off.in(year))
		}
	}
	slices.SortFunc(dates, Date.Sub)
	return slices.Compact(dates)
}
