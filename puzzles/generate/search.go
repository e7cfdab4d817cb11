package generate

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/rating"
)

// draft is a choice of clues that the recipe's level finishes.
type draft struct {
	clues bitboard.Set
	count int
	band  int
}

// search is the state of one call of Generate.
type search struct {
	*layout
	ctx    context.Context
	recipe puzzles.Recipe
	maker  *variantMaker // nil for a standard puzzle
	judge  judge
	rng    random
	// A band is a level's index on its ladder, and target is the one asked for. The search
	// takes all bands up to base for one, which spares the judge from telling them apart.
	target, base int

	digits    digits
	blank     puzzles.Grid // empty, with the rules that the digits keep
	groups    []group
	bare      bitboard.Set // cells to which a dig gives no clue back
	traps     []bitboard.Set
	work      Work
	verdicts  int
	budget    int
	misses    misses
	recording bool
	moves     []Move
}

func searchVersion1(ctx context.Context, recipe puzzles.Recipe, recording bool) (Result, []Move, error) {
	s := newSearch(recipe, newJudge)
	s.recording = recording
	p, err := s.run(ctx)
	return p, s.moves, err
}

// newSearch takes a normalized recipe.
func newSearch(recipe puzzles.Recipe, judgeFor func(puzzles.Recipe) judge) *search {
	levels := recipe.Ladder.Levels()
	s := &search{
		ctx:    context.Background(),
		layout: layouts[recipe.Shape],
		recipe: recipe,
		maker:  variantMakers[recipe.Variant],
		judge:  judgeFor(recipe),
		rng:    newRandom(recipe),
		target: slices.Index(levels, recipe.Level),
		budget: budgetFor(recipe),
		blank:  puzzles.NewGrid(recipe.Shape),
	}
	singlesBand := slices.Index(levels, recipe.Ladder.LevelOf(puzzles.HiddenSingle))
	s.base = max(0, min(s.target-1, singlesBand))
	return s
}

func (s *search) run(ctx context.Context) (Result, error) {
	s.ctx = ctx
	attempt := s.dig
	switch {
	case s.recipe.Pattern != "":
		attempt = s.fitPattern
	case s.recipe.Method == puzzles.Build:
		attempt = s.build
	case s.maker != nil:
		attempt = func() (draft, bool) { return s.maker.attempt(s) }
	}
	for s.verdicts < s.budget {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if !s.newGrid() {
			continue
		}
		if d, ok := attempt(); ok {
			return Result{
				Recipe: s.recipe, Work: s.work,
				Givens: s.digits.grid(s.blank, d.clues), Solution: s.digits.grid(s.blank, s.everyCell),
			}, nil
		}
	}
	return Result{}, cmp.Or(ctx.Err(), s.exhausted())
}

func (s *search) newGrid() bool {
	s.work.Grids++
	s.verdicts++
	s.moves, s.traps = s.moves[:0], s.traps[:0]
	if s.maker == nil {
		s.digits = randomSolution(s.layout, &s.rng)
	} else if !s.maker.draw(s) {
		return false
	}
	s.judge.use(&s.digits, s.blank)
	return true
}

// meets reports whether a draft is all that the recipe asks for.
func (s *search) meets(d draft) bool {
	if d.count-largestGroup >= s.recipe.MinClues {
		s.misses.clearOfFloor++
	}
	switch {
	case s.excess(d) > 0:
		s.misses.overCeiling++
	case d.band != s.target:
		s.misses.tooEasy++
	case s.recipe.Require != "" && !s.needsTechnique(d):
		s.misses.withoutTechnique++
	case s.maker != nil && !s.maker.needsRule(s, d):
		s.misses.withoutRule++
	case s.recipe.Level.Advanced() && !s.gradesAsAsked(d):
		s.misses.tooEasy++
	case !s.ratesAsAsked(d):
	default:
		return true
	}
	return false
}

// excess is the number of clues above the ceiling. A full grid is no puzzle.
func (s *search) excess(d draft) int {
	return max(0, d.count-min(cmp.Or(s.recipe.MaxClues, maxCells), s.shape.Cells()-1))
}

func (s *search) needsTechnique(d draft) bool {
	s.verdicts += requireCost
	return logic.Requires(s.digits.grid(s.blank, d.clues), s.recipe.Ladder, s.recipe.Level, s.recipe.Require)
}

// gradesAsAsked asks the definition. Under a variant's rules, what is left of an advanced pattern
// once a candidate has gone may be no technique of the level, so the order of steps can matter.
func (s *search) gradesAsAsked(d draft) bool {
	level, err := logic.Grade(s.ctx, s.digits.grid(s.blank, d.clues), s.recipe.Ladder)
	return err == nil && level == s.recipe.Level
}

func (s *search) ratesAsAsked(d draft) bool {
	r := &s.recipe
	if r.MinRating == 0 && r.MaxRating == 0 {
		return true
	}
	s.verdicts += ratingCost(r.Level)
	rated, err := rating.Of(s.ctx, s.digits.grid(s.blank, d.clues))
	switch {
	case err != nil: // the search is cancelled
	case rated < r.MinRating:
		s.misses.ratedLow++
	case r.MaxRating != 0 && rated > r.MaxRating:
		s.misses.ratedHigh++
	default:
		return true
	}
	return false
}

// spent reports whether a long attempt should end: the search is out of tries, or cancelled.
func (s *search) spent() bool { return s.verdicts >= s.budget || s.ctx.Err() != nil }

func (s *search) useGroups(symmetry puzzles.Symmetry) {
	s.groups = append(s.groups[:0], s.layout.groups[symmetry]...)
}

func (s *search) record(kind MoveKind, cells bitboard.Set) {
	if s.recording && !cells.Empty() {
		s.moves = append(s.moves, Move{kind, slices.Collect(cells.All)})
	}
}
