package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/base/ordered"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles/rating"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
)

// effortSlack allows for a last digit that another kind of processor rounded the other way.
const effortSlack = 0.015

// Finding is something wrong with one slot of a stored day or, if Slot is "", with the day itself.
type Finding struct {
	store.Place
	Problem string
}

// Audited is the outcome of an audit.
type Audited struct {
	// Days and Puzzles count what was checked.
	Days, Puzzles int
	Findings      []Finding
}

// Audit verifies the stored days of a span again, from their text. It needs no settings: each day
// is held to the slots that it was made for, and waivers are honoured. An unreleased day is also
// held to the stored calendar.
func (p *Pipeline) Audit(ctx context.Context, span calendar.Span) (Audited, error) {
	cal, err := p.calendarUnder(ctx, series.Calendar{}, series.Calendar{})
	if err != nil {
		return Audited{}, err
	}
	var readErr error
	days := func(yield func(store.Day) bool) {
		for day, err := range p.store.Days(ctx, store.Range(span)) {
			readErr = err
			if err != nil || !yield(day) {
				return
			}
		}
	}
	type outcome struct {
		puzzles  int
		findings []Finding
		err      error
	}
	audit := func(ctx context.Context, day store.Day) outcome {
		findings, err := p.AuditDay(ctx, day)
		if problem := cal.strayRelease(day); problem != "" {
			findings = append(
				findings,
				Finding{Place: store.Place{Day: day.Number}, Problem: problem + ": reconfigure mends that"},
			)
		}
		if !day.MadeFor.IsZero() && !day.Approved && day.Seal() == "" {
			problem := fmt.Sprintf("it was made for %s, and has moved: fill remakes it",
				day.MadeFor.Format("Mon "+time.DateOnly))
			findings = append(findings, Finding{Place: store.Place{Day: day.Number}, Problem: problem})
		}
		return outcome{len(day.Puzzles), findings, err}
	}
	var result Audited
	for day := range ordered.Map(ctx, p.opts.Workers, days, audit) {
		if day.err != nil {
			return result, day.err
		}
		result.Days++
		result.Puzzles += day.puzzles
		result.Findings = append(result.Findings, day.findings...)
	}
	return result, cmp.Or(readErr, ctx.Err())
}

// AuditDay is Audit for the puzzles of one day that has been read.
func (p *Pipeline) AuditDay(ctx context.Context, day store.Day) ([]Finding, error) {
	var findings []Finding
	report := func(slot, problem string) {
		findings = append(findings, Finding{Place: store.Place{Day: day.Number, Slot: slot}, Problem: problem})
	}
	if day.Damage != "" {
		report("", day.Damage)
		return findings, nil
	}
	for _, slot := range day.Slots {
		if _, ok := day.Puzzle(slot.Name); !ok {
			report(slot.Name, "the slot's puzzle is missing")
		}
	}
	var probes []store.Puzzle
	for _, puzzle := range day.Puzzles {
		probe := puzzle
		if givens, _, err := puzzle.Grids(); err == nil {
			probe.Fingerprint = store.Fingerprint(givens)
		}
		if problem := inspect(day, puzzle, probe.Fingerprint); problem != "" {
			report(puzzle.Slot, problem)
		}
		if !puzzle.Repeat {
			probes = append(probes, probe)
		}
	}
	altered, err := p.store.Altered(ctx, day.Number)
	if err != nil {
		return nil, err
	}
	for _, place := range altered {
		if place.Slot == "" {
			report("", "its date or release was changed by hand, and it has gone out")
		} else if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Place == place }) {
			report(place.Slot, "the puzzle's title, author, label or revision was changed by hand")
		}
	}
	repeats, err := p.store.Repeats(ctx, probes)
	for _, repeat := range repeats {
		if !repeat.TwinWaived {
			report(repeat.Slot, repeat.Problem())
		}
	}
	return findings, err
}

// Accept takes the changes by hand that Audit finds in a span as right from now on, for a reason that goes
// into the history, and returns the days that had any. It excuses no other finding.
func (p *Pipeline) Accept(ctx context.Context, span calendar.Span, edit Edit) (numbers []int, err error) {
	if err := errors.Join(edit.check(), text.Require("the reason", edit.Correct, text.MaxNote)); err != nil {
		return nil, err
	}
	for day, err := range p.store.Days(ctx, store.Range(span)) {
		var altered []store.Place
		if err == nil {
			altered, err = p.store.Altered(ctx, day.Number)
		}
		if err != nil {
			return nil, err
		} else if len(altered) > 0 {
			numbers = append(numbers, day.Number)
		}
	}
	return numbers, p.store.Edit(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.Accept(ctx, store.Act{Editor: edit.Editor, Action: "accept", Text: edit.Correct}, numbers)
	})
}

// inspect returns the gravest problem of a puzzle taken alone, or "". fingerprint is that of its text.
func inspect(day store.Day, puzzle store.Puzzle, fingerprint int64) string {
	verified, err := verify.Verify(verify.Claim{
		Givens: puzzle.Givens, Solution: puzzle.Solution, Rules: string(puzzle.Rules),
		Ladder: puzzle.Ladder, Level: puzzle.Level, Recipe: puzzle.Recipe,
	})
	if err != nil {
		return err.Error()
	}
	slot, ok := day.Slot(puzzle.Slot)
	switch want := slot.Recipe; {
	case puzzle.Givens == puzzle.Solution:
		return "the grid is already solved, and leaves readers no cell to fill"
	case fingerprint != puzzle.Fingerprint:
		// Only this catches a clue added or removed that leaves a sound puzzle of the same level.
		if puzzle.Rules != "" {
			return "the givens or the rules are not those that were stored"
		}
		return "the givens are not those that were stored"
	case !ok:
		return "the day was not made for this slot"
	case puzzle.Level == "" || puzzle.Ladder != want.Ladder:
		return fmt.Sprintf("the puzzle has no level on the slot's ladder, %s", want.Ladder)
	case puzzle.Shape != want.Shape:
		return fmt.Sprintf("the puzzle is a %v, and the slot takes a %v", puzzle.Shape, want.Shape)
	case puzzle.Variant != verified.Givens().Variant() || !slot.Takes(puzzle.Variant):
		return fmt.Sprintf("the puzzle's kind is %s, which is not how it is labelled, or not its slot's",
			verified.Givens().Variant())
	case puzzle.Level != want.Level && !puzzle.OffLevel:
		return fmt.Sprintf("the puzzle's level is %s, and the slot takes %s", puzzle.Level, want.Level)
	case puzzle.Label != slot.Label:
		return fmt.Sprintf("the puzzle is labelled %.40q, and its slot %.40q", puzzle.Label, slot.Label)
	case puzzle.Position != 1+slices.IndexFunc(day.Slots, func(s store.Slot) bool { return s.Name == slot.Name }):
		return fmt.Sprintf("the puzzle is at position %d, which is not its slot's", puzzle.Position)
	}
	return inspectGrade(puzzle, verified)
}

// inspectGrade compares the figures that readers see with fresh ones. A row keeps
// the effort model that it was stored under, and that of a later release cannot be checked.
func inspectGrade(puzzle store.Puzzle, verified verify.Puzzle) string {
	if !maps.Equal(puzzle.Techniques, verified.Techniques()) {
		return "the techniques are not those that solve the puzzle"
	}
	if effort := verified.EffortUnder(puzzle.EffortModel); effort != 0 && math.Abs(effort-puzzle.Effort) > effortSlack {
		return fmt.Sprintf("the puzzle's effort is %.2f, not %.2f", effort, puzzle.Effort)
	}
	if rated, _ := rating.Of(context.Background(), verified.Givens()); puzzle.Rating != 0 && puzzle.Rating != rated {
		return fmt.Sprintf("the puzzle's rating is %s, not %s", rating.Text(rated), rating.Text(puzzle.Rating))
	}
	return ""
}
