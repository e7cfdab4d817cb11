package cli

import (
	"context"
	"time"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// span reads a SPAN argument on the calendar in force.
func (s *session) span(ctx context.Context, text string) (calendar.Span, error) {
	cal, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return calendar.Span{}, err
	}
	span, err := cal.ParseSpan(text, time.Now())
	return span, exit.Usage(err)
}

// spanOrAll reads an optional SPAN argument. With none it gives every day.
func (s *session) spanOrAll(ctx context.Context, args []string) (calendar.Span, error) {
	if len(args) == 0 {
		return calendar.Span{To: calendar.MaxNumber}, nil
	}
	return s.span(ctx, args[0])
}

// day reads a DAY argument on the calendar in force.
func (s *session) day(ctx context.Context, text string) (int, error) {
	cal, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return 0, err
	}
	number, err := cal.ParseDay(text, time.Now())
	return number, exit.Usage(err)
}

// withSpan is withSession for a command on one SPAN.
func (a *app) withSpan(
	ctx context.Context,
	text string,
	work func(context.Context, *session, calendar.Span) error,
) error {
	return a.withSession(ctx, needs{spans: []string{text}}, func(ctx context.Context, s *session) error {
		span, err := s.span(ctx, text)
		if err != nil {
			return err
		}
		return work(ctx, s, span)
	})
}

// withDay is withSession for a command on one DAY.
func (a *app) withDay(ctx context.Context, text string, work func(context.Context, *session, int) error) error {
	return a.withSession(ctx, needs{spans: []string{text}}, func(ctx context.Context, s *session) error {
		number, err := s.day(ctx, text)
		if err != nil {
			return err
		}
		return work(ctx, s, number)
	})
}
