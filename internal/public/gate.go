// Package public is the gate: it says what may be told of a day, and from when. Every route and every export takes
// its days from here.
//
// It goes by the rule that is stored with each puzzle and by the database's clock, both read in the query that read
// the day. So no process can start without them, and a gate that is told nothing else is still right.
package public

import (
	"errors"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/store"
)

// ErrUnreleased means that readers do not have a day yet.
var ErrUnreleased = errors.New("the day is not released")

// Gate lets days out. The zero value is the readers' gate.
type Gate struct {
	configured series.Spoilers
	// unreleased lets out days that readers do not have yet.
	unreleased bool
	// At most one of these is set. Each overrules every puzzle's rule.
	noSolutions, allSolutions bool
}

// NewGate returns the readers' gate for a process whose config may be stricter than what is stored.
func NewGate(configured series.Spoilers) Gate { return Gate{configured: configured} }

// WithUnreleased returns a gate that also lets out coming days, for print. Their answers wait as usual.
func (g Gate) WithUnreleased() Gate {
	g.unreleased = true
	return g
}

// WithoutSolutions returns a gate that lets no answer out.
func (g Gate) WithoutSolutions() Gate {
	g.noSolutions, g.allSolutions = true, false
	return g
}

// ForStaff returns a gate that lets every answer out.
func (g Gate) ForStaff() Gate {
	g.noSolutions, g.allSolutions = false, true
	return g
}

// Open returns what may be told of a day, as of the moment that it was read, or ErrUnreleased.
func (g Gate) Open(day store.Day) (Day, error) {
	return g.open(day, func(due Due) bool { return due.by(day.ReadAt) })
}

// OpenWithin is Open for an earlier day as an issue prints it: with the answers that are due by that issue's date.
func (g Gate) OpenWithin(issue Day, earlier store.Day) (Day, error) {
	return g.open(earlier, func(due Due) bool { return !due.Never() && !due.Date.After(issue.stored.Date) })
}

func (g Gate) open(day store.Day, isOut func(Due) bool) (Day, error) {
	if !day.Released && !g.unreleased {
		return Day{}, ErrUnreleased
	}
	opened := Day{stored: day, puzzles: make([]Puzzle, len(day.Puzzles))}
	opened.stored.Puzzles = make([]store.Puzzle, len(day.Puzzles))
	for i, puzzle := range day.Puzzles {
		opened.puzzles[i] = g.openPuzzle(puzzle, releaseOf(day), isOut)
		opened.stored.Puzzles[i] = opened.puzzles[i].Puzzle
	}
	return opened, nil
}

func (g Gate) openPuzzle(stored store.Puzzle, release release, isOut func(Due) bool) Puzzle {
	terms := g.termsOf(stored.Slot, stored.Rule, release)
	p := Puzzle{Puzzle: stored, Due: terms.solution, solution: stored.Solution}
	p.Rule, p.Fallback = terms.rule, ""
	p.Withheld = terms.rule.Solutions != series.SolutionsAlways && !isOut(terms.solution)
	p.HasHints = terms.hintsAtOnce || (!terms.hints.Never() && isOut(terms.hints))
	switch {
	case g.allSolutions:
		p.Withheld, p.HasHints = false, true
	case g.noSolutions:
		p.Withheld, p.HasHints, p.Due = true, false, Due{}
	}

	if p.Withheld {
		p.Solution, p.Recipe = "", nil // a seed gives the solution
	}
	// A copy that has unreleased days is private already, and is what a backup is made of.
	if !p.Withheld || (g.unreleased && !g.noSolutions) {
		p.backupRecipe = stored.Recipe
	}
	p.Generated = stored.Recipe != nil
	return p
}

// terms are when a puzzle's answer and its hints come out.
type terms struct {
	rule            series.Rule
	solution, hints Due
	hintsAtOnce     bool
}

// termsOf obeys both the stored rule and the config's.
func (g Gate) termsOf(slot string, stored series.Rule, release release) terms {
	if stored.Solutions == "" { // the row was not read whole
		stored = series.Rule{Solutions: series.SolutionsNever}
	}
	t := terms{rule: stored.Stricter(g.configured.Of(slot))}
	t.solution = dueOf(t.rule.Solutions, release)
	switch {
	case t.rule.Hints != nil:
		t.hintsAtOnce = *t.rule.Hints
	case t.rule.Solutions == series.SolutionsAlways:
		t.hintsAtOnce = true
	default:
		t.hints = t.solution
	}
	return t
}
