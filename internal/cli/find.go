package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/internal/cli/exit"
	"github.com/gridpress/gridpress/internal/find"
	"github.com/gridpress/gridpress/internal/input/intake"
	"github.com/gridpress/gridpress/internal/wire"
	"github.com/gridpress/gridpress/pipeline"
)

func (a *app) findCommand() *cobra.Command {
	var asJSON, exitCode bool
	cmd := &cobra.Command{
		Use:   "find [FILE...]",
		Short: "Find the puzzle of any series or pack that is nearest to a reader's copy, and the cells that differ",
		Args:  takes(0, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			copies, readErr := readFiles(a, args, func(input io.Reader, _ string) ([]pipeline.Submission, error) {
				return intake.Copies(input, maxPuzzles)
			})
			if len(copies) == 0 {
				return readErr
			}
			return a.withSession(cmd.Context(), needs{}, func(ctx context.Context, s *session) error {
				missed := false
				for _, copied := range copies {
					match, err := find.Nearest(ctx, s.store, copied, nil)
					if err == nil && asJSON {
						err = s.printJSON(matchJSON(match))
					} else if err == nil {
						err = s.print(s.describeMatch(match))
					}
					if err != nil {
						return err
					}
					missed = missed || match.Doubtful()
				}
				if readErr == nil && missed && exitCode {
					return exit.ErrReported
				}
				return readErr
			})
		},
	}
	jsonFlag(cmd, &asJSON)
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit 1 if some copy is probably of no stored puzzle")
	return cmd
}

func (s *session) describeMatch(match find.Match) string {
	out := plain(fmt.Sprintf("%v (%s), revision %d", match.Place, match.ID(), match.Revision))
	if match.InPack.Pack != "" {
		out = plain(fmt.Sprintf("%v (%s)", match.InPack, match.InPack.ID()))
	} else if len(s.list) > 1 {
		out = match.Series + ": " + out
	}
	if match.Replaced {
		out += ", since replaced"
	}
	out += ": " + intake.Summary(match) + "\n"
	if match.Doubtful() {
		out = "Probably not one of ours: no stored puzzle is much like it. The nearest is\n" + out
	}
	mark := func(digit int) string {
		if digit == 0 {
			return "nothing"
		}
		return strconv.Itoa(digit)
	}
	for _, d := range match.Slips() {
		out += fmt.Sprintf("  r%dc%d: the copy has %s, the puzzle %s", d.Row, d.Col, mark(d.Copied), mark(d.Stored))
		if d.Stored == 0 {
			out += fmt.Sprintf(" (the answer is %d)", d.Solution)
		}
		out += "\n"
	}
	return out
}

func matchJSON(m find.Match) wire.Match {
	cells := func(differences []find.CellDifference) []wire.CellDifference {
		converted := make([]wire.CellDifference, len(differences))
		for i, difference := range differences {
			converted[i] = wire.CellDifference(difference)
		}
		return converted
	}
	match := wire.Match{
		Series:       m.Series,
		ID:           m.ID(),
		Day:          m.Day,
		Slot:         m.Slot,
		Revision:     m.Revision,
		Replaced:     m.Replaced,
		Givens:       m.Givens,
		Differences:  cells(m.Differences),
		Slips:        cells(m.Slips()),
		Dropped:      m.Dropped,
		Rules:        json.RawMessage(m.Rules),
		RulesAdded:   m.Added,
		RulesLacking: m.Lacking,
		Doubtful:     m.Doubtful(),
	}
	if at := m.InPack; at.Pack != "" {
		match.ID, match.Pack, match.Section, match.Number = at.ID(), at.Pack, at.Section, at.Number
	}
	return match
}
