package pick

import (
	"github.com/gridpress/gridpress/puzzles"
	"github.com/gridpress/gridpress/store"
)

// turn is a technique, and the ratings that go with it on that day.
type turn struct {
	technique   puzzles.Technique
	least, most float64
}

// rota has six issues for each level. In each, a level's ratings end where those of the next begin,
// so the rating never falls. An X-Wing rates only 3.2, so its day has a light hard.
var rota = map[puzzles.Level][6]turn{
	puzzles.Gentle: {{most: 1.2}, {most: 1.2}, {most: 1.2}, {most: 1.2}, {most: 1.2}, {most: 1.2}},
	puzzles.Easy:   {{"", 1.2, 2}, {"", 1.2, 2}, {"", 1.2, 2}, {"", 1.2, 2}, {"", 1.2, 2}, {"", 1.2, 2}},
	puzzles.Medium: {
		{puzzles.Pointing, 2, 2.6}, {puzzles.NakedPair, 2, 3}, {puzzles.Claiming, 2, 2.8},
		{puzzles.Pointing, 2, 2.6}, {puzzles.Claiming, 2, 2.8}, {puzzles.NakedPair, 2, 3},
	},
	puzzles.Hard: {
		{puzzles.HiddenPair, 2.6, 3.2}, {puzzles.NakedTriple, 3, 3.6}, {puzzles.NakedTriple, 2.8, 3.6},
		{puzzles.HiddenPair, 2.6, 3.2}, {puzzles.NakedTriple, 2.8, 3.6}, {puzzles.HiddenPair, 3, 3.6},
	},
	puzzles.Expert: {
		{puzzles.XWing, 3.2, 0}, {puzzles.XYWing, 3.6, 0}, {puzzles.Swordfish, 3.6, 0},
		{puzzles.XWing, 3.2, 0}, {puzzles.XYWing, 3.6, 0}, {puzzles.Swordfish, 3.6, 0},
	},
}

// takesTurns is true of a plain recipe. One that says what it wants of its puzzle is left to that.
func takesTurns(r puzzles.Recipe) bool {
	return HasLooks(r) && r.Ladder != puzzles.Tiers && r.Require == "" && r.Style == "" && r.MinRating+r.MaxRating == 0
}

// takeTurn gives a plain slot its turn.
func takeTurn(slot *store.Slot, issue int) {
	r, issue := slot.Recipe, max(issue, -issue)
	if !takesTurns(r) {
		return
	}
	// Each round of the rota begins one further on, so that no weekday of a six-day paper keeps one technique.
	t := rota[r.Level][(issue+issue/6)%6]
	slot.Turn = t.technique
	if slot.Minutes == 0 {
		slot.RatingMin, slot.RatingMax = t.least, t.most
	}
}
