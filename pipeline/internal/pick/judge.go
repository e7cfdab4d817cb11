package pick

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate"
	"github.com/gridpress/gridpress/puzzles/logic"
	"github.com/gridpress/gridpress/puzzles/logic/course"
	"github.com/gridpress/gridpress/store"
)

// Candidate is what a pick goes by. All but the givens are costly, and asked for only of a candidate that could win.
type Candidate struct {
	Givens     puzzles.Grid
	Effort     func() float64
	Techniques func() map[puzzles.Technique]int
	Rating     func() float64
}

// What a candidate may lack, as bits. A higher bit is worse than all the lower ones together.
const (
	offTarget = 1 << (4 - iota)
	offRating
	emptyHouse
	noWayIn
	offTurn
)

// A candidate gains for using the technique whose turn it is, and more if it uses no other of that level.
const usesTurn, usesOnlyTurn = 20, 60

// Merit orders candidates.
type Merit struct {
	lacks int
	score float64
}

// Fits reports whether a candidate lacks nothing.
func (m Merit) Fits() bool { return m.lacks == 0 }

// OnTarget reports whether a candidate is within the slot's window.
func (m Merit) OnTarget() bool { return m.lacks&offTarget == 0 }

// Beats reports whether a candidate is to be kept over another.
func (m Merit) Beats(other Merit) bool {
	return cmp.Or(other.lacks-m.lacks, cmp.Compare(m.score, other.score)) > 0
}

// Judge sets a candidate against what a slot asks for.
func Judge(slot store.Slot, c Candidate) Merit {
	effort := c.Effort()
	miss := 100 * math.Abs(math.Log(effort/slot.EffortTarget))
	if effort < slot.EffortMin || slot.EffortMax != 0 && effort > slot.EffortMax {
		return Merit{lacks: offTarget, score: -miss}
	}
	m := Look(slot.Recipe, c.Givens)
	m.score -= miss
	if slot.RatingMin+slot.RatingMax > 0 {
		if rating := c.Rating(); rating < slot.RatingMin || rating > cmp.Or(slot.RatingMax, rating) {
			m.lacks |= offRating
		}
	}

	switch {
	case slot.Turn == "":
	case c.Techniques()[slot.Turn] > 0 && rivals(slot, c) == 0:
		m.score += usesOnlyTurn
	case c.Techniques()[slot.Turn] > 0:
		m.score += usesTurn
	case !isOnTurn(slot, c):
		m.lacks |= offTurn
	}
	return m
}

// isOnTurn reports whether a candidate uses the technique whose turn it is, or need not.
// A target in minutes may lie far out in the range, and is rare enough by itself.
func isOnTurn(slot store.Slot, c Candidate) bool {
	return slot.Turn == "" || slot.Minutes != 0 || c.Techniques()[slot.Turn] > 0
}

// MustLose reports whether what is quick to see of a candidate already puts it behind the best so far.
func MustLose(slot store.Slot, c Candidate, best Merit) bool {
	if best.lacks >= offRating {
		return false
	}
	// This is the most that it could have: with an effort just on target, and all that a turn can add.
	most := Look(slot.Recipe, c.Givens)
	if slot.Turn != "" {
		most.score += usesOnlyTurn
	}
	if most.lacks == best.lacks && !isOnTurn(slot, c) {
		most.lacks |= offTurn
	}
	return best.Beats(most)
}

// Lost is the merit of a candidate that was not judged to the end. It beats no other.
func Lost() Merit { return Merit{lacks: math.MaxInt >> 1} }

// Look judges a grid as a reader first sees it: whether its clues are neat and even, and whether there is a way in.
func Look(recipe puzzles.Recipe, givens puzzles.Grid) (m Merit) {
	if HasLooks(recipe) {
		m.score = float64(generate.Neatness(givens)) - unevenness(givens)
		if hasEmptyHouse(givens) {
			m.lacks |= emptyHouse
		}
	}
	if needsWayIn(recipe) && course.Opening(givens) < 2 {
		m.lacks |= noWayIn
	}
	return m
}

// HasLooks reports whether a recipe leaves the places of a 9×9's clues to be chosen.
func HasLooks(r puzzles.Recipe) bool {
	return r.Shape == puzzles.Shape9 && r.Variant == "" && r.Pattern == ""
}

func needsWayIn(r puzzles.Recipe) bool {
	return HasLooks(r) && r.Style == "" &&
		slices.Contains([]puzzles.Level{puzzles.Gentle, puzzles.Easy, puzzles.Medium, puzzles.Hard}, r.Level)
}

// rivals counts the other techniques of the level that a candidate uses.
func rivals(slot store.Slot, c Candidate) (count int) {
	for technique := range c.Techniques() {
		if technique != slot.Turn && slot.Recipe.Ladder.LevelOf(technique) == slot.Recipe.Level {
			count++
		}
	}
	return count
}

func hasEmptyHouse(g puzzles.Grid) bool {
	for _, cells := range logic.Houses(g) {
		if !slices.ContainsFunc(cells, func(cell int) bool { return g.At(cell) != 0 }) {
			return true
		}
	}
	return false
}

// unevenness is the squared error of the bands, the stacks and the boxes from an equal share of the clues.
func unevenness(g puzzles.Grid) (total float64) {
	var thirds [6]float64
	var boxes [9]float64
	for cell := range g.Shape().Cells() {
		if row, col, box := g.Shape().Locate(cell); g.At(cell) != 0 {
			thirds[row/3]++
			thirds[3+col/3]++
			boxes[box]++
		}
	}
	clues := float64(g.Clues())
	for _, count := range thirds {
		total += (count - clues/3) * (count - clues/3) / 2
	}
	for _, count := range boxes {
		total += (count - clues/9) * (count - clues/9)
	}
	return total
}

// Why says in words what a candidate has, and lacks, of all that a slot asks for. It says nothing of
// other candidates, as a puzzle that was swapped, restored or kept by a remake was picked for something else.
func Why(slot store.Slot, c Candidate) (reasons []string) {
	say := func(format string, args ...any) { reasons = append(reasons, fmt.Sprintf(format, args...)) }
	target := fmt.Sprintf("the target of %.1f", slot.EffortTarget)
	if slot.Minutes > 0 && math.Abs(slot.Minutes-slot.EffortTarget) > 0.05 {
		target += fmt.Sprintf(", which is %g minutes for your readers", slot.Minutes)
	}
	m := Judge(slot, c)
	if !m.OnTarget() {
		say("Its effort of %.1f misses %s.", c.Effort(), target)
		return reasons
	}
	say("Its effort of %.1f is near %s.", c.Effort(), target)
	if slot.Turn != "" && c.Techniques()[slot.Turn] > 0 {
		say("It uses %s, whose turn it is.", slot.Turn)
	} else if slot.Turn != "" {
		say("It is the turn of %s, which it does not use.", slot.Turn)
	}
	if slot.RatingMin+slot.RatingMax > 0 {
		step := "in step"
		if m.lacks&offRating != 0 {
			step = "out of step"
		}
		say("Its rating of %.1f is %s with the levels beside it.", c.Rating(), step)
	}
	if needsWayIn(slot.Recipe) {
		say("Singles open at the start: %d.", course.Opening(c.Givens))
	}
	if m.lacks&emptyHouse != 0 {
		say("It has an empty row, column or box.")
	} else if HasLooks(slot.Recipe) {
		say("No row, column or box is empty.")
	}
	return reasons
}
