package puzzlecli

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// levelStats is how often digging to the end gives a level. Without any such
// puzzle there are no means.
type levelStats struct {
	Level     puzzles.Level `json:"level"`
	Count     int           `json:"count"`
	Share     float64       `json:"share"`
	MeanClues float64       `json:"mean_clues,omitempty"`
	// Tries is the number of digs for each puzzle of the level.
	Tries float64 `json:"tries,omitempty"`
}

func statsCommand() *cobra.Command {
	var f batchFlags
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Dig puzzles to the end and show how common each level is",
		Long: `Stats takes symmetric groups of clues out of random grids for as long as one solution remains,
and grades the results. TRIES is how many such digs it takes to meet one puzzle of a level.
For a --variant it draws the cages, regions or lines at random, and digs a tenth as many grids by default.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := f.complete(cmd.Flags()); err != nil {
				return err
			}
			// Digging to the end aims at no level, but a recipe has one, and every kind has this.
			check := f.recipe
			check.Ladder, check.Level = puzzles.Classic, puzzles.Gentle
			check, err = normalize(check)
			if err != nil {
				return err
			}
			if check.Variant != "" && !cmd.Flags().Changed("count") {
				f.count /= 10
			}
			stats, err := f.collectStats(cmd.Context())
			if err != nil {
				return err
			}
			return printStats(cmd.OutOrStdout(), stats, f.asJSON)
		},
	}
	f.addTo(cmd, 3000)
	return cmd
}

func (f *batchFlags) collectStats(ctx context.Context) ([]levelStats, error) {
	counts, clues := map[puzzles.Level]int{}, map[puzzles.Level]int{}
	strip := func(ctx context.Context, i int) (verify.Puzzle, error) {
		g, err := generate.Strip(f.nth(i))
		if err != nil {
			return verify.Puzzle{}, err
		}
		return verified(ctx, g, f.recipe.Ladder)
	}
	err := inBatches(ctx, f.count, f.workers, strip, func(batch []verify.Puzzle) error {
		for _, p := range batch {
			counts[p.Level()]++
			clues[p.Level()] += p.Givens().Clues()
		}
		return nil
	})
	var stats []levelStats
	for _, level := range append(f.recipe.Ladder.Levels(), puzzles.Beyond) {
		n := float64(counts[level])
		s := levelStats{Level: level, Count: counts[level], Share: n / float64(f.count)}
		if n > 0 {
			s.MeanClues = float64(clues[level]) / n
			s.Tries = float64(f.count) / n
		}
		stats = append(stats, s)
	}
	return stats, err
}

func printStats(out io.Writer, stats []levelStats, asJSON bool) error {
	if asJSON {
		for _, s := range stats {
			if err := writeJSON(out, s); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LEVEL\tPUZZLES\tSHARE\tMEAN CLUES\tTRIES")
	for _, s := range stats {
		means := "-\t-"
		if s.Count > 0 {
			means = fmt.Sprintf("%.1f\t%.1f", s.MeanClues, s.Tries)
		}
		fmt.Fprintf(table, "%s\t%d\t%.1f %%\t%s\n", s.Level, s.Count, 100*s.Share, means)
	}
	return table.Flush()
}
