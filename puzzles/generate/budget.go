package generate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gridpress/gridpress/puzzles"
)

// ErrExhausted means that a search used up its tries. Another seed may do
// better, but the request is at best a rare one.
var ErrExhausted = errors.New("no puzzle found")

// requireCost is what the test for a required technique costs, in verdicts.
const requireCost = 30

// ratingCost is what a rating costs, in verdicts.
func ratingCost(level puzzles.Level) int {
	if aboveExpert(level) {
		return 300
	}
	return 150
}

// examineCost is what a full solve at a band costs, in verdicts.
func examineCost(band int) int { return 1 + band*band/2 }

// buildAllowance is how many times a dig's verdicts a build gets. They take less time
// than they count for, and a build needs a hundred times as many for a rare level.
const buildAllowance = 3

// budgetFor returns the number of verdicts after which a search gives up, which
// takes a few seconds. Raising one changes no puzzle; lowering one breaks recipes.
func budgetFor(r puzzles.Recipe) int {
	if r.Method == puzzles.Build {
		return buildAllowance * baseBudget(r)
	}
	return baseBudget(r)
}

func baseBudget(r puzzles.Recipe) int {
	switch {
	case r.Variant != "":
		return variantMakers[r.Variant].budget(r)
	case r.Shape == puzzles.Shape4:
		return 50_000
	case r.Level.Advanced():
		return advancedBudget(r)
	case r.Shape == puzzles.Shape6:
		return miniBudget(r)
	case r.Level == puzzles.Evil && r.Pattern == "":
		return 250_000
	case r.Level == puzzles.Evil:
		return 1_000_000
	case r.Pattern != "":
		return 8_000_000
	default:
		return 3_000_000
	}
}

func miniBudget(r puzzles.Recipe) int {
	switch {
	case r.Level == puzzles.Evil:
		return 60_000
	case r.Level == puzzles.Hard && (r.RelaxSymmetry || r.Symmetry == puzzles.NoSymmetry):
		// This is what a fruitless symmetric search advises, so it should mostly work.
		return 1_200_000
	default:
		return 400_000
	}
}

// plainBudget is for a variant that only the plain judge can grade.
func plainBudget(r puzzles.Recipe) int {
	if aboveExpert(r.Level) {
		return 20_000
	}
	return 40_000
}

// housesBudget is for a variant that has a fast judge up to expert.
func housesBudget(r puzzles.Recipe) int {
	switch {
	case aboveExpert(r.Level):
		return plainBudget(r)
	case r.Shape == puzzles.Shape6:
		return miniBudget(r)
	default:
		return 200_000
	}
}

func aboveExpert(level puzzles.Level) bool { return level == puzzles.Evil || level.Advanced() }

func advancedBudget(r puzzles.Recipe) int {
	switch {
	case r.Shape == puzzles.Shape6:
		return 100_000
	case r.Pattern != "" || r.Method == puzzles.Build:
		return 8_000_000
	case r.Require == puzzles.HiddenQuad || r.Require == puzzles.Jellyfish:
		return 4_000_000 // one takes about half a million
	case r.Level == puzzles.Master:
		return 1_500_000
	default:
		return 500_000
	}
}

// misses counts the drafts that were thrown away, by reason.
type misses struct {
	overCeiling, tooEasy, withoutTechnique, withoutRule int
	ratedLow, ratedHigh                                 int
	// clearOfFloor counts those of any reason that the floor did not hold back: any group could still have gone.
	clearOfFloor int
}

// exhausted says what was asked, and what to loosen.
func (s *search) exhausted() error {
	r := s.recipe
	wanted := strings.TrimSpace(string(r.Level) + " " + string(r.Variant))
	return fmt.Errorf("%w: a %v %s puzzle did not turn up in %d tries on %d grids: %s",
		ErrExhausted, r.Shape, wanted, s.verdicts, s.work.Grids, strings.Join(s.advice(), ", or "))
}

// advice names only what stood in the search's way.
func (s *search) advice() (advice []string) {
	r, m := s.recipe, s.misses
	if m.withoutTechnique > 0 {
		advice = append(advice, fmt.Sprintf("do not require %s", r.Require))
	}
	if m.ratedLow > 0 {
		advice = append(advice, fmt.Sprintf("lower min_rating from %.1f", r.MinRating))
	}
	if m.ratedHigh > 0 {
		advice = append(advice, fmt.Sprintf("raise max_rating from %.1f", r.MaxRating))
	}
	if m.ratedLow+m.ratedHigh > 0 {
		return append(advice, "ask for another level")
	}
	if r.Pattern != "" {
		return append(advice, s.patternAdvice()...)
	}
	if hasNoClues(r) {
		return append(advice, "ask for another level")
	}
	overCeiling := m.overCeiling > m.tooEasy && r.MaxClues != 0
	if overCeiling {
		advice = append(advice, fmt.Sprintf("raise max_clues from %d", r.MaxClues))
	}
	if !overCeiling && (r.MinClues > r.Ladder.Floor(r.Shape, r.Level) || m.withoutRule > m.tooEasy) {
		advice = append(advice, fmt.Sprintf("lower min_clues from %d", r.MinClues))
		if m.clearOfFloor == 0 && m.withoutTechnique == 0 {
			return append(advice, "ask for a lower level")
		}
	}
	if r.Symmetry != puzzles.NoSymmetry && !r.RelaxSymmetry {
		advice = append(advice, fmt.Sprintf("loosen the %s symmetry (relax_symmetry, or symmetry none)", r.Symmetry))
	}
	if r.Method == puzzles.Build {
		advice = append(advice, "use the method dig")
	}
	return append(advice, "ask for another level")
}

func (s *search) patternAdvice() []string {
	crowded := 5*s.recipe.Pattern.Clues() > 2*s.shape.Cells()
	switch {
	case s.misses.withoutTechnique > 0:
		return []string{"try another pattern"}
	case s.misses.tooEasy == 0 && !crowded:
		return []string{"add clues to the pattern", "spread them more evenly"}
	case s.misses.tooEasy == 0:
		return []string{"spread the pattern's clues more evenly"}
	case crowded:
		return []string{"take clues out of the pattern", "ask for a lower level"}
	default:
		return []string{"ask for another level", "try another pattern"}
	}
}
