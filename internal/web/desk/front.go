package desk

import (
	"errors"
	"net/http"
	"slices"

	"github.com/gridpress/gridpress/internal/export"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// attention is what an editor should know of one series.
type attention struct {
	Status pipeline.Status
	// Missed are the absent days before today, Coming those from today on.
	Missed, Coming []int
	// Waiting are the days that cannot go out without approval, up to the next issue.
	Waiting []int
	// Outdated are the drafts that no longer suit their date or the config, and Misfits the other such days.
	Outdated, Misfits []int
	Retired           bool
}

// attention also flags those of some days that no longer suit.
func (v *visit) attention(days dayList) (a attention, err error) {
	a.Status, err = v.pipeline.Status(v.ctx)
	if err != nil {
		return a, err
	}
	if v.isSetter() {
		a.Status.LastRun = nil // its error may tell of any puzzle
	}
	split, _ := slices.BinarySearch(a.Status.Unapproved, max(v.today+1, v.calendar.FirstNumber)+1)
	a.Waiting = a.Status.Unapproved[:split]
	a.Retired = v.config.Retired
	if a.Retired {
		a.Status.Missing = nil
		return a, nil
	}
	split, _ = slices.BinarySearch(a.Status.Missing, v.today)
	a.Missed, a.Coming = a.Status.Missing[:split], a.Status.Missing[split:]
	if err := v.flagMisfits(days); err != nil {
		return a, err
	}
	for _, day := range days {
		switch {
		case day.Misfit == nil:
		case day.Misfit.CanRemake:
			a.Outdated = append(a.Outdated, day.Number)
		default:
			a.Misfits = append(a.Misfits, day.Number)
		}
	}
	return a, nil
}

// seriesView is one series on the front page.
type seriesView struct {
	attention
	Title, Root string
	// Next is its next issue. Drafts are those of the coming weeks.
	Next   dayView
	Drafts []int
	// Stale are the days with stale exports.
	Stale []int
	// refusal says why it cannot be read.
	refusal
}

// Calm reports that nothing is wrong with the series.
func (s seriesView) Calm() bool {
	troubled := slices.Concat(s.Stale, s.Waiting, s.Misfits, s.Status.Missing, s.Status.Incomplete, s.Status.FellBack)
	lastRunFailed := s.Status.LastRun != nil && s.Status.LastRun.Error != ""
	return len(s.Problems) == 0 && len(troubled) == 0 && !lastRunFailed
}

// wantsFrontPage reports whether this is the desk's root, and it has several series.
func (v *visit) wantsFrontPage() bool {
	return len(v.seriesDesks) > 1 && v.r.URL.Path == "/" && v.r.URL.Query().Get("from") == ""
}

func (v *visit) home() error {
	if !v.wantsFrontPage() {
		return v.calendarPage()
	}
	var all []seriesView
	for _, s := range v.ownSeries() {
		within := *v
		within.seriesDesk = s
		view, err := within.seriesView()
		if errors.Is(err, pipeline.ErrCalendarDiffers) {
			view.refusal = explain(err)
		} else if err != nil {
			return err
		}
		all = append(all, view)
	}
	var urgent, calm []seriesView
	for _, view := range all {
		if view.Calm() {
			calm = append(calm, view)
		} else {
			urgent = append(urgent, view)
		}
	}
	return v.render(http.StatusOK, "front", "All series", append(urgent, calm...))
}

func (v *visit) seriesView() (view seriesView, err error) {
	view = seriesView{Title: v.config.Heading(), Root: v.root}
	if err := v.readCalendar(); err != nil {
		return view, err
	}
	next := max(v.today+1, v.calendar.FirstNumber)
	coming := calendar.Span{From: next, To: max(next, v.calendar.Number(v.current().Add(7*calendarWeeks)))}
	days, err := v.readDays(coming)
	if err != nil {
		return view, err
	}
	for _, day := range days {
		if day.Stored && !day.Approved && !day.Released {
			view.Drafts = append(view.Drafts, day.Number)
		}
	}
	stale, err := v.findStale()
	if err != nil {
		return view, err
	}
	view.Stale = export.StaleDays(stale)
	view.attention, err = v.attention(days)
	view.Next = days[0]
	return view, err
}
