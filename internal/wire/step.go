package wire

import (
	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Cell is a place in a grid, counted from 1.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// Candidate is a digit in a cell.
type Candidate struct {
	Cell
	Digit int `json:"digit"`
}

// House is a row, column, box, region, diagonal or window, counted from 1.
type House struct {
	Kind   logic.HouseKind `json:"kind"`
	Number int             `json:"number"`
}

// Move is a digit supposed in a trial or a forcing chain.
type Move struct {
	Candidate
	Technique puzzles.Technique `json:"technique"`
}

// Link ties two candidates. If it is strong, at least one of them is right; if not, at most one is.
type Link struct {
	From   Candidate `json:"from"`
	To     Candidate `json:"to"`
	Strong bool      `json:"strong"`
}

// Contradiction is a cell with no candidate, or a digit with no place in a house.
type Contradiction struct {
	Cell  Cell  `json:"cell,omitzero"`
	Digit int   `json:"digit,omitempty"`
	House House `json:"house,omitzero"`
}

// Sum is what a step's cells must add up to, and why; logic.Sum says what its fields hold.
type Sum struct {
	Houses  int  `json:"houses,omitempty"`
	Cages   int  `json:"cages"`
	Placed  int  `json:"placed"`
	Open    int  `json:"open"`
	Outside bool `json:"outside,omitempty"`
}

// Step is one deduction; logic.Step says what its fields hold. Lists are never null.
type Step struct {
	Technique puzzles.Technique `json:"technique"`
	// Text names the technique and then says the step. Sentence only says it, as the player does.
	Text     string `json:"text"`
	Sentence string `json:"sentence"`
	// Look are the houses in which a player should begin to look.
	Look              []House       `json:"look"`
	Placements        []Candidate   `json:"placements"`
	Eliminations      []Candidate   `json:"eliminations"`
	Cells             []Cell        `json:"cells"`
	Houses            []House       `json:"houses"`
	Digits            []int         `json:"digits"`
	AfterEliminations bool          `json:"after_eliminations,omitempty"`
	Chain             []Move        `json:"chain,omitempty"`
	Links             []Link        `json:"links,omitempty"`
	Contradiction     Contradiction `json:"contradiction,omitzero"`
	Others            []Cell        `json:"others,omitempty"`
	Sum               Sum           `json:"sum,omitzero"`
	Combinations      [][]int       `json:"combinations,omitempty"`
}

// Steps is the answer of solve and hint.
type Steps struct {
	Givens string `json:"givens"`
	// Variant and Rules are left out for a standard puzzle.
	Variant puzzles.Variant `json:"variant,omitempty"`
	Rules   puzzles.Rules   `json:"rules,omitzero"`
	Steps   []Step          `json:"steps"`
	// Wrong lists a player's wrong entries, for which there are no steps.
	Wrong []Candidate `json:"wrong,omitempty"`
}

// NewCell returns the place of a cell that is counted from 0 in reading order.
func NewCell(shape puzzles.Shape, cell int) Cell {
	row, col, _ := shape.Locate(cell)
	return Cell{row + 1, col + 1}
}

// NewCandidates converts digits in cells.
func NewCandidates(shape puzzles.Shape, candidates []logic.Candidate) []Candidate {
	return convert(candidates, func(c logic.Candidate) Candidate { return Candidate{NewCell(shape, c.Cell), c.Digit} })
}

// NewSteps converts the steps taken on a puzzle, and words them in a language.
func NewSteps(givens puzzles.Grid, steps []logic.Step, language words.Catalogue) Steps {
	answer := Steps{
		Givens: givens.String(),
		Steps:  convert(steps, func(s logic.Step) Step { return newStep(givens.Shape(), s, language) }),
	}
	if givens.RulesText() != "" {
		answer.Variant, answer.Rules = givens.Variant(), givens.Rules()
	}
	return answer
}

func newStep(shape puzzles.Shape, s logic.Step, language words.Catalogue) Step {
	cell := func(cell int) Cell { return NewCell(shape, cell) }
	candidate := func(c logic.Candidate) Candidate { return Candidate{cell(c.Cell), c.Digit} }
	step := Step{
		Technique: s.Technique, Text: s.TextIn(language),
		Sentence: s.Sentence(language), Look: convert(s.WhereToLook(), newHouse),
		AfterEliminations: s.AfterEliminations,
		Placements:        NewCandidates(shape, s.Placements), Eliminations: NewCandidates(shape, s.Eliminations),
		Cells: convert(s.Cells, cell), Houses: convert(s.Houses, newHouse), Digits: append([]int{}, s.Digits...),
		Others: convert(s.Others, cell), Sum: Sum(s.Sum), Combinations: s.Combinations(),
		Chain: convert(s.Chain, func(m logic.Move) Move { return Move{candidate(m.Candidate), m.Technique} }),
		Links: convert(s.Links, func(l logic.Link) Link { return Link{candidate(l.From), candidate(l.To), l.Strong} }),
	}
	switch end := s.Contradiction; {
	case end.Digit != 0:
		step.Contradiction = Contradiction{Digit: end.Digit, House: newHouse(end.House)}
	case len(s.Chain) > 0:
		step.Contradiction.Cell = cell(end.Cell)
	}
	return step
}

func newHouse(h logic.House) House { return House{h.Kind, h.Index + 1} }

func convert[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}
