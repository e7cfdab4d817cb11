package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/internal/server"
	"github.com/gridpress/gridpress/internal/server/monitor"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

func (a *app) fillCommand() *cobra.Command {
	var asJSON bool
	var daysAhead int
	cmd := &cobra.Command{
		Use:   "fill",
		Short: "Make what is missing from today to days_ahead",
		Long: `Make every missing day from today to days_ahead, nearest first, after migrating the database.
It prints a table of all those days or, with --json, the days that this run made.`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var ahead *int
			if cmd.Flags().Changed("days-ahead") {
				ahead = &daysAhead
				if daysAhead < 0 || daysAhead > series.MaxDaysAhead {
					return exit.Usagef("--days-ahead is %d: want 0 to %d", daysAhead, series.MaxDaysAhead)
				}
			}
			n := needs{upgrade: true, everySeries: true, usesSettings: true, report: true}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				if ahead != nil {
					s.series.Plan.DaysAhead = *ahead // which the alerts go by
				}
				fill := func(opts pipeline.RunOptions) (pipeline.Report, error) {
					opts.DaysAhead = ahead
					return s.pipeline.Fill(ctx, opts)
				}
				return s.makeDays(ctx, fill, asJSON, !asJSON)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().IntVar(&daysAhead, "days-ahead", 0, "keep today and `N` more days, instead of the config's days_ahead")
	return cmd
}

func (a *app) backfillCommand() *cobra.Command {
	var asJSON, dryRun bool
	cmd := &cobra.Command{
		Use:   "backfill [SPAN]",
		Short: "Make missing past days",
		Long: `Make each missed day from first_day to yesterday, or those in SPAN up to today, under the number
that it would have had. It never touches a stored day, so after an interruption just run it again.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			n := needs{upgrade: !dryRun, usesSettings: true, dryRun: dryRun, everySeries: len(args) == 0, spans: args}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				var span *calendar.Span
				if len(args) == 1 {
					given, err := s.span(ctx, args[0])
					if err != nil {
						return err
					}
					span = &given
				}
				if dryRun {
					return s.listMissed(ctx, span, asJSON)
				}
				backfill := func(opts pipeline.RunOptions) (pipeline.Report, error) {
					return s.pipeline.Backfill(ctx, span, opts)
				}
				return s.makeDays(ctx, backfill, asJSON, false)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list the days that would be made")
	return cmd
}

// makeDays does a run and prints the days that it made or, with wholeSpan, all that it looked at.
func (s *session) makeDays(
	ctx context.Context,
	run func(pipeline.RunOptions) (pipeline.Report, error),
	asJSON, wholeSpan bool,
) error {
	start, progress := time.Now(), s.newProgress("Making days")
	onDay := func(day pipeline.DayReport) { progress.update(day.Done, day.Total) }
	report, runErr := run(pipeline.RunOptions{OnDay: onDay})
	progress.clear()
	took := time.Since(start)

	var printErr error
	if (runErr == nil || errors.Is(runErr, pipeline.ErrDaysFailed)) && (wholeSpan || len(report.Made) > 0) {
		if !asJSON {
			_ = s.printHeading() // the table would fail too
		}
		_, printErr = s.printSpan(ctx, report.Span, asJSON, func(number int) bool {
			_, made := slices.BinarySearch(report.Made, number)
			return made || wholeSpan
		})
	}
	for _, fallback := range report.FellBack {
		s.say("warning: %v: %s", fallback.Place, fallback.Problem)
	}
	if len(report.Remade.Days) > 0 {
		s.say("Remade for their new dates: %s.", calendar.NameDays(report.Remade.Days))
	}
	switch {
	case len(report.Made) > 0:
		s.say("Made and verified %s in %.1f s.", calendar.NameDays(report.Made), took.Seconds())
	case runErr == nil && report.Span.Len() == 0:
		s.say("Nothing to make: first_day is later than the days that this covers.")
	case runErr == nil:
		s.say("Nothing to make: no day is missing in %v.", report.Span)
	}
	return cmp.Or(runErr, printErr)
}

func (s *session) listMissed(ctx context.Context, span *calendar.Span, asJSON bool) error {
	cal, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return err
	}
	missed, err := s.pipeline.Missed(ctx, span)
	if err != nil {
		return err
	}
	if !asJSON && len(missed) > 0 {
		_ = s.printHeading() // the list would fail too
	}
	for _, number := range missed {
		if asJSON {
			err = s.printJSON(struct {
				Number int    `json:"number"`
				Date   string `json:"date"`
				Series string `json:"series"`
			}{number, cal.Date(number).String(), s.series.Name})
		} else {
			err = s.print(fmt.Sprintf("%5d  %v\n", number, cal.Date(number)))
		}
		if err != nil {
			return err
		}
	}
	s.say("Dry run: would make %s.", text.Plural(len(missed), "day"))
	return nil
}

// reportRun gives a fill from cron the alerts that serve's runs have.
func (s *session) reportRun(ctx context.Context, runErr error) {
	if ctx.Err() != nil || s.config.Alerts.URL == "" && s.config.Alerts.HeartbeatURL == "" {
		return
	}
	var source monitor.Source
	if s.pipeline != nil && !errors.Is(runErr, context.DeadlineExceeded) { // which a second look would only repeat
		source = s.pipeline
	}
	server.NewMonitor(s.config, s.series, len(s.list) > 1, s.store, false, s.logger).AfterRun(ctx, source, runErr)
}
