package format

import (
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// A puzzle is standard only if nothing beside it could be a rule. What could be one, and is not understood, is
// refused with its name and line. A line or link that is no puzzle we can read is reported, and never skipped.
//
// So every reader inspects what it does not use, and passes a puzzle on together with the suspects that it found.
// Programs name their rules as they please, so an inspection goes by shape first: suspects_json.go has the shapes
// of values, and suspects_text.go those of loose text. The words in vocabulary.go settle what shape cannot.

// suspect is something beside a grid that could be a rule.
type suspect struct {
	line int
	what string // for the message, as in: the puzzle has …
	// kind is set if it only names one of our variants. It is then harmless beside a grid that has those rules.
	kind puzzles.Variant
	// cells is set for a list of numbers. It is harmless beside a grid whose givens, or empty cells, are just those.
	cells []int
	// boxRows or boxCols is set for a side of the boxes. It is harmless beside a grid whose boxes have that side.
	boxRows, boxCols int
}

func (s suspect) isLike(other suspect) bool {
	return s.kind == other.kind && slices.Equal(s.cells, other.cells) &&
		s.boxRows == other.boxRows && s.boxCols == other.boxCols
}

// onlyDescribes reports whether the suspect says nothing but what is true of the grid as it was read.
func (s suspect) onlyDescribes(grid puzzles.Grid) bool {
	shape := grid.Shape()
	return s.boxRows == shape.BoxRows() || s.boxCols == shape.BoxCols() || listsGivensOrBlanks(s.cells, grid)
}

// suspects holds the first suspect of each kind and a few descriptions, so it stays short whatever the input.
type suspects []suspect

const maxDescriptions = 8

func (s *suspects) add(found ...suspect) {
	for _, next := range found {
		if len(*s) >= maxDescriptions {
			next = suspect{line: next.line, what: next.what, kind: next.kind}
		}
		if !slices.ContainsFunc(*s, next.isLike) {
			*s = append(slices.Clip(*s), next) // several puzzles may share the list so far
		}
	}
}

// check refuses a puzzle unless its rules account for every suspect. Data is named before a mere name.
func (s suspects) check(entry Entry) error {
	for _, found := range s {
		if found.kind == "" && !found.onlyDescribes(entry.Grid) {
			return badPuzzle(entry.Line, "the puzzle has %s, which could be a rule that gridpress cannot read: "+
				"remove it if it is none, or give the puzzle as f-puzzles or gridpress JSON", found.describe(entry.Line))
		}
	}
	for _, found := range s {
		if found.kind != "" && !entry.Grid.Variant().Has(found.kind) {
			return badPuzzle(entry.Line, "the puzzle is said to be %s, by %s, but the rules for that are missing: "+
				"give it as f-puzzles or gridpress JSON, or remove the name", found.kind, found.describe(entry.Line))
		}
	}
	return nil
}

func (s suspect) describe(puzzleLine int) string {
	if s.line == puzzleLine {
		return s.what
	}
	return fmt.Sprintf("%s on line %d", s.what, s.line)
}
