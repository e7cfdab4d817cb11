package importer

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// newSeriesCalendar returns the calendar of a series that an archive begins. The keys that the settings leave out
// come from the archive and its days, which are in order.
func newSeriesCalendar(s series.Calendar, archive Archive, days []ArchivedDay, now time.Time) series.Calendar {
	own, earliest := archive.Calendar, days[0]
	s.Timezone = cmp.Or(s.Timezone, own.Timezone)
	zone, err := calendar.LoadZone(*cmp.Or(s.Timezone, new("UTC")))
	if err != nil {
		return s // the pipeline reports that
	}
	s.ReleaseOffset = cmp.Or(s.ReleaseOffset, own.ReleaseOffset, commonOffset(zone, days))
	s.ReviewRequired = cmp.Or(s.ReviewRequired, own.ReviewRequired)
	s.Weekdays = cmp.Or(s.Weekdays, own.Weekdays)
	s.DaysOff = cmp.Or(s.DaysOff, own.DaysOff)
	// If an export begins later than its series did, the days before it must not count as missing.
	if s.FirstDay == nil && s.FirstNumber == nil && own.FirstNumber != nil && *own.FirstNumber >= earliest.Number {
		s.FirstDay, s.FirstNumber = own.FirstDay, own.FirstNumber
	}
	if archive.Predates && s.FirstDay == nil {
		today := calendar.DateOf(now.In(zone))
		past := daysBefore(days, today)
		hasRoomForPast := s.FirstNumber == nil || archive.Unnumbered && past < *s.FirstNumber
		if past > 0 && hasRoomForPast {
			s.FirstDay = &today
		}
	}
	if archive.Unnumbered {
		s.FirstDay = cmp.Or(s.FirstDay, &earliest.Date)
		s.FirstNumber = cmp.Or(s.FirstNumber, new(1+daysBefore(days, *s.FirstDay)))
		return s
	}
	numbering := calendar.Calendar{
		FirstDay:    earliest.Date,
		FirstNumber: earliest.Number,
		Weekdays:    *cmp.Or(s.Weekdays, new(calendar.Weekdays)),
		DaysOff:     *cmp.Or(s.DaysOff, new(calendar.DaysOff)),
	}.With(issuesOf(days)...)
	if s.FirstDay == nil {
		s.FirstNumber = cmp.Or(s.FirstNumber, &earliest.Number)
		s.FirstDay = new(numbering.Date(*s.FirstNumber))
	}
	s.FirstNumber = cmp.Or(s.FirstNumber, new(max(0, numbering.Number(s.FirstDay.Add(-1))+1)))
	return s
}

// commonOffset returns the release offset that all the days have in a zone, or nil.
func commonOffset(zone *time.Location, days []ArchivedDay) *time.Duration {
	offsetOf := func(day ArchivedDay) time.Duration {
		_, east := day.ReleaseAt.In(zone).Zone()
		return day.ReleaseAt.Add(time.Duration(east) * time.Second).Sub(day.Date.Time())
	}
	offset, err := calendar.ParseOffset(offsetOf(days[0]).String())
	if err != nil || slices.ContainsFunc(days, func(day ArchivedDay) bool { return offsetOf(day) != offset }) {
		return nil
	}
	return &offset
}
