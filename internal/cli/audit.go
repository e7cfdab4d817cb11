package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/wire"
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
repeats and missing slots. With no SPAN and no --series it audits the packs too. It prints a line for each
finding, and exits 1 if there is any.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("accept") && strings.TrimSpace(edit.Correct) == "" {
				return exit.Usagef("--accept needs a reason")
			}
			edit.Editor = a.editorName(edit.Editor)
			n := needs{everySeries: len(args) == 0, spans: args}
			return a.withSession(cmd.Context(), n, func(ctx context.Context, s *session) error {
				span, err := s.spanOrAll(ctx, args)
				if err != nil {
					return err
				}
				err = s.audit(ctx, span, edit, asJSON)
				isLastOfAll := len(args) == 0 && a.value(a.seriesName) == "" &&
					s.series.Name == s.list[len(s.list)-1].Name
				if isLastOfAll && (err == nil || errors.Is(err, exit.ErrReported)) {
					return cmp.Or(s.auditPacks(ctx, asJSON), err)
				}
				return err
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	editorFlag(cmd, &edit.Editor)
	cmd.Flags().StringVar(&edit.Correct, "accept", "",
		"first take the credits and releases that were changed by hand as right, for this `REASON`")
	return cmd
}

// audit first accepts the changes by hand, if the edit gives a reason for that.
func (s *session) audit(ctx context.Context, span calendar.Span, edit pipeline.Edit, asJSON bool) error {
	if edit.Correct != "" {
		accepted, err := s.pipeline.Accept(ctx, span, edit)
		if err != nil {
			return err
		}
		s.say("Accepted the changes by hand to %s.", calendar.NameDays(accepted))
	}
	audited, auditErr := s.pipeline.Audit(ctx, span)
	if err := cmp.Or(s.printFindings(audited.Findings, asJSON), auditErr); err != nil {
		return err
	}
	s.say("Audited %s on %s: %s.", text.Plural(audited.Puzzles, "puzzle"), text.Plural(audited.Days, "day"),
		text.Plural(len(audited.Findings), "finding"))
	if len(audited.Findings) > 0 {
		return exit.ErrReported
	}
	return nil
}

func (s *session) printFindings(findings []pipeline.Finding, asJSON bool) error {
	toJSON := func(f pipeline.Finding) any {
		return wire.Finding{Day: f.Day, Slot: f.Slot, Problem: f.Problem, Series: s.series.Name}
	}
	toText := func(f pipeline.Finding) string {
		return plain(fmt.Sprintf("%s%v: %s", s.prefix(), f.Place, f.Problem)) + "\n"
	}
	return printEach(s.app, findings, asJSON, toJSON, toText)
}
