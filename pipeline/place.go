package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// ErrDates means that the dates of some submissions cannot be obeyed.
var ErrDates = errors.New("the file's dates cannot be obeyed")

// Place returns the day that each submission goes on. Dated ones go on their dates, which must lie in the
// span. Others go in turn on each day of it that has the slot, and must fill it, unless it ends at calendar.MaxNumber.
func (p *Pipeline) Place(
	ctx context.Context,
	span calendar.Span,
	slot string,
	submissions []Submission,
) ([]int, error) {
	plan, order, err := p.planReplacement(ctx, span, slot, submissions)
	if err != nil {
		return nil, err
	}
	numbers := make([]int, len(submissions))
	for i, day := range plan.days {
		numbers[order[i]] = day.Number
	}
	return numbers, nil
}

// planReplacement also returns, for each day of the plan, the index of its submission.
func (p *Pipeline) planReplacement(
	ctx context.Context,
	span calendar.Span,
	slot string,
	submissions []Submission,
) (_ plan, order []int, err error) {
	cal, err := p.Calendar(ctx)
	if err != nil {
		return plan{}, nil, err
	}
	if slices.ContainsFunc(submissions, func(s Submission) bool { return s.Date != "" }) {
		return p.planDated(ctx, cal, span, slot, submissions)
	}
	// A slot runs at least once a week, so this is far enough to tell whether the puzzles fit.
	searched, beyond := calendar.Span{From: span.From, To: min(span.To, span.From+7*len(submissions)+7)}, 0
	var lacking error
	planned, err := p.planDays(ctx, cal, searched, func(day store.Day) bool {
		if _, err := slotOf(day, slot); err != nil {
			lacking = cmp.Or(lacking, err)
			return false
		}
		if len(order) == len(submissions) {
			beyond++
			return false
		}
		order = append(order, len(order))
		return true
	})
	switch {
	case err != nil:
		return plan{}, nil, err
	case len(order) == 0:
		return plan{}, nil, cmp.Or(lacking, errors.New("there is no puzzle to put in"))
	case beyond > 0 && span.To != calendar.MaxNumber:
		fitting := calendar.Span{From: span.From, To: planned.days[len(order)-1].Number}
		return plan{}, nil, fmt.Errorf("%s, but %v has more days than the %d given: the span %v would fit",
			onePerDay, span, len(submissions), fitting)
	case len(order) < len(submissions):
		return plan{}, nil, p.tooFewDays(ctx, span, slot, submissions, len(order))
	}
	return planned, order, nil
}

const onePerDay = "want one puzzle for each day with the slot"

// tooFewDays refuses a span, and names a longer one that would fit if there is any.
func (p *Pipeline) tooFewDays(
	ctx context.Context,
	span calendar.Span,
	slot string,
	submissions []Submission,
	days int,
) error {
	refusal := fmt.Errorf("%s, but the puzzles number %d and the days %d", onePerDay, len(submissions), days)
	if span.To >= span.From+7*len(submissions) {
		return refusal
	}
	numbers, err := p.Place(ctx, calendar.Span{From: span.From, To: calendar.MaxNumber}, slot, submissions)
	if err != nil {
		return refusal
	}
	return fmt.Errorf("%w: the span %v would fit", refusal, calendar.Span{From: span.From, To: slices.Max(numbers)})
}

func (p *Pipeline) planDated(
	ctx context.Context,
	cal Calendar,
	span calendar.Span,
	slot string,
	submissions []Submission,
) (_ plan, order []int, err error) {
	indexes, conflicts := map[int]int{}, []error{}
	for i, submission := range submissions {
		number, err := cal.dayOf(submission.Date, span)
		if earlier, taken := indexes[number]; err == nil && taken {
			err = fmt.Errorf("it is dated %s, as %s is", submission.Date, source(submissions, earlier))
		}
		indexes[number] = i
		if err != nil {
			conflicts = append(conflicts, kindError{fmt.Sprintf("%s: %v", source(submissions, i), err), ErrDates})
		}
	}
	if len(conflicts) > 0 {
		return plan{}, nil, errors.Join(conflicts...)
	}
	numbers := slices.Sorted(maps.Keys(indexes))
	if last := numbers[len(numbers)-1]; last > cal.Horizon(p.opts.Now(), series.MaxDaysAhead) {
		if _, err := p.Day(ctx, last); err != nil {
			return plan{}, nil, err
		}
	}
	planned, err := p.planDays(
		ctx,
		cal,
		calendar.Span{From: numbers[0], To: numbers[len(numbers)-1]},
		func(day store.Day) bool {
			i, wanted := indexes[day.Number]
			if _, err := slotOf(day, slot); wanted && err != nil {
				conflicts = append(conflicts, fmt.Errorf("%s: %w", source(submissions, i), err))
			} else if wanted {
				order = append(order, i)
			}
			return wanted
		},
	)
	return planned, order, cmp.Or(err, errors.Join(conflicts...))
}

// dayOf returns the number of the day that a submission is dated for.
func (c Calendar) dayOf(text string, span calendar.Span) (int, error) {
	date, err := calendar.ParseDate(text)
	number := c.Number(date)
	switch {
	case text == "":
		return -1, errors.New("it has no date, though others have")
	case err != nil:
		return -1, fmt.Errorf("its date %.40q has two readings, or none: write it as YYYY-MM-DD", text)
	case c.Date(number) != date:
		return -1, fmt.Errorf("it is dated %v, which has no issue", date)
	case number < span.From:
		return -1, fmt.Errorf("it is dated %v, before the first day asked for, %v", date, c.Date(span.From))
	case number > span.To:
		return -1, fmt.Errorf("it is dated %v, after the last day asked for, %v", date, c.Date(span.To))
	}
	return number, nil
}

// source says where a submission came from, for an error.
func source(submissions []Submission, i int) string {
	return cmp.Or(submissions[i].Source, fmt.Sprintf("puzzle %d", i+1))
}
