package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gridpress/gridpress/internal/public"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// solvingIssue returns the issue whose foot solves a puzzle: the next, or the first once its answer is due.
func (r *run) solvingIssue(p public.Puzzle) int {
	if p.Solutions == series.SolutionsAlways {
		return p.Day + 1
	}
	return max(p.Day, r.calendar.Number(calendar.DateOf(p.Due.Date).Add(-1))) + 1
}

// foot returns the earlier days whose solutions an issue brings, latest first, each with only those puzzles.
func (r *run) foot(ctx context.Context, day store.Day, issue public.Day) (foot []public.Day, err error) {
	if r.recent == nil {
		if err := r.readRecent(ctx, day.Number); err != nil {
			return nil, err
		}
	}
	if err := r.readBetween(ctx, day.Number); err != nil {
		return nil, err
	}
	if err := r.warnOfAbsentDays(ctx, issue); err != nil {
		return nil, err
	}

	for _, number := range slices.Backward(slices.Sorted(maps.Keys(r.recent))) {
		earlier := r.recent[number]
		opened, err := r.gate.WithUnreleased().OpenWithin(issue, earlier)
		if err != nil {
			return nil, err
		}
		opened = opened.Only(func(p public.Puzzle) bool { return r.takes(p) && !p.Due.Never() })
		solved := opened.Only(func(p public.Puzzle) bool { return !p.Withheld && r.solvingIssue(p) == day.Number })
		if !slices.ContainsFunc(opened.Puzzles(),
			func(p public.Puzzle) bool { return r.solvingIssue(p) > day.Number }) {
			delete(r.recent, number)
		}
		if len(solved.Puzzles()) == 0 {
			continue
		}
		if !earlier.Released && !r.Unreleased {
			r.footLacks(day.Number, number, "is not released")
			continue
		}
		if err := r.noteSolved(earlier); err != nil {
			return nil, err
		}
		foot = append(foot, solved)
		r.noteShown(day.Number, earlier, solved)
	}
	r.recent[day.Number], r.readTo = day, day.Number
	return foot, nil
}

// noteSolved checks an earlier day that a foot solves, and reports it unless the files also have its puzzles.
func (r *run) noteSolved(earlier store.Day) error {
	if _, noted := r.stamps[earlier.Number]; noted || r.isReplay {
		return nil
	}
	r.note(earlier)
	r.report.Solved = append(r.report.Solved, earlier.Number)
	if r.Lock && r.LockSolved {
		return cmp.Or(checkWhole(earlier), r.Edit.CheckSeen([]store.Day{earlier}))
	}
	return checkWhole(earlier)
}

// readRecent works out how far back the first issue of an export may have to look.
func (r *run) readRecent(ctx context.Context, first int) error {
	configured := r.Series.ConfiguredSpoilers()
	longest := configured.Solutions.Delay()
	for _, rule := range configured.Slots {
		longest = max(longest, rule.Solutions.Delay())
	}
	from, err := r.Store.FirstUnsolved(ctx, r.calendar.ReleaseAt(first-1).AddDate(0, 0, -longest-1))
	if errors.Is(err, store.ErrNotFound) {
		from, err = first, nil
	}
	r.recent, r.readTo = map[int]store.Day{}, min(from, first-1)-1
	return err
}

// readBetween reads the days before an issue that have not been read yet, as they lie before the span or were left out.
func (r *run) readBetween(ctx context.Context, issue int) error {
	if r.readTo+1 >= issue {
		return nil
	}
	for day, err := range r.Store.Days(ctx, store.Range{From: r.readTo + 1, To: issue - 1}) {
		if err != nil {
			return err
		}
		r.recent[day.Number] = day
	}
	return nil
}

// warnOfAbsentDays names each day that is not stored, and that an issue would solve if it had the same slots.
func (r *run) warnOfAbsentDays(ctx context.Context, issue public.Day) error {
	if r.isReplay {
		return nil
	}
	number := issue.Stored().Number
	delays := map[int]bool{}
	for _, p := range issue.Puzzles() {
		if !p.Due.Never() {
			delays[max(1, p.Solutions.Delay())] = true
		}
	}
	var absent []int
	for delay := range delays {
		span := r.calendar.Between(r.calendar.Date(number-1).Add(1-delay), r.calendar.Date(number).Add(-delay))
		numbers, err := r.Store.Absent(ctx, store.Range(span))
		if err != nil {
			return err
		}
		absent = append(absent, numbers...)
	}
	slices.Sort(absent)
	for _, earlier := range slices.Backward(slices.Compact(absent)) {
		if earlier > 0 { // a new series has no issues before No. 1
			r.footLacks(number, earlier, "is not stored")
		}
	}
	return nil
}

func (r *run) footLacks(issue, earlier int, why string) {
	lack := fmt.Sprintf("the foot of day %d lacks the solutions of day %d, which %s", issue, earlier, why)
	r.report.FootLacks = append(r.report.FootLacks, lack)
}
