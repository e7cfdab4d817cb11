package times

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// june has day 1 on Sunday, 1 June 2025, two hours east of UTC.
var june = pipeline.Calendar{Calendar: calendar.Calendar{
	FirstDay:    calendar.DateOf(time.Date(2025, 6, 1, 0, 0, 0, 0, time.UTC)),
	FirstNumber: 1,
	Zone:        time.FixedZone("", 2*3600),
}}

// describe gives each game as day/seconds, and then each fault and note.
func describe(text string, columns map[string]string) string {
	read, err := Read(strings.NewReader(text), table.Options{Columns: columns}, dates.Unknown, june)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, g := range read.games {
		if day, err := read.dayOf(g); err != nil {
			parts = append(parts, err.Error())
		} else {
			parts = append(parts, fmt.Sprintf("%d/%g", day, g.seconds))
		}
	}
	for _, reason := range read.Reasons {
		parts = append(parts, reason.Err.Error())
	}
	return strings.Join(append(parts, read.Notes...), " ")
}

func TestOneSolveInManySpellings(t *testing.T) {
	for _, text := range []string{
		"date,slot,minutes,seconds\n2025-06-02,a,12,45",
		"day,minutes,seconds\n2,12.75,765",
		"day,h,min,sec\n2,0,12,45",
		"day;Time (min)\n2;12,75",
		"day,seconds\n2,7.65E+02",
		"day,duration_ms\n2,765000",
		"day,time\n2,0:12:45",
		"day,Time (mm:ss)\n2,12:45",
		"date,day,seconds\n2025-06-02,Mo,765",
		"day,number,seconds\nMonday,No. 2,765",
		"date,day,seconds\n2 June 2025,2,765",
		"day,seconds\n2025-06-01T22:00:00Z,765",
		"day,seconds,solved\n2,765,TRUE\n2,95,0\n2,,",
		"day,seconds,status\n2,765,Completed\n2,95,gave up",
		"day,seconds,finished_at\n2,765,2025-06-02 10:00:00+02\n2,95,",
		"day,seconds,gave_up\n2,765,no\n2,95,yes",
	} {
		assert.Equal(t, "2/765", describe(text, nil), text)
	}
}

func TestWhatCannotBeToldIsNamed(t *testing.T) {
	const weekdayNumber = "date,day,seconds\n2025-06-02,1,765"
	for text, want := range map[string]string{
		weekdayNumber:                             `"day" and "date" name different days`,
		"day,minutes,seconds\n2,3,765":            "neither a part of the time",
		"day,time\n2,5:30:00":                     "not a plain number",
		"day,seconds,status\n2,765,7":             `"7" under "status" does not say`,
		"day,seconds,hints\n2,765,1":              `not read: "hints"`,
		"date,seconds\n2/6/2025,765":              "could be exchanged",
		"date,seconds\n2/6/2025,765\n13/6/2025,1": "2/765 13/1 the dates are read with the day first",
		"Tag;Dauer\n2;765":                        `"Tag", "Dauer", and lacks day and seconds`,
	} {
		assert.Contains(t, describe(text, nil), want)
	}
	assert.Regexp(t, `^2/765 .*not read: "day"`, describe(weekdayNumber, map[string]string{"day": "date"}))
}

func FuzzRead(f *testing.F) {
	f.Add("Title\ndate;day;slot;min;sec;solved\n2/6/2025 1:00 PM GMT+1;Mon;a;12;45;1\n13/6/2025;13;b;;0:01:02;yes")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := Read(strings.NewReader(text), table.Options{}, dates.Unknown, june)
		if err != nil {
			return
		}
		for _, g := range read.games {
			day, err := read.dayOf(g)
			require.True(t, err != nil || day >= 0)
			require.Less(t, int(g.slot), len(read.slots))
		}
	})
}
