package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/picture"
	"github.com/gridpress/gridpress/internal/wire/fromstore"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/rating"
	"github.com/gridpress/gridpress/store"
)

func (a *app) showCommand() *cobra.Command {
	var asJSON, solutions bool
	cmd := &cobra.Command{
		Use:   "show DAY",
		Short: "Draw a day's grids, with level, techniques and verification",
		Args:  takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withDay(cmd.Context(), args[0], func(ctx context.Context, s *session, number int) error {
				day, err := s.pipeline.Day(ctx, number)
				if err != nil {
					return err
				}
				if asJSON {
					return s.printJSON(fromstore.EditorDay(day))
				}
				return s.show(ctx, day, solutions)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().BoolVar(&solutions, "solutions", false, "draw the solutions instead of the givens")
	return cmd
}

func (s *session) show(ctx context.Context, day store.Day, solutions bool) error {
	series, seriesErr := s.pipeline.Calendar(ctx)
	findings, auditErr := s.pipeline.AuditDay(ctx, day)
	events, historyErr := s.pipeline.History(ctx, day.Number)
	if err := cmp.Or(seriesErr, auditErr, historyErr); err != nil {
		return err
	}
	var out strings.Builder
	out.WriteString(heading(day, series.Zone))
	for _, event := range events {
		if event.Action == "note" {
			fmt.Fprintf(&out, "Note by %s: %s\n", plain(event.Editor), plain(event.Text))
		}
	}
	for _, puzzle := range day.Puzzles {
		facts := append(
			[]string{
				fmt.Sprintf("%s (%s, revision %d)",
					puzzle.Label, store.Place{Day: day.Number, Slot: puzzle.Slot}.ID(), puzzle.Revision),
			},
			describe(puzzle)...)
		out.WriteString("\n" + beside(draw(puzzle, solutions), append(facts, verdict(puzzle, findings))))
		if puzzle.Rules != "" {
			out.WriteString(puzzle.Variant.Sentence() + "\n")
		}
	}
	for _, finding := range findings {
		fmt.Fprintf(&out, "\nFAILED %s: %s\n", plain(finding.Slot), plain(finding.Problem))
	}
	if err := s.print(out.String()); err != nil || len(findings) == 0 {
		return err
	}
	return exit.ErrReported
}

func heading(day store.Day, zone *time.Location) string {
	state := day.State()
	if day.Held {
		state = "waiting for approval"
	}
	if day.Locked {
		state += ", locked"
	}
	return fmt.Sprintf("Day %d, %s: %s\nRelease at %s. Stamp %s.\n",
		day.Number, day.Date.Format("Monday "+time.DateOnly), state, day.ReleaseAt.In(zone).Format(instantLayout),
		day.Stamp())
}

// describe lists a puzzle's credits, grade and techniques, a line each.
func describe(puzzle store.Puzzle) []string {
	var lines []string
	if puzzle.Title != "" {
		lines = append(lines, "Title: "+puzzle.Title)
	}
	if puzzle.Author != "" {
		lines = append(lines, "By "+puzzle.Author)
	}
	grade := fmt.Sprintf("Level %s (%s), %d clues, effort %s",
		puzzle.Level, puzzle.Ladder, puzzle.Clues(), puzzle.EffortText())
	if puzzle.Rating > 0 {
		grade += ", rated " + rating.Text(puzzle.Rating) // at its end, so that no line moves under a script
	}
	lines = append(lines, grade)
	if puzzle.Fallback != "" {
		lines = append(lines, puzzle.Fallback)
	}
	if puzzle.OffLevel {
		lines = append(lines, "Waived: not the slot's level")
	}
	if puzzle.Repeat {
		lines = append(lines, "Waived: a repeat")
	}
	for _, technique := range puzzle.Ladder.TechniquesFor(puzzle.Variant, puzzles.Beyond) {
		if count := puzzle.Techniques[technique]; count > 0 {
			lines = append(lines, fmt.Sprintf("%4d %s", count, technique))
		}
	}
	return lines
}

func verdict(puzzle store.Puzzle, findings []pipeline.Finding) string {
	if slices.ContainsFunc(findings, func(f pipeline.Finding) bool { return f.Slot == puzzle.Slot }) {
		return "FAILED verification: see below"
	}
	return "Just verified: one solution, level confirmed"
}

// draw draws a puzzle or its solution. Of a damaged row it gives the text.
func draw(puzzle store.Puzzle, solved bool) []string {
	givens, solution, err := puzzle.Grids()
	if err != nil {
		return []string{plain(puzzle.Givens)}
	} else if solved {
		return picture.Text(solution)
	}
	return picture.Text(givens)
}

// beside sets facts, made harmless, to the right of a drawing.
func beside(drawing, facts []string) string {
	var out strings.Builder
	for i := range max(len(drawing), len(facts)) {
		line := strings.Repeat(" ", len([]rune(drawing[0])))
		if i < len(drawing) {
			line = drawing[i]
		}
		if i < len(facts) {
			line += "  " + plain(facts[i])
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
