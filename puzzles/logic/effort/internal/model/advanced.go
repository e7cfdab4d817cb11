package model

import (
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// pastEveryChain is what getting past the extended ladder counts for, in eliminating steps.
const pastEveryChain = 80

// advancedWork prices a step above expert, where a classic one counts 1, by how much must be
// held in mind to see it. The prices are a judgement: too few such puzzles are timed to fit them.
func advancedWork(s *logic.Step) int {
	switch s.Technique {
	case puzzles.HiddenTriple, puzzles.XYZWing, puzzles.Skyscraper, puzzles.TwoStringKite:
		return 3
	case puzzles.NakedQuad, puzzles.WWing, puzzles.EmptyRectangle, puzzles.FinnedXWing:
		return 4
	case puzzles.XChain, puzzles.XYChain: // their links are of one kind
		return 3 + len(s.Links)/2
	case puzzles.AIC:
		return 4 + len(s.Links)
	case puzzles.ALSXZ:
		return 8 + len(s.Cells) + len(s.Others)
	case puzzles.ForcingChain:
		return 12 + 2*len(s.Chain)
	default: // a hidden quad, or a large fish
		return 6
	}
}

// inUnits puts advanced work above a variant's costliest step.
func inUnits(work int, variant bool) int {
	if variant {
		return variantWork[puzzles.Expert] + eighths*work
	}
	return work
}
