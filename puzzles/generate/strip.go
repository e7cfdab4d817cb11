package generate

import (
	"math/bits"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// Strip digs one random grid to the end, taking out each symmetric group for as
// long as one solution remains, whatever the level. It shows how common each level
// is. Of the recipe it uses the seed, shape, symmetry and variant. A variant's
// rules are drawn at random, so a killer may keep some givens.
func Strip(recipe puzzles.Recipe) (puzzles.Grid, error) {
	level := puzzles.Easy // the level only goes into the random seed
	if recipe.Shape == puzzles.Shape4 || recipe.Variant == puzzles.VariantKiller {
		level = puzzles.Gentle
	}
	recipe, err := normalize(puzzles.Recipe{
		Seed: recipe.Seed, Shape: recipe.Shape, Symmetry: recipe.Symmetry, Variant: recipe.Variant, Level: level,
	})
	if err != nil {
		return puzzles.Grid{}, err
	}
	if recipe.Variant != "" {
		return newSearch(recipe, newPlainJudge).stripVariant(), nil
	}
	l, rng := layouts[recipe.Shape], newRandom(recipe)
	solution, b := randomSolution(l, &rng), newBacktracker(l)
	toggleAll := func(cells bitboard.Set) {
		for cell := range cells.All {
			b.toggle(cell, solution[cell])
		}
	}
	toggleAll(l.everyCell)
	groups := slices.Clone(l.groups[recipe.Symmetry])
	shuffle(&rng, groups)
	var open bitboard.Set
	for _, g := range groups {
		toggleAll(g.cells)
		// A second solution would have to differ in one of the cells just emptied.
		unique := true
		for cell := range g.cells.All {
			unique = unique && !b.completableWith(open.Or(g.cells), cell, b.free(cell)&^(1<<solution[cell]))
		}
		if unique {
			open = open.Or(g.cells)
		} else {
			toggleAll(g.cells)
		}
	}
	return solution.grid(puzzles.NewGrid(l.shape), l.everyCell.Without(open)), nil
}

// guessesPerClue bounds the search for a variant's second solution. A clue stays if that is cut short.
const guessesPerClue = 500

func (s *search) stripVariant() puzzles.Grid {
	for !s.newGrid() {
		continue // these regions have no solution, or these cages the wrong look
	}
	techniques, clues := puzzles.Classic.TechniquesFor(s.recipe.Variant, puzzles.Easy), s.everyCell
	s.useGroups(s.recipe.Symmetry)
	shuffle(&s.rng, s.groups)
	for _, g := range s.groups {
		fewer, guesses := clues.Without(g.cells), guessesPerClue
		if !s.mayDiffer(s.digits.grid(s.blank, fewer), techniques, &guesses) {
			clues = fewer
		}
	}
	return s.digits.grid(s.blank, clues)
}

// mayDiffer reports whether a position has a solution other than the search's digits, or too few guesses to tell.
func (s *search) mayDiffer(g puzzles.Grid, techniques []puzzles.Technique, guesses *int) bool {
	r := logic.Reduce(g, techniques)
	*guesses--
	if r.Broken || *guesses < 0 {
		return !r.Broken
	}
	tightest, fewest := -1, maxCells
	for cell := range s.everyCell.All {
		if n := bits.OnesCount16(r.Candidates(cell)); n == 1 {
			g.Set(cell, bits.TrailingZeros16(r.Candidates(cell)))
		} else if n < fewest {
			tightest, fewest = cell, n
		}
	}
	if tightest < 0 {
		return r.Solved && g != s.digits.grid(s.blank, s.everyCell)
	}
	for digits := r.Candidates(tightest); digits != 0; digits &= digits - 1 {
		g.Set(tightest, bits.TrailingZeros16(digits))
		if s.mayDiffer(g, techniques, guesses) {
			return true
		}
	}
	return false
}
