package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

func (a *app) rerollCommand() *cobra.Command {
	var f editFlags
	var candidates int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "reroll SPAN [SLOT]",
		Short: "Make new puzzles for a slot, or for whole days",
		Example: `  gridpress reroll tomorrow hard
  gridpress reroll 41 hard --candidates 4    # look at four, changing nothing
  gridpress reroll 41 hard --choose SEED     # take one of them`,
		Args: takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			listing, choosing := cmd.Flags().Changed("candidates"), cmd.Flags().Changed("choose")
			switch {
			case len(args) == 2 && args[1] == "":
				return exit.Usagef("SLOT is empty: leave it out to reroll every slot")
			case (listing || choosing) && len(args) < 2:
				return exit.Usagef("--candidates and --choose need one DAY and a SLOT")
			case listing && (candidates < 1 || candidates > pipeline.MaxCandidates):
				return exit.Usagef("--candidates is %d: want 1 to %d", candidates, pipeline.MaxCandidates)
			case len(args) == 1:
				return a.reroll(cmd.Context(), args[0], "", &f)
			case !listing && !choosing:
				return a.reroll(cmd.Context(), args[0], args[1], &f)
			}
			return a.withDay(cmd.Context(), args[0], func(ctx context.Context, s *session, number int) error {
				place := store.Place{Day: number, Slot: args[1]}
				if listing {
					return s.listCandidates(ctx, place, candidates, f.asJSON)
				}
				day, err := s.pipeline.Choose(ctx, place, puzzles.Recipe{Seed: seed}, f.Edit)
				if err != nil {
					return err
				}
				return s.printChanged(&f, day)
			})
		},
	}
	a.bindChange(cmd, &f)
	cmd.Flags().IntVar(&candidates, "candidates", 0, "show `N` puzzles to choose from, and change nothing")
	cmd.Flags().Uint64Var(&seed, "choose", 0, "take the candidate with this `SEED`")
	cmd.MarkFlagsMutuallyExclusive("candidates", "choose")
	return cmd
}

func (a *app) reroll(ctx context.Context, spanText, slot string, f *editFlags) error {
	return a.withSpan(ctx, spanText, func(ctx context.Context, s *session, span calendar.Span) error {
		days, err := s.pipeline.Reroll(ctx, span, slot, f.Edit)
		if err != nil {
			return err
		}
		return s.printChanged(f, days...)
	})
}

func (s *session) listCandidates(ctx context.Context, place store.Place, count int, asJSON bool) error {
	candidates, err := s.pipeline.Candidates(ctx, place, count)
	if err != nil {
		return err
	}
	toJSON := func(p store.Puzzle) any { return fromstore.Candidate(p) }
	toText := func(p store.Puzzle) string {
		how := fmt.Sprintf("reroll %d %s --choose %d", place.Day, place.Slot, p.Recipe.Seed)
		return beside(draw(p, false), append([]string{how}, describe(p)...))
	}
	return printEach(s.app, candidates, asJSON, toJSON, toText)
}
