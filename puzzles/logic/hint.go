package logic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridpress/gridpress/internal/base/words"
	"github.com/gridpress/gridpress/puzzles"
)

// The reasons for which Hint has no steps to give.
var (
	ErrFinished = errors.New("the puzzle is finished")
	ErrStuck    = errors.New("no technique of the ladder leads to another digit")
	ErrImproper = errors.New("the puzzle does not have exactly one solution")
)

// WrongEntriesError lists a player's entries that differ from the solution.
type WrongEntriesError struct {
	Entries []Candidate

	shape puzzles.Shape
}

func (e *WrongEntriesError) Error() string {
	entry := func(c Candidate) string { return fmt.Sprintf("the %d in %s", c.Digit, e.shape.CellName(c.Cell)) }
	if len(e.Entries) == 1 {
		return entry(e.Entries[0]) + " is wrong: take it out first"
	}
	return words.English().And(namesOf(e.Entries, entry)) + " are wrong: take them out first"
}

// HintRequest is a puzzle, and how far a player has got with it.
type HintRequest struct {
	Givens puzzles.Grid
	// Solution is found if it is the zero Grid, and the position needs checking.
	Solution puzzles.Grid
	// Position holds the player's entries, with or without the givens. It may be the zero Grid.
	Position puzzles.Grid
	// Ladder is Classic if it is empty.
	Ladder puzzles.Ladder
	// GoFurther turns to the Extended ladder wherever Ladder is stuck or needs a trial. That gets about as far as
	// trials do, by patterns that a player can learn.
	GoFurther bool
}

// Hint returns a short way to the next digit: the eliminations that it depends
// on, if any, then one placement. It uses no technique above the puzzle's level.
// A wrong entry is never reasoned from, but gives a *WrongEntriesError.
// The search stops with the context's error.
func Hint(ctx context.Context, r HintRequest) ([]Step, error) {
	position, err := r.position(ctx)
	if err != nil {
		return nil, err
	}
	if position.Clues() == position.Shape().Cells() {
		return nil, ErrFinished
	}
	h, err := newHinter(ctx, r.Givens, r.Ladder)
	if err != nil {
		return nil, err
	}
	if r.GoFurther {
		return h.nextOrFurther(ctx, r.Givens, position)
	}
	return h.next(ctx, position)
}

// hinter has the techniques that one puzzle's hints may use.
type hinter struct {
	placing, eliminating []*technique
	// climbs means that the advanced levels are tried too, each only where those below are stuck. They need no grade.
	climbs bool
}

func newHinter(ctx context.Context, givens puzzles.Grid, ladder puzzles.Ladder) (hinter, error) {
	ladder = cmp.Or(ladder, puzzles.Classic)
	h := hinter{climbs: ladder == puzzles.Extended}
	if h.climbs {
		ladder = puzzles.Classic
	}
	level, err := Grade(ctx, givens, ladder)
	if err != nil {
		return hinter{}, err
	}
	h.placing, h.eliminating = splitTechniques(ladder.TechniquesFor(givens.Variant(), level))
	return h, nil
}

// next takes a position that has no wrong entry, and an empty cell.
func (h hinter) next(ctx context.Context, position puzzles.Grid) ([]Step, error) {
	b := newBoard(position)
	if s := b.next(h.placing); s != nil {
		return []Step{s.clone()}, nil
	}
	search := hintSearch{ctx: ctx, start: *b, placing: h.placing, eliminating: h.eliminating}
	var steps []Step
	if h.climbs {
		steps = search.climb()
	} else {
		steps = search.shortest()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if steps == nil {
		return nil, ErrStuck
	}
	return steps, nil
}

// nextOrFurther is next for HintRequest.GoFurther.
func (h hinter) nextOrFurther(ctx context.Context, givens, position puzzles.Grid) ([]Step, error) {
	steps, err := h.next(ctx, position)
	hasTrial := slices.ContainsFunc(steps, func(s Step) bool { return s.Technique == puzzles.Trial })
	if h.climbs || !hasTrial && !errors.Is(err, ErrStuck) {
		return steps, err
	}
	extended, err := newHinter(ctx, givens, puzzles.Extended)
	if err != nil {
		return nil, err
	}
	further, err := extended.next(ctx, position)
	if hasTrial && errors.Is(err, ErrStuck) {
		return steps, nil
	}
	return further, err
}

// position joins the givens and the player's entries, once those are known to be right.
func (r HintRequest) position(ctx context.Context) (puzzles.Grid, error) {
	shape, joined := r.Givens.Shape(), r.Givens
	if r.Position == (puzzles.Grid{}) {
		return joined, nil
	}
	if r.Position.Shape() != shape {
		return joined, fmt.Errorf("the position is %v, but the puzzle is %v", r.Position.Shape(), shape)
	}
	if r.Solution == (puzzles.Grid{}) {
		solution, err := onlySolution(ctx, r.Givens)
		if err != nil {
			return joined, err
		}
		r.Solution = solution
	}
	wrong := &WrongEntriesError{shape: shape}
	for cell := range shape.Cells() {
		switch digit := r.Position.At(cell); digit {
		case 0:
		case r.Solution.At(cell):
			joined.Set(cell, digit)
		default:
			wrong.Entries = append(wrong.Entries, Candidate{cell, digit})
		}
	}
	if len(wrong.Entries) > 0 {
		return joined, wrong
	}
	return joined, nil
}

// splitTechniques parts the singles, easiest to spot first, from the rest.
func splitTechniques(names []puzzles.Technique) (placing, eliminating []*technique) {
	for _, name := range []puzzles.Technique{puzzles.LastFreeCell, puzzles.HiddenSingle, puzzles.NakedSingle} {
		if slices.Contains(names, name) {
			placing = lookUp(placing, name)
		}
	}
	return placing, slices.DeleteFunc(lookUp(nil, names...), func(t *technique) bool {
		return slices.Contains(singles, t)
	})
}
