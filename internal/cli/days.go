package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/pipeline/calendar"
)

func (a *app) daysCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "days [SPAN]",
		Short: "List stored days, by default from today on",
		Long: `List the stored days of SPAN, or those from today on, released or not.

A day is released, approved, a draft (it goes out on time) or waiting (it needs an approval).
Its stamp names exactly its present puzzles: pass it to --seen when you approve or change the day.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text := "today"
			if len(args) == 1 {
				text = args[0]
			}
			return a.withSpan(cmd.Context(), text, func(ctx context.Context, s *session, span calendar.Span) error {
				if len(args) == 0 {
					span.To = calendar.MaxNumber
				}
				count, err := s.printSpan(ctx, span, asJSON, nil)
				if err == nil && count == 0 {
					s.say(
						"No day is stored there: `gridpress fill` makes coming days, " +
							"and `gridpress backfill` past ones.",
					)
				}
				return err
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}
