package logic

import (
	"context"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
)

// Path is the way through a puzzle, as far as a ladder gets.
type Path struct {
	Steps []Step
	// Level is Beyond unless the steps finish the puzzle.
	Level puzzles.Level
	// Solved is a proof that there is exactly one solution, as no technique assumes it.
	Solved bool
}

// Solve returns the steps that a ladder takes on a puzzle.
func Solve(g puzzles.Grid, ladder puzzles.Ladder) Path {
	path, _ := SolveContext(context.Background(), g, ladder)
	return path
}

// SolveContext is Solve, but stops between two steps with the context's error.
func SolveContext(ctx context.Context, g puzzles.Grid, ladder puzzles.Ladder) (Path, error) {
	var path Path
	path.Level = walk(ctx, g, ladder, func(s *Step) {
		if path.Steps == nil {
			path.Steps = make([]Step, 0, g.Shape().Cells()) // a step is large, and costly to move
		}
		path.Steps = append(path.Steps, s.clone())
	})
	path.Solved = path.Level != puzzles.Beyond
	return path, ctx.Err()
}

// Grade returns the lowest level of a ladder that finishes the puzzle, or Beyond.
// Its only error is the context's.
func Grade(ctx context.Context, g puzzles.Grid, ladder puzzles.Ladder) (puzzles.Level, error) {
	return Walk(ctx, g, ladder, func(*Step) {})
}

// Walk is Grade, and shows each step to a function, which must neither change nor keep it.
func Walk(ctx context.Context, g puzzles.Grid, ladder puzzles.Ladder, each func(*Step)) (puzzles.Level, error) {
	level := walk(ctx, g, ladder, each)
	return level, ctx.Err()
}

// walk takes the cheapest technique that applies, and starts again from the top after each step,
// so a costlier one is used only if it is needed. It stops early if the context ends.
func walk(ctx context.Context, g puzzles.Grid, ladder puzzles.Ladder, each func(*Step)) puzzles.Level {
	b := newBoard(g)
	techniques := lookUp(make([]*technique, 0, 32), ladder.TechniquesFor(b.variant, puzzles.Beyond)...)
	costliest := 0
	for b.empty > 0 && !b.clash && ctx.Err() == nil {
		i := b.first(techniques)
		if i < 0 {
			break
		}
		costliest = max(costliest, i)
		each(b.step)
		b.apply(b.step)
	}
	if !b.solved() || len(techniques) == 0 {
		return puzzles.Beyond
	}
	return ladder.LevelOf(techniques[costliest].name)
}

// advance applies techniques until none applies.
func (b *board) advance(techniques []*technique) {
	for b.empty > 0 {
		s := b.next(techniques)
		if s == nil {
			return
		}
		b.apply(s)
	}
}

// applyAll goes once through a technique's instances, and applies each as it is found.
func (b *board) applyAll(t *technique) {
	b.find(t, func(s *Step) bool {
		b.apply(s)
		return true
	})
}

// Reduction is what is left of a puzzle when some techniques have done all they can.
type Reduction struct {
	// Solved is set if no cell is left empty and no rule is broken.
	Solved bool
	// Broken is set if the givens clash or the techniques reach a contradiction.
	Broken bool
	// Contradiction is the first one reached, if Broken is set and no givens clash.
	Contradiction Contradiction
	// Costliest is the last in the list of the techniques that were used, if any was.
	Costliest puzzles.Technique

	marks [maxCells]set
}

// Candidates returns a cell's digits as bits, 1<<d for the digit d. A cell that
// is given or has been placed has its one digit.
func (r *Reduction) Candidates(cell int) uint16 { return uint16(r.marks[cell]) }

// Reduce applies the given techniques, cheapest first, until none applies.
func Reduce(g puzzles.Grid, techniques []puzzles.Technique) Reduction {
	r, _ := ReduceContext(context.Background(), g, techniques) // that context never ends
	return r
}

// ReduceContext is Reduce, but stops between two steps with the context's error.
func ReduceContext(ctx context.Context, g puzzles.Grid, techniques []puzzles.Technique) (Reduction, error) {
	b := newBoard(g)
	if b.clash {
		return Reduction{Broken: true}, nil
	}
	var r Reduction
	costliest, known := -1, lookUp(make([]*technique, 0, 32), techniques...)
	for b.empty > 0 {
		if err := ctx.Err(); err != nil {
			return Reduction{}, err
		}
		i := b.first(known)
		if i < 0 {
			r.Contradiction, r.Broken = b.contradiction()
			break
		}
		if i > costliest {
			costliest, r.Costliest = i, known[i].name
		}
		b.apply(b.step)
		if known[i].name == puzzles.CageCombination {
			b.applyAll(known[i]) // most of a killer's steps, and the end is the same in any order
		}
	}
	for cell := range b.cells {
		r.marks[cell] = b.options(cell)
	}
	r.Solved = b.solved()
	return r, nil
}

// needs reports whether a level cannot finish a puzzle without a technique.
func needs(g puzzles.Grid, ladder puzzles.Ladder, level puzzles.Level, technique puzzles.Technique) bool {
	others := slices.DeleteFunc(ladder.TechniquesFor(g.Variant(), level), func(t puzzles.Technique) bool {
		return t == technique || technique == puzzles.NakedSingle && t == puzzles.LastFreeCell
	})
	return !Reduce(g, others).Solved
}

// covered are the advanced techniques whose work others of their own level can do. A subset
// has a twin of the other kind in its house, a skyscraper is two finned X-Wings, and
// a kite is nearly always an empty rectangle or a finned fish too.
var covered = []puzzles.Technique{
	puzzles.HiddenTriple, puzzles.NakedQuad, puzzles.HiddenQuad, puzzles.Skyscraper,
	puzzles.TwoStringKite, puzzles.XChain, puzzles.XYChain,
}

// Requires is the test of a recipe's Require. It is needs, except where an advanced level has other ways to
// the same end, as it has for the techniques of lower levels: there the solver's path must use the technique.
func Requires(g puzzles.Grid, ladder puzzles.Ladder, level puzzles.Level, technique puzzles.Technique) bool {
	irreplaceable := ladder.LevelOf(technique) == level && !slices.Contains(covered, technique)
	if !level.Advanced() || irreplaceable {
		return needs(g, ladder, level, technique)
	}
	used := false
	walk(context.Background(), g, ladder, func(s *Step) { used = used || s.Technique == technique })
	return used
}
