package calendar

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// MaxNumber is the highest day number.
const MaxNumber = 999_999_999

// Span is the days numbered From to To, both included. It is empty if To is less than From.
type Span struct {
	From, To int
}

// Len returns the number of days in the span.
func (s Span) Len() int { return max(0, s.To-s.From+1) }

// String returns the span as ParseSpan reads it.
func (s Span) String() string {
	if s.From == s.To {
		return strconv.Itoa(s.From)
	}
	return fmt.Sprintf("%d..%d", s.From, s.To)
}

// ParseDay returns the number of the day that text names: a number, a YYYY-MM-DD date, or today,
// tomorrow or yesterday as of the instant now. Those are the latest issue, the next, and the latest
// before today's date. A date with no issue is refused.
func (c Calendar) ParseDay(text string, now time.Time) (int, error) {
	switch strings.ToLower(text) {
	case "yesterday":
		return c.Number(DateOf(now.In(c.Zone)).Add(-1)), nil
	case "today":
		return c.Today(now), nil
	case "tomorrow":
		return c.Today(now) + 1, nil
	}
	if number, err := strconv.ParseUint(text, 10, 32); err == nil && number <= MaxNumber {
		return int(number), nil
	}
	date, err := ParseDate(text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a day: want a number, a YYYY-MM-DD date, today, tomorrow or yesterday", text)
	}
	span, err := c.issuesOn(date, date)
	return span.From, err
}

// Between returns the issues from one date to another, both included. It may be empty.
func (c Calendar) Between(first, last Date) Span {
	return Span{From: c.Number(first.Add(-1)) + 1, To: c.Number(last)}
}

func (c Calendar) issuesOn(first, last Date) (Span, error) {
	span, dates := c.Between(first, last), first.String()
	if span.Len() > 0 {
		return span, nil
	}
	if last != first {
		dates += ".." + last.String()
	}
	return Span{}, fmt.Errorf("%s has no issue: day %d is on %v, and day %d on %v",
		dates, span.To, c.Date(span.To), span.From, c.Date(span.From))
}

// ParseSpan reads DAY or DAY..DAY, each as ParseDay does, or this-week or next-week, from Monday to
// Sunday. At either end of a span, a date with no issue moves inward.
func (c Calendar) ParseSpan(text string, now time.Time) (Span, error) {
	if weeks, ok := map[string]int{"this-week": 0, "next-week": 1}[strings.ToLower(text)]; ok {
		monday := DateOf(now.In(c.Zone)).Monday().Add(7 * weeks)
		return c.issuesOn(monday, monday.Add(6))
	}
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		number, err := c.ParseDay(text, now)
		return Span{From: number, To: number}, err
	}
	var ends [2]Date
	for i, end := range []string{first, last} {
		var err error
		ends[i], err = ParseDate(end)
		if err != nil {
			number, err := c.ParseDay(end, now)
			if err != nil {
				return Span{}, err
			}
			ends[i] = c.Date(number)
		}
	}
	if ends[1].Sub(ends[0]) < 0 {
		return Span{}, fmt.Errorf("span %.40q runs backwards, from day %d to day %d: put the earlier day first",
			text, c.Number(ends[0]), c.Number(ends[1]))
	}
	return c.issuesOn(ends[0], ends[1])
}

// NameDays names ascending day numbers briefly, as in "day 4" or "days 1..3, 7".
func NameDays(numbers []int) string {
	switch len(numbers) {
	case 0:
		return "no days"
	case 1:
		return fmt.Sprintf("day %d", numbers[0])
	}
	var runs []string
	for _, span := range Spans(numbers) {
		runs = append(runs, span.String())
	}
	return "days " + strings.Join(runs, ", ")
}

// Spans returns the fewest spans that hold exactly the ascending numbers.
func Spans(numbers []int) []Span {
	var spans []Span
	for _, number := range numbers {
		if last := len(spans) - 1; last >= 0 && spans[last].To+1 == number {
			spans[last].To++
		} else {
			spans = append(spans, Span{From: number, To: number})
		}
	}
	return spans
}
