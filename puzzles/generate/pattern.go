package generate

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
)

// The climb's settings, tuned on random symmetric patterns of 24 and 36 cells.
const (
	patience   = 5000 // changes without a new best, before a fresh start
	slack      = 7    // a change may be worse by a random amount below this
	bandWeight = 25   // a band too low is as bad as so many candidates left
	maxChange  = 3    // clues emptied at once, unless it takes more to free one
)

// fitPattern finds digits for clues whose places are fixed.
//
// Digits cut from a full grid almost never give a sparse pattern one solution, so
// this climbs instead. It empties a few clues, fills them again with digits that
// logic still allows, and keeps the change unless the result is clearly worse.
// Worse is more candidates left when the level's logic has done all it can, or a
// lower band used on the way. A climb that stops improving gives way to a new grid.
func (s *search) fitPattern() (draft, bool) {
	d := draft{count: s.recipe.Pattern.Clues()}
	for cell := range s.shape.Cells() {
		if s.recipe.Pattern.Has(cell) {
			d.clues = d.clues.Or(bitboard.Cell(cell))
		}
	}
	cells := slices.Collect(d.clues.All)
	cost := math.MaxInt - slack // the grid's own digits are only a start, so any change beats them
	best := cost
	for stale := 0; !s.spent() && stale < patience; stale++ {
		before := s.digits
		v := verdict{broken: true}
		if s.changeDigits(d.clues, cells) {
			v = s.examine(d.clues)
		}
		if v.broken {
			s.digits = before
			continue
		}
		d.band = v.band
		if v.surplus == 0 && s.meets(d) {
			s.takeSolution(d.clues)
			return d, true
		}
		if s.cost(v) > cost+s.rng.below(slack) {
			s.digits = before
			continue
		}
		cost = s.cost(v)
		if cost < best {
			best, stale = cost, 0
		}
	}
	return d, false
}

func (s *search) cost(v verdict) int { return v.surplus + bandWeight*(s.target-v.band) }

func (s *search) examine(clues bitboard.Set) verdict {
	s.verdicts += examineCost(s.target)
	s.judge.use(&s.digits, s.blank)
	return s.judge.examine(clues, s.base)
}

func (s *search) applySingles(clues bitboard.Set) bool {
	s.verdicts++
	s.judge.use(&s.digits, s.blank)
	return s.judge.applySingles(clues)
}

// changeDigits empties random clues until one can take another digit, then fills
// them again one by one. It reports whether that went through and changed something.
func (s *search) changeDigits(clues bitboard.Set, cells []int) (changed bool) {
	shuffle(&s.rng, cells)
	s.work.Removals++
	emptied := 0
	least := 1 + s.rng.below(maxChange)
	for emptied < least || !s.anyChoice(cells[:emptied]) {
		clues = clues.Without(bitboard.Cell(cells[emptied]))
		emptied++
		if emptied >= least && !s.applySingles(clues) {
			return false
		}
	}
	for _, cell := range slices.Backward(cells[:emptied]) {
		options := s.judge.candidates(cell)
		forced := bits.OnesCount16(options) == 1
		if others := options &^ (1 << s.digits[cell]); !changed && others != 0 {
			options, changed = others, true
		}
		s.digits[cell] = s.rng.digit(options)
		clues = clues.Or(bitboard.Cell(cell))
		if !forced && !s.applySingles(clues) {
			return false
		}
	}
	return changed
}

func (s *search) anyChoice(cells []int) bool {
	return slices.ContainsFunc(cells, func(cell int) bool { return bits.OnesCount16(s.judge.candidates(cell)) > 1 })
}

// takeSolution completes the digits from the last verdict, which solved the clues.
func (s *search) takeSolution(clues bitboard.Set) {
	s.record(Removed, s.everyCell)
	for cell := range s.shape.Cells() {
		s.digits[cell] = uint8(bits.TrailingZeros16(s.judge.candidates(cell)))
		s.record(Added, clues.And(bitboard.Cell(cell)))
	}
}
