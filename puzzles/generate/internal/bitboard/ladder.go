package bitboard

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// Ladder is a ladder's techniques up to some level, in the form that Solve takes.
type Ladder struct {
	top               int // the highest band
	hiddenSinglesFrom int // the first band that has them
	rungs             []rung
}

type rung struct {
	band  int
	apply func(*Board) bool
}

// eliminators has every technique that the board knows. Those with nil need no rung of their own.
var eliminators = map[puzzles.Technique]func(*Board) bool{
	puzzles.LastFreeCell: nil,
	puzzles.NakedSingle:  nil,
	puzzles.HiddenSingle: nil,
	puzzles.Claiming:     nil,
	puzzles.Pointing:     (*Board).intersections, // with claiming
	puzzles.NakedPair:    (*Board).nakedPairs,
	puzzles.NakedTriple:  (*Board).nakedTriples,
	puzzles.HiddenPair:   (*Board).hiddenPairs,
	puzzles.HiddenTriple: (*Board).hiddenTriples,
	puzzles.XWing:        func(b *Board) bool { return b.fish(2) },
	puzzles.Swordfish:    func(b *Board) bool { return b.fish(3) },
	puzzles.XYWing:       (*Board).xyWings,
	puzzles.XYZWing:      (*Board).xyzWings,
	puzzles.Trial:        (*Board).trials,
}

// NewLadder returns a ladder's bands up to a level. Bands are numbered from 0. It reports
// false if the board lacks one of the techniques, or cannot take them in the ladder's order.
func NewLadder(ladder puzzles.Ladder, top puzzles.Level) (Ladder, bool) {
	levels := ladder.Levels()
	bandOf := func(t puzzles.Technique) int { return slices.Index(levels, ladder.LevelOf(t)) }
	l := Ladder{top: slices.Index(levels, top), hiddenSinglesFrom: bandOf(puzzles.HiddenSingle)}
	for _, technique := range ladder.Techniques(top) {
		apply, known := eliminators[technique]
		if !known || apply != nil && bandOf(technique) < l.hiddenSinglesFrom {
			return Ladder{}, false
		}
		if apply != nil {
			l.rungs = append(l.rungs, rung{bandOf(technique), apply})
		}
	}
	singlesFirst := bandOf(puzzles.NakedSingle) == 0 && l.hiddenSinglesFrom >= 0
	intersectionsTogether := bandOf(puzzles.Pointing) == bandOf(puzzles.Claiming)
	return l, singlesFirst && intersectionsTogether
}

// Solve applies the ladder until the board is Done or nothing applies. It returns
// the highest band that it needed, or from if that is higher.
func (b *Board) Solve(l *Ladder, from int) (band int) {
	band = from
	if band < l.hiddenSinglesFrom {
		b.singles(false)
		if b.Done() || l.hiddenSinglesFrom > l.top {
			return band
		}
		naked := b.placed
		b.singles(true)
		if b.placed != naked {
			band = l.hiddenSinglesFrom
		}
	} else {
		b.singles(true)
	}
	for ; !b.Done(); b.singles(true) {
		i := 0
		for i < len(l.rungs) && !l.rungs[i].apply(b) {
			i++
		}
		if i == len(l.rungs) {
			break
		}
		band = max(band, l.rungs[i].band)
	}
	return band
}

// FillSingles applies naked and hidden singles alone.
func (b *Board) FillSingles() { b.singles(true) }
