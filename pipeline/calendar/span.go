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
// tomorrow or yesterday as of the instant now.
func (c Calendar) ParseDay(text string, now time.Time) (int, error) {
	switch strings.ToLower(text) {
	case "yesterday":
		return c.Today(now) - 1, nil
	case "today":
		return c.Today(now), nil
	case "tomorrow":
		return c.Today(now) + 1, nil
	}
	if number, err := strconv.ParseUint(text, 10, 32); err == nil && number <= MaxNumber {
		return int(number), nil
	}
	if date, err := ParseDate(text); err == nil {
		return c.Number(date), nil
	}
	return 0, fmt.Errorf("%.40q is not a day: want a number, a YYYY-MM-DD date, today, tomorrow or yesterday", text)
}

// ParseSpan reads DAY or DAY..DAY, each as ParseDay does.
func (c Calendar) ParseSpan(text string, now time.Time) (Span, error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	from, err := c.ParseDay(first, now)
	if err != nil {
		return Span{}, err
	}
	to, err := c.ParseDay(last, now)
	if err != nil {
		return Span{}, err
	}
	if to < from {
		return Span{}, fmt.Errorf("span %.40q runs backwards, from day %d to day %d: put the earlier day first", text, from, to)
	}
	return Span{From: from, To: to}, nil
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
