package site

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gridpress/gridpress/internal/web/player"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/store"
)

// outAt returns when the site's readers got a day. After a missed night that is later than the database says, and an
// answer's delay counts from it. The day's own file remembers it, so it outlasts a killed run and an empty database.
// The archive that a site begins with is not late, but the first day of a series that launches afterwards can be.
func (w *writer) outAt(day store.Day) time.Time {
	var onSite time.Time
	switch {
	case w.hasData[day.Number]:
		onSite = w.writtenOutAt(day.Number)
	case w.hasDayBefore(day.Number), !w.siteBegun.IsZero() && day.ReleaseAt.After(w.siteBegun):
		onSite = lastReleaseHour(day)
	}
	if onSite.After(day.OutAt) {
		return onSite
	}
	return day.OutAt
}

// writtenOutAt is zero for a day that came on time, and for a damaged file, which the run then replaces.
func (w *writer) writtenOutAt(number int) time.Time {
	var written wire.Day
	content, err := os.ReadFile(filepath.Join(w.dir, player.DataFolder, fmt.Sprintf("%d.json", number)))
	if err != nil || json.Unmarshal(content, &written) != nil {
		return time.Time{}
	}
	return written.OutAt
}

func (w *writer) hasDayBefore(number int) bool {
	for held := range w.hasData {
		if held < number {
			return true
		}
	}
	return false
}

// lastReleaseHour moves a day's release on by the whole days that it is late. With the minutes too, a job that started a
// little sooner on a later night would miss the answer.
func lastReleaseHour(day store.Day) time.Time {
	due, daysLate := day.ReleaseAt.In(day.ReadAt.Location()), 0
	for !due.AddDate(0, 0, daysLate+1).After(day.ReadAt) {
		daysLate++
	}
	return due.AddDate(0, 0, daysLate).UTC()
}
