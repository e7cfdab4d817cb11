package export

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/store"
)

// errStopped ends the reading of days once the writer wants no more.
var errStopped = errors.New("stopped")

// printedDays yields the job's days as the writers take them. They can be gone through once.
func (r *run) printedDays(ctx context.Context) Days {
	return func(yield func(Day, error) bool) {
		err := r.eachDay(ctx, func(opened public.Day, foot []public.Day) error {
			printed, err := r.printedDay(opened, foot)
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

// compose notes what a day's page shows, and returns the earlier days that its foot solves.
func (r *run) compose(ctx context.Context, day store.Day, opened public.Day) (foot []public.Day, err error) {
	r.noteShown(day.Number, day, opened)
	if r.hasFoot() {
		return r.foot(ctx, day, opened)
	}
	return nil, nil
}

func (o Options) hasFoot() bool { return o.IsBooklet() && o.Solutions == AtFoot }

// wantsSolutions reports whether each puzzle comes with its solution, once that is due.
func (o Options) wantsSolutions() bool {
	return !o.hasFoot() && o.Solutions != NoSolutions && !o.Format.spec().unsolved
}

// promise returns the date that a page gives for a puzzle's solution, or the zero time.
func (r *run) promise(p public.Puzzle) time.Time {
	switch {
	case r.hasFoot() && !p.Due.Never():
		return r.calendar.Date(r.solvingIssue(p)).Time()
	case p.Withheld:
		return p.Due.Date
	}
	return time.Time{}
}

func (r *run) printedDay(opened public.Day, foot []public.Day) (Day, error) {
	printed, err := r.forPrint(opened)
	if err != nil {
		return Day{}, err
	}
	for i, p := range opened.Puzzles() {
		printed.Puzzles[i].SolutionOn = r.promise(p)
	}
	for _, solved := range foot {
		earlier, err := r.forPrint(solved)
		if err != nil {
			return Day{}, err
		}
		printed.Foot = append(printed.Foot, earlier)
	}
	if r.wantsSolutions() && slices.ContainsFunc(printed.Puzzles, func(p PagePuzzle) bool { return p.Withheld }) {
		r.report.Withheld = append(r.report.Withheld, printed.Number)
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
		var shaded []int
		for _, cell := range p.Prize.Cells {
			shaded = append(shaded, givens.Shape().Index(cell))
		}
		isShaded := len(shaded) > 0 && r.Format.spec().drawn && r.showsPrizes()
		if isShaded && !slices.ContainsFunc(shaded, func(cell int) bool { return givens.At(cell) == 0 }) {
			r.warn(
				"day %d, slot %s: every entry cell is a given; a count as entry_cells takes empty ones",
				p.Day,
				p.Slot,
			)
		}
		printed.Puzzles = append(printed.Puzzles, PagePuzzle{
			Slot: p.Slot, Label: p.Label, Title: p.Title, Author: p.Author, Level: p.Level,
			Givens: givens, Solution: solution, Withheld: p.Withheld,
			Revision: p.Revision, Effort: p.Effort, Shaded: shaded, Instructions: p.Prize.Instructions,
		})
	}
	return printed, nil
}
