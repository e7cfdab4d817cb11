package logic

import "github.com/gridpress/gridpress/puzzles"

// visit receives a step, which is valid only during the call, and says whether to look for more.
type visit func(*Step) bool

// find offers every instance of a technique that places or eliminates something,
// in reading order. Like each technique's own function, it returns false if yield did.
func (b *board) find(technique puzzles.Technique, yield visit) bool {
	switch technique {
	case puzzles.LastFreeCell:
		return lastFreeCells(b, yield)
	case puzzles.NakedSingle:
		return nakedSingles(b, yield)
	case puzzles.HiddenSingle:
		return hiddenSingles(b, yield)
	case puzzles.Pointing:
		return pointing(b, yield)
	case puzzles.Claiming:
		return claiming(b, yield)
	case puzzles.NakedPair:
		return nakedSubsets(b, technique, 2, yield)
	case puzzles.NakedTriple:
		return nakedSubsets(b, technique, 3, yield)
	case puzzles.HiddenPair:
		return hiddenSubsets(b, technique, 2, yield)
	case puzzles.HiddenTriple:
		return hiddenSubsets(b, technique, 3, yield)
	case puzzles.XWing:
		return fish(b, technique, 2, yield)
	case puzzles.Swordfish:
		return fish(b, technique, 3, yield)
	case puzzles.XYWing:
		return xyWings(b, yield)
	case puzzles.XYZWing:
		return xyzWings(b, yield)
	case puzzles.Trial:
		return trials(b, yield)
	default:
		return true
	}
}

// next returns the first instance of the first technique that has one, or nil.
// The step is valid until the next search.
func (b *board) next(techniques []puzzles.Technique) *Step {
	for _, technique := range techniques {
		if !b.find(technique, func(*Step) bool { return false }) {
			return b.step
		}
	}
	return nil
}

// offer yields the step in hand if it eliminates anything.
func (b *board) offer(yield visit) bool {
	return len(b.step.Eliminations) == 0 || yield(b.step)
}

// single begins the step of a placement.
func (b *board) single(technique puzzles.Technique, cell, digit int) *Step {
	s := b.step.begin(technique)
	s.Cells, s.Digits = append(s.Cells, cell), append(s.Digits, digit)
	s.Placements = append(s.Placements, Candidate{cell, digit})
	return s
}
