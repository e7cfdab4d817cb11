package puzzlecli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/verify"
)

func countCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "count [FILE...]",
		Short: "Print each puzzle's number of solutions: 0, 1, or 2 for two or more",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return eachPuzzle(cmd, args, func(out io.Writer, entry found) error {
				counted, err := verify.CountSolutions(cmd.Context(), entry.Grid.String(), entry.Grid.RulesText())
				if err == nil {
					fmt.Fprintln(out, counted.Count)
				}
				return err
			})
		},
	}
}

func checkCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Count and grade each puzzle; exit 1 unless all have one solution",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return eachPuzzle(cmd, args, func(out io.Writer, entry found) error {
				result, err := check(cmd.Context(), entry, flags.ladder.Ladder)
				if err != nil {
					return err
				}
				if flags.asJSON {
					err = writeJSON(out, result)
				} else {
					fmt.Fprintln(out, result.text())
				}
				if err == nil && result.Problem != "" {
					return errShown
				}
				return err
			})
		},
	}
	flags.addTo(cmd)
	return cmd
}

// checked is a puzzle, where it was read, and what is wrong with it.
type checked struct {
	wire.Puzzle
	File    string `json:"file,omitempty"`
	Line    int    `json:"line"`
	Problem string `json:"problem,omitempty"`
}

func verified(ctx context.Context, g puzzles.Grid, ladder puzzles.Ladder) (verify.Puzzle, error) {
	return verify.VerifyContext(ctx, verify.Claim{Givens: g.String(), Rules: g.RulesText(), Ladder: ladder})
}

func check(ctx context.Context, entry found, ladder puzzles.Ladder) (checked, error) {
	p, err := verified(ctx, entry.Grid, ladder)
	if unsound, ok := errors.AsType[*verify.SolutionsError](err); ok {
		problem := unsound.Error()
		if entry.Solution.Shape() != 0 {
			problem += "; the file gives a solution, so look for a rule that is stated only in words"
		}
		return checked{wire.NewUngraded(entry.Grid, ladder, unsound.Count), entry.file, entry.Line, problem}, nil
	}
	if err != nil {
		return checked{}, err
	}
	puzzle, err := wire.NewPuzzle(ctx, p)
	if err != nil {
		return checked{}, err
	}
	result := checked{Puzzle: puzzle, File: entry.file, Line: entry.Line}
	if err := entry.CheckSolution(p.Solution()); err != nil {
		result.Problem = err.Error()
	}
	return result, nil
}

func (c checked) problemAt() string {
	return inFile(c.File, fmt.Sprintf("line %d: %s", c.Line, c.Problem))
}

func (c checked) text() string {
	if c.Solutions != 1 {
		return c.Givens + "  " + c.problemAt()
	}
	var used []string
	for _, technique := range c.Ladder.TechniquesFor(c.Variant, puzzles.Beyond) {
		if n := c.Techniques[technique]; n > 0 {
			used = append(used, fmt.Sprintf("%s %d", technique, n))
		}
	}
	text := fmt.Sprintf("%s  %-6s  one solution, %d clues, about %.1f min", c.Givens, c.Level, c.Clues, c.Effort)
	if c.Variant != puzzles.VariantStandard { // its effort is only an ordering, so it is given no unit
		text = fmt.Sprintf("%s  %-6s  %s, one solution, %d clues, effort %.1f",
			c.Givens, c.Level, c.Variant, c.Clues, c.Effort)
	}
	if len(used) > 0 {
		text += " (" + strings.Join(used, ", ") + ")"
	}
	if c.Problem != "" {
		text += "; " + c.problemAt()
	}
	return text
}
