package desk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/internal/web"
	"github.com/gridpress/gridpress/internal/web/board"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/store"
)

type dayPageView struct {
	dayView
	actionForms
	Details []puzzleDetail
	// Events are the newest first.
	Events         []store.Event
	Here           string
	Earlier, Later calendar.Date
}

// View is the day alone, for a template's functions.
func (p dayPageView) View() dayView { return p.dayView }

// puzzleDetail is a slotView with how it is solved, and what an audit finds wrong with it.
type puzzleDetail struct {
	slotView
	Steps []logic.Step
	// Picture is JSON for the board.
	Picture string
	// Hardest is the index of the first step that uses the costliest technique.
	Hardest  int
	Problems []string
	// Solvable is set if the desk has the screen for a test-solve.
	Solvable bool
	// OfDay is the day that it is in.
	OfDay dayView
}

// bar is a technique's share of a solve.
type bar struct {
	Name           string
	Count, Percent int
}

// Bars lists the puzzle's techniques, cheapest first, scaled to the most used.
func (c slotView) Bars() (bars []bar) {
	maxCount := 0
	for _, count := range c.Techniques {
		maxCount = max(maxCount, count)
	}
	for _, technique := range c.Ladder.TechniquesFor(c.Variant, puzzles.Beyond) {
		if count := c.Techniques[technique]; count > 0 {
			bars = append(bars, bar{logic.Title(technique), count, max(3, 100*count/maxCount)})
		}
	}
	return bars
}

func newPuzzleDetail(c slotView) puzzleDetail {
	s := puzzleDetail{slotView: c}
	givens, _, err := c.Grids()
	if err != nil {
		return s // the audit says what is wrong
	}
	s.Steps = logic.Solve(givens, c.Ladder).Steps
	look, _ := json.Marshal(board.NewPicture(givens)) // no field can fail
	s.Picture = string(look)
	order := c.Ladder.TechniquesFor(c.Variant, puzzles.Beyond)
	for i, step := range s.Steps {
		if slices.Index(order, step.Technique) > slices.Index(order, s.Steps[s.Hardest].Technique) {
			s.Hardest = i
		}
	}
	return s
}

func (v *visit) dayPage() error {
	day, err := v.pathDay()
	if err != nil {
		return err
	}
	days := dayList{day}
	if err := v.flagMisfits(days); err != nil {
		return err
	}
	day = days[0]
	findings, auditErr := v.pipeline.AuditDay(v.ctx, day.Day)
	events, historyErr := v.pipeline.History(v.ctx, day.Number)
	if err := cmp.Or(auditErr, historyErr); err != nil {
		return err
	}
	if v.isSetter() {
		events, findings = nil, nil // both tell of other puzzles
	}
	slices.Reverse(events)
	for i := range events {
		events[i].At = events[i].At.In(v.calendar.Zone)
	}
	here := fmt.Sprint(v.root, "/days/", day.Number)
	page := dayPageView{
		dayView: day, actionForms: days.actionForms(here), Events: events, Here: here,
		Earlier: v.calendar.Date(day.Number - 1), Later: v.calendar.Date(day.Number + 1),
	}
	for _, c := range day.SlotViews {
		s := newPuzzleDetail(c)
		s.Solvable, s.OfDay = v.config.Player.Enabled, day
		for _, finding := range findings {
			if finding.Slot == c.Slot || finding.Slot == "" {
				s.Problems = append(s.Problems, finding.Problem)
			}
		}
		page.Details = append(page.Details, s)
	}
	return v.render(http.StatusOK, "day", fmt.Sprint("No. ", day.Number), page)
}

// solvingPath gives the walk-through its steps, and the position before each.
func (v *visit) solvingPath() error {
	_, c, err := v.pathSlot()
	if err != nil {
		return err
	}
	givens, _, err := c.Grids()
	if err != nil {
		return notFound{err}
	}
	steps := logic.Solve(givens, c.Ladder).Steps
	web.SendJSON(v.w, struct {
		wire.Steps
		Positions []board.Position `json:"positions"`
	}{wire.NewSteps(givens, steps, words.English()), board.Positions(givens, steps)})
	return nil
}
