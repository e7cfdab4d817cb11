package monitor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// The values of an alert's event, which users route by.
const (
	runFailed        = "run_failed"
	checkFailed      = "check_failed"
	awaitingApproval = "awaiting_approval"
	daysLow          = "days_low"
	daysMissing      = "days_missing"
	exportsStale     = "exports_stale"
	slotFellBack     = "slot_fell_back"
)

// Alert is the JSON that alert_url gets.
type Alert struct {
	Event  string    `json:"event"`
	Series string    `json:"series"`
	Text   string    `json:"text"`
	At     time.Time `json:"at"`
	// Days are those concerned. DaysReady is left out where the series was not read.
	Days      []int `json:"days,omitempty"`
	DaysReady *int  `json:"days_ready,omitempty"`

	// change, if set, tells news from a repeat, in place of the last of the days.
	change int
}

func (a Alert) lastDay() int {
	if len(a.Days) == 0 || a.change > 0 {
		return a.change
	}
	return slices.Max(a.Days)
}

// survey lists what is wrong with the series.
func survey(ctx context.Context, source Source, belowDays int, now time.Time) (alerts []Alert, err error) {
	cal, err := source.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	status, err := source.Status(ctx)
	if err != nil {
		return nil, err
	}
	add := func(event string, days []int, format string, args ...any) {
		alerts = append(
			alerts,
			Alert{Event: event, Text: fmt.Sprintf(format, args...), Days: days, DaysReady: &status.DaysReady},
		)
	}
	// An early release_offset puts the day after tomorrow less than a day away.
	notSoon := func(number int) bool {
		return cal.Date(number).Sub(status.Date) > 1 && cal.ReleaseAt(number).Sub(now) > 24*time.Hour
	}
	if waiting := slices.DeleteFunc(status.Unapproved, notSoon); len(waiting) > 0 {
		last := slices.Max(waiting)
		add(awaitingApproval, waiting, "still waiting for approval: %s; day %d is due at %s",
			calendar.NameDays(waiting), last, cal.ReleaseAt(last).In(cal.Zone).Format("2006-01-02 15:04 MST"))
	}
	notDue := func(number int) bool { return cal.ReleaseAt(number).After(now) }
	lost := slices.Concat(slices.DeleteFunc(status.Missing, notDue), status.Incomplete)
	slices.Sort(lost)
	if len(lost) > 0 {
		add(daysMissing, lost, "missing, or short of a puzzle: %s; `gridpress status` says what to run",
			calendar.NameDays(lost))
	}
	if len(status.FellBack) > 0 {
		add(slotFellBack, status.FellBack, "a slot has run out of new puzzles, so %s had one made to a looser recipe; "+
			"`gridpress show` says what was loosened", calendar.NameDays(status.FellBack))
	}
	if status.DaysSafe < belowDays {
		add(daysLow, nil, "days ready: %d, which is below %d; `gridpress status` says why", status.DaysSafe, belowDays)
	}
	return alerts, nil
}

func surveyExports(ctx context.Context, find func(context.Context) ([]export.Stale, error)) ([]Alert, error) {
	if find == nil {
		return nil, nil
	}
	stale, err := find(ctx)
	if len(stale) == 0 {
		return nil, err
	}
	latest := slices.MaxFunc(stale, func(a, b export.Stale) int { return cmp.Compare(a.Change, b.Change) })
	days := export.StaleDays(stale)
	text := fmt.Sprintf("stale exports of %s: %s; `gridpress stale` lists them all",
		calendar.NameDays(days), latest.Describe())
	return []Alert{{Event: exportsStale, Text: text, Days: days, change: latest.Change}}, nil
}
