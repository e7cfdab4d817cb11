package dates_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridpress/gridpress/internal/base/dates"
)

func parse(t *testing.T, text string, order dates.Order) string {
	t.Helper()
	date, err := dates.Parse(text, order)
	require.NoError(t, err, text)
	return date.Format(time.DateOnly)
}

func TestSpellingsWithOneReading(t *testing.T) {
	for _, text := range []string{
		"2027-01-14", "2027/1/14", "2027.01.14", "20270114", "14/1/2027", "1/14/2027", "14.01.2027", "14. 1. 2027", "14/1/27", "14.01.27",
		"14 Jan 2027", "14th of January, 2027", "January 14th, 2027", "Jan. 14 2027", "Thu 14 January 2027", "Thursday, 14 JAN 2027", "14-Jan-27",
		"14JAN2027", "2027-Jan-14", "2027年1月14日", "2027-01-14T23:30:00-05:00", "2027-01-14 00:00:00.000", "1/14/2027 9:05 PM",
		"14. Januar 2027", "Donnerstag, den 14. Jänner 2027", "Do., 14.01.2027", "14. Jan. 2027 um 9:05 Uhr", "jeudi 14 janvier 2027", "14 janv. 2027",
		"14-janv.-27", "jueves, 14 de enero de 2027", "14 ene 2027", "2027年1月14日（木）", "2027年1月14日木曜日", "2027년 1월 14일 목요일",
	} {
		assert.Equal(t, "2027-01-14", parse(t, text, dates.Unknown), text)
		assert.Equal(t, text, dates.Find("No. 3, "+text+", hard"))
	}
	assert.Equal(t, "2027-04-04", parse(t, " 4/4/2027 ", dates.Unknown))
}

func TestSpellingsOfOtherLanguages(t *testing.T) {
	for text, want := range map[string]string{
		"26. Mai 2026": "2026-05-26", "26 mai 2026": "2026-05-26", "2026年5月26日": "2026-05-26", "２０２６年５月２６日": "2026-05-26",
		"1er AOÛT 2026": "2026-08-01", "1.º de mayo del 2026": "2026-05-01", "3. März 2026": "2026-03-03", "mar. 2 juin 2026": "2026-06-02",
		"4\u00a0fe\u0301vrier\u00a02026": "2026-02-04", "Mar 3 2026": "2026-03-03", "3. Juni 26": "2026-06-03",
	} {
		assert.Equal(t, want, parse(t, text, dates.Unknown), text)
	}
}

func TestTheOrderSettlesDayAndMonth(t *testing.T) {
	for _, text := range []string{"4/1/2027", "04.01.2027", "04-01-27"} {
		_, err := dates.Parse(text, dates.Unknown)
		require.ErrorIs(t, err, dates.ErrAmbiguous)
		assert.Equal(t, "2027-01-04", parse(t, text, dates.DayFirst))
		assert.Equal(t, "2027-04-01", parse(t, text, dates.MonthFirst))
	}
	assert.Equal(t, "2027-01-04", parse(t, "4 Jan 2027", dates.MonthFirst))
	assert.Equal(t, "2027-01-04", parse(t, "2027-01-04", dates.DayFirst))
}

func TestWhatIsNoDate(t *testing.T) {
	for _, text := range []string{"", "soon", "4 January", "2027-02-30", "13/13/2027", "0/1/2027", "1/14/2027"} {
		_, err := dates.Parse(text, dates.DayFirst)
		require.Error(t, err, text)
		require.NotErrorIs(t, err, dates.ErrAmbiguous)
	}
	for _, text := range []string{"Puzzles for March 2027", "version 1.2.10", "92.38.14.", "ED=1.2/1.2/1.2", "120270114", "3 marks", "2 ago"} {
		assert.Empty(t, dates.Find(text))
	}
}

func TestAnInstantHasTheDateOfTheZone(t *testing.T) {
	plusOne := time.FixedZone("", 3600)
	for _, text := range []string{
		"2025-02-02T23:00:00Z", "2025-02-02T23:00:00.000Z", "2025-02-03 00:00:00+01", "2025-02-03T22:59:59+00:00",
		"2025-02-04 04:29:00+05:30", "2025-02-04 04:29:00+0530", "2025-02-02 18:00:00.123456-05",
		"2 Feb 2025 11:00 PM UTC", "3 Feb 2025 12:00 AM GMT+1", "Sun, 02 Feb 2025 23:00:00 GMT",
		"Sun Feb 02 2025 13:00:00 GMT-1000 (Hawaii Time)", "2025-02-02 23:00:00 +0000 UTC",
		"2025-02-03 23:30:00", "2025-02-03", // no instants
	} {
		date, err := dates.ParseIn(text, dates.Unknown, plusOne)
		require.NoError(t, err, text)
		assert.Equal(t, "2025-02-03", date.Format(time.DateOnly), text)
	}
}
