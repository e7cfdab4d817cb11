package puzzlecli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// stepper finds steps for a puzzle with one solution. It may return some with an error.
type stepper func(ctx context.Context, p verify.Puzzle) (wire.Steps, error)

func solveCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print the steps that solve each puzzle",
		Args:  cobra.ArbitraryArgs,
		RunE:  func(cmd *cobra.Command, args []string) error { return printSteps(cmd, args, flags, solve) },
	}
	flags.addTo(cmd)
	return cmd
}

func solve(ctx context.Context, p verify.Puzzle) (wire.Steps, error) {
	path, err := logic.SolveContext(ctx, p.Givens(), p.Ladder())
	steps := wire.NewSteps(p.Givens(), path.Steps, words.English())
	if err == nil && !path.Solved {
		err = stuck(p.Ladder())
	}
	return steps, err
}

func stuck(ladder puzzles.Ladder) error {
	advice := ""
	if ladder == puzzles.Classic {
		advice = ": --ladder extended or --ladder tiers goes further"
	}
	return fmt.Errorf("the %s ladder gets stuck here; the puzzle has one solution, but is beyond its techniques%s",
		ladder, advice)
}

func hintCommand() *cobra.Command {
	var flags gradeFlags
	var entries string
	cmd := &cobra.Command{
		Use:   "hint [FILE...]",
		Short: "Print only the steps that lead to each puzzle's next digit",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var position puzzles.Grid
			if cmd.Flags().Changed("position") {
				position, err = puzzles.ParseGrid(strings.Join(strings.Fields(entries), ""))
				if err != nil {
					return exit.Usagef("--position: %w", err)
				}
			}
			return printSteps(cmd, args, flags, func(ctx context.Context, p verify.Puzzle) (wire.Steps, error) {
				return hint(ctx, p, position)
			})
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&entries, "position", "",
		"a player's entries, as a `GRID` of 81, 36 or 16 cells, with or without the givens")
	return cmd
}

func hint(ctx context.Context, p verify.Puzzle, position puzzles.Grid) (wire.Steps, error) {
	next, err := logic.Hint(ctx, logic.HintRequest{
		Givens: p.Givens(), Solution: p.Solution(), Position: position, Ladder: p.Ladder(),
	})
	steps := wire.NewSteps(p.Givens(), next, words.English())
	if wrong, ok := errors.AsType[*logic.WrongEntriesError](err); ok {
		steps.Wrong = wire.NewCandidates(p.Givens().Shape(), wrong.Entries)
	}
	switch {
	case errors.Is(err, logic.ErrStuck):
		return steps, stuck(p.Ladder())
	case errors.Is(err, logic.ErrFinished):
		return steps, nil
	default:
		return steps, err
	}
}

func printSteps(cmd *cobra.Command, args []string, flags gradeFlags, find stepper) error {
	return eachPuzzle(cmd, args, func(out io.Writer, entry found) error {
		p, err := verified(cmd.Context(), entry.Grid, flags.ladder.Ladder)
		if err != nil {
			return err
		}
		steps, err := find(cmd.Context(), p)
		if flags.asJSON {
			return errors.Join(writeJSON(out, steps), err)
		}
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%s  %s %s", steps.Givens, p.Level(), steps.Variant)))
		for i, step := range steps.Steps {
			fmt.Fprintf(out, "%3d. %s\n", i+1, step.Text)
		}
		if len(steps.Steps) == 0 && err == nil {
			fmt.Fprintln(out, "     The puzzle is finished.")
		}
		return err
	})
}
