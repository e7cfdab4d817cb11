package generate

import (
	"fmt"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// variantMaker is what the search must know of a kind other than the standard one.
type variantMaker struct {
	// draw sets the search's rules, and a full grid that keeps them. It may fail. Houses come
	// before the digits, which must fit them; cages and lines are fitted to the digits.
	draw func(*search) bool
	// attempt looks for a puzzle on that grid.
	attempt func(*search) (draft, bool)
	// needsRule reports whether a draft would be no puzzle without the kind's rule.
	needsRule func(*search, draft) bool
	// budget is the number of verdicts after which a search gives up; see budgetFor.
	budget func(puzzles.Recipe) int
	// onlyHouses is set if the rule is nothing but houses, which the fast judge in package houses can grade.
	onlyHouses bool
}

var variantMakers = map[puzzles.Variant]*variantMaker{
	puzzles.VariantDiagonal: extraHousesMaker(puzzles.Rules{Diagonals: true}),
	puzzles.VariantWindoku:  extraHousesMaker(puzzles.Rules{Windows: true}),
	puzzles.VariantJigsaw:   &jigsawMaker,
	puzzles.VariantKiller:   &killerMaker,
	puzzles.VariantThermo:   linesMaker(&thermoLines),
	puzzles.VariantArrow:    linesMaker(&arrowLines),
}

// normalize is Recipe.Normalize, and also refuses a kind that has no maker.
func normalize(recipe puzzles.Recipe) (puzzles.Recipe, error) {
	recipe, err := recipe.Normalize()
	if err != nil {
		return puzzles.Recipe{}, err
	}
	if recipe.Variant != "" && variantMakers[recipe.Variant] == nil {
		reason := fmt.Sprintf("there is no generator of %s puzzles: ask for another variant", recipe.Variant)
		return puzzles.Recipe{}, &puzzles.RecipeError{Field: "variant", Reason: reason}
	}
	return recipe, nil
}

// extraHousesMaker serves a kind that adds the same houses to every puzzle.
func extraHousesMaker(rules puzzles.Rules) *variantMaker {
	return &variantMaker{
		draw:       func(s *search) bool { return s.fillUnder(rules) },
		attempt:    (*search).dig,
		needsRule:  (*search).ambiguousWithoutRule,
		budget:     housesBudget,
		onlyHouses: true,
	}
}

func (s *search) fillUnder(rules puzzles.Rules) (ok bool) {
	s.useRules(rules)
	s.digits, ok = newFiller(s.blank, &s.rng, anyHouse).fill(s.blank)
	return ok
}

// ambiguousWithoutRule reports whether a draft's clues have a second solution under the standard rules.
func (s *search) ambiguousWithoutRule(d draft) bool {
	s.verdicts++
	return s.hasAnotherSolution(s.withoutRules(d), anyHouse)
}

func (s *search) withoutRules(d draft) puzzles.Grid {
	return s.digits.grid(puzzles.NewGrid(s.shape), d.clues)
}

func (s *search) useRules(rules puzzles.Rules) { s.blank = under(s.blank, rules) }

func under(g puzzles.Grid, rules puzzles.Rules) puzzles.Grid {
	g, err := g.WithRules(rules)
	if err != nil {
		panic("generate: drew unsound rules: " + err.Error())
	}
	return g
}

func (s *search) hasAnotherSolution(clues puzzles.Grid, houses func(logic.HouseKind) bool) bool {
	f := newFiller(clues, &s.rng, houses)
	f.unlike = s.digits
	_, found := f.fill(clues)
	return found
}
