package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
)

func (a *app) auditCommand() *cobra.Command {
	var asJSON bool
	var edit pipeline.Edit
	cmd := &cobra.Command{
		Use:   "audit [SPAN]",
		Short: "Verify stored puzzles again",
		Long: `Verify every stored puzzle again from its text, or those in SPAN: solution, uniqueness, level,
repeats and missing slots. It prints a line for each finding, and exits 1 if there is any.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("accept") && strings.TrimSpace(edit.Correct) == "" {
				return exit.Usagef("--accept needs a reason")
			}
			edit.Editor = a.editorName(edit.Editor)
			return a.withSession(
				cmd.Context(),
				needs{everySeries: len(args) == 0, spans: args},
				func(ctx context.Context, s *session) (err error) {
					span := calendar.Span{From: 0, To: calendar.MaxNumber}
					if len(args) == 1 {
						span, err = s.span(ctx, args[0])
					}
					if err == nil && edit.Correct != "" {
						var accepted []int
						if accepted, err = s.pipeline.Accept(ctx, span, edit); err == nil {
							s.say("Accepted the changes by hand to %s.", calendar.NameDays(accepted))
						}
					}
					if err != nil {
						return err
					}
					audited, err := s.pipeline.Audit(ctx, span)
					if err = cmp.Or(s.printFindings(audited.Findings, asJSON), err); err != nil {
						return err
					}
					s.say(
						"Audited %s on %s: %s.",
						text.Plural(audited.Puzzles, "puzzle"),
						text.Plural(audited.Days, "day"),
						text.Plural(len(audited.Findings), "finding"),
					)
					if len(audited.Findings) > 0 {
						return exit.ErrReported
					}
					return nil
				},
			)
		},
	}
	jsonFlag(cmd, &asJSON)
	editorFlag(cmd, &edit.Editor)
	cmd.Flags().StringVar(
		&edit.Correct,
		"accept",
		"",
		"first take the credits and releases that were changed by hand as right, for this `REASON`",
	)
	return cmd
}

func (s *session) printFindings(findings []pipeline.Finding, asJSON bool) (err error) {
	for _, finding := range findings {
		if asJSON {
			err = s.printJSON(struct {
				Day     int    `json:"day"`
				Slot    string `json:"slot"`
				Problem string `json:"problem"`
				Series  string `json:"series"`
			}{finding.Day, finding.Slot, finding.Problem, s.series.Name})
		} else {
			err = s.print(plain(fmt.Sprintf("%s%v: %s", s.prefix(), finding.Place, finding.Problem)) + "\n")
		}
		if err != nil {
			return err
		}
	}
	return nil
}
