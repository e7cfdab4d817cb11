package public

import (
	"iter"
	"sync"
	"time"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// Likeness says how near a pasted puzzle is to one on which readers may have no hints.
type Likeness int

// The likenesses, in rising order.
const (
	Unlike Likeness = iota
	// Disguised is relabelled, permuted or turned, or has clues added or taken out.
	Disguised
	Identical
)

// Index holds released puzzles whose hints are withheld, so that a pasted copy of one is known.
// Fill it first. It is then safe for concurrent use.
//
// A 9×9 goes by its solution alone. Small grids have too few solutions for that: all 6×6 ones are disguises of 49,
// and there are only 288 of 4×4. So their clues must agree too.
type Index struct {
	large map[string][]indexed
	small map[smallForm][]indexed
}

type indexed struct {
	givens, solution puzzles.Grid
	clues            cellSet
	hints            Due
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	return &Index{large: map[string][]indexed{}, small: map[smallForm][]indexed{}}
}

// Add enters a released puzzle, unless the gate lets its hints out by now.
func (ix *Index) Add(gate Gate, p store.Printing, now time.Time) {
	terms := gate.termsOf(p.Slot, p.Rule,
		release{date: p.Date, dueAt: p.ReleaseAt, nextAt: p.NextReleaseAt, outAt: p.OutAt})
	if terms.hintsAtOnce || terms.hints.by(now) {
		return
	}
	givens, solution, err := p.Grids()
	if err != nil {
		return // a damaged row is the audit's to report
	}
	entry := indexed{givens: givens, solution: withoutRules(solution), hints: terms.hints}
	if givens.Shape() == puzzles.Shape9 {
		key := cycles(solution)
		ix.large[key] = append(ix.large[key], entry)
		return
	}
	form, clues := arrange(givens, solution, arrangements[givens.Shape()]()[0])
	entry.clues = clues
	ix.small[form] = append(ix.small[form], entry)
}

// Match returns the nearest likeness of a pasted puzzle to any whose hints are withheld at an instant.
func (ix *Index) Match(givens, solution puzzles.Grid, now time.Time) Likeness {
	solution = withoutRules(solution) // a copy with its cages redrawn has the same answer
	nearest := Unlike
	for known := range ix.disguisesOf(givens, solution) {
		switch {
		case known.hints.by(now):
		case known.givens.String() == givens.String() && known.givens.RulesText() == givens.RulesText():
			return Identical
		default:
			nearest = Disguised
		}
	}
	return nearest
}

func (ix *Index) disguisesOf(givens, solution puzzles.Grid) iter.Seq[indexed] {
	return func(yield func(indexed) bool) {
		if givens.Shape() == puzzles.Shape9 {
			canonical := sync.OnceValue(solution.Canonical)
			for _, known := range ix.large[cycles(solution)] {
				if known.solution.Canonical() == canonical() && !yield(known) {
					return
				}
			}
			return
		}
		if len(ix.small) == 0 {
			return
		}
		layout := layoutOf(givens)
		for _, order := range arrangements[givens.Shape()]() {
			form, clues := arrange(givens, solution, order)
			for _, known := range ix.small[form] {
				// There are millions of 6×6 solutions, so the very same one is no accident.
				sameAnswer := givens.Shape() == puzzles.Shape6 && known.solution.String() == solution.String()
				sameClues := nested(known.clues, clues) && layoutOf(known.givens) == layout
				if (sameAnswer || sameClues) && !yield(known) {
					return
				}
			}
		}
	}
}

// layoutOf returns a text that two variants share if their rules are the same once turned or flipped.
func layoutOf(g puzzles.Grid) string {
	if g.RulesText() == "" {
		return ""
	}
	for cell := range g.Shape().Cells() {
		g.Set(cell, 0)
	}
	return g.Canonical()
}

func withoutRules(g puzzles.Grid) puzzles.Grid {
	g, _ = g.WithRules(puzzles.Rules{}) // no rules suit any grid
	return g
}
