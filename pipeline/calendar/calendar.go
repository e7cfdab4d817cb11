// Package calendar maps day numbers to dates and to release instants.
//
// It counts dates, never spans of 24 hours, so daylight saving cannot skip or double a number.
package calendar

import (
	"fmt"
	"path"
	"sort"
	"time"
	_ "time/tzdata" // a bare container has no zone database
)

// Calendar numbers the issues of one series, with no gaps, and says when each goes out.
type Calendar struct {
	// FirstDay, or the first date after it with an issue, has the number FirstNumber.
	FirstDay    Date
	FirstNumber int
	// Zone is where dates and release times are read. It must not be nil.
	Zone *time.Location
	// ReleaseOffset is wall-clock time from local midnight: -2h is 22:00 the evening before.
	ReleaseOffset time.Duration
	// A date has an issue if its weekday is among Weekdays, and it is not among DaysOff.
	Weekdays Weekdays
	DaysOff  DaysOff

	// fixed are the issues that keep their dates whatever the fields above say, in order of number.
	fixed []Issue
}

// LoadZone returns the IANA zone of that name. It refuses names that depend on the machine.
func LoadZone(name string) (*time.Location, error) {
	if name == "" || name == "Local" || name == "localtime" {
		return nil, fmt.Errorf("time zone %q differs between machines: name one, such as Europe/Paris or UTC", name)
	}
	zone, err := time.LoadLocation(name)
	// IANA names begin with a capital, unlike posixrules, right/UTC and ./UTC, which only some machines have.
	if err != nil || name[0] < 'A' || name[0] > 'Z' || name != path.Clean(name) {
		return nil, fmt.Errorf("unknown time zone %.40q: want an IANA name, such as Europe/Paris or UTC", name)
	}
	return zone, nil
}

// ParseOffset reads a release offset: a duration in whole seconds, of a week at most.
func ParseOffset(text string) (time.Duration, error) {
	offset, err := time.ParseDuration(text)
	if err != nil || offset.Abs() > 7*24*time.Hour || offset%time.Second != 0 {
		return 0, fmt.Errorf("want a time such as 6h30m or -2h, in whole seconds and within 168h, not %.40q", text)
	}
	return offset, nil
}

// Today returns the number of the day whose date it is in the calendar's zone at the instant now.
// On a day off that is the latest issue.
func (c Calendar) Today(now time.Time) int { return c.Number(DateOf(now.In(c.Zone))) }

// ReleaseAt returns the instant, in UTC, at which a day goes out: the first at which local clocks
// show its release time or later. A time that the clocks skip thus falls at the end of the gap,
// and one that they repeat at its first occurrence.
func (c Calendar) ReleaseAt(number int) time.Time {
	wall := c.Date(number).Time().Add(c.ReleaseOffset).Unix()
	// time.Date promises neither side of a clock change, so try the offsets on both sides.
	before, after := c.offsetAt(wall-secondsPerDay), c.offsetAt(wall+secondsPerDay)
	earliest, latest := wall-max(before, after), wall-min(before, after)
	reached := func(instant int64) bool { return instant+c.offsetAt(instant) >= wall }
	if reached(earliest) {
		return time.Unix(earliest, 0).UTC()
	}
	wait := sort.Search(int(latest-earliest), func(i int) bool { return reached(earliest + int64(i)) })
	return time.Unix(earliest+int64(wait), 0).UTC()
}

func (c Calendar) offsetAt(unix int64) int64 {
	_, offset := time.Unix(unix, 0).In(c.Zone).Zone()
	return int64(offset)
}
