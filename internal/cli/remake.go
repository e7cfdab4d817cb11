package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

func (a *app) remakeCommand() *cobra.Command {
	var edit pipeline.Edit
	cmd := &cobra.Command{
		Use:   "remake SPAN",
		Short: "Bring drafts up to the present config",
		Long: `Give the drafts of SPAN the slots, levels and specials of the present config. A puzzle that still
suits its slot is kept. Approved and locked days, and puzzles that were brought in, are left alone.`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			edit.Editor = a.editorName(edit.Editor)
			n := needs{usesSettings: true, dryRun: edit.DryRun, spans: args}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				span, err := s.span(ctx, args[0])
				if err != nil {
					return err
				}
				remade, err := s.pipeline.Remake(ctx, span, edit)
				report := describeRemade(remade, edit.DryRun)
				if err == nil && len(remade.Days) == 0 {
					report += "No draft needs to be made again.\n"
				}
				return cmp.Or(err, s.print(report))
			})
		},
	}
	editorFlag(cmd, &edit.Editor)
	cmd.Flags().BoolVar(&edit.DryRun, "dry-run", false, "say what would be made again, and change nothing")
	cmd.Annotations = changesPuzzles
	return cmd
}

func describeRemade(remade pipeline.Remade, dryRun bool) string {
	var out strings.Builder
	slots := func(verb string, places []store.Place, day int) (line string) {
		for _, place := range places {
			if place.Day == day {
				line += ", " + place.Slot
			}
		}
		if line == "" {
			return ""
		}
		return "; " + verb + line[1:]
	}
	for _, day := range remade.Days {
		what := slots("new puzzles for", remade.Made, day) + slots("no more", remade.Dropped, day)
		fmt.Fprintf(&out, "day %d: %s\n",
			day, cmp.Or(strings.TrimPrefix(what, "; "), "its slots get other labels, or another order"))
	}
	for _, left := range remade.Left {
		fmt.Fprintf(&out, "%v: left alone, as %s\n", left.Place, left.Problem)
	}
	if len(remade.Days) > 0 && dryRun {
		fmt.Fprintf(&out, "Dry run: would remake %s.\n", calendar.NameDays(remade.Days))
	} else if len(remade.Days) > 0 {
		fmt.Fprintf(&out, "Remade %s.\n", calendar.NameDays(remade.Days))
	}
	return out.String()
}
