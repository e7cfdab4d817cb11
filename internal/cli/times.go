package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/dates"
	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

// mostSkipped is how many rows of one file are named.
const mostSkipped = 50

const howToGetTimes = "`results: true` in the config gathers them, and `gridpress times --import FILE` takes your own"

func (a *app) timesCommand() *cobra.Command {
	var asJSON bool
	var path string
	cmd := &cobra.Command{
		Use:   "times [SPAN]",
		Short: "Show readers' times beside the estimates, or take in your own",
		Long: `Show, for each puzzle that has times, how many began it, solved it and gave up, and the median and the
middle half of the ranked times. --import takes a table with the columns day, slot and seconds, a row for each solve.
It replaces what was imported before for the same puzzles.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("import") && (len(args) > 0 || asJSON) {
				return exit.Usagef("--import takes no span and no --json")
			}
			return a.withSession(cmd.Context(), needs{spans: args}, func(ctx context.Context, s *session) (err error) {
				span := calendar.Span{To: calendar.MaxNumber}
				if cmd.Flags().Changed("import") {
					return s.importTimes(ctx, path)
				} else if len(args) > 0 {
					span, err = s.span(ctx, args[0])
				}
				if err != nil {
					return err
				}
				return s.printTimes(ctx, span, asJSON)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().StringVar(&path, "import", "", "take in the times of `FILE`, or of - for stdin")
	return cmd
}

// eachTimed visits the puzzles of a span that have times, in order.
func (s *session) eachTimed(
	ctx context.Context,
	span calendar.Span,
	visit func(store.Puzzle, results.Tally) error,
) error {
	for day, err := range s.store.Days(ctx, store.Range(span)) {
		if err != nil {
			return err
		}
		timed, cancel := context.WithTimeout(ctx, 25*time.Second)
		tallies, err := s.results.Tallies(timed, s.series.Name, day.Number, day.Number)
		cancel()
		for _, puzzle := range day.Puzzles {
			if tally, found := tallies[results.KeyOf(puzzle)]; found && err == nil {
				err = visit(puzzle, tally)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *session) printTimes(ctx context.Context, span calendar.Span, asJSON bool) error {
	table, rows := tabwriter.NewWriter(s.Stdout, 0, 0, 2, ' ', 0), 0
	err := s.eachTimed(ctx, span, func(p store.Puzzle, tally results.Tally) error {
		if rows++; asJSON {
			return s.printJSON(struct {
				Series string `json:"series"`
				Day    int    `json:"day"`
				Slot   string `json:"slot"`
				results.Figures
				GaveUp  int     `json:"gave_up"`
				Minutes float64 `json:"minutes"`
				FarOff  bool    `json:"far_off"`
			}{p.Series, p.Day, p.Slot, tally.Figures(), tally.GaveUp(), p.Minutes(), tally.FarOff(p.Estimate()) != ""})
		} else if rows == 1 {
			fmt.Fprintln(table, "DAY\tSLOT\tSTARTED\tSOLVED\tGAVE UP\tESTIMATE\tMEDIAN\tMIDDLE HALF\t")
		}
		_, err := fmt.Fprintf(
			table,
			"%d\t%s\t%d\t%d\t%d\t%s\t%s\t%s\t%s\n",
			p.Day,
			p.Slot,
			tally.Started,
			tally.Solved,
			tally.GaveUp(),
			results.Clock(60*p.Estimate()),
			tally.Median(),
			tally.MiddleHalf(),
			tally.FarOff(p.Estimate()),
		)
		return err
	})
	if rows == 0 && err == nil {
		s.say("There are no times. " + howToGetTimes + ".")
	}
	return cmp.Or(err, table.Flush())
}

func (s *session) importTimes(ctx context.Context, path string) error {
	in := io.NopCloser(s.Stdin)
	if path != "-" {
		info, err := os.Stat(path)
		if err == nil && info.Size() > results.MaxBytes {
			return fmt.Errorf("%s is over 64 MiB: split it by days", path)
		} else if in, err = os.Open(path); err != nil {
			return exit.Usage(err)
		}
	}
	defer func() { _ = in.Close() }()
	find, err := s.releasedPuzzles(ctx)
	if err != nil {
		return err
	}
	skipped, faulty := 0, false
	solves, err := results.ReadSolves(in, find, func(line int, why error, fault bool) {
		if skipped, faulty = skipped+1, faulty || fault; skipped <= mostSkipped {
			s.say("line %d is skipped: %s", line, strings.ReplaceAll(why.Error(), "\n", "; "))
		}
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	replaced, err := s.results.Import(ctx, solves)
	if err != nil {
		return err
	}
	count := 0
	for _, times := range solves {
		count += len(times)
	}
	report := fmt.Sprintf(
		"Imported %s of %s, and skipped %d.",
		text.Plural(count, "time"),
		text.Plural(len(solves), "puzzle"),
		skipped,
	)
	if replaced > 0 {
		report += fmt.Sprintf(" They replace %d imported before.", replaced)
	}
	if err = s.print(report + "\n"); err == nil && faulty {
		return exit.ErrReported
	}
	return err
}

// releasedPuzzles returns a function that finds a puzzle by the cells of a table, and reads each day once.
func (s *session) releasedPuzzles(ctx context.Context) (func(day, slot string) (store.Puzzle, error), error) {
	series, err := s.pipeline.Calendar(ctx)
	days := map[int]store.Day{}
	for day, dayErr := range s.store.Days(ctx, store.Range{To: calendar.MaxNumber}) {
		if err = cmp.Or(err, dayErr); day.Released {
			days[day.Number] = day
		}
	}
	return func(name, slot string) (store.Puzzle, error) {
		if date, err := dates.Parse(name, dates.Unknown); err == nil {
			name = date.Format(time.DateOnly)
		}
		number, err := series.ParseDay(name, time.Now())
		day, released := days[number]
		if err != nil || !released {
			return store.Puzzle{}, cmp.Or(err, fmt.Errorf("day %d is not released", number))
		}
		for _, puzzle := range day.Puzzles {
			if strings.EqualFold(puzzle.Slot, slot) {
				return puzzle, nil
			}
		}
		return store.Puzzle{}, fmt.Errorf("day %d has no slot %.40q", number, slot)
	}, err
}
