// Package logic solves puzzles as people do, one named technique at a time.
// Grading, effort and hints all read the same steps.
//
// This code is the definition of each technique and level. The generator has a
// faster solver of its own, which tests hold equal to this one.
package logic

import (
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// Candidate is a digit in a cell. Cells count from 0, row by row.
type Candidate struct{ Cell, Digit int }

// HouseKind tells rows, columns, boxes and the houses of variants apart.
type HouseKind string

// The kinds of house.
const (
	Row    HouseKind = "row"
	Column HouseKind = "column"
	Box    HouseKind = "box"
	// Region takes the place of Box in a jigsaw.
	Region HouseKind = "region"
	// Diagonal 0 falls from the top left corner, and 1 from the top right.
	Diagonal HouseKind = "diagonal"
	Window   HouseKind = "window"
)

// House is cells that hold each digit once. Index counts from 0 in reading order.
type House struct {
	Kind  HouseKind
	Index int
}

// String names the house, counting from 1: "row 3".
func (h House) String() string { return fmt.Sprintf("%s %d", h.Kind, h.Index+1) }

// Step is one deduction: a single places a digit, and any other eliminates candidates.
type Step struct {
	Technique puzzles.Technique
	// Cells are the cells of the pattern. A wing's pivot comes first, as does a bulb
	// or a circle. Of a cage, innies or outies, they are the empty ones.
	Cells []int
	// Others are a second part of the pattern: the places of a cage's digit or a hidden
	// window's, or the leftover cells of the regions, where Cells has those of the lines.
	// They are also a fish's fins, the places in an empty rectangle's box, and the second set of an ALS-XZ.
	Others []int
	// Houses are where the pattern lies, then any others that it clears: for
	// pointing a box and a line, for claiming a line and a box, for a fish its
	// base lines and as many cover lines. Naked singles, wings and trials have none.
	// The rule of 45 has those that it adds up, and leftovers their lines and as many regions.
	// A W-Wing, skyscraper or kite has those of its strong links; an empty rectangle has that of
	// its pair, its box, and the two lines that cross there. An ALS-XZ has one for each set.
	Houses []House
	// Digits are the digits of the pattern. The one that a wing eliminates comes last.
	Digits       []int
	Placements   []Candidate
	Eliminations []Candidate
	// AfterEliminations marks a single that the placed digits alone do not show.
	AfterEliminations bool
	// Chain holds the supposed moves of a trial or a forcing chain, the supposition first.
	Chain []Move
	// Links are what a chain or a chain-like pattern rests on, in the order of reasoning.
	Links []Link
	// Contradiction is where those moves end.
	Contradiction Contradiction
	// Sum is the arithmetic of a step on a cage, or by the rule of 45.
	Sum Sum

	shape        puzzles.Shape
	variant      bool
	combinations []set
	// source is the cage, group or line that gave the step, counted from 1.
	source int
}

// Link ties two candidates. If it is strong, at least one of them is right; if not, at most one is.
type Link struct {
	From, To Candidate
	Strong   bool
}

// Sum says how much a step's Cells must add up to, and why.
type Sum struct {
	// Houses is what the step's houses add up to; 0 for a step on one cage.
	Houses int
	// Cages is the sum of that cage, of the cages wholly inside the houses, or, if
	// Outside is set, of all that reach into them.
	Cages int
	// Placed is what the filled cells of the cage, the innies or the outies add up to, and Open is the rest.
	Placed, Open int
	// Outside is set for outies.
	Outside bool
}

// Combinations returns the sets of digits that can fill the Cells of a step on a cage, in rising order.
func (s Step) Combinations() [][]int {
	var combinations [][]int
	for _, digits := range s.combinations {
		combinations = append(combinations, digits.appendTo(nil))
	}
	slices.SortFunc(combinations, slices.Compare)
	return combinations
}

// Move is a digit placed in a trial.
type Move struct {
	Candidate
	// Technique is the single that forces the move, or the step's own for the supposition.
	Technique puzzles.Technique
	// House is where a hidden single or last free cell lies.
	House House
}

// Contradiction is a Digit with no place in a House or, if Digit is 0, a Cell with no candidate.
type Contradiction struct {
	Cell  int
	Digit int
	House House
}

// begin empties the step for reuse, keeping its memory.
func (s *Step) begin() *Step {
	s.Cells, s.Houses, s.Digits = s.Cells[:0], s.Houses[:0], s.Digits[:0]
	s.Placements, s.Eliminations, s.Chain = s.Placements[:0], s.Eliminations[:0], s.Chain[:0]
	s.AfterEliminations, s.Contradiction = false, Contradiction{}
	s.Others, s.Links = s.Others[:0], s.Links[:0]
	if s.variant {
		s.combinations, s.Sum, s.source = s.combinations[:0], Sum{}, 0
	}
	return s
}

func (s *Step) clone() Step {
	c := *s
	c.Cells = slices.Clone(s.Cells)
	c.Houses = slices.Clone(s.Houses)
	c.Digits = slices.Clone(s.Digits)
	c.Placements = slices.Clone(s.Placements)
	c.Eliminations = slices.Clone(s.Eliminations)
	c.Chain = slices.Clone(s.Chain)
	c.Others = slices.Clone(s.Others)
	c.Links = slices.Clone(s.Links)
	c.combinations = slices.Clone(s.combinations)
	return c
}
