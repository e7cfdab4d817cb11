package wire

import (
	"context"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Walkthrough is the hints of one revision of a day's puzzle.
type Walkthrough struct {
	ID       string             `json:"id"`
	Revision int                `json:"revision"`
	Entries  []WalkthroughEntry `json:"walkthrough"`
}

// WalkthroughEntry is a cell's digit, and the steps that lead to it from the entries before.
type WalkthroughEntry struct {
	Candidate
	Steps []Step `json:"steps"`
}

// NewWalkthrough finds a puzzle's hints in order, and words them in a language.
func NewWalkthrough(
	ctx context.Context, givens puzzles.Grid, ladder puzzles.Ladder, language words.Catalogue,
) ([]WalkthroughEntry, error) {
	hints, err := logic.Walkthrough(ctx, givens, ladder)
	if err != nil {
		return nil, err
	}
	return WordWalkthrough(givens.Shape(), hints, language), nil
}

// WordWalkthrough words hints that have been found.
func WordWalkthrough(shape puzzles.Shape, hints []logic.WalkthroughEntry, language words.Catalogue) []WalkthroughEntry {
	return convert(hints, func(hint logic.WalkthroughEntry) WalkthroughEntry {
		entry := WalkthroughEntry{
			Candidate: Candidate{NewCell(shape, hint.Cell), hint.Digit},
			Steps:     convert(hint.Steps, func(s logic.Step) Step { return newStep(shape, s, language) }),
		}
		if len(entry.Steps) == 0 {
			entry.Steps = []Step{revealStep(shape.CellName(hint.Cell), entry.Candidate, language)}
		}
		return entry
	})
}

// Reveal stands for the technique of a step that has none, and only gives the digit.
const Reveal puzzles.Technique = "reveal"

func revealStep(cellName string, placed Candidate, language words.Catalogue) Step {
	say := func(cell string) string { return language.Say("step.reveal", "cell", cell, "digit", placed.Digit) }
	return Step{
		Technique: Reveal,
		Text: language.Say(
			"step.titled",
			"technique",
			language.Text["technique.reveal"],
			"sentence",
			say(cellName),
		),
		Sentence:     say(language.Say("name.cell", "row", placed.Row, "col", placed.Col)),
		Placements:   []Candidate{placed},
		Cells:        []Cell{placed.Cell},
		Digits:       []int{placed.Digit},
		Look:         []House{},
		Eliminations: []Candidate{},
		Houses:       []House{},
	}
}
