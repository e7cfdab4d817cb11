// The Go names that the docs of this release show, with the types that they had.
package release_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"testing"

	"github.com/gridpress/gridpress/pipeline"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/verify"
	"github.com/gridpress/gridpress/store"
	"github.com/gridpress/gridpress/store/storetest"
)

// docs/formats.md
func _(file io.Reader) error {
	for entry, err := range format.Read(file) {
		if bad := new(format.PuzzleError); errors.As(err, &bad) {
			log.Print(bad) // one puzzle; the loop goes on
			continue
		} else if err != nil {
			return err // always the last; format.ErrNoPuzzle for an empty file
		}
		fmt.Println(entry.Line, entry.Grid)
	}
	return nil
}

var (
	_ error                                          = format.ErrNoPuzzle
	_ func(io.Reader) iter.Seq2[format.Entry, error] = format.Read
	_ func(io.Writer, []puzzles.Grid) error          = format.WriteSDM
	_ func(io.Writer, format.IPUZ) error             = format.WriteIPUZ
	_ func(io.Writer, puzzles.Grid) error            = format.WriteJSON
	_ func(io.Writer, format.FPuzzles) error         = format.WriteFPuzzles
	_ func(format.FPuzzles) (string, error)          = format.FPuzzles.Link
	_ error                                          = format.ErrCannotHold
	_ string                                         = format.PuzzleError{}.Cells
	_ string                                         = format.Entry{}.Date
	_ puzzles.Grid                                   = format.Entry{}.Grid
	_ puzzles.Grid                                   = format.Entry{}.Solution
)

// docs/database.md
var (
	_ func(*testing.M)        = storetest.Main
	_ func(testing.TB) string = storetest.NewDatabase
)

func TestMain(m *testing.M) { storetest.Main(m) }

// docs/architecture.md
var (
	_ *store.Store
	_ *pipeline.Pipeline
)

// docs/effort.md
var (
	_ int                                                      = effort.Latest
	_ func(givens, solution puzzles.Grid) float64              = effort.Minutes
	_ func(version int, givens, solution puzzles.Grid) float64 = effort.MinutesUnder
	_ func(verify.Puzzle) float64                              = verify.Puzzle.Effort
	_ func(verify.Puzzle, int) float64                         = verify.Puzzle.EffortUnder
)

// docs/variants.md
var (
	_ func(cells, rules string) (puzzles.Grid, error)         = puzzles.ParsePuzzle
	_ func(puzzles.Grid, puzzles.Rules) (puzzles.Grid, error) = puzzles.Grid.WithRules
	_ func(puzzles.Grid) puzzles.Rules                        = puzzles.Grid.Rules
	_ func(puzzles.Grid) string                               = puzzles.Grid.String
	_ func(puzzles.Grid) string                               = puzzles.Grid.RulesText
	_ string                                                  = verify.Claim{}.Rules
)
