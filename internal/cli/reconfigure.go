package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

func (a *app) reconfigureCommand() *cobra.Command {
	var opts pipeline.ReconfigureOptions
	cmd := &cobra.Command{
		Use:   "reconfigure",
		Short: "Apply the config's timezone, release_offset, review, publishes and days_off to unreleased days",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts.Editor = a.editorName(opts.Editor)
			n := needs{everySeries: true, usesSettings: true, dryRun: opts.DryRun}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				result, err := s.pipeline.Reconfigure(ctx, opts)
				if err != nil && len(result.Moves) == 0 {
					return err
				}
				report := describeReconfigured(result, opts.DryRun)
				if s.series.Origin == series.FromFile {
					report += describeRetained(result.Retained)
				}
				return cmp.Or(s.printHeading(), s.print(report), err)
			})
		},
	}
	cmd.Flags().BoolVar(&opts.ReleaseNow, "release-now", false, "go ahead even if that releases days at once")
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "show what would change and move, and change nothing")
	editorFlag(cmd, &opts.Editor)
	cmd.Annotations = changesPuzzles
	return cmd
}

func describeReconfigured(result pipeline.Reconfigured, dryRun bool) string {
	if len(result.Differences) == 0 && len(result.Applied) == 0 {
		if len(result.Remade.Days) > 0 {
			return describeRemade(result.Remade, dryRun)
		}
		return "Nothing to change: no key of the config differs from what is stored.\n"
	}
	var out strings.Builder
	for _, d := range result.Differences {
		fmt.Fprintf(&out, "%s: was %s, is now %s\n", d.Key, d.Stored, d.Configured)
	}
	for _, move := range result.Moves {
		const layout = "Mon " + time.DateOnly
		fmt.Fprintf(&out, "day %d moves from %s to %s\n",
			move.Number, move.From.Time().Format(layout), move.To.Time().Format(layout))
	}
	if dryRun {
		if len(result.Released) > 0 {
			fmt.Fprintf(&out, "This would release at once: %s.\n", calendar.NameDays(result.Released))
		}
		return out.String() + describeRemade(result.Remade, true) + "Dry run: nothing was changed.\n"
	}
	fmt.Fprintf(&out, "Applied to %s.\n", calendar.NameDays(result.Applied))
	if len(result.Released) > 0 {
		fmt.Fprintf(&out, "Released at once: %s.\n", calendar.NameDays(result.Released))
	}
	if len(result.Kept) > 0 {
		fmt.Fprintf(&out, "Left alone, being within a minute of release: %s.\n", calendar.NameDays(result.Kept))
	}
	return out.String() + describeRemade(result.Remade, false)
}

// describeRetained says what a deleted line does not undo.
func describeRetained(keys []pipeline.Difference) string {
	var out strings.Builder
	for _, d := range keys {
		fmt.Fprintf(&out, "%s is not in the config, so it stays %s: to undo it, write `%[1]s: %[3]s`.\n",
			d.Key, d.Stored, d.Configured)
	}
	return out.String()
}
