package calendar_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

func on(t require.TestingT, text string) calendar.Date {
	date, err := calendar.ParseDate(text)
	require.NoError(t, err)
	return date
}

func paper(t require.TestingT) calendar.Calendar {
	off, err := calendar.ParseDaysOff("12-25", "2027-05-03", "2026-12-25")
	require.NoError(t, err)
	return calendar.Calendar{
		FirstDay: on(t, "2026-12-19"), FirstNumber: 6212, Zone: time.UTC, DaysOff: off,
		Weekdays: calendar.WeekdaysOf(1, 2, 3, 4, 5, 6),
	}
}

func TestNumbersCountTheDatesThatPublish(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weekdays := rapid.SliceOfN(rapid.SampledFrom([]time.Weekday{0, 1, 2, 3, 4, 5, 6}), 1, 9).Draw(t, "weekdays")
		dates := rapid.SliceOf(rapid.SampledFrom([]string{
			"02-29", "12-25", "01-01", "2027-12-25", "2028-02-29", "2027-12-30",
		})).Draw(t, "off")
		off, err := calendar.ParseDaysOff(dates...)
		require.NoError(t, err)
		start := on(t, "2027-12-01")
		c := calendar.Calendar{
			FirstDay: start.Add(rapid.IntRange(0, 100).Draw(t, "first")), FirstNumber: 500,
			Weekdays: calendar.WeekdaysOf(weekdays...), DaysOff: off,
		}
		number := c.Number(start)
		for date := start.Add(1); date.Sub(start) < 120; date = date.Add(1) {
			publishes := slices.Contains(weekdays, date.Weekday()) && !slices.Contains(dates, date.String()) &&
				!slices.Contains(dates, date.String()[5:])
			require.Equal(t, publishes, c.Publishes(date), date)
			if publishes {
				number++
				require.Equal(t, date, c.Date(number))
			}
			require.Equal(t, number, c.Number(date), date)
			require.Equal(t, number >= 500, date.Sub(c.First().Date) >= 0)
		}
	})
}

func TestStoredDaysKeepTheirDatesUnderAnyRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, last := paper(t), calendar.Issue{Number: 6200, Date: on(t, "2026-11-20")}
		var issues []calendar.Issue
		for range rapid.IntRange(1, 12).Draw(t, "issues") {
			numbers := rapid.IntRange(1, 4).Draw(t, "numbers")
			last = calendar.Issue{
				Number: last.Number + numbers, Date: last.Date.Add(numbers + rapid.IntRange(0, 5).Draw(t, "strike")),
			}
			issues = append(issues, last)
		}
		c = c.With(issues...)
		for _, issue := range issues {
			require.Equal(t, issue.Date, c.Date(issue.Number))
		}
		for number := 6190; number < last.Number+30; number++ {
			require.Positive(t, c.Date(number+1).Sub(c.Date(number)), number)
			require.Equal(t, number, c.Number(c.Date(number)))
			require.True(t, number <= last.Number || c.Publishes(c.Date(number)))
		}
	})
}

func TestDaysAndSpansAroundDaysOff(t *testing.T) {
	c, christmas := paper(t), time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"2026-12-19": "6212", "2026-12-21": "6213", "today": "6216", "yesterday": "6216", "tomorrow": "6217",
		"2026-12-20..2026-12-25": "6213..6216", "this-week": "6213..6217",
		"next-week": "6218..6223", "6213..999999999": "6213..999999999",
	} {
		span, err := c.ParseSpan(text, christmas)
		require.NoError(t, err, text)
		assert.Equal(t, want, span.String(), text)
	}
	for _, text := range []string{"2026-12-25", "2026-12-25..2026-12-25"} {
		_, err := c.ParseSpan(text, christmas)
		assert.EqualError(t, err, "2026-12-25 has no issue: day 6216 is on 2026-12-24, and day 6217 on 2026-12-26")
	}
	assert.Equal(t, "12-25,2027-05-03", c.DaysOff.String())
	assert.Equal(t, c.DaysOff, calendar.DaysOffOf("12-25,2027-05-03"))
	_, err := calendar.ParseDaysOff("25-12")
	assert.ErrorContains(t, err, "MM-DD")
}
