// Package format reads puzzle files as people have them, and writes sdm, ipuz, f-puzzles and our JSON.
//
// A format is told by its content, never by a name. The reader does not guess:
// what has two readings, or none, is an error with its line. It does not solve
// either: clashing givens are a puzzle like any other.
package format

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"

	"github.com/gridpress/gridpress/puzzles"
)

// MaxDocument is the size in bytes of the largest JSON or XML document that Read takes.
const MaxDocument = 16 << 20

const (
	maxLine = 64 << 10 // bytes in a line of plain text
	// maxPuzzleJSON is many times the JSON of the busiest puzzle. Nothing larger is unpacked or unmarshalled.
	maxPuzzleJSON = 256 << 10
)

// ErrNoPuzzle ends an input that held neither a puzzle nor a damaged one.
var ErrNoPuzzle = errors.New(
	"no puzzle found: want a line of 81, 36 or 16 cells, a grid of rows, ipuz, f-puzzles or OpenSudoku XML")

// Entry is a puzzle with what its file says of it. Its texts are single lines, safe for a terminal.
type Entry struct {
	// Grid carries the rules of a variant, which its String leaves out.
	Grid puzzles.Grid
	// Solution is the file's own, unchecked and under the same rules, or the zero Grid.
	Solution puzzles.Grid
	// Line is where the puzzle begins, from 1.
	Line int
	// Title and Author are set only where the format has a field for them.
	Title, Author string
	// Name is the loose text beside or above the puzzle: a heading, an id, a rating.
	Name string
	// Date stands with the puzzle: on its line or row, in its heading, or in a field. It is YYYY-MM-DD,
	// or the text as written if that is no date or its day and month could be exchanged.
	Date string
}

// CheckSolution compares the solution that the file states, if any, with the puzzle's only one.
func (e Entry) CheckSolution(actual puzzles.Grid) error {
	if e.Solution.Shape() == 0 {
		return nil
	}
	shape := actual.Shape()
	for cell := range shape.Cells() {
		if e.Solution.At(cell) != actual.At(cell) {
			return fmt.Errorf("the solution in the file is not this puzzle's: it has %d at %s, not %d; "+
				"look for a mistyped digit, or a rule that is stated only in words",
				e.Solution.At(cell), shape.CellName(cell), actual.At(cell))
		}
	}
	return nil
}

// PuzzleError is one puzzle that cannot be read. Reading goes on after it.
type PuzzleError struct {
	Line   int
	Reason string
	// Kind is set for the usual slips in a grid or its rules, with the Values that word it in any language.
	Kind   Slip
	Values map[string]any
	// Cells are the cells as read, with '.' for a blank, if the only fault is a few too few or too many.
	Cells string
}

// Slip is a kind of mistake in typing a grid. The catalogues word each as "misread." and its name.
type Slip string

// The slips, with the names of their values. Those in rules are the causes of a puzzles.RuleError.
const (
	WrongCellCount Slip = "cells" // count
	WrongRowCount  Slip = "rows"  // count
	UnknownMark    Slip = "mark"  // mark, row, col
	DigitTooHigh   Slip = "digit" // mark, row, col
)

// Error gives the line and the reason.
func (e *PuzzleError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func badPuzzle(line int, format string, args ...any) error {
	return &PuzzleError{Line: line, Reason: fmt.Sprintf(format, args...)}
}

// countSlip is badPuzzle for a wrong count, which is the first of the format's arguments.
func countSlip(kind Slip, line int, format string, count int, args ...any) *PuzzleError {
	reason := fmt.Sprintf(format, append([]any{count}, args...)...)
	return &PuzzleError{Line: line, Reason: reason, Kind: kind, Values: map[string]any{"count": count}}
}

// markSlip is badPuzzle for what stands in one cell.
func markSlip(kind Slip, line int, mark string, cell puzzles.Cell, reason string) error {
	values := map[string]any{"mark": mark, "row": cell.Row, "col": cell.Col}
	return &PuzzleError{Line: line, Reason: reason, Kind: kind, Values: values}
}

// onLine makes a PuzzleError of any other error.
func onLine(line int, err error) error {
	if _, placed := errors.AsType[*PuzzleError](err); placed || err == nil {
		return err
	}
	placed := &PuzzleError{Line: line, Reason: shorten(clean(err.Error()), 240)}
	if fault, ok := errors.AsType[*puzzles.RuleError](err); ok {
		placed.Kind, placed.Values = Slip(fault.Cause), map[string]any{"row": fault.Cell.Row, "col": fault.Cell.Col}
		maps.Copy(placed.Values, fault.Values)
	}
	return placed
}

// Read yields the puzzles of r in order, holding only a bounded part of it in
// memory. A *PuzzleError stands in for one puzzle; any other error is the last
// thing yielded. It always yields something: ErrNoPuzzle if nothing else.
func Read(r io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		out := &output{yield: yield}
		err := readAny(r, out)
		if err == nil && out.count == 0 {
			err = ErrNoPuzzle
		}
		if err != nil {
			out.fail(err)
		}
	}
}

// output passes results to the caller of Read until that stops its loop.
type output struct {
	yield  func(Entry, error) bool
	count  int
	closed bool
}

// put passes on a puzzle that was read without fault, unless something beside it could be a rule.
func (o *output) put(entry Entry, beside suspects) {
	if err := beside.check(entry); err != nil {
		o.fail(err)
		return
	}
	o.send(entry, nil)
}

func (o *output) fail(err error) {
	var entry Entry
	if bad, ok := errors.AsType[*PuzzleError](err); ok {
		entry.Line = bad.Line
	}
	o.send(entry, err)
}

func (o *output) send(entry Entry, err error) {
	o.count++
	if !o.closed {
		o.closed = !o.yield(entry, err)
	}
}
