package calendar

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rickar/cal/v2"
)

// movable is a day off whose date differs from year to year.
type movable struct {
	// text is its one stored spelling: "easter-2", or "4th thu of nov".
	text    string
	holiday cal.Holiday
	// shift is in days, and may lead into another year.
	shift int
}

var (
	movablePattern = regexp.MustCompile(
		`^(?:the )?(?:(orthodox )?easter|(\w+) (\w{3,}) (?:of|in) (\w{3,}))(?: ?([-+]) ?(\d\d?))?$`)
	easterNames = strings.NewReplacer("good friday", "easter-2", "easter sunday", "easter", "easter monday", "easter+1")
	// ordinals go by their number, with the last at 0.
	ordinals      = []string{"last", "first", "second", "third", "fourth", "fifth"}
	shortOrdinals = []string{"last", "1st", "2nd", "3rd", "4th", "5th"}
)

// parseMovable reads a day such as "easter+1" or "the fourth Thursday of November".
func parseMovable(text string) (day movable, ok bool) {
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	match := movablePattern.FindStringSubmatch(easterNames.Replace(text))
	if match == nil {
		return movable{}, false
	}
	orthodox, ordinal, weekday, month, shift := match[1], match[2], match[3], match[4], match[5]+match[6]
	if ordinal == "" {
		easter := cal.Holiday{Func: cal.CalcEasterOffset, Julian: orthodox != ""}
		day, ok = movable{text: orthodox + "easter", holiday: easter}, true
	} else {
		day, ok = nthWeekday(ordinal, weekday, month)
	}
	day.shift, _ = strconv.Atoi(shift) // two digits at most, or none for 0
	if day.shift != 0 {
		day.text += fmt.Sprintf("%+d", day.shift)
	}
	return day, ok
}

func nthWeekday(ordinal, weekdayName, monthName string) (day movable, ok bool) {
	nth := max(slices.Index(ordinals, ordinal), slices.Index(shortOrdinals, ordinal))
	weekday, isWeekday := named(weekdayName, time.Sunday, time.Saturday)
	month, isMonth := named(monthName, time.January, time.December)
	if nth < 0 || !isWeekday || !isMonth {
		return movable{}, false
	}
	return movable{
		text:    fmt.Sprintf("%s %.3s of %.3s", shortOrdinals[nth], weekdayName, monthName),
		holiday: cal.Holiday{Func: cal.CalcWeekdayOffset, Month: month, Weekday: weekday, Offset: cmp.Or(nth, -1)},
	}, true
}

// named finds the weekday or the month whose name begins with a word.
func named[T interface {
	~int
	fmt.Stringer
}](word string, first, last T) (T, bool) {
	for value := first; value <= last; value++ {
		if strings.HasPrefix(strings.ToLower(value.String()), word) {
			return value, true
		}
	}
	return first, false
}

// in returns the day's date for a year, which may have none: few months have a fifth Monday.
func (m movable) in(year int) (date Date, exists bool) {
	t := m.holiday.Func(&m.holiday, year)
	exists = !t.IsZero() && (m.holiday.Month == 0 || t.Month() == m.holiday.Month)
	return DateOf(time.Date(t.Year(), t.Month(), t.Day()+m.shift, 0, 0, 0, 0, time.UTC)), exists
}

// The library counts from midnight in the machine's zone, and in some zones summer time skips midnight at Easter.
func init() { cal.DefaultLoc = time.UTC }
