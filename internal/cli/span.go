package cli

import (
	"context"
	"time"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

// span reads a SPAN argument on the calendar in force.
func (s *session) span(ctx context.Context, text string) (calendar.Span, error) {
	series, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return calendar.Span{}, err
	}
	span, err := series.ParseSpan(text, time.Now())
	return span, exit.Usage(err)
}

// day reads a DAY argument on the calendar in force.
func (s *session) day(ctx context.Context, text string) (int, error) {
	series, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return 0, err
	}
	number, err := series.ParseDay(text, time.Now())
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
