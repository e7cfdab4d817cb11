package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridpress/gridpress/internal/series"
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/puzzles/logic/effort"
	"github.com/gridpress/gridpress/puzzles/rating"
	"github.com/gridpress/gridpress/puzzles/verify"
)

// ErrOffLevel means that a puzzle's graded level is not its slot's, and that nobody waived this.
var ErrOffLevel = errors.New("wrong level")

// Slot is a place in a day, and the kind of puzzle that belongs there.
type Slot = series.DaySlot

// Making is what it took to generate a puzzle.
type Making struct {
	// Grids, Removals and PutBack are the generator's counts of its work.
	Grids    int           `json:"grids"`
	Removals int           `json:"removals"`
	PutBack  int           `json:"put_back"`
	Took     time.Duration `json:"took_ns"`
	// Pool is how many puzzles it was picked from, if it was.
	Pool int `json:"pool,omitempty"`
}

// Waivers are the rules that an editor or an archive has set aside for one puzzle.
type Waivers struct {
	Repeat   bool `json:"waives_repeat"`
	OffLevel bool `json:"waives_level"`
}

// Details is what travels with a puzzle besides its grid and grade.
type Details struct {
	Title  string `json:"title"`
	Author string `json:"author"`
	// BroughtBy names the editor who brought it in, if one did. It is for the desk alone.
	BroughtBy string `json:"brought_by,omitempty"`
	// Making is zero for a puzzle that was brought in.
	Making Making `json:"making,omitzero"`
	// Fallback says what was loosened and why, if the puzzle was made to a looser recipe than its slot's.
	Fallback string `json:"fallback"`
	Waivers
}

// Puzzle is a puzzle as stored; the JSON names are the columns'. Its grids are text, so that an
// audit can read whatever the table holds.
type Puzzle struct {
	Series   string `json:"series"`
	Day      int    `json:"day_number"`
	Slot     string `json:"slot"`
	Position int    `json:"position"` // from 1
	Label    string `json:"label"`
	Revision int    `json:"revision"` // from 1

	Shape       puzzles.Shape `json:"size"`
	Givens      string        `json:"givens"`
	Solution    string        `json:"solution"`
	Fingerprint int64         `json:"fingerprint"`
	// Variant is empty in what an earlier release put in the history, all of which is standard.
	Variant puzzles.Variant `json:"variant"`
	Rules   Rules           `json:"rules"`

	Ladder      puzzles.Ladder            `json:"ladder"`
	Level       puzzles.Level             `json:"level"`
	Techniques  map[puzzles.Technique]int `json:"techniques"`
	Effort      float64                   `json:"effort"`
	EffortModel int                       `json:"effort_model"`
	// Rating is 0 for any but a standard 9×9. Package rating explains it.
	Rating float64 `json:"rating,omitzero"`
	// Recipe is nil for a puzzle that was brought in.
	Recipe *puzzles.Recipe `json:"recipe,omitempty"`
	Details
	// Rule says when readers get its solution and hints. It belongs to the place, and outlasts a change of puzzle.
	series.Rule
	// Prize has the cells that readers send in, if the slot has a prize.
	Prize series.Prize `json:"prize,omitzero"`
	// CellsByLot marks a puzzle that went out before entry cells were stored, when they were drawn by lot.
	CellsByLot bool `json:"cells_by_lot"`

	curve Curve
}

// Clues counts the givens.
func (p Puzzle) Clues() int { return len(p.Givens) - strings.Count(p.Givens, ".") }

// Fingerprint hashes a grid's canonical form, so it is equal for puzzles that are the same in disguise.
func Fingerprint(givens puzzles.Grid) int64 {
	sum := sha256.Sum256([]byte(givens.Canonical()))
	// 62 bits, so that a range around any value fits a bigint.
	return int64(binary.BigEndian.Uint64(sum[:]) >> 2)
}

// Entry is a verified puzzle on its way into the database. Only NewEntry makes one that is accepted.
type Entry struct {
	Details
	// Revision, if set, is the revision that a puzzle of a new day starts at.
	Revision int
	// Rule, if set, is what a puzzle of a new day withholds besides what its series does.
	Rule series.Rule
	// Prize and CellsByLot are what a puzzle of a new day has had elsewhere, and keeps.
	Prize      series.Prize
	CellsByLot bool
	verified   Puzzle
}

// NewEntry prepares a puzzle for storing. It does the costly part, the canonical form, the effort
// and the rating, so call it on a worker and outside any transaction.
func NewEntry(puzzle verify.Puzzle) Entry {
	if puzzle.IsZero() {
		return Entry{}
	}
	givens := puzzle.Givens()
	row := Puzzle{
		Shape:       givens.Shape(),
		Givens:      givens.String(),
		Solution:    puzzle.Solution().String(),
		Fingerprint: Fingerprint(givens),
		Variant:     givens.Variant(),
		Rules:       Rules(givens.RulesText()),
		Ladder:      puzzle.Ladder(),
		Level:       puzzle.Level(),
		Techniques:  puzzle.Techniques(),
		Effort:      puzzle.EffortUnder(effort.Latest),
		EffortModel: effort.Latest,
	}
	row.Rating, _ = rating.Of(context.Background(), givens) // 0 where there is none
	if recipe, ok := puzzle.Recipe(); ok {
		row.Recipe = &recipe
	}
	return Entry{verified: row}
}

// In returns the entry as it would be stored in a slot, without day, position and revision.
// It refuses a solved grid, and a puzzle of another size, kind, ladder or, unless that is waived, level.
func (e Entry) In(slot Slot) (Puzzle, error) {
	row, want := e.verified, slot.Recipe
	switch {
	case row.Givens == "":
		return Puzzle{}, errors.New("the puzzle has not been verified")
	case row.Givens == row.Solution:
		return Puzzle{}, errors.New(
			"the grid is already solved, and leaves readers no cell to fill: give the puzzle, not its solution",
		)
	case row.Shape != want.Shape:
		return Puzzle{}, fmt.Errorf("the puzzle is a %v, and slot %s takes a %v", row.Shape, slot.Name, want.Shape)
	case !slot.Takes(row.Variant):
		return Puzzle{}, fmt.Errorf("the puzzle's kind is %s, and slot %s takes %s",
			row.Variant, slot.Name, cmp.Or(want.Variant, puzzles.VariantStandard))
	case row.Ladder != want.Ladder:
		return Puzzle{}, fmt.Errorf("the puzzle is graded on %s, and slot %s on %s", row.Ladder, slot.Name, want.Ladder)
	case row.Level != want.Level && !e.OffLevel:
		return Puzzle{}, fmt.Errorf("%w: the puzzle is %s, and slot %s takes %s",
			ErrOffLevel, row.Level, slot.Name, want.Level)
	}
	row.Slot, row.Label, row.Details = slot.Name, slot.Label, e.Details
	row.OffLevel = row.Level != want.Level
	return row, nil
}

// puzzleColumns are those that a Puzzle fills. Any other takes its default.
const puzzleColumns = `series, day_number, slot, position, label, title, author, revision, size, givens, solution, fingerprint,
	ladder, level, techniques, effort, effort_model, recipe, making, waives_repeat, waives_level, variant, rules, rating,
	fallback, solutions, hints, prize, cells_by_lot, brought_by`

// insertPuzzles takes, as $1, a JSON array of Puzzle.
const insertPuzzles = `INSERT INTO gridpress.puzzles (` + puzzleColumns + `, digest)
	SELECT ` + puzzleColumns + `, gridpress.puzzle_digest(p) FROM jsonb_populate_recordset(NULL::gridpress.puzzles, $1::jsonb) p`
