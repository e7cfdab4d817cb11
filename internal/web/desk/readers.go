package desk

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

const (
	readersWeeks   = 4
	resultsTimeout = 3 * time.Second
)

// FarOff says how the readers' median departs from the estimate, or returns "".
func (c slotView) FarOff() string {
	if c.Times == nil {
		return ""
	}
	return c.Times.FarOff(c.Estimate())
}

// addTimes leaves the times out if they cannot be read, as review must not depend on them.
func (v *visit) addTimes(days dayList) {
	if !slices.ContainsFunc(days, func(day dayView) bool { return day.Released }) {
		return
	}
	ctx, cancel := context.WithTimeout(v.ctx, resultsTimeout)
	defer cancel()
	tallies, err := v.opts.Results.Tallies(ctx, v.config.Name, days.First().Number, days.Last().Number)
	if err != nil {
		v.opts.Logger.WarnContext(v.ctx, "the desk shows no times", "error", err)
	}
	for _, day := range days {
		for i, c := range day.SlotViews {
			if tally, found := tallies[results.KeyOf(c.Puzzle)]; found {
				day.SlotViews[i].Times = &tally
			}
		}
	}
}

type readersView struct {
	// Timed are the newest first.
	Timed          []dot
	FarOff         int
	Days           dayList
	Earlier, Later calendar.Date
	Names          []results.Name
	Holding, Here  string
}

func (v *visit) readersPage() error {
	last, err := v.dateOf(v.field("to"), v.date)
	if err != nil {
		return err
	}
	page := readersView{
		Earlier: last.Add(-7 * readersWeeks),
		Later:   last.Add(7 * readersWeeks),
		Holding: v.field("holding"),
		Here:    v.r.URL.RequestURI(),
	}
	page.Days, err = v.readDates(page.Earlier.Add(1), 7*readersWeeks)
	if err != nil {
		return err
	}
	for _, day := range slices.Backward(page.Days) {
		for _, c := range day.SlotViews {
			if c.Times != nil {
				page.Timed = append(page.Timed, dot{slotView: c, Date: day.Date})
			}
			if c.FarOff() != "" {
				page.FarOff++
			}
		}
	}
	ctx, cancel := context.WithTimeout(v.ctx, resultsTimeout)
	defer cancel()
	page.Names, err = v.opts.Results.Names(ctx, page.Holding)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "readers", "Readers", page)
}

func (v *visit) setHidden() error {
	ctx, cancel := context.WithTimeout(v.ctx, resultsTimeout)
	defer cancel()
	return v.opts.Results.SetHidden(ctx, v.editor, v.field("name"), v.field("hide") != "")
}
