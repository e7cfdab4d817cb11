package model

import (
	"context"
	"math"
	"math/bits"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic"
)

const (
	// playthroughs is how many random orders of play are averaged.
	playthroughs = 16
	// guessWork is what getting past the classic ladder counts for, in eliminating steps.
	guessWork = 3
	// nearbyCells is how many cells are searched for a single after a step on a sum or a line.
	nearbyCells = 12
	// eighths is the unit of a variant's work.
	eighths = 8
)

// variantWork prices a variant's step by the level of its technique. A killer takes a hundred
// looks at one cage, and at one price these would drown the few steps that make it hard.
// The prices are a judgement: there are no timed variants to fit them to.
var variantWork = map[puzzles.Level]int{
	puzzles.Gentle: 1, puzzles.Easy: 4, puzzles.Medium: eighths,
	puzzles.Hard: 32, puzzles.Expert: 96, puzzles.Beyond: 192,
}

// Play is what all playthroughs of a puzzle met.
type Play struct {
	Cells int
	// Moments has an entry for each digit placed.
	Moments []Moment
	// StuckWork adds up the empty cells at each step that is not a single.
	StuckWork int
	// DigitSpread is the standard deviation of how often each digit is given.
	DigitSpread float64
}

// Moment counts the empty cells and the open singles just before a digit is placed.
type Moment struct{ Empty, InBox, InLine, Naked uint8 }

// Observe plays a puzzle several times. The player takes a random hidden single in
// a box if there is one, else one in a line, else a naked single, and only then
// works through the eliminations that the ladder takes: Classic, or Extended.
// Its only error is the context's.
func Observe(ctx context.Context, givens, solution puzzles.Grid, ladder puzzles.Ladder) (Play, error) {
	obstacles, err := obstaclesOf(ctx, givens, solution, ladder)
	if err != nil {
		return Play{}, err
	}
	start := newPosition(givens, solution)
	p := Play{
		Cells: givens.Shape().Cells(), DigitSpread: digitSpread(givens),
		Moments: make([]Moment, 0, playthroughs*start.empty),
	}
	var random lcg
	for range playthroughs {
		now, ahead, led := start, obstacles, false
		for now.empty > 0 {
			if open := now.easiestSingles(); open.count() > 0 {
				moment := now.moment()
				if led {
					moment.Empty = min(moment.Empty, nearbyCells)
				}
				p.Moments = append(p.Moments, moment)
				now.place(open.nth(random.below(open.count())))
				continue
			}
			if len(ahead) == 0 {
				break // only if the solution is not the puzzle's
			}
			if now.eliminate(ahead[0].eliminations) {
				p.StuckWork += ahead[0].work * now.empty
				led = ahead[0].leads
			}
			ahead = ahead[1:]
		}
	}
	if givens.Variant() != puzzles.VariantStandard {
		p.StuckWork /= eighths
	}
	return p, nil
}

// lcg is Knuth's linear congruential generator. It is frozen here, because stored efforts depend on its draws.
type lcg uint64

// below returns a number from 0 to n-1.
func (r *lcg) below(n int) int {
	*r = *r*6364136223846793005 + 1442695040888963407
	fraction := uint64(*r >> 32) // in units of 2⁻³²
	return int((fraction * uint64(n)) >> 32)
}

// obstacle is a step that is not a single.
type obstacle struct {
	eliminations []logic.Candidate
	work         int
	// leads is set for a step on a sum or a line. The singles that follow it lie near it.
	leads bool
}

// obstaclesOf lists them in order. Singles lead to the same dead point in any
// order, so one list serves every playthrough. Where the ladder is stuck, the
// player is taken to settle the cell with the fewest candidates by other means.
func obstaclesOf(ctx context.Context, position, solution puzzles.Grid, ladder puzzles.Ladder) ([]obstacle, error) {
	var obstacles []obstacle
	variant, guess := position.Variant() != puzzles.VariantStandard, guessWork
	if variant {
		guess = variantWork[puzzles.Beyond]
	}
	if ladder == puzzles.Extended {
		guess = inUnits(pastEveryChain, variant)
	}
	collect := func(s *logic.Step) {
		for _, c := range s.Placements {
			position.Set(c.Cell, c.Digit)
			if variant && len(s.Houses) > 0 &&
				(s.Houses[0].Kind == logic.Diagonal || s.Houses[0].Kind == logic.Window) {
				obstacles = append(obstacles, settling(solution, c.Cell, 0))
			}
		}
		if len(s.Eliminations) > 0 {
			o := obstacle{eliminations: append([]logic.Candidate(nil), s.Eliminations...), work: 1}
			if level := ladder.LevelOf(s.Technique); level.Advanced() {
				o.work = inUnits(advancedWork(s), variant)
			} else if variant {
				o.work = variantWork[level]
				o.leads = level == puzzles.Gentle || s.Sum != logic.Sum{}
			}
			obstacles = append(obstacles, o)
		}
	}
	for {
		level, err := logic.Walk(ctx, position, ladder, collect)
		if err != nil || level != puzzles.Beyond {
			return obstacles, err
		}
		cell := tightestCell(position)
		if cell < 0 || solution.At(cell) == 0 {
			return obstacles, nil
		}
		obstacles = append(obstacles, settling(solution, cell, guess))
		position.Set(cell, solution.At(cell))
	}
}

// settling is the obstacle that leaves a cell only its digit.
func settling(solution puzzles.Grid, cell, work int) obstacle {
	o := obstacle{work: work}
	for digit := 1; digit <= solution.Shape().Size(); digit++ {
		if digit != solution.At(cell) {
			o.eliminations = append(o.eliminations, logic.Candidate{Cell: cell, Digit: digit})
		}
	}
	return o
}

// tightestCell returns the empty cell with the fewest candidates, or -1.
func tightestCell(position puzzles.Grid) int {
	marks := logic.Reduce(position, nil)
	tightest := -1
	fewest := math.MaxInt
	for cell := range position.Shape().Cells() {
		if n := bits.OnesCount16(marks.Candidates(cell)); position.At(cell) == 0 && n < fewest {
			tightest, fewest = cell, n
		}
	}
	return tightest
}

func digitSpread(givens puzzles.Grid) float64 {
	var given [10]int
	for cell := range givens.Shape().Cells() {
		given[givens.At(cell)]++
	}
	size, sum, squares := givens.Shape().Size(), 0, 0
	for _, n := range given[1:] {
		sum, squares = sum+n, squares+n*n
	}
	return math.Sqrt(float64(size*squares-sum*sum)) / float64(size)
}
