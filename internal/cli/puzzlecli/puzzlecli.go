// Package puzzlecli holds the commands on puzzles, which need no database.
package puzzlecli

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/gridpress/gridpress/puzzles"
)

// Commands returns generate, check, count, rate, solve, hint and stats.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		generateCommand(), checkCommand(), countCommand(), rateCommand(), solveCommand(), hintCommand(),
		statsCommand(),
	}
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// gradeFlags are the flags of the commands that grade.
type gradeFlags struct {
	ladder ladderFlag
	asJSON bool
}

func (f *gradeFlags) addTo(cmd *cobra.Command) {
	f.ladder.Ladder = puzzles.Classic
	cmd.Flags().Var(&f.ladder, "ladder", "the ladder of levels: classic, extended or tiers")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON Lines")
}

type ladderFlag struct{ puzzles.Ladder }

func (l *ladderFlag) String() string { return string(l.Ladder) }
func (l *ladderFlag) Type() string   { return "NAME" }
func (l *ladderFlag) Set(name string) (err error) {
	l.Ladder, err = puzzles.ParseLadder(name)
	return err
}
