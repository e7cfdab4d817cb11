package generate

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
)

var killerMaker = variantMaker{
	draw:      (*search).drawKiller,
	attempt:   (*search).attemptKiller,
	needsRule: func(s *search, d draft) bool { return d.count == 0 || s.ambiguousWithoutRule(d) },
	budget:    killerBudget,
}

// hasNoClues reports whether a recipe asks for a killer from easy up, whose cages are all that it shows.
func hasNoClues(r puzzles.Recipe) bool {
	return r.Variant == puzzles.VariantKiller && r.Level != puzzles.Gentle
}

func (s *search) drawKiller() bool {
	s.digits = randomSolution(s.layout, &s.rng)
	if hasNoClues(s.recipe) {
		return true // joinCages draws the cages
	}
	c, ok := s.randomCages(func(*cages) bool { return true }, func() bool { return true })
	s.useRules(cageRules(s.shape, c.list(s.layout), &s.digits))
	return ok
}

func (s *search) attemptKiller() (draft, bool) {
	if hasNoClues(s.recipe) {
		return s.joinCages()
	}
	return s.dig()
}

func killerBudget(r puzzles.Recipe) int {
	switch {
	case r.Shape != puzzles.Shape9:
		return plainBudget(r)
	case r.Level.Advanced():
		return 4_000
	default:
		return 8_000
	}
}

// cages is a killer's layout: for each cell, the cells of its cage.
type cages [maxCells]bitboard.Set

// cageStyle is the look of a level: at most so many cages, of at most so many cells.
type cageStyle struct{ maxCages, maxCells int }

// allows reports whether there are few enough cages, with at most two of one cell, and at most two thirds of two cells.
func (s cageStyle) allows(ofSize [10]int) bool {
	all := ofSize[0]
	return all <= s.maxCages && ofSize[1] <= 2 && 3*ofSize[2] <= 2*all
}

var cageStyles = map[puzzles.Shape]map[puzzles.Level]cageStyle{
	puzzles.Shape9: {
		puzzles.Gentle: {34, 4}, puzzles.Easy: {34, 4}, puzzles.Medium: {31, 5},
		puzzles.Hard: {28, 6}, puzzles.Expert: {26, 7}, puzzles.Evil: {26, 7},
		puzzles.Master: {26, 7}, puzzles.Diabolical: {26, 7}, puzzles.Extreme: {26, 7},
	},
	puzzles.Shape6: {
		puzzles.Gentle: {15, 3}, puzzles.Easy: {15, 4}, puzzles.Medium: {14, 4},
		puzzles.Hard: {13, 5}, puzzles.Expert: {12, 5}, puzzles.Evil: {12, 5},
		puzzles.Master: {12, 5}, puzzles.Diabolical: {12, 5}, puzzles.Extreme: {12, 5},
	},
}

// joinCages is digging for killers. One-cell cages are a full grid, and each join of
// two cages takes a clue away. A join stays if the level still finishes the puzzle.
func (s *search) joinCages() (draft, bool) {
	s.record(Removed, s.everyCell)
	d := draft{band: tooHard}
	judge := s.judge.(cageJudge)
	joined, ok := s.randomCages(func(c *cages) bool {
		// While a third of the cells stand alone, the puzzle is all but sure to be finished.
		if 3*c.countBySize(s.layout)[1] > s.shape.Cells() {
			return true
		}
		s.work.Removals++
		s.verdicts++
		band := judge.gradeCages(c.list(s.layout))
		if band == tooHard {
			s.work.PutBack++
			return false
		}
		d.band = band
		return true
	}, func() bool { return d.band == s.target })
	if !ok {
		return d, false
	}
	s.useRules(cageRules(s.shape, joined.list(s.layout), &s.digits))
	return d, s.meets(d)
}

// randomCages joins neighbouring cages, each pair with its twin half a turn away, for as
// long as keep allows. It stops once they look as the level's should, and enough returns true.
func (s *search) randomCages(keep func(*cages) bool, enough func() bool) (cages, bool) {
	var c cages
	for cell := range s.everyCell.All {
		c[cell] = bitboard.Cell(cell)
	}
	style, walls := cageStyles[s.shape][s.recipe.Level], s.walls()
	for len(walls) > 0 {
		i := c.nextWall(walls)
		next, ok := s.joined(c, walls[i], style.maxCells)
		walls = slices.Delete(walls, i, i+1)
		if !ok {
			continue
		}
		if !keep(&next) {
			// Any other wall between the same two cages would give the same verdict.
			walls = slices.DeleteFunc(walls, func(w wall) bool { return next[w.a] == next[w.b] })
			continue
		}
		c = next
		if style.allows(c.countBySize(s.layout)) && enough() {
			return c, true
		}
	}
	return c, false
}

// wall is the side that two cells share.
type wall struct{ a, b int }

// walls lists one of each pair of twin walls, in random order.
func (s *search) walls() (walls []wall) {
	for a := range s.everyCell.All {
		for b := range s.sides[a].All {
			if a < b && a+b < s.shape.Cells() {
				walls = append(walls, wall{a, b})
			}
		}
	}
	shuffle(&s.rng, walls)
	return walls
}

// nextWall picks the first that would pair two lone cells, else that would take one in, else the first.
func (c *cages) nextWall(walls []wall) int {
	best, maxLone := 0, 0
	for i, w := range walls {
		lone := 0
		for _, cell := range [2]int{w.a, w.b} {
			if c[cell] == bitboard.Cell(cell) {
				lone++
			}
		}
		if lone > maxLone {
			best, maxLone = i, lone
		}
	}
	return best
}

// joined takes a wall and its twin away, unless a cage would be too large or repeat a digit.
func (s *search) joined(c cages, w wall, largest int) (cages, bool) {
	if c[w.a] == c[w.b] {
		return c, false
	}
	for range 2 {
		cage, seen := c[w.a].Or(c[w.b]), 0
		for cell := range cage.All {
			if cage.Count() > largest || seen>>s.digits[cell]&1 == 1 {
				return c, false
			}
			c[cell], seen = cage, seen|1<<s.digits[cell]
		}
		w = wall{puzzles.Rotate180.Image(s.shape, w.a), puzzles.Rotate180.Image(s.shape, w.b)}
	}
	return c, true
}

// countBySize counts the cages of each size, and at 0 all of them.
func (c *cages) countBySize(l *layout) (ofSize [10]int) {
	for cell, cage := range c[:l.shape.Cells()] {
		if first, _ := cage.Take(); first == cell {
			ofSize[0]++
			ofSize[cage.Count()]++
		}
	}
	return ofSize
}

// list returns each cage once.
func (c *cages) list(l *layout) []bitboard.Set {
	list := make([]bitboard.Set, 0, maxCells)
	for cell, cage := range c[:l.shape.Cells()] {
		if first, _ := cage.Take(); first == cell {
			list = append(list, cage)
		}
	}
	return list
}

func cageRules(shape puzzles.Shape, cages []bitboard.Set, d *digits) (rules puzzles.Rules) {
	for _, cells := range cages {
		var cage puzzles.Cage
		for cell := range cells.All {
			cage.Cells = append(cage.Cells, shape.Cell(cell))
			cage.Sum += int(d[cell])
		}
		rules.Cages = append(rules.Cages, cage)
	}
	return rules
}
