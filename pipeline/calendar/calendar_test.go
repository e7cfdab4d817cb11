package calendar_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

func newCalendar(t require.TestingT, firstDay, zoneName string, offset time.Duration) calendar.Calendar {
	date, err := calendar.ParseDate(firstDay)
	require.NoError(t, err)
	zone, err := calendar.LoadZone(zoneName)
	require.NoError(t, err)
	return calendar.Calendar{FirstDay: date, FirstNumber: 1, Zone: zone, ReleaseOffset: offset}
}

func TestReleaseAt(t *testing.T) {
	for _, tc := range []struct {
		name, date, zone string
		offset           time.Duration
		want             string
	}{
		{"midnight", "2027-01-01", "UTC", 0, "2027-01-01T00:00:00Z"},
		{"the evening before", "2027-01-01", "America/New_York", -2 * time.Hour, "2027-01-01T03:00:00Z"},
		{"no midnight in Santiago", "2027-09-05", "America/Santiago", 0, "2027-09-05T04:00:00Z"},
		{"no midnight in Havana", "2027-03-14", "America/Havana", 0, "2027-03-14T05:00:00Z"},
		{"two midnights in Havana", "2027-11-07", "America/Havana", 0, "2027-11-07T04:00:00Z"},
		{"skipped time", "2027-03-14", "America/New_York", 150 * time.Minute, "2027-03-14T07:00:00Z"},
		{"doubled time", "2027-11-07", "America/New_York", 90 * time.Minute, "2027-11-07T05:30:00Z"},
		{"wall clock after a change", "2027-03-14", "America/New_York", 6 * time.Hour, "2027-03-14T10:00:00Z"},
		{"a date that Samoa skipped", "2011-12-30", "Pacific/Apia", 0, "2011-12-30T10:00:00Z"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			assert.Equal(t, tc.want, newCalendar(t, tc.date, tc.zone, tc.offset).ReleaseAt(1).Format(time.RFC3339))
		})
	}
}

func TestADayStartsAtTheFirstInstantWithItsDate(t *testing.T) {
	for _, zone := range []string{
		"America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Santiago", "America/Havana",
	} {
		cal := newCalendar(t, "2020-01-01", zone, 0)
		for number := 1; number < 30*366; number++ {
			start := cal.ReleaseAt(number)
			require.Equal(t, number, cal.Today(start), zone)
			require.Equal(t, number-1, cal.Today(start.Add(-time.Second)), zone)
		}
	}
}

func TestNumbersAndDatesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cal := newCalendar(t, "1969-12-01", "UTC", 0)
		cal.FirstNumber = rapid.IntRange(0, 10_000).Draw(t, "first")
		number := rapid.IntRange(0, 100_000).Draw(t, "number")
		parsed, err := cal.ParseDay(cal.Date(number).String(), time.Time{})
		require.NoError(t, err)
		require.Equal(t, number, parsed)
	})
}

func TestParseSpan(t *testing.T) {
	cal := newCalendar(t, "2027-01-01", "Asia/Seoul", 0)
	now := time.Date(2027, 1, 9, 16, 0, 0, 0, time.UTC) // already the 10th in Seoul
	for text, want := range map[string]string{
		"7": "7", "today": "10", "yesterday..Tomorrow": "9..11", "2027-02-01..40": "32..40", "2026-12-30": "-1",
	} {
		span, err := cal.ParseSpan(text, now)
		require.NoError(t, err, text)
		assert.Equal(t, want, span.String())
	}
	for _, text := range []string{"", "..", "3..", "-1", "5..3", "2027-02-30", "1..2..3", "99999999999", "soon"} {
		_, err := cal.ParseSpan(text, now)
		assert.Error(t, err, text)
	}
}

func TestLoadZoneRefuses(t *testing.T) {
	for _, name := range []string{
		"", "Local", "localtime", "Mars/Olympus", "posixrules", "right/UTC", "./UTC", "Europe//Paris",
	} {
		_, err := calendar.LoadZone(name)
		assert.Error(t, err, name)
	}
}

func TestNameDays(t *testing.T) {
	assert.Equal(t, "no days", calendar.NameDays(nil))
	assert.Equal(t, "day 4", calendar.NameDays([]int{4}))
	assert.Equal(t, "days 1..3, 7, 9..10", calendar.NameDays([]int{1, 2, 3, 7, 9, 10}))
}
