package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

func (a *app) calibrateCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "calibrate",
		Short: "Fit the step from effort to your readers' minutes",
		Long: `Fit, for each kind and size, the step from effort to the median of your readers' times, and store it with the series.
It reports the error before and after, on days that the fit left out. A kind with too few times, or for which
nothing is gained, stays as it is. The exit status is 1 if that holds for all.`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withSession(
				cmd.Context(),
				needs{},
				func(ctx context.Context, s *session) error { return s.calibrate(ctx, dryRun) },
			)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "report the fit, and store nothing")
	return cmd
}

func (s *session) calibrate(ctx context.Context, dryRun bool) error {
	samples := map[string][]results.Sample{}
	if err := s.eachTimed(ctx, calendar.Span{To: calendar.MaxNumber}, func(p store.Puzzle, tally results.Tally) error {
		kind := store.Kind(p.Variant, p.Shape)
		sample := []results.Sample{
			{Day: p.Day, Effort: p.Effort, Minutes: p.Minutes(), Real: tally.Ranked.Quantile(0.5) / 60},
		}
		if tally.Ranked.Count() < results.Enough {
			sample = nil // its kind is still reported
		}
		samples[kind] = append(samples[kind], sample...)
		return nil
	}); err != nil {
		return err
	} else if len(samples) == 0 {
		return errors.New(
			"there are no times to fit: `results: true` in the config gathers them, and `gridpress times --import FILE` takes your own",
		)
	}
	curves, report := store.Calibration{}, ""
	for _, kind := range slices.Sorted(maps.Keys(samples)) {
		fit := results.Fit(samples[kind])
		if report += fmt.Sprintf(
			"%s: %s on %s",
			kind,
			text.Plural(len(samples[kind]), "puzzle"),
			text.Plural(fit.Days, "day"),
		); fit.Before > 0 {
			report += fmt.Sprintf("; error on days left out %.1f%% before, %.1f%% after", 100*fit.Before, 100*fit.After)
		}
		if fit.Refusal != "" {
			report += "; left as it is, as " + fit.Refusal + "\n"
			continue
		}
		curves[kind] = fit.Curve
		report += fmt.Sprintf("; minutes = %.2f × effort^%.2f\n", fit.Curve.Scale, fit.Curve.Power)
	}
	switch err := s.print(report); {
	case err != nil:
		return err
	case len(curves) == 0:
		return errors.New("nothing was calibrated")
	}
	if err := s.pipeline.CheckTargets(ctx, curves); errors.As(err, new(*series.PlanError)) {
		// Not wrapped, as the config is sound until the calibration is stored.
		return errors.New("nothing was stored, as no more days could be made with this calibration: " + err.Error())
	} else if err != nil {
		return err
	}
	if dryRun {
		return s.print("Dry run: nothing was stored.\n")
	}
	if err := s.store.Calibrate(ctx, curves); err != nil {
		return err
	}
	return s.print(
		"Stored. Days not yet made follow it in their targets, and `gridpress remake` brings drafts to them.\n",
	)
}
