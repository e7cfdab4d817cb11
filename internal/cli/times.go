package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/base/text"
	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/input/table"
	"github.com/gridpress/gridpress/internal/input/times"
	"github.com/gridpress/gridpress/internal/results"
	"github.com/gridpress/gridpress/pipeline/calendar"
	"github.com/gridpress/gridpress/store"
)

const howToGetTimes = "`results: true` in the config gathers them, and `gridpress times --import FILE` takes your own"

func (a *app) timesCommand() *cobra.Command {
	var asJSON bool
	var path string
	var f tableFlags
	cmd := &cobra.Command{
		Use:   "times [SPAN]",
		Short: "Show readers' times beside the estimates, or take in your own",
		Long: `Show, for each puzzle that has times, how many began it, solved it and gave up, and the median and the
middle half of the ranked times. --import takes a CSV or .xlsx with the columns day, slot and seconds, a row for each
solve. It replaces what was imported before for the same puzzles.`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			importing := cmd.Flags().Changed("import")
			switch {
			case importing && (len(args) > 0 || asJSON):
				return exit.Usagef("--import takes no span and no --json")
			case !importing && f.isSet():
				return exit.Usagef("--sheet, --column and --dates are for --import")
			case len(args) > 0:
				return a.withSpan(
					cmd.Context(),
					args[0],
					func(ctx context.Context, s *session, span calendar.Span) error {
						return s.printTimes(ctx, span, asJSON)
					},
				)
			}
			return a.withSession(cmd.Context(), needs{}, func(ctx context.Context, s *session) error {
				if importing {
					return s.importTimes(ctx, path, f)
				}
				return s.printTimes(ctx, calendar.Span{To: calendar.MaxNumber}, asJSON)
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().StringVar(&path, "import", "", "take in the times of `FILE`, or of - for stdin")
	f.bind(cmd)
	return cmd
}

// eachTimed visits the puzzles of a span that have times, in order.
func (s *session) eachTimed(
	ctx context.Context, span calendar.Span, visit func(store.Puzzle, results.Tally) error,
) error {
	for day, err := range s.store.Days(ctx, store.Range(span)) {
		if err != nil {
			return err
		}
		bounded, cancel := context.WithTimeout(ctx, 25*time.Second)
		tallies, err := s.results.Tallies(bounded, s.series.Name, day.Number, day.Number)
		cancel()
		if err != nil {
			return err
		}
		for _, puzzle := range day.Puzzles {
			tally, found := tallies[results.KeyOf(puzzle)]
			if !found {
				continue
			}
			if err := visit(puzzle, tally); err != nil {
				return err
			}
		}
	}
	return nil
}

// timesJSON is a line of times --json.
type timesJSON struct {
	Series string `json:"series"`
	Day    int    `json:"day"`
	Slot   string `json:"slot"`
	results.Figures
	GaveUp  int     `json:"gave_up"`
	Minutes float64 `json:"minutes"`
	FarOff  bool    `json:"far_off"`
}

func (s *session) printTimes(ctx context.Context, span calendar.Span, asJSON bool) error {
	out, rows := tabwriter.NewWriter(s.Stdout, 0, 0, 2, ' ', 0), 0
	err := s.eachTimed(ctx, span, func(p store.Puzzle, tally results.Tally) error {
		rows++
		farOff := tally.FarOff(p.Estimate())
		if asJSON {
			return s.printJSON(timesJSON{
				Series: p.Series, Day: p.Day, Slot: p.Slot,
				Figures: tally.Figures(), GaveUp: tally.GaveUp(), Minutes: p.Minutes(), FarOff: farOff != "",
			})
		}
		if rows == 1 {
			fmt.Fprintln(out, "DAY\tSLOT\tSTARTED\tSOLVED\tGAVE UP\tESTIMATE\tMEDIAN\tMIDDLE HALF\t")
		}
		_, err := fmt.Fprintf(out, "%d\t%s\t%d\t%d\t%d\t%s\t%s\t%s\t%s\n",
			p.Day, p.Slot, tally.Started, tally.Solved, tally.GaveUp(),
			results.Clock(60*p.Estimate()), tally.Median(), tally.MiddleHalf(), farOff)
		return err
	})
	if rows == 0 && err == nil {
		s.say("There are no times. %s.", howToGetTimes)
	}
	return cmp.Or(err, out.Flush())
}

func (s *session) importTimes(ctx context.Context, path string, f tableFlags) error {
	defer limitMemory(importMemory)()
	read, err := s.readTimes(ctx, path, f)
	if err != nil {
		return err
	}
	solves, err := read.Solves(ctx, s.store)
	if err != nil {
		return err
	}
	for _, note := range read.Notes {
		s.say("warning: %s", plain(note))
	}
	for _, reason := range read.Reasons {
		s.say("line %d is skipped: %s", reason.Line, strings.ReplaceAll(reason.Err.Error(), "\n", "; "))
	}
	replaced, err := s.results.Import(ctx, solves)
	if err != nil {
		return err
	}
	if err := s.print(summarizeTimes(read, solves, replaced)); err != nil {
		return err
	}
	if read.Faulty {
		return exit.ErrReported
	}
	return nil
}

func (s *session) readTimes(ctx context.Context, path string, f tableFlags) (*times.Table, error) {
	opts, order, err := f.parse(times.Schema)
	if err != nil {
		return nil, err
	}
	cal, err := s.pipeline.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	in := s.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, exit.Usage(err)
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Size() > int64(times.Schema.MaxBytes) {
			return nil, fmt.Errorf("%s: %w", path, table.TooLarge(times.Schema.MaxBytes))
		}
		in = file
	}
	read, err := times.Read(in, opts, order, cal)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, adviseOnDates(err))
	}
	return read, nil
}

func summarizeTimes(read *times.Table, solves results.Solves, replaced int64) string {
	count := 0
	for _, seconds := range solves {
		count += len(seconds)
	}
	summary := fmt.Sprintf("Imported %s of %s, and skipped %d.",
		text.Plural(count, "time"), text.Plural(len(solves), "puzzle"), read.Skipped)
	if replaced > 0 {
		summary += fmt.Sprintf(" They replace %d imported before.", replaced)
	}
	if read.Unfinished > 0 {
		summary += fmt.Sprintf(" Left out as not solved: %s.", text.Plural(read.Unfinished, "game"))
	}
	return summary + "\n"
}
