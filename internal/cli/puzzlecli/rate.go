package puzzlecli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/rating"
)

// rated is a line of rate --json. A rating over 9.0 is 9.1, with the text ">9.0".
type rated struct {
	Givens string  `json:"givens"`
	Rating float64 `json:"rating"`
	Text   string  `json:"text"`
	File   string  `json:"file,omitempty"`
	Line   int     `json:"line"`
}

func rateCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rate [FILE...]",
		Short: "Print each standard 9×9's rating on the Sudoku Explainer scale",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return eachPuzzle(cmd, args, func(out io.Writer, entry found) error {
				if err := ratable(cmd.Context(), entry.Grid); err != nil {
					return err
				}
				value, err := rating.Of(cmd.Context(), entry.Grid)
				if err != nil {
					return err
				} else if asJSON {
					return writeJSON(out, rated{entry.Grid.String(), value, rating.Text(value), entry.file, entry.Line})
				}
				fmt.Fprintln(out, rating.Text(value))
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON Lines")
	return cmd
}

// ratable refuses all but a standard 9×9 with one solution, which some of the scale's techniques assume.
func ratable(ctx context.Context, g puzzles.Grid) error {
	if g.Shape() != puzzles.Shape9 || g.RulesText() != "" {
		return fmt.Errorf("this is a %s %v: %w", g.Variant(), g.Shape(), rating.ErrNoScale)
	}
	_, err := verified(ctx, g, puzzles.Classic)
	return err
}
