package calendar_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

func TestMovableDaysOff(t *testing.T) {
	for _, c := range []struct {
		written []string
		stored  string
		dates   []string
	}{
		{[]string{"Easter"}, "easter", []string{"2026-04-05", "2027-03-28"}},
		{[]string{"Good Friday", "easter - 2"}, "easter-2", []string{"2026-04-03", "2027-03-26"}},
		{[]string{"easter+39"}, "easter+39", []string{"2026-05-14", "2027-05-06"}},
		{[]string{"orthodox easter monday"}, "orthodox easter+1", []string{"2026-04-13", "2027-05-03"}},
		{[]string{"the fourth Thursday of November"}, "4th thu of nov", []string{"2026-11-26", "2027-11-25"}},
		{[]string{"last Mon in May"}, "last mon of may", []string{"2026-05-25", "2027-05-31"}},
		{[]string{"fifth monday of may"}, "5th mon of may", []string{"2027-05-31"}},
		{[]string{"last wed of dec+1"}, "last wed of dec+1", []string{"2026-01-01", "2026-12-31", "2027-12-30"}},
		{
			[]string{"easter", "04-05", "2027-03-28"},
			"04-05,2027-03-28,easter",
			[]string{"2026-04-05", "2027-03-28", "2027-04-05"},
		},
	} {
		off, err := calendar.ParseDaysOff(c.written...)
		require.NoError(t, err)
		assert.Equal(t, c.stored, off.String())
		first := on(t, "2026-01-01")
		paper := calendar.Calendar{
			FirstDay:    first,
			FirstNumber: 1,
			Zone:        time.UTC,
			DaysOff:     calendar.DaysOffOf(c.stored),
		}
		var dates []string
		for day := range 730 {
			if !paper.Publishes(first.Add(day)) {
				dates = append(dates, first.Add(day).String())
			}
		}
		assert.Equal(t, c.dates, dates, c.stored)
		assert.Equal(t, 730-len(c.dates), paper.Number(first.Add(729)), c.stored)
	}
	for _, text := range []string{"easter+", "easter+100", "sixth monday of may", "first mo of may", "1st mon of mai"} {
		_, err := calendar.ParseDaysOff(text)
		require.ErrorContains(t, err, "is not a day off", text)
	}
}
