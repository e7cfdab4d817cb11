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
		Long: `Fit, for each kind and size, the step from effort to the median of your readers' times, and store it
with the series. It reports the error before and after, on days that the fit left out. A kind with too few times,
or for which nothing is gained, stays as it is. The exit status is 1 if that holds for all.`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withSession(cmd.Context(), needs{}, func(ctx context.Context, s *session) error {
				return s.calibrate(ctx, dryRun)
			})
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "report the fit, and store nothing")
	return cmd
}

func (s *session) calibrate(ctx context.Context, dryRun bool) error {
	samples, err := s.timedSamples(ctx)
	if err != nil {
		return err
	}
	if len(samples) == 0 {
		return errors.New("there are no times to fit: " + howToGetTimes)
	}
	curves := store.Calibration{}
	for _, kind := range slices.Sorted(maps.Keys(samples)) {
		fit := results.Fit(samples[kind])
		if fit.Refusal == "" {
			curves[kind] = fit.Curve
		}
		if err := s.print(describeFit(kind, len(samples[kind]), fit)); err != nil {
			return err
		}
	}
	if len(curves) == 0 {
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

// timedSamples returns, for each kind of puzzle with any times, the puzzles that have enough of them.
func (s *session) timedSamples(ctx context.Context) (map[string][]results.Sample, error) {
	samples := map[string][]results.Sample{}
	err := s.eachTimed(ctx, calendar.Span{To: calendar.MaxNumber}, func(p store.Puzzle, tally results.Tally) error {
		kind := store.Kind(p.Variant, p.Shape)
		ofKind := samples[kind]
		if tally.Ranked.Count() >= results.Enough {
			median := tally.Ranked.Quantile(0.5) / 60
			ofKind = append(ofKind, results.Sample{Day: p.Day, Effort: p.Effort, Minutes: p.Minutes(), Real: median})
		}
		samples[kind] = ofKind
		return nil
	})
	return samples, err
}

func describeFit(kind string, puzzles int, fit results.Fitted) string {
	line := fmt.Sprintf("%s: %s on %s", kind, text.Plural(puzzles, "puzzle"), text.Plural(fit.Days, "day"))
	if fit.Before > 0 {
		line += fmt.Sprintf("; error on days left out %.1f%% before, %.1f%% after", 100*fit.Before, 100*fit.After)
	}
	if fit.Refusal != "" {
		return line + "; left as it is, as " + fit.Refusal + "\n"
	}
	return line + fmt.Sprintf("; minutes = %.2f × effort^%.2f\n", fit.Curve.Scale, fit.Curve.Power)
}
