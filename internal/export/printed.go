package export

import (
	"context"
	"errors"
	"slices"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/store"
)

// errStopped ends the reading of days once the writer wants no more.
var errStopped = errors.New("stopped")

// printedDays yields the job's days as the writers take them. They can be gone through once.
func (r *run) printedDays(ctx context.Context) Days {
	return func(yield func(Day, error) bool) {
		err := r.eachDay(ctx, r.gate, func(day store.Day, opened public.Day) error {
			printed, err := r.printedDay(ctx, day, opened)
			if err != nil {
				return r.fail(err)
			}
			if !yield(printed, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(Day{}, err)
		}
	}
}

func (r *run) printedDay(ctx context.Context, day store.Day, opened public.Day) (Day, error) {
	printed, err := r.forPrint(opened)
	if err != nil {
		return Day{}, err
	}
	hasFoot := r.IsBooklet() && r.Solutions == AtFoot
	for i, p := range opened.Puzzles() {
		if hasFoot && !p.Due.Never() {
			printed.Puzzles[i].SolutionOn = r.calendar.Date(r.solvingIssue(p)).Time()
		} else if p.Withheld {
			printed.Puzzles[i].SolutionOn = p.Due.Date
		}
	}
	if hasFoot {
		printed.Foot, err = r.foot(ctx, day, opened)
		return printed, err
	}
	wantsSolutions := r.Solutions != NoSolutions && !r.Format.spec().unsolved
	if wantsSolutions && slices.ContainsFunc(printed.Puzzles, func(p Puzzle) bool { return p.Withheld }) {
		r.report.Withheld = append(r.report.Withheld, day.Number)
	}
	return printed, nil
}

func (r *run) forPrint(opened public.Day) (Day, error) {
	printed := Day{Series: r.Series.Name, Number: opened.Stored().Number, Date: opened.Stored().Date}
	for _, p := range opened.Puzzles() {
		givens, err := p.Grid()
		if err != nil {
			return Day{}, err
		}
		solution, err := p.SolutionGrid()
		if err != nil {
			return Day{}, err
		}
		prize := r.Series.Print.Prizes[p.Slot]
		shaded := entryCells(prize, givens)
		showsPrize := len(shaded) > 0 && r.Format.spec().drawn && r.Layout != BookLayout
		if showsPrize && !slices.ContainsFunc(shaded, func(cell int) bool { return givens.At(cell) == 0 }) {
			r.warn(
				"day %d, slot %s: every entry cell is a given; a count as entry_cells takes empty ones",
				p.Day,
				p.Slot,
			)
		}
		printed.Puzzles = append(printed.Puzzles, Puzzle{
			Slot: p.Slot, Label: p.Label, Title: p.Title, Author: p.Author, Level: p.Level,
			Givens: givens, Solution: solution, Withheld: p.Withheld,
			Revision: p.Revision, Effort: p.Effort, Shaded: shaded, Instructions: prize.Instructions,
		})
	}
	return printed, nil
}
