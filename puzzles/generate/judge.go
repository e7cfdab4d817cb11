package generate

import (
	"math/bits"
	"slices"

	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
	"github.com/gridpress/gridpress/puzzles/generate/internal/houses"
	"github.com/gridpress/gridpress/puzzles/logic"
)

// tooHard stands in for a band, a level's index on its ladder, when the
// recipe's level cannot finish a puzzle.
const tooHard = 1 << 10

// judge applies the techniques of a recipe's level. The searches learn of puzzles
// only through it, so any two judges that agree give the same puzzles.
type judge interface {
	// use sets the digits from which clues are taken, and an empty grid with their rules.
	use(d *digits, blank puzzles.Grid)
	// grade returns the band of some clues of a full grid, or from if that is
	// higher. With the removed cells too, they must be of band from or lower.
	// For tooHard it also returns the cells that are left open.
	grade(clues, removed bitboard.Set, from int) (band int, open bitboard.Set)
	// examine solves clues that may have no solution.
	examine(clues bitboard.Set, from int) verdict
	// applySingles applies singles alone, whatever the level, and reports whether they meet no contradiction.
	applySingles(clues bitboard.Set) bool
	// candidates returns a cell's digits as the last examine or applySingles left them.
	candidates(cell int) uint16
}

// cageJudge is a judge of killers that have no clues.
type cageJudge interface {
	// gradeCages returns the band of cages that cover the digits in use.
	gradeCages(cages []bitboard.Set) int
}

// verdict is how far the level's techniques get. If broken is set, nothing else is.
type verdict struct {
	broken  bool
	band    int // the highest that helped
	surplus int // candidates beyond one for each cell; 0 if solved
}

// newJudge returns a fast judge wherever that can give the plain one's verdicts.
func newJudge(r puzzles.Recipe) judge {
	if r.Level.Advanced() && r.Shape == puzzles.Shape9 && r.Variant == "" {
		return newAdvancedJudge(r)
	}
	if ladder, ok := bitboard.NewLadder(r.Ladder, r.Level); ok && r.Shape == puzzles.Shape9 && r.Variant == "" {
		return &fastJudge{ladder: ladder}
	}
	dugMini := r.Variant == "" && r.Shape == puzzles.Shape6 && r.Method == puzzles.Dig && r.Pattern == ""
	if dugMini || hasNoClues(r) || r.Variant != "" && variantMakers[r.Variant].onlyHouses {
		j := &houseJudge{plainJudge: plainJudgeOf(r)}
		j.rungs, j.whole = houses.NewLadder(r)
		return j
	}
	return newPlainJudge(r)
}

// plainJudge asks package logic, and serves any shape and rules.
type plainJudge struct {
	shape      puzzles.Shape
	ladder     puzzles.Ladder
	levels     []puzzles.Level
	techniques []puzzles.Technique
	digits     *digits
	blank      puzzles.Grid
	last       logic.Reduction
}

func newPlainJudge(r puzzles.Recipe) judge { return plainJudgeOf(r) }

func plainJudgeOf(r puzzles.Recipe) *plainJudge {
	return &plainJudge{
		shape: r.Shape, ladder: r.Ladder, levels: r.Ladder.Levels(),
		techniques: r.Ladder.TechniquesFor(r.Variant, r.Level),
	}
}

func (j *plainJudge) use(d *digits, blank puzzles.Grid) { j.digits, j.blank = d, blank }

func (j *plainJudge) grade(clues, _ bitboard.Set, from int) (band int, open bitboard.Set) {
	if v := j.examine(clues, from); v.surplus == 0 {
		return v.band, open
	}
	for cell := range j.shape.Cells() {
		if bits.OnesCount16(j.last.Candidates(cell)) > 1 {
			open = open.Or(bitboard.Cell(cell))
		}
	}
	return tooHard, open
}

func (j *plainJudge) gradeCages(cages []bitboard.Set) int {
	j.blank = under(j.blank, cageRules(j.shape, cages, j.digits))
	band, _ := j.grade(bitboard.Set{}, bitboard.Set{}, 0)
	return band
}

func (j *plainJudge) examine(clues bitboard.Set, from int) verdict {
	j.last = logic.Reduce(j.digits.grid(j.blank, clues), j.techniques)
	if j.last.Broken {
		return verdict{broken: true}
	}
	v := verdict{band: max(from, slices.Index(j.levels, j.ladder.LevelOf(j.last.Costliest)))}
	for cell := range j.shape.Cells() {
		v.surplus += bits.OnesCount16(j.last.Candidates(cell)) - 1
	}
	return v
}

func (j *plainJudge) applySingles(clues bitboard.Set) bool {
	j.last = logic.Reduce(j.digits.grid(j.blank, clues), []puzzles.Technique{puzzles.NakedSingle, puzzles.HiddenSingle})
	return !j.last.Broken
}

func (j *plainJudge) candidates(cell int) uint16 { return j.last.Candidates(cell) }

// fastJudge asks package bitboard, and serves the standard 9×9.
type fastJudge struct {
	board  bitboard.Board
	ladder bitboard.Ladder
	digits bitboard.Digits
}

func (j *fastJudge) use(d *digits, _ puzzles.Grid) {
	var cells [16]bitboard.Set
	for cell, digit := range d {
		cells[digit&15] = cells[digit&15].Or(bitboard.Cell(cell))
	}
	j.digits = bitboard.Digits(cells[1:])
}

func (j *fastJudge) grade(clues, removed bitboard.Set, from int) (band int, open bitboard.Set) {
	if j.digits.SeesAllOthers(clues, removed) {
		return from, open
	}
	// Once the removed cells are back, the rest is known to follow.
	j.board.Load(&j.digits, clues)
	j.board.StopAt(removed)
	band = j.board.Solve(&j.ladder, from)
	if j.board.Done() {
		return band, open
	}
	return tooHard, j.board.Open()
}

func (j *fastJudge) examine(clues bitboard.Set, from int) verdict {
	j.board.Load(&j.digits, clues)
	band := j.board.Solve(&j.ladder, from)
	if j.board.Broken() {
		return verdict{broken: true}
	}
	return verdict{band: band, surplus: j.board.CandidateCount() - maxCells}
}

func (j *fastJudge) applySingles(clues bitboard.Set) bool {
	j.board.Load(&j.digits, clues)
	j.board.FillSingles()
	return !j.board.Broken()
}

func (j *fastJudge) candidates(cell int) uint16 { return j.board.Candidates(cell) }

// houseJudge grades with package houses, and leaves to the plain judge any technique that it lacks.
type houseJudge struct {
	*plainJudge
	board houses.Board
	rungs houses.Ladder
	whole bool
}

func (j *houseJudge) use(d *digits, blank puzzles.Grid) {
	j.plainJudge.use(d, blank)
	j.board.Use((*[maxCells]uint8)(d), blank)
}

func (j *houseJudge) grade(clues, removed bitboard.Set, from int) (band int, open bitboard.Set) {
	band, open = j.board.Solve(j.rungs, clues, removed, from)
	switch {
	case !open.Meets(removed):
		return band, bitboard.Set{}
	case j.whole:
		return tooHard, open
	default:
		return j.plainJudge.grade(layouts[j.shape].everyCell.Without(open), removed, band)
	}
}

func (j *houseJudge) gradeCages(cages []bitboard.Set) int {
	if !j.whole {
		return j.plainJudge.gradeCages(cages)
	}
	j.board.UseCages(cages)
	band, _ := j.grade(bitboard.Set{}, layouts[j.shape].everyCell, 0)
	return band
}
