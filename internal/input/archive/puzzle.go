package archive

import (
	"errors"
	"io"
	"strings"

	"github.com/gridpress/gridpress/pipeline/importer"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/format"
	"github.com/gridpress/gridpress/store"
)

var errNoPuzzle = errors.New("it holds no puzzle: want 81, 36 or 16 cells")

// readOne takes the one puzzle of a cell, an object or a file.
func readOne(in io.Reader) (only format.Entry, err error) {
	for entry, err := range format.Read(in) {
		switch {
		case errors.Is(err, format.ErrNoPuzzle):
			return only, errNoPuzzle
		case err != nil:
			return only, err
		case only.Grid.Shape() != 0:
			return only, errors.New("it holds more than one puzzle")
		}
		only = entry
	}
	return only, nil
}

// reason words an error without its line, which within a cell would mislead.
func reason(err error) string {
	if damaged, ok := errors.AsType[*format.PuzzleError](err); ok {
		return damaged.Reason
	}
	return err.Error()
}

func withoutLine(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(reason(err))
}

// addSolution gives a puzzle the solution that stands beside it. One that is hashed or rounded is passed over.
func addSolution(entry *format.Entry, text string) {
	if text == "" {
		return
	}
	stated, err := readOne(strings.NewReader(text))
	shape := stated.Grid.Shape()
	if err == nil && shape == entry.Grid.Shape() && stated.Grid.Clues() == shape.Cells() {
		entry.Solution = stated.Grid
	}
}

// rowPuzzle is the part of a row that waits in the spool.
type rowPuzzle struct {
	Givens, Rules, Solution, Title, Author string `json:",omitempty"`
	// Damage says why there is no puzzle.
	Damage string `json:",omitempty"`
	// Doubt is set if the row's slot, level or path names a variant whose rules the puzzle lacks.
	Doubt string `json:",omitempty"`
}

func newRowPuzzle(r *row, entry format.Entry, damage error) rowPuzzle {
	if damage != nil {
		return rowPuzzle{Damage: damage.Error()}
	}
	p := rowPuzzle{Givens: entry.Grid.String(), Rules: entry.Grid.RulesText(), Title: entry.Title, Author: entry.Author}
	if entry.Solution.Shape() != 0 {
		p.Solution = entry.Solution.String()
	}
	names := []format.Field{{Name: "slot", Value: r.slot}}
	for name := range strings.SplitSeq(r.hint, "/") {
		names = append(names, format.Field{Name: "name", Value: strings.Join(wordsOf(name), " ")})
	}
	if err := entry.CheckBeside(names...); err != nil {
		p.Doubt = reason(err)
	}
	return p
}

func (p rowPuzzle) archived(slot string) importer.ArchivedPuzzle {
	archived := importer.ArchivedPuzzle{
		Slot: slot, Givens: p.Givens, Rules: store.Rules(p.Rules), Title: p.Title, Author: p.Author,
	}
	if stated, err := puzzles.ParseGrid(p.Solution); err == nil {
		archived.CheckSolution = format.Entry{Solution: stated}.CheckSolution
	}
	return archived
}
