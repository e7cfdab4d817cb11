package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/input/intake"
	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

func (a *app) replaceCommand() *cobra.Command {
	var f editFlags
	var author, title, dates string
	cmd := &cobra.Command{
		Use:   "replace SPAN SLOT [FILE...]",
		Short: "Put a setter's puzzles into a slot, one on each day",
		Long: `Put the puzzles of FILE, or of stdin, into a slot: one on each day of SPAN that has it, all or none.
Puzzles that the file dates go on those dates, which must lie in SPAN. Each must have one solution, be the slot's size and level, and repeat no stored puzzle.
Coming days of SPAN that are not stored yet are made.`,
		Args: takes(2, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			submissions, err := readFiles(
				a,
				args[2:],
				func(input io.Reader, name string) ([]pipeline.Submission, error) {
					entries, err := intake.Puzzles(cmd.Context(), input, maxPuzzles)
					return intake.Submissions(entries, name, title, author), err
				},
			)
			if err != nil {
				return err
			}
			submissions, err = intake.ReadDates(submissions, dates)
			if err != nil {
				return exit.Usage(err)
			}
			return a.withSpan(cmd.Context(), args[0], func(ctx context.Context, s *session, span calendar.Span) error {
				days, err := s.pipeline.Replace(ctx, span, args[1], submissions, f.Edit)
				if err != nil {
					return err
				}
				return s.printChanged(&f, days...)
			})
		},
	}
	a.bindChange(cmd, &f)
	bindWaivers(cmd, &f)
	cmd.Flags().StringVar(&author, "author", "", "credit the puzzles to `NAME`, instead of the file's author")
	cmd.Flags().StringVar(&title, "title", "", "give the puzzles this `TITLE`, instead of the file's")
	cmd.Flags().StringVar(&dates, "dates", "", "`HOW` to take the file's dates: day-first, month-first or ignore")
	return cmd
}

// maxPuzzles is how many one file may have.
const maxPuzzles = 10 * series.MaxDaysAhead

// readFiles reads each file that paths names, or stdin. Where there are several, read gets the name, and errors carry
// it.
func readFiles[T any](
	a *app,
	paths []string,
	read func(input io.Reader, name string) ([]T, error),
) (all []T, faults error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		input, name := io.NopCloser(a.Stdin), ""
		if path != "-" {
			var err error
			input, err = os.Open(path)
			if err != nil {
				return nil, exit.Usage(err)
			}
		}
		if len(paths) > 1 {
			name = path
		}
		items, err := read(input, name)
		_ = input.Close()
		if err != nil && name != "" {
			err = fmt.Errorf("%s: %w", name, err)
		}
		all, faults = append(all, items...), errors.Join(faults, err)
	}
	return all, faults
}

func (a *app) swapCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use: "swap DAY DAY SLOT", Short: "Exchange two days' puzzles in a slot", Args: takes(3, 3),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withSession(cmd.Context(), needs{spans: args[:2]}, func(ctx context.Context, s *session) error {
				first, firstErr := s.day(ctx, args[0])
				second, secondErr := s.day(ctx, args[1])
				if err := cmp.Or(firstErr, secondErr); err != nil {
					return err
				}
				days, err := s.pipeline.Swap(ctx, first, second, args[2], f.Edit)
				if err != nil {
					return err
				}
				return s.printChanged(&f, days...)
			})
		},
	}
	a.bindChange(cmd, &f)
	bindWaivers(cmd, &f)
	return cmd
}

func (a *app) restoreCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use: "restore DAY SLOT REVISION", Short: "Bring back an earlier puzzle from the history", Args: takes(3, 3),
		RunE: func(cmd *cobra.Command, args []string) error {
			revision, err := strconv.Atoi(args[2])
			if err != nil {
				return exit.Usagef("%.40q is not a revision: want a number from `gridpress history DAY`", args[2])
			}
			return a.withDay(cmd.Context(), args[0], func(ctx context.Context, s *session, number int) error {
				day, err := s.pipeline.Restore(ctx, store.Place{Day: number, Slot: args[1]}, revision, f.Edit)
				if err != nil {
					return err
				}
				return s.printChanged(&f, day)
			})
		},
	}
	a.bindChange(cmd, &f)
	bindWaivers(cmd, &f)
	return cmd
}
