package generate

import (
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/generate/internal/bitboard"
)

// advancedJudge serves the standard 9×9 above expert. The fast judge goes as far as expert does.
// Most of what that leaves open has a second solution, which a count shows far sooner than a
// fruitless search for chains. Only the rest goes to package logic.
type advancedJudge struct {
	fastJudge
	plain *plainJudge
	// last is the judge that has the candidates.
	last judge
}

func newAdvancedJudge(r puzzles.Recipe) *advancedJudge {
	j := &advancedJudge{plain: plainJudgeOf(r)}
	j.ladder, _ = bitboard.NewLadder(r.Ladder, puzzles.Expert)
	return j
}

func (j *advancedJudge) use(d *digits, blank puzzles.Grid) {
	j.fastJudge.use(d, blank)
	j.plain.use(d, blank)
}

func (j *advancedJudge) grade(clues, removed bitboard.Set, from int) (band int, open bitboard.Set) {
	band, open = j.fastJudge.grade(clues, removed, from)
	if band != tooHard || j.board.Solutions() > 1 {
		return band, open
	}
	return j.plain.grade(layouts[puzzles.Shape9].everyCell.Without(open), removed, from)
}

func (j *advancedJudge) examine(clues bitboard.Set, from int) verdict {
	j.last = &j.fastJudge
	v := j.fastJudge.examine(clues, from)
	if v.broken || v.surplus == 0 {
		return v
	}
	switch j.board.Solutions() {
	case 0:
		return verdict{broken: true}
	case 1:
		j.last = j.plain
		return j.plain.examine(clues, from)
	default:
		return v
	}
}

func (j *advancedJudge) applySingles(clues bitboard.Set) bool {
	j.last = &j.fastJudge
	return j.fastJudge.applySingles(clues)
}

func (j *advancedJudge) candidates(cell int) uint16 { return j.last.candidates(cell) }
