// The Go names that the docs of this release show, with the types that they had.
package release_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"testing"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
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
)

// docs/database.md
var (
	_ func(*testing.M)        = storetest.Main
	_ func(testing.TB) string = storetest.NewDatabase
)
