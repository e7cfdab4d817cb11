package generate

import (
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/logic"
)

const (
	// More than maxLines crowd a grid; with under minLines it hardly looks like its kind.
	maxLines, minLines = 10, 4
	shortestLine       = 3 // cells, with the bulb or circle
)

// lineKind is what sets thermos and arrows apart. A line is its cells, from its bulb or circle.
type lineKind struct {
	longest int
	// quota is how many lines there may be of a length or longer. What it leaves goes to the shorter ones.
	quota func(length int) int
	// fits reports whether the digits on the beginning of a line of some length keep its rule.
	fits func(d *digits, line []int, length int) bool
	// rules returns the rules that have those lines, and lines is its inverse.
	rules func(lines [][]puzzles.Cell) puzzles.Rules
	lines func(puzzles.Rules) [][]puzzles.Cell
}

var thermoLines = lineKind{
	longest: 6,
	quota:   func(length int) int { return maxLines / max(1, length-shortestLine) },
	fits: func(d *digits, line []int, _ int) bool {
		last := len(line) - 1
		return last == 0 || d[line[last-1]] < d[line[last]]
	},
	rules: func(lines [][]puzzles.Cell) puzzles.Rules { return puzzles.Rules{Thermos: lines} },
	lines: func(r puzzles.Rules) [][]puzzles.Cell { return r.Thermos },
}

var arrowLines = lineKind{
	longest: 5,
	quota:   func(length int) int { return maxLines / (length - shortestLine + 1) },
	fits: func(d *digits, line []int, length int) bool {
		missing := int(d[line[0]])
		for _, cell := range line[1:] {
			missing -= int(d[cell])
		}
		if len(line) == length {
			return missing == 0
		}
		return missing > 0
	},
	rules: func(lines [][]puzzles.Cell) (r puzzles.Rules) {
		for _, line := range lines {
			r.Arrows = append(r.Arrows, puzzles.Arrow{Circle: line[0], Cells: line[1:]})
		}
		return r
	},
	lines: func(r puzzles.Rules) (lines [][]puzzles.Cell) {
		for _, arrow := range r.Arrows {
			lines = append(lines, append([]puzzles.Cell{arrow.Circle}, arrow.Cells...))
		}
		return lines
	},
}

func linesMaker(kind *lineKind) *variantMaker {
	return &variantMaker{
		draw: func(s *search) bool {
			s.digits = randomSolution(s.layout, &s.rng)
			s.useRules(kind.rules(s.randomLines(kind)))
			return true
		},
		attempt:   (*search).dig,
		needsRule: func(s *search, d draft) bool { return s.ambiguousWithoutRule(d) && s.dropSpareLines(kind, d) },
		budget:    plainBudget,
	}
}

// drawing is the thermos or arrows so far, on a full grid.
type drawing struct {
	*search
	kind  *lineKind
	taken bitboard.Set
	// crossed has the top left cells of the 2×2 squares that a diagonal step passes through.
	crossed bitboard.Set
}

// randomLines draws lines that fit the digits. None meets or crosses another, or itself.
func (s *search) randomLines(kind *lineKind) (lines [][]puzzles.Cell) {
	d := drawing{search: s, kind: kind}
	starts := slices.Collect(s.everyCell.All)
	shuffle(&s.rng, starts)
	buffer := make([]int, 0, kind.longest)
	for length := kind.longest; length >= shortestLine; length-- {
		for _, start := range starts {
			if len(lines) >= kind.quota(length) || d.taken.Meets(bitboard.Cell(start)) {
				continue
			}
			var cells []puzzles.Cell
			for _, cell := range d.extend(append(buffer, start), length) {
				cells = append(cells, s.shape.Cell(cell))
			}
			if cells != nil {
				lines = append(lines, cells)
			}
		}
	}
	return lines
}

// extend lengthens a line by a king's moves, and takes its cells, or returns nil.
func (d *drawing) extend(line []int, length int) []int {
	last, size := line[len(line)-1], d.shape.Size()
	if !d.kind.fits(&d.digits, line, length) {
		return nil
	}
	before := *d
	d.taken = d.taken.Or(bitboard.Cell(last))
	if len(line) == length {
		return line
	}
	steps := [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	shuffle(&d.rng, steps[:4])
	shuffle(&d.rng, steps[4:])
	for _, step := range steps {
		row, col := last/size+step[0], last%size+step[1]
		onGrid := min(row, col) >= 0 && max(row, col) < size
		if !onGrid || d.taken.Meets(bitboard.Cell(row*size+col)) || doublesBack(line, size, step) {
			continue
		}
		d.crossed = before.crossed
		if step[0] != 0 && step[1] != 0 {
			square := bitboard.Cell(min(row, last/size)*size + min(col, last%size))
			if d.crossed.Meets(square) {
				continue
			}
			d.crossed = d.crossed.Or(square)
		}
		if whole := d.extend(append(line, row*size+col), length); whole != nil {
			return whole
		}
	}
	*d = before
	return nil
}

// doublesBack reports whether a step turns by more than a right angle, which is hard to read in print.
func doublesBack(line []int, size int, step [2]int) bool {
	last, before := line[len(line)-1], line[max(0, len(line)-2)]
	down, right := last/size-before/size, last%size-before%size
	return down*step[0]+right*step[1] < 0 // the dot product of the last step and this one
}

// dropSpareLines takes away each line that the level can do without, unless too few
// would be left. Fewer lines never help, so those that stay are all needed.
func (s *search) dropSpareLines(kind *lineKind, d draft) bool {
	givens := s.digits.grid(s.blank, d.clues)
	techniques := s.recipe.Ladder.TechniquesFor(s.recipe.Variant, s.recipe.Level)
	lines := kind.lines(givens.Rules())
	for i := len(lines) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(lines), i, i+1)
		s.verdicts++
		if logic.Reduce(under(givens, kind.rules(fewer)), techniques).Solved {
			lines = fewer
		}
	}
	if len(lines) < minLines {
		return false
	}
	s.useRules(kind.rules(lines))
	return true
}
